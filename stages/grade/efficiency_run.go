package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/spec"
)

// efficiencyRun is the run directory that --efficiency names.
type efficiencyRun struct {
	earlier *results.Results
	// statements has the hash of each statement with a valid test, since an id alone can belong to another dataset.
	statements map[string]string
	multiplier float64
	digest     string
}

func isEfficiencyTest(t outputs.Test) bool {
	return t.Kind == outputs.KindGenerated && t.Validity == string(spec.Valid)
}

func openEfficiencyRun(ctx context.Context, path string, problems *engine.Selection) (*efficiencyRun, error) {
	earlier, err := results.OpenGenerated(path)
	if err != nil {
		return nil, err
	}
	run := &efficiencyRun{earlier: earlier, statements: map[string]string{}, multiplier: 1}
	if multiplier, err := strconv.ParseFloat(earlier.Dir.Manifest.Stages[outputs.StageMeasure].Settings["--time-multiplier"], 64); err == nil {
		run.multiplier = multiplier
	}
	if err := run.index(); err != nil {
		return nil, err
	}
	for p, err := range problems.Stream(ctx, dataset.StatementOnly) {
		if err != nil || run.covers(p) {
			return run, err
		}
	}
	return nil, fmt.Errorf("%s has a valid test for none of these problems; was it run on the same data?", path)
}

// index finds the problems that have valid tests, and names the run by those tests and their answers.
func (r *efficiencyRun) index() error {
	tested := map[string]bool{}
	content := []string{fmt.Sprint(r.multiplier)}
	err := errors.Join(
		outputs.Tests.Each(r.earlier.Dir, func(t outputs.Test) {
			if isEfficiencyTest(t) {
				tested[t.ProblemID] = true
				content = append(content, t.ProblemID+outputs.OrZero(t.SHA256))
			}
		}),
		outputs.Answers.Each(r.earlier.Dir, func(a outputs.Answer) { content = append(content, a.ProblemID+a.Status+outputs.OrZero(a.SHA256)) }),
		outputs.Problems.Each(r.earlier.Dir, func(p outputs.Problem) {
			if tested[p.ProblemID] {
				r.statements[p.ProblemID] = engine.Digest(p.Statement)
			}
		}),
	)
	slices.Sort(content)
	r.digest = engine.Digest(content...)
	return err
}

func (r *efficiencyRun) covers(p dataset.Problem) bool {
	return r.statements[p.ID] == engine.Digest(p.Statement)
}

func (r *efficiencyRun) testsFor(p dataset.Problem) (Efficiency, error) {
	if !r.covers(p) {
		return Efficiency{}, nil
	}
	tests, testsErr := r.earlier.Tests.Of(p.ID)
	answers, answersErr := r.earlier.Answers.Of(p.ID)
	solutions, solutionsErr := r.earlier.Solutions.Of(p.ID)
	runs, runsErr := r.earlier.Runs.Of(p.ID)
	p, limitErr := r.earlier.WithMeasuredLimit(p)
	e := Efficiency{TimeLimit: time.Duration(float64(cmp.Or(p.TimeLimit, dataset.DefaultTimeLimit)) * r.multiplier)}
	seen := map[string]bool{}
	for _, t := range tests {
		hash := outputs.OrZero(t.SHA256)
		if !isEfficiencyTest(t) || seen[hash] {
			continue
		}
		seen[hash] = true
		test := EfficiencyTest{
			ID: t.TestID, AcceptedMs: AcceptedMs(t.TestID, solutions, runs),
			Input: func() ([]byte, error) { return r.earlier.Dir.Inputs().Get(hash) },
		}
		for _, a := range answers {
			if a.TestID == t.TestID && a.Status == outputs.AnswerAgreed {
				test.Answer = func() ([]byte, error) { return r.earlier.Dir.ExpectedOutputs().Get(outputs.OrZero(a.SHA256)) }
			}
		}
		e.Tests = append(e.Tests, test)
	}
	return e, errors.Join(testsErr, answersErr, solutionsErr, runsErr, limitErr)
}
