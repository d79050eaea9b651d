package engine

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"time"

	"stab/outputs"
)

// Options say where and how a job runs.
type Options struct {
	Job   outputs.Job
	Out   string
	Shard outputs.Shard
	// Problems is nil for a job that never calls ForEach.
	Problems *Selection
	Workers  int
	// Overwrite allows costly results to be discarded.
	Overwrite bool
	// Version is that of the build.
	Version  string
	Progress io.Writer
}

// Runner holds a job's directory, until Close.
type Runner struct {
	Options
	Dir *outputs.Dir
}

// Open makes the directory if need be, and holds it.
func Open(o Options) (*Runner, error) {
	dir, err := outputs.Create(o.Job, o.Out, o.Shard)
	if err != nil {
		return nil, err
	}
	r := &Runner{Options: o, Dir: dir}
	if o.Shard.Shares() {
		r.warnOfLocalLocks()
	}
	return r, nil
}

// Close lets another process write to the directory.
func (r *Runner) Close() error { return r.Dir.Close() }

// say tells the user something. A failure to do so is no reason to stop.
func (r *Runner) say(format string, args ...any) {
	_, _ = fmt.Fprintf(r.Progress, format+"\n", args...)
}

// Run discards the results that the plan outdates, and does what is left of its stages.
func (r *Runner) Run(ctx context.Context, plan Plan) error {
	if err := r.Dir.Update(func() error { return r.adopt(plan) }); err != nil {
		return err
	}
	for i, work := range plan.Work {
		var err error
		switch s := plan.Stages[i]; {
		case !s.DoneIn(r.Shard):
		case s.Sharing == BeforeShards:
			err = r.Dir.Alone(ctx, "stage-"+s.Name, func() error { return r.advance(ctx, s.Name, work, outputs.Shard{}) })
		default:
			err = r.advance(ctx, s.Name, work, r.Shard)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", plan.Stages[i].Name, err)
		}
	}
	return nil
}

// advance does what is left of a share of a stage, and keeps its record.
func (r *Runner) advance(ctx context.Context, stage string, work Work, share outputs.Shard) error {
	if work.Repair != nil && len(r.Dir.Manifest.Stages[stage].Parts) > 0 {
		if err := work.Repair(ctx, r); err != nil {
			return err
		}
	}
	if r.Dir.Manifest.Stages[stage].DoneBy(share) {
		r.say("%-10s already done", stage)
		return nil
	}
	tools := map[string]string{"stab": r.Version}
	maps.Copy(tools, work.Tools)
	if before := r.Dir.Manifest.Stages[stage].Tools; before != nil && !maps.Equal(before, tools) {
		r.say("warning: %s began with %v and goes on with %v", stage, before, tools)
	}
	err := r.record(stage, work.Settings, func(record *outputs.StageRecord) { record.Tools = tools })
	if err != nil {
		return err
	}
	start := time.Now()
	err = work.Run(ctx, r)
	recordErr := r.record(stage, work.Settings, func(record *outputs.StageRecord) {
		record.WallSeconds += time.Since(start).Seconds()
		if err == nil {
			record.Finish(share)
		}
	})
	return cmp.Or(err, recordErr)
}

func (r *Runner) record(stage string, settings Settings, change func(*outputs.StageRecord)) error {
	return r.Dir.Update(func() error {
		r.Dir.Manifest.Begin(stage, settings)
		record := r.Dir.Manifest.Stages[stage]
		change(&record)
		r.Dir.Manifest.Stages[stage] = record
		return nil
	})
}

// Once does work on the whole run, unless the stage has done it already, in any shard.
func (r *Runner) Once(stage string, work func(rows *outputs.Batch) error) error {
	return r.Dir.Alone(context.Background(), stage, func() error {
		done, err := r.Dir.Ledger(stage)
		if err != nil || done.Has("") {
			return err
		}
		var rows outputs.Batch
		start := time.Now()
		if err := work(&rows); err != nil {
			return err
		}
		outputs.Timings.Add(&rows, outputs.Timing{Stage: stage, WallMs: outputs.Milliseconds(time.Since(start))})
		return r.Dir.Commit(stage, rows)
	})
}
