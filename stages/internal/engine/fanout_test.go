package engine

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"stab/dataset"
	"stab/outputs"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// demoRunner holds a new directory for a job over the demo set.
func demoRunner(t *testing.T) *Runner {
	t.Helper()
	split, err := dataset.Demo().Split("")
	must(t, err)
	problems, err := Select(t.Context(), split, nil, 0)
	must(t, err)
	r, err := Open(Options{Job: outputs.RunJob, Out: t.TempDir(), Problems: problems, Workers: 2, Progress: io.Discard})
	must(t, err)
	t.Cleanup(func() { must(t, r.Close()) })
	return r
}

func allRows[T any](t *testing.T, table outputs.Table[T], r *Runner) (rows []T) {
	t.Helper()
	must(t, table.Each(r.Dir, func(row T) { rows = append(rows, row) }))
	return rows
}
func TestOneBadProblemNeverStopsARun(t *testing.T) {
	r := demoRunner(t)
	must(t, forEach(t.Context(), r, func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
		outputs.Matches.Add(rows, outputs.Match{ProblemID: p.ID})
		switch p.ID {
		case "D02":
			panic("out of range")
		case "D03":
			return ProblemFault(errors.New("unreadable"))
		case "D04":
			return ErrSkipped
		}
		return nil
	}))
	failures := allRows(t, outputs.Failures, r)
	if len(failures) != 2 || !strings.Contains(failures[0].Reason, "out of range") || failures[1].Reason != "unreadable" {
		t.Errorf("the failures are %v", failures)
	}
	if got := len(allRows(t, outputs.Matches, r)); got != 8 {
		t.Errorf("%d rows, want 8: all but those of the panic and the skipped problem", got)
	}
}

func TestStoppedRunGoesOnWithNothingLostOrDoubled(t *testing.T) {
	errBroken := errors.New("the sandbox broke")
	for name, want := range map[string]error{"interrupted": context.Canceled, "broken": errBroken} {
		t.Run(name, func(t *testing.T) {
			r := demoRunner(t)
			var finished atomic.Int32
			record := func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
				finished.Add(1)
				outputs.Matches.Add(rows, outputs.Match{ProblemID: p.ID})
				return nil
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := forEach(ctx, r, func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
				if p.ID != "D06" {
					return record(ctx, p, rows)
				}
				if name == "broken" {
					return errBroken
				}
				cancel()
				return ProblemFault(errors.New("killed")) // This is the interruption's doing, so it is no failure.
			})
			if !errors.Is(err, want) {
				t.Fatalf("got %v, want %v", err, want)
			}
			must(t, forEach(t.Context(), r, record))
			ids := map[string]bool{}
			rows := allRows(t, outputs.Matches, r)
			for _, row := range rows {
				ids[row.ProblemID] = true
			}
			if len(rows) != 10 || len(ids) != 10 || finished.Load() != 10 {
				t.Errorf("%d rows for %v after %d tasks, want 10 of each", len(rows), slices.Sorted(maps.Keys(ids)), finished.Load())
			}
		})
	}
}

func forEach(ctx context.Context, r *Runner, task Task) error {
	return r.ForEach(ctx, FanOut{Stage: "test", Task: task})
}
