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

// mendInputs runs the generators again whose inputs are gone. The hashes must match, so the timings stay.
func (r *runner) mendInputs(ctx context.Context) error {
	stored, err := r.dir.Inputs().Hashes()
	if err != nil {
		return err
	}
	var lost []outputs.Test
	err = outputs.Tests.Each(r.dir, func(t outputs.Test) {
		if t.SHA256 != nil && !stored[*t.SHA256] {
			stored[*t.SHA256], lost = true, append(lost, t)
		}
	})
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

func (r *runner) remakeInput(ctx context.Context, e *earlier, lost outputs.Test) error {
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
	stored, err := r.dir.ExpectedOutputs().Hashes()
	if err != nil {
		return err
	}
	lost := map[string]bool{}
	err = outputs.Answers.Each(r.dir, func(a outputs.Answer) {
		if a.SHA256 != nil && !stored[*a.SHA256] {
			lost[*a.SHA256] = true
		}
	})
	if len(lost) > 0 {
		r.say("warning: expected/ has lost %d files, which export needs; restore it, or delete the table answers and pass --overwrite to measure anew", len(lost))
	}
	return err
}
