package grade

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/toolchains"
)

// Efficiency is what a run of the pipeline made for a problem.
type Efficiency struct {
	Tests []EfficiencyTest
	// TimeLimit is the one that the run held accepted solutions to.
	TimeLimit time.Duration
}

// EfficiencyTest is a valid generated test.
type EfficiencyTest struct {
	ID    string
	Input func() ([]byte, error)
	// Answer is nil unless the accepted solutions agreed on one.
	Answer func() ([]byte, error)
	// AcceptedMs is the median CPU time of the accepted solutions in each language.
	AcceptedMs map[dataset.Language]float64
}

// AcceptedMs takes, in each language, the median over solutions of their median time on a test. Crashes are left out.
func AcceptedMs(testID string, solutions []outputs.Solution, runs []outputs.Run) map[dataset.Language]float64 {
	bySolution := map[string][]float64{}
	for _, run := range runs {
		timed := run.Verdict == outputs.VerdictOK || run.Verdict == outputs.VerdictWrongAnswer || run.Verdict == outputs.VerdictTimeLimit
		if timed && run.Kind == outputs.RunGenerated && run.TestID == testID {
			bySolution[run.SolutionID] = append(bySolution[run.SolutionID], run.CPUMs)
		}
	}
	byLanguage := map[dataset.Language][]float64{}
	for _, s := range solutions {
		if times := bySolution[s.SolutionID]; len(times) > 0 {
			language := dataset.Language(s.Language)
			byLanguage[language] = append(byLanguage[language], median(times))
		}
	}
	medians := map[dataset.Language]float64{}
	for language, times := range byLanguage {
		medians[language] = median(times)
	}
	return medians
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

// runEfficiency runs a correct candidate on the efficiency tests, up to the first that it fails.
func (g Grader) runEfficiency(ctx context.Context, j judge, prog executable, r *report) error {
	p := j.Problem
	prog.Typed = false // The run kept plain JSON.
	limits := toolchains.Limits{CPU: cmp.Or(g.TimeLimit, p.Efficiency.TimeLimit), Memory: p.MemoryLimit}
	verdict := outputs.VerdictOK
	var ownMs, acceptedMs float64
	for _, test := range p.Efficiency.Tests {
		row, err := test.run(ctx, prog, limits, j)
		if err != nil {
			return fmt.Errorf("efficiency test %s: %w", test.ID, err)
		}
		r.tests = append(r.tests, row)
		if ms, known := test.AcceptedMs[prog.Language]; known {
			ownMs, acceptedMs = ownMs+*row.CPUMs, acceptedMs+ms
		}
		if row.Verdict != outputs.VerdictOK && row.Verdict != outputs.VerdictUndecided {
			verdict = row.Verdict
			break
		}
	}
	r.grade.EfficiencyVerdict, r.grade.SolvedInTime = &verdict, new(verdict == outputs.VerdictOK)
	// The time of a crash or a wrong answer says nothing about speed.
	if ownMs > 0 && acceptedMs > 0 && (verdict == outputs.VerdictOK || verdict == outputs.VerdictTimeLimit) {
		r.grade.TimeVsAccepted = new(ownMs / acceptedMs)
	}
	return nil
}

func (t EfficiencyTest) run(ctx context.Context, prog executable, limits toolchains.Limits, j judge) (outputs.GradedTest, error) {
	input, err := t.Input()
	if err != nil {
		return outputs.GradedTest{}, err
	}
	e, err := prog.run(ctx, input, limits, t.Answer != nil)
	row := e.row(t.ID, outputs.RunGenerated)
	if err != nil || t.Answer == nil || e.Status != toolchains.OK {
		return row, err
	}
	answer, err := t.Answer()
	if err == nil {
		err = j.generated(ctx, &row, input, answer, e.Stdout)
	}
	return row, err
}
