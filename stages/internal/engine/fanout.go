package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/panics"
	"github.com/sourcegraph/conc/pool"

	"stab/dataset"
	"stab/dataset/progress"
	"stab/outputs"
)

// A part is committed when it has this many problems, or has waited this long.
const (
	partProblems = 512
	partInterval = 20 * time.Second
)

// Task does one stage's work on one problem, and adds its rows to the batch. It returns ErrSkipped,
// a ProblemFault, whose rows are kept, or an error that stops the run, whose rows are not.
type Task func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error

// ErrSkipped means that a problem does not enter a stage, since an earlier one failed on it.
var ErrSkipped = errors.New("skipped")

type problemFault struct{ error }

func (f problemFault) Unwrap() error { return f.error }

// ProblemFault marks the fault of one problem. It becomes a row of failures, and the run goes on.
func ProblemFault(reason error) error { return problemFault{reason} }

// IsProblemFault reports whether err concerns one problem alone.
func IsProblemFault(err error) bool {
	return errors.Is(err, ErrSkipped) || errors.As(err, new(problemFault))
}

// outcome is what a task left.
type outcome struct {
	position        int
	rows            outputs.Batch
	skipped, failed bool
	// resumed marks a problem that an earlier invocation did.
	resumed bool
}

// FanOut says how a stage works through the problems.
type FanOut struct {
	Stage   string
	Columns dataset.Columns
	// Workers is 0 for the runner's own number.
	Workers int
	// RunsPrograms distrusts whatever a task finds while the run is being stopped. Slurm signals
	// every process of a job, so a program's crash may then be no fault of its own.
	RunsPrograms bool
	Task         Task
}

// ForEach runs a task on every problem of the shard that the stage has not done yet. It commits what is
// finished as it goes, and once more if the run is stopped.
func (r *Runner) ForEach(ctx context.Context, f FanOut) error {
	done, err := r.Dir.Ledger(f.Stage)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	outcomes := make(chan outcome)
	var producer conc.WaitGroup
	producer.Go(func() {
		defer close(outcomes)
		r.produce(ctx, stop, f, done, outcomes)
	})
	first, end := r.Shard.Range(r.Problems.Count)
	total := int64(end - first)
	meter := stageMeter{Reporter: progress.New(r.Progress, f.Stage, total, false), stage: f.Stage, total: total}
	collector := collector{dir: r.Dir, stage: f.Stage}
	ticker := time.NewTicker(partInterval)
	defer ticker.Stop()
	for open := true; open; {
		due := true
		select {
		case <-ticker.C:
		case o, more := <-outcomes:
			if open = more; open {
				meter.add(o)
				due = collector.add(o)
			}
		}
		if due {
			if err := collector.commit(); err != nil {
				stop(err)
			}
		}
	}
	producer.Wait()
	meter.Clear()
	r.say("%s", meter.line())
	return cmp.Or(collector.err, context.Cause(ctx))
}

func (r *Runner) produce(ctx context.Context, stop context.CancelCauseFunc, f FanOut, done outputs.Ledger, outcomes chan<- outcome) {
	workers := pool.New().WithMaxGoroutines(cmp.Or(f.Workers, r.Workers))
	defer workers.Wait()
	first, end := r.Shard.Range(r.Problems.Count)
	if first == end {
		return
	}
	count := 0
	for p, err := range r.Problems.streamFrom(ctx, f.Columns, first) {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			stop(err)
			return
		}
		position := count
		count++
		switch {
		case position < first:
			continue
		case position >= end:
			return
		case done.Has(p.ID):
			outcomes <- outcome{resumed: true}
			continue
		}
		workers.Go(func() {
			o, err := f.attempt(ctx, p)
			if err != nil {
				stop(fmt.Errorf("problem %s: %w", p.ID, err))
				return
			}
			o.position = position
			outcomes <- o
		})
	}
}

// attempt runs the task on one problem. Even a panic is only that problem's failure.
func (f FanOut) attempt(ctx context.Context, p dataset.Problem) (o outcome, err error) {
	start := time.Now()
	if recovered := panics.Try(func() { err = f.Task(ctx, p, &o.rows) }); recovered != nil {
		o.rows, err = outputs.Batch{}, ProblemFault(fmt.Errorf("a bug in stab: %w", recovered.AsError()))
	}
	var fault problemFault
	switch {
	case ctx.Err() != nil && (err != nil || f.RunsPrograms):
		// The fault may come from being stopped, so the problem is left for the next run.
		return outcome{}, ctx.Err()
	case err == nil:
	case errors.Is(err, ErrSkipped):
		return outcome{skipped: true}, nil
	case errors.As(err, &fault):
		o.failed = true
		outputs.Failures.Add(&o.rows, outputs.Failure{Stage: f.Stage, ProblemID: p.ID, Reason: fault.Error()})
	default:
		return outcome{}, err
	}
	outputs.Timings.Add(&o.rows, outputs.Timing{Stage: f.Stage, ProblemID: &p.ID, WallMs: outputs.Milliseconds(time.Since(start))})
	return o, nil
}

// collector gathers outcomes into parts. After a failed commit it makes no more.
type collector struct {
	dir     *outputs.Dir
	stage   string
	pending []outcome
	err     error
}

// add reports whether a part is full.
func (c *collector) add(o outcome) bool {
	if !o.skipped && !o.resumed {
		c.pending = append(c.pending, o)
	}
	return len(c.pending) >= partProblems
}

func (c *collector) commit() error {
	if len(c.pending) == 0 || c.err != nil {
		return c.err
	}
	slices.SortFunc(c.pending, func(a, b outcome) int { return a.position - b.position })
	var part outputs.Batch
	for _, o := range c.pending {
		part.Append(o.rows)
	}
	c.pending, c.err = nil, c.dir.Commit(c.stage, part)
	return c.err
}
