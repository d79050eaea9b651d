// Package stages is the pipeline: its settings, the list of its stages, and Run. Each stage_*.go has a
// stage's function for one problem, which needs no run directory, and connects that to its tables.
package stages

import (
	"context"
	"errors"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
)

// version is set by the Makefile and by scripts/dist.sh.
var version = "dev"

// Version identifies the build.
func Version() string { return version }

// Run runs the pipeline up to config.Until, or goes on from where the same run stopped.
// Problems that fail are rows of the failures table; an error means that the run could not finish.
func Run(ctx context.Context, config Config) error {
	return New(config).Run(ctx, func(*outputs.Dir) error { return nil })
}

// Run is the function Run, but calls then while the run directory is still held. It closes p.
func (p *Pipeline) Run(ctx context.Context, then func(*outputs.Dir) error) (err error) {
	defer func() { err = errors.Join(err, p.Close()) }()
	if err := p.Check(); err != nil {
		return err
	}
	plan, err := p.Stages.SetUp(ctx, p.Until)
	if err != nil {
		return err
	}
	runner, err := p.Open(outputs.RunJob)
	if err != nil {
		return err
	}
	if err := runner.Run(ctx, plan); err != nil {
		return err
	}
	return then(runner.Dir)
}

// Open holds the directory Out for a job, until p is closed.
func (p *Pipeline) Open(job outputs.Job) (*engine.Runner, error) {
	runner, err := engine.Open(engine.Options{
		Job: job, Out: p.Out, Shard: p.Shard, Problems: p.Problems, Workers: p.Jobs,
		Overwrite: p.Overwrite, Version: version, Progress: p.Progress,
	})
	if err == nil {
		p.onClose(runner.Close)
	}
	return runner, err
}

// Task is an engine.Task that reads the results of earlier stages.
type Task func(context.Context, *results.Results, dataset.Problem, *outputs.Batch) error

// ForEach makes the Run of a stage that does a task for each problem.
func ForEach(f engine.FanOut, task Task) func(context.Context, *engine.Runner) error {
	return func(ctx context.Context, r *engine.Runner) error {
		earlier, err := results.Open(r.Dir)
		if err != nil {
			return err
		}
		f.Task = func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
			return task(ctx, earlier, p, rows)
		}
		return r.ForEach(ctx, f)
	}
}
