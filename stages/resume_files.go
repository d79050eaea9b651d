package stages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/sourcegraph/conc/pool"

	"stab/outputs"
	"stab/stages/centroids"
)

// mendModel fits the centroids again if their file is gone. The same settings give the same model, so the tables stay.
func (r *runner) mendModel(ctx context.Context) error {
	path := filepath.Join(r.dir.Path, modelFile)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	source, err := r.modelSource(ctx)
	if err != nil || source.get == nil {
		return err
	}
	r.say("%s is missing: making it again", path)
	model, err := source.get(ctx)
	if err != nil {
		return err
	}
	return centroids.Save(path, model)
}

// storedFile is the columns of tests and of answers that name a file of a store. Every rerun reads them.
type storedFile struct {
	ProblemID string  `parquet:"problem_id"`
	TestID    string  `parquet:"test_id"`
	SHA256    *string `parquet:"sha256"`
}

// lostFiles gives one row of the table for each file that it names and the store lacks.
func (r *runner) lostFiles(table string, store outputs.Store) (lost []storedFile, err error) {
	present, err := store.Hashes()
	if err != nil {
		return nil, err
	}
	err = outputs.Table[storedFile]{Name: table}.Each(r.dir, func(f storedFile) {
		if f.SHA256 != nil && !present[*f.SHA256] {
			present[*f.SHA256], lost = true, append(lost, f)
		}
	})
	return lost, err
}

// mendInputs runs the generators again whose inputs are gone. The hashes must match, so the timings stay.
func (r *runner) mendInputs(ctx context.Context) error {
	lost, err := r.lostFiles(outputs.Tests.Name, r.dir.Inputs())
	if err != nil || len(lost) == 0 {
		return err
	}
	r.say("inputs/ has lost %d files: making them again from their generators", len(lost))
	_, toolsErr := r.toolchains(ctx) // Workers may only read it.
	e, err := openEarlier(r.dir)
	if err = errors.Join(toolsErr, err); err != nil {
		return err
	}
	workers := pool.New().WithMaxGoroutines(r.Jobs).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, test := range lost {
		workers.Go(func(ctx context.Context) error { return r.remakeInput(ctx, e, test) })
	}
	return workers.Wait()
}

func (r *runner) remakeInput(ctx context.Context, e *earlier, lost storedFile) error {
	reading, readingErr := e.reading(lost.ProblemID)
	generators, generatorsErr := e.generators.Of(lost.ProblemID)
	if err := errors.Join(ctx.Err(), readingErr, generatorsErr); err != nil {
		return err
	}
	bench, err := r.bench(ctx, reading.Spec, nil)
	if err != nil {
		return err
	}
	for _, g := range generators {
		if g.TestID != lost.TestID {
			continue
		}
		trial, _, err := bench.Try(ctx, g.Source)
		if err == nil && outputs.Hash(trial.Input) == *lost.SHA256 {
			_, err = r.dir.Inputs().Put(trial.Input)
			return err
		} else if err != nil {
			return err
		}
	}
	return fmt.Errorf("the input of test %s of problem %s was deleted, and its generator now gives another; restore inputs/, "+
		"or delete the table tests and pass --overwrite to generate and measure anew", lost.TestID, lost.ProblemID)
}

// warnOfLostAnswers cannot mend: only measuring again would bring the expected outputs back.
func (r *runner) warnOfLostAnswers(context.Context) error {
	lost, err := r.lostFiles(outputs.Answers.Name, r.dir.ExpectedOutputs())
	if len(lost) > 0 {
		r.say("warning: expected/ has lost %d files, which export and grade --efficiency need; restore it, or delete the table answers and pass --overwrite to measure anew", len(lost))
	}
	return err
}
