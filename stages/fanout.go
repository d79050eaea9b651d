package stages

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
	"stab/outputs"
)

// A part is committed when it has this many problems, or has waited this long.
const (
	partProblems = 512
	partInterval = 20 * time.Second
)

// task does one stage's work on one problem, and adds its rows to the batch. It returns errPassedOver,
// a *failure, whose rows are kept, or an error that stops the run, whose rows are not.
type task func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error

// errPassedOver means that a problem does not enter a stage, since an earlier one gave up on it.
var errPassedOver = errors.New("passed over")

// failure is the fault of one problem. It becomes a row, and the run goes on.
type failure struct{ reason error }

func (f *failure) Error() string { return f.reason.Error() }

func (f *failure) Unwrap() error { return f.reason }

func giveUp(reason error) error { return &failure{reason} }

// isProblemFault reports whether err concerns one problem alone.
func isProblemFault(err error) bool {
	return errors.Is(err, errPassedOver) || errors.As(err, new(*failure))
}

// outcome is what a task left.
type outcome struct {
	position       int
	rows           outputs.Batch
	passed, failed bool
	// earlier marks a problem that an earlier invocation did.
	earlier bool
}

// fanOut says how a stage works through the problems.
type fanOut struct {
	stage   string
	columns dataset.Columns
	// workers is 0 for --jobs.
	workers int
	task    task
}

// forEach runs a task on every problem of the shard that the stage has not done yet. It commits what is
// finished as it goes, and once more if the run is stopped.
func (r *runner) forEach(ctx context.Context, f fanOut) error {
	done, err := r.dir.Ledger(f.stage)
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
	first, end := r.Shard.Range(r.problems.count)
	meter := newProgress(r.Progress, f.stage, end-first)
	collector := collector{dir: r.dir, stage: f.stage}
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
	meter.finish()
	return cmp.Or(collector.err, context.Cause(ctx))
}

func (r *runner) produce(ctx context.Context, stop context.CancelCauseFunc, f fanOut, done outputs.Ledger, outcomes chan<- outcome) {
	workers := pool.New().WithMaxGoroutines(cmp.Or(f.workers, r.Jobs))
	defer workers.Wait()
	first, end := r.Shard.Range(r.problems.count)
	if first == end {
		return
	}
	count := 0
	for p, err := range r.problems.streamFrom(ctx, f.columns, first) {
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
			outcomes <- outcome{earlier: true}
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
func (f fanOut) attempt(ctx context.Context, p dataset.Problem) (o outcome, err error) {
	start := time.Now()
	if recovered := panics.Try(func() { err = f.task(ctx, p, &o.rows) }); recovered != nil {
		o.rows, err = outputs.Batch{}, giveUp(fmt.Errorf("a bug in stab: %w", recovered.AsError()))
	}
	var fault *failure
	switch {
	case ctx.Err() != nil && (err != nil || f.stage == Generate || f.stage == Measure):
		// The fault may come from being stopped, so the problem is left for the next run. So may
		// a program's crash, since Slurm signals every process of a job.
		return outcome{}, ctx.Err()
	case err == nil:
	case errors.Is(err, errPassedOver):
		return outcome{passed: true}, nil
	case errors.As(err, &fault):
		o.failed = true
		outputs.Failures.Add(&o.rows, outputs.Failure{Stage: f.stage, ProblemID: p.ID, Reason: fault.Error()})
	default:
		return outcome{}, err
	}
	outputs.Timings.Add(&o.rows, outputs.Timing{Stage: f.stage, ProblemID: &p.ID, WallMs: milliseconds(time.Since(start))})
	return o, nil
}

// once does work on the whole run, unless the stage has done it already, in any shard.
func (r *runner) once(stage string, work func(rows *outputs.Batch) error) error {
	return r.dir.Alone(context.Background(), stage, func() error {
		done, err := r.dir.Ledger(stage)
		if err != nil || done.Has("") {
			return err
		}
		var rows outputs.Batch
		start := time.Now()
		if err := work(&rows); err != nil {
			return err
		}
		outputs.Timings.Add(&rows, outputs.Timing{Stage: stage, WallMs: milliseconds(time.Since(start))})
		return r.dir.Commit(stage, rows)
	})
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

// collector gathers outcomes into parts. After a failed commit it makes no more.
type collector struct {
	dir     *outputs.Dir
	stage   string
	pending []outcome
	err     error
}

// add reports whether a part is full.
func (c *collector) add(o outcome) bool {
	if !o.passed && !o.earlier {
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
