// Package grade runs candidate programs on a problem's tests, and turns the verdicts into APPS' metrics.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// DefaultTimeLimit is APPS' limit on a test. It applies to problems that have none.
const DefaultTimeLimit = 4 * time.Second

// leastOutputLimit is far above any answer, yet ends an endless loop of prints quickly.
const leastOutputLimit = 16 << 20

// Grader grades problems. It is safe for concurrent use.
type Grader struct {
	Tools    *toolchains.Toolchains
	Comparer Comparer
	// TimeLimit, unless 0, replaces every problem's own limit on CPU time.
	TimeLimit time.Duration
	// MaxTimeouts in a row leave a candidate's other tests unrun; 0 runs them all.
	MaxTimeouts int
}

// Problem is a problem with the programs to grade on it.
type Problem struct {
	dataset.Problem
	Task       spec.Task
	Candidates []Candidate
	// References are the human solutions that BLEU is measured against.
	References []string
	Efficiency Efficiency
}

// Candidate is a program to grade.
type Candidate struct {
	Index    int
	Language dataset.Language
	Source   string
	// Fault is set when the codes file holds something other than a program at this place.
	Fault string
}

// Result holds a problem's rows.
type Result struct {
	Problem outputs.GradedProblem
	Grades  []outputs.Grade
	Tests   []outputs.GradedTest
}

// report holds a candidate's rows, less the ids.
type report struct {
	grade outputs.Grade
	tests []outputs.GradedTest
}

// Grade grades every candidate. Whatever they do is a row: an error means that the context ended or the harness broke.
func (g Grader) Grade(ctx context.Context, p Problem) (Result, error) {
	p.Problem = p.Answered()
	result := Result{Problem: g.describe(p)}
	if result.Problem.Status != outputs.ProblemGraded {
		p.Tests, p.Efficiency = nil, Efficiency{}
	}
	if len(p.Candidates) == 0 {
		return result, nil
	}
	accepts, references := g.check(p), NewReferences(p.References)
	known := map[Candidate]report{} // Samples of one model often repeat.
	for _, c := range p.Candidates {
		index := int64(c.Index)
		c.Index = 0
		r, seen := known[c]
		if !seen {
			var err error
			if r, err = g.gradeCandidate(ctx, p, c, accepts); err != nil {
				return Result{}, fmt.Errorf("candidate %d: %w", index, err)
			}
			if len(p.References) > 0 {
				r.grade.BLEU = new(references.BLEU(c.Source))
			}
			known[c] = r
		}
		r.grade.ProblemID, r.grade.Candidate = p.ID, index
		result.Grades = append(result.Grades, r.grade)
		for _, test := range r.tests {
			test.ProblemID, test.Candidate = p.ID, index
			result.Tests = append(result.Tests, test)
		}
	}
	return result, nil
}

func (g Grader) describe(p Problem) outputs.GradedProblem {
	row := outputs.GradedProblem{
		ProblemID: p.ID, Level: outputs.Nullable(p.Level), Status: outputs.ProblemGraded, CallBased: p.CallBased(),
		ManyAnswers: p.Task.ManyAnswers, Tests: int64(len(p.Tests)), Candidates: int64(len(p.Candidates)),
		EfficiencyTests: int64(len(p.Efficiency.Tests)),
	}
	switch {
	case len(p.Tests) == 0:
		row.Status = outputs.ProblemNoTests
	case len(p.Candidates) == 0:
		row.Status = outputs.ProblemNoCandidate
	case g.Comparer == APPS || p.CallBased(): // Published figures leave no problem out.
	case p.Task.Interactive:
		row.Status, row.Exclusion = outputs.ProblemExcluded, new("it is interactive")
	case p.InputFile != "" || p.OutputFile != "":
		row.Status, row.Exclusion = outputs.ProblemExcluded, new("its programs use named files")
	}
	return row
}

func (g Grader) check(p Problem) check {
	switch {
	case g.Comparer == APPS && p.CallBased():
		return checkCallAsAPPS
	case g.Comparer == APPS:
		return checkTextAsAPPS
	case p.CallBased():
		return callCheck(p.Tests, p.Task.Tolerance)
	}
	return textRulesOf(p.Problem, p.Task.Tolerance).checkText
}

