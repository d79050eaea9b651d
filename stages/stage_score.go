package stages

import (
	"context"
	"errors"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/score"
	"stab/stages/spec"
)

func (p *Pipeline) setUpScore(context.Context) (engine.Work, error) {
	judgeSlots := ForEach(engine.FanOut{Stage: outputs.StageScore}, p.scoreTask)
	return engine.Work{Run: func(ctx context.Context, r *engine.Runner) error {
		if err := judgeSlots(ctx, r); err != nil {
			return err
		}
		return r.Once(outputs.StageScore, func(rows *outputs.Batch) error {
			var tally score.Tally
			err := errors.Join(outputs.Slots.Each(r.Dir, func(slot outputs.Slot) { tally.Add(slot) }), outputs.Kills.Each(r.Dir, tally.AddKill))
			outputs.Scores.Add(rows, tally.Scores(p.Seed, p.measureOptions().BaselinePolicy())...)
			return err
		})
	}}, nil
}

func (p *Pipeline) scoreTask(_ context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	solutions, solutionsErr := earlier.Solutions.Of(problem.ID)
	runs, runsErr := earlier.Runs.Of(problem.ID)
	made, madeErr := earlier.MadeTests(problem.ID)
	problem, limitErr := earlier.WithMeasuredLimit(problem)
	if err := errors.Join(solutionsErr, runsErr, madeErr, limitErr); err != nil {
		return err
	}
	if !slices.ContainsFunc(solutions, outputs.Solution.Measured) {
		return engine.ErrSkipped
	}
	scored := score.Problem{ID: problem.ID, TimeLimit: p.measureOptions().TimeLimit(problem), Asked: p.Tests, Solutions: solutions, Runs: runs}
	for _, t := range made {
		scored.Tests = append(scored.Tests, score.Test{
			ID: t.TestID, Control: t.Kind == outputs.KindControl, Validity: spec.Validity(t.Validity), SHA256: t.Hash(),
			Boundary: t.Boundary(), Construction: outputs.OrZero(t.Generator.Construction), Lines: outputs.OrZero(t.Lines), Searched: t.Kind == outputs.KindSearched,
		})
	}
	slots, finds := score.Slots(scored)
	outputs.Slots.Add(rows, slots...)
	outputs.Finds.Add(rows, finds...)
	outputs.Kills.Add(rows, score.Kills(scored)...)
	return nil
}
