// Package grade runs candidate programs on a problem's tests, and turns the verdicts into APPS' metrics.
package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/checkers"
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
	Task spec.Task
	// Answers is nil to go by the Task alone. Inputs is nil unless the statement's format is confirmed.
	Answers    checkers.Checker
	Inputs     *spec.Validator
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
	// Completion is set where Source goes on from the starter code.
	Completion bool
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
	var err error
	if p.Tests, err = g.answeredTests(ctx, p); err != nil {
		return Result{}, fmt.Errorf("the reference solution: %w", err)
	}
	result := Result{Problem: g.describe(p)}
	if result.Problem.Status != outputs.ProblemGraded {
		p.Tests, p.Efficiency = nil, Efficiency{}
	}
	if len(p.Candidates) == 0 {
		return result, nil
	}
	j, references := g.judgeOf(p), NewReferences(p.References)
	known := map[Candidate]report{} // Samples of one model often repeat.
	for _, c := range p.Candidates {
		index := int64(c.Index)
		c.Index = 0
		r, seen := known[c]
		if !seen {
			if r, err = g.gradeCandidate(ctx, j, c); err != nil {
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
	case g.Comparer == APPS || p.CallBased() || p.Benchmark == dataset.LiveCodeBench: // Published figures leave no problem out.
	case p.Task.Interactive:
		row.Status, row.Exclusion = outputs.ProblemExcluded, new("it is interactive")
	case p.InputFile != "" || p.OutputFile != "":
		row.Status, row.Exclusion = outputs.ProblemExcluded, new("its programs use named files")
	}
	return row
}

func (g Grader) gradeCandidate(ctx context.Context, j judge, c Candidate) (report, error) {
	p := j.Problem
	r := report{grade: outputs.Grade{Language: string(c.Language), Total: int64(len(p.Tests))}}
	if len(p.Efficiency.Tests) > 0 {
		r.grade.SolvedInTime = new(false)
	}
	if j.benchmark != nil {
		r.grade.BenchmarkSolved = new(false)
	}
	if c.Fault != "" {
		r.refuse(&refusal{verdict: outputs.VerdictMalformed, reason: c.Fault})
		return r, nil
	}
	prog, err := g.compile(ctx, p, c)
	if err == nil {
		r.tests, err = g.runOfficial(ctx, j, prog)
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		r.refuse(refused)
		return r, nil
	}
	if err != nil {
		return r, err
	}
	if r.sumUp(); r.grade.Solved && len(p.Efficiency.Tests) > 0 {
		err = g.runEfficiency(ctx, j, prog, &r)
	}
	return r, err
}

func (g Grader) limits(p Problem, t dataset.Test) toolchains.Limits {
	return toolchains.Limits{
		CPU: cmp.Or(g.TimeLimit, p.TimeLimit, DefaultTimeLimit), Memory: p.MemoryLimit, Output: max(leastOutputLimit, 4*int64(len(t.Output))),
	}
}

func (g Grader) runOfficial(ctx context.Context, j judge, prog executable) ([]outputs.GradedTest, error) {
	p := j.Problem
	rows := make([]outputs.GradedTest, len(p.Tests))
	timeouts := 0
	for i, test := range p.Tests {
		if g.MaxTimeouts > 0 && timeouts == g.MaxTimeouts {
			rows[i] = outputs.GradedTest{TestID: test.ID, Kind: outputs.RunOfficial, Verdict: outputs.VerdictNotRun}
			continue
		}
		e, err := prog.run(ctx, []byte(test.Input), g.limits(p, test), true)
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
		if e.Status == toolchains.OK {
			if err := j.official(ctx, &rows[i], test, e.Stdout); err != nil {
				return nil, err
			}
		}
		j.excuse(&rows[i], test)
	}
	return rows, nil
}

func (e execution) row(testID, kind string) outputs.GradedTest {
	return outputs.GradedTest{
		TestID: testID, Kind: kind, Verdict: string(e.Status), Reason: outputs.Nullable(e.Reason),
		CPUMs: new(float64(e.CPU.Microseconds()) / 1000), PeakKB: new(e.PeakKB),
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
		case outputs.VerdictInvalidTest:
			g.Total--
			continue
		case outputs.VerdictTimeLimit:
			g.Timeout = true
		case outputs.VerdictRuntimeError, outputs.VerdictMemoryLimit, outputs.VerdictOutputLimit:
			g.RuntimeError = true
			g.MissingModule = cmp.Or(g.MissingModule, outputs.Nullable(missingModule(reason)))
		}
		if g.Reason == nil || g.Verdict == outputs.VerdictUndecided && test.Verdict != g.Verdict {
			g.Verdict, g.Reason = test.Verdict, new(test.TestID+": "+reason)
		}
	}
	if g.Verdict == outputs.VerdictOK && g.Total == 0 {
		g.Verdict = outputs.VerdictNotRun
	}
	if g.Solved = g.Verdict == outputs.VerdictOK; g.BenchmarkSolved != nil && len(r.tests) > 0 {
		g.BenchmarkSolved = new(!slices.ContainsFunc(r.tests, func(t outputs.GradedTest) bool { return !outputs.OrZero(t.BenchmarkOK) }))
	}
}