func (g Grader) gradeCandidate(ctx context.Context, p Problem, c Candidate, accepts check) (report, error) {
	r := report{grade: outputs.Grade{Language: string(c.Language), Total: int64(len(p.Tests))}}
	if len(p.Efficiency.Tests) > 0 {
		r.grade.SolvedInTime = new(false)
	}
	if c.Fault != "" {
		r.refuse(&refusal{verdict: outputs.VerdictMalformed, reason: c.Fault})
		return r, nil
	}
	prog, err := g.compile(ctx, p, c)
	if err == nil {
		r.tests, err = g.runOfficial(ctx, p, prog, accepts)
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		r.refuse(refused)
		return r, nil
	}
	if err != nil {
		return r, err
	}
	if r.sumUp(); r.grade.Solved && len(p.Efficiency.Tests) > 0 {
		err = g.runEfficiency(ctx, p, prog, accepts, &r)
	}
	return r, err
}

func (g Grader) runOfficial(ctx context.Context, p Problem, prog executable, accepts check) ([]outputs.GradedTest, error) {
	rows := make([]outputs.GradedTest, len(p.Tests))
	timeouts := 0
	for i, test := range p.Tests {
		if g.MaxTimeouts > 0 && timeouts == g.MaxTimeouts {
			rows[i] = outputs.GradedTest{TestID: test.ID, Kind: outputs.RunOfficial, Verdict: outputs.VerdictNotRun}
			continue
		}
		e, err := prog.run(ctx, []byte(test.Input), toolchains.Limits{
			CPU:    cmp.Or(g.TimeLimit, p.TimeLimit, DefaultTimeLimit),
			Memory: p.MemoryLimit, Output: max(leastOutputLimit, 4*int64(len(test.Output))),
		}, true)
		if err != nil {
			return nil, err
		}
		// Running out of memory keeps its own verdict, wherever in the program it happens.
		if timeout := e.Status == toolchains.TimeLimit; i == 0 && !e.loaded && (timeout || e.Status == toolchains.RuntimeError) {
			return nil, &refusal{verdict: outputs.VerdictLoadError, reason: e.Reason, timeout: timeout}
		}
		if timeouts++; e.Status != toolchains.TimeLimit {
			timeouts = 0
		}
		rows[i] = e.row(test.ID, outputs.RunOfficial)
		judge(&rows[i], accepts, stored(test), e.Stdout)
	}
	return rows, nil
}

// stored returns a test's output as the data has it.
func stored(t dataset.Test) []byte {
	if t.Wrapped {
		return []byte("[" + t.Output + "]")
	}
	return []byte(t.Output)
}

func (e execution) row(testID, kind string) outputs.GradedTest {
	return outputs.GradedTest{
		TestID: testID, Kind: kind, Verdict: string(e.Status), Reason: outputs.Nullable(e.Reason),
		CPUMs: new(float64(e.CPU.Microseconds()) / 1000), PeakKB: new(e.PeakKB),
	}
}

// judge compares the answer of a run that ended well.
func judge(row *outputs.GradedTest, accepts check, want, got []byte) {
	if row.Verdict != outputs.VerdictOK {
		return
	}
	if rule, difference := accepts(want, got); rule != "" {
		row.Rule = &rule
	} else {
		row.Verdict, row.Reason = outputs.VerdictWrongAnswer, &difference
	}
}

func (r *report) refuse(why *refusal) {
	r.grade.Verdict, r.grade.Reason, r.grade.Timeout = why.verdict, &why.reason, why.timeout
	r.grade.SyntaxError = why.verdict == outputs.VerdictSyntaxError
	r.grade.MissingModule = outputs.Nullable(missingModule(why.reason))
}

// sumUp fills the grade in from the official tests.
func (r *report) sumUp() {
	g := &r.grade
	if g.Verdict = outputs.VerdictOK; len(r.tests) == 0 {
		g.Verdict = outputs.VerdictNotRun
	}
	for _, test := range r.tests {
		reason := outputs.OrZero(test.Reason)
		switch test.Verdict {
		case outputs.VerdictOK:
			g.Passed++
			continue
		case outputs.VerdictTimeLimit:
			g.Timeout = true
		case outputs.VerdictRuntimeError, outputs.VerdictMemoryLimit, outputs.VerdictOutputLimit:
			g.RuntimeError = true
			g.MissingModule = cmp.Or(g.MissingModule, outputs.Nullable(missingModule(reason)))
		}
		if g.Reason == nil {
			g.Verdict, g.Reason = test.Verdict, new(test.TestID+": "+reason)
		}
	}
	g.Solved = g.Verdict == outputs.VerdictOK
}
