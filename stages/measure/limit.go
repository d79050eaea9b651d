package measure

import (
	"cmp"
	"context"
	"errors"
	"time"

	"stab/dataset"
	"stab/outputs"
)

// derivationLimit holds accepted solutions while the real limit is not yet known.
const derivationLimit = 30 * time.Second

// DeriveLimit follows a package's rule for its time limit: the slowest accepted run times a factor, rounded up.
// It runs the largest of the official tests. It gives 0 if no solution finishes one.
func DeriveLimit(ctx context.Context, judge Judge, p dataset.Problem, opts Options) (_ time.Duration, err error) {
	session, err := judge.Open(ctx, Rules{ProblemID: p.ID, Problem: p, TimeLimit: derivationLimit, MemoryLimit: cmp.Or(p.MemoryLimit, dataset.DefaultMemoryLimit)})
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	tests := largest(p.Tests, len(p.Tests))
	if most := opts.screeningTests(); most > 0 {
		tests = largest(tests, max(1, most/4))
	}
	inputs := make([]Input, len(tests))
	for i, t := range tests {
		inputs[i] = officialInput(t)
	}
	var slowest time.Duration
	for _, solution := range p.Solutions {
		took, err := slowestRun(ctx, session, solution, inputs)
		if slowest = max(slowest, took); err != nil && !errors.As(err, new(*Unusable)) {
			return 0, err
		}
	}
	step := max(p.LimitRule.Resolution, time.Millisecond)
	return (time.Duration(float64(slowest)*p.LimitRule.Factor) + step - 1).Truncate(step), nil
}

// slowestRun is 0 for a solution that does not run to its end here.
func slowestRun(ctx context.Context, session Session, solution dataset.Solution, inputs []Input) (slowest time.Duration, err error) {
	program, err := session.Compile(ctx, solution)
	if err != nil {
		return 0, err
	}
	for outcome, err := range program.Run(ctx, inputs) {
		if err != nil || outcome.Verdict != outputs.VerdictOK {
			return 0, err
		}
		slowest = max(slowest, outcome.CPU, time.Microsecond)
	}
	return slowest, nil
}
