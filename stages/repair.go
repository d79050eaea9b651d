package stages

import (
	"context"
	"errors"
	"fmt"

	"github.com/sourcegraph/conc/pool"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
)

// storedFile is the columns of tests and of answers that name a file of a store. Every rerun reads them.
type storedFile struct {
	ProblemID string  `parquet:"problem_id"`
	TestID    string  `parquet:"test_id"`
	SHA256    *string `parquet:"sha256"`
}

// lostFiles gives one row of the table for each file that it names and the store lacks.
func lostFiles(dir *outputs.Dir, table string, store outputs.Store) (lost []storedFile, err error) {
	present, err := store.Hashes()
	if err != nil {
		return nil, err
	}
	err = outputs.Table[storedFile]{Name: table}.Each(dir, func(f storedFile) {
		if f.SHA256 != nil && !present[*f.SHA256] {
			present[*f.SHA256], lost = true, append(lost, f)
		}
	})
	return lost, err
}

// RepairInputs runs the generators again whose inputs are gone. The hashes must match, so the timings stay.
func (p *Pipeline) RepairInputs(ctx context.Context, r *engine.Runner) error {
	lost, err := lostFiles(r.Dir, outputs.Tests.Name, r.Dir.Inputs())
	if err != nil || len(lost) == 0 {
		return err
	}
	p.Say("inputs/ has lost %d files: making them again from their generators", len(lost))
	_, toolsErr := p.Toolchains(ctx) // Workers may only read it.
	earlier, err := results.Open(r.Dir)
	if err = errors.Join(toolsErr, err); err != nil {
		return err
	}
	workers := pool.New().WithMaxGoroutines(p.Jobs).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, test := range lost {
		workers.Go(func(ctx context.Context) error { return p.remakeInput(ctx, earlier, test) })
	}
	return workers.Wait()
}

func (p *Pipeline) remakeInput(ctx context.Context, earlier *results.Results, lost storedFile) error {
	reading, readingErr := earlier.Reading(lost.ProblemID)
	generators, generatorsErr := earlier.Generators.Of(lost.ProblemID)
	if err := errors.Join(ctx.Err(), readingErr, generatorsErr); err != nil {
		return err
	}
	checker, checkerErr := generate.NewChecker(reading.Spec, nil, dataset.Problem{})
	bench, err := p.Bench(ctx, checker, nil)
	if err = errors.Join(checkerErr, err); err != nil {
		return err
	}
	for _, g := range generators {
		if g.TestID != lost.TestID {
			continue
		}
		trial, _, err := bench.Try(ctx, g.Source)
		if err == nil && outputs.Hash(trial.Input) == *lost.SHA256 {
			_, err = earlier.Dir.Inputs().Put(trial.Input)
			return err
		} else if err != nil {
			return err
		}
	}
	return fmt.Errorf("the input of test %s of problem %s was deleted, and its generator now gives another; restore inputs/, "+
		"or delete the table tests and pass --overwrite to generate and measure anew", lost.TestID, lost.ProblemID)
}

// WarnOfLostAnswers cannot repair: only measuring again would bring the expected outputs back.
func (p *Pipeline) WarnOfLostAnswers(_ context.Context, r *engine.Runner) error {
	lost, err := lostFiles(r.Dir, outputs.Answers.Name, r.Dir.ExpectedOutputs())
	if len(lost) > 0 {
		p.Say("warning: expected/ has lost %d files, which export and grade --efficiency need; restore it, or delete the table answers and pass --overwrite to measure anew", len(lost))
	}
	return err
}
