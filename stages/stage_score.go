package stages

import (
	"context"
	"errors"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/score"
	"stab/stages/spec"
)

func (r *runner) scoreStage(context.Context) (stage, error) {
	judgeSlots := r.withEarlier(fanOut{stage: Score}, r.scoreProblem)
	return stage{run: func(ctx context.Context) error {
		if err := judgeSlots(ctx); err != nil {
			return err
		}
		return r.once(Score, func(rows *outputs.Batch) error {
			var tally score.Tally
			err := outputs.Slots.Each(r.dir, func(slot outputs.Slot) { tally.Add(slot) })
			outputs.Scores.Add(rows, tally.Scores(r.Seed, r.measureOptions().BaselinePolicy())...)
			return err
		})
	}}, nil
}

func (r *runner) scoreProblem(_ context.Context, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
	solutions, solutionsErr := e.solutions.Of(p.ID)
	runs, runsErr := e.runs.Of(p.ID)
	made, madeErr := e.madeTests(p.ID)
	if err := errors.Join(solutionsErr, runsErr, madeErr); err != nil {
		return err
	}
	if !slices.ContainsFunc(solutions, outputs.Solution.Measured) {
		return errPassedOver
	}
	problem := score.Problem{ID: p.ID, TimeLimit: r.measureOptions().TimeLimit(p), Asked: r.Tests, Solutions: solutions, Runs: runs}
	for _, t := range made {
		problem.Tests = append(problem.Tests, score.Test{
			ID: t.TestID, Control: t.Kind == outputs.KindControl, Validity: spec.Validity(t.Validity), SHA256: t.hash(),
			Boundary: t.boundary(), Construction: outputs.OrZero(t.generator.Construction),
		})
	}
	slots, finds := score.Slots(problem)
	outputs.Slots.Add(rows, slots...)
	outputs.Finds.Add(rows, finds...)
	return nil
}
