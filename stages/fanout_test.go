package stages

import (
	"context"
	"errors"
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

func testConfig(t *testing.T, until string) Config {
	t.Helper()
	c := DefaultConfig()
	c.Out, c.CacheDir, c.Until = t.TempDir(), t.TempDir(), until
	return c
}

func allRows[T any](t *testing.T, table outputs.Table[T], path string) []T {
	t.Helper()
	dir, err := outputs.Open(path)
	must(t, err)
	var rows []T
	must(t, table.Each(dir, func(row T) { rows = append(rows, row) }))
	return rows
}

// forEachDemo runs a task over the demo set as a stage called "test".
func forEachDemo(ctx context.Context, c Config, work task) error {
	return runThen(ctx, c, func(r *runner) error { return r.forEach(ctx, fanOut{stage: "test", task: work}) })
}

func TestOneBadProblemNeverStopsARun(t *testing.T) {
	c := testConfig(t, Load)
	must(t, forEachDemo(t.Context(), c, func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
		outputs.Matches.Add(rows, outputs.Match{ProblemID: p.ID})
		switch p.ID {
		case "D02":
			panic("out of range")
		case "D03":
			return giveUp(errors.New("unreadable"))
		case "D04":
			return errPassedOver
		}
		return nil
	}))
	failures := allRows(t, outputs.Failures, c.Out)
	if len(failures) != 2 || !strings.Contains(failures[0].Reason, "out of range") || failures[1].Reason != "unreadable" {
		t.Errorf("the failures are %v", failures)
	}
	if got := len(allRows(t, outputs.Matches, c.Out)); got != 8 {
		t.Errorf("%d rows, want 8: all but those of the panic and the problem passed over", got)
	}
}

func TestStoppedRunGoesOnWithNothingLostOrDoubled(t *testing.T) {
	errBroken := errors.New("the sandbox broke")
	for name, want := range map[string]error{"interrupted": context.Canceled, "broken": errBroken} {
		t.Run(name, func(t *testing.T) {
			c := testConfig(t, Load)
			var finished atomic.Int32
			record := func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
				finished.Add(1)
				outputs.Matches.Add(rows, outputs.Match{ProblemID: p.ID})
				return nil
			}
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := forEachDemo(ctx, c, func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
				if p.ID != "D06" {
					return record(ctx, p, rows)
				}
				if name == "broken" {
					return errBroken
				}
				cancel()
				return giveUp(errors.New("killed")) // This is the interruption's doing, so it is no failure.
			})
			if !errors.Is(err, want) {
				t.Fatalf("got %v, want %v", err, want)
			}
			must(t, forEachDemo(t.Context(), c, record))
			ids := map[string]bool{}
			rows := allRows(t, outputs.Matches, c.Out)
			for _, row := range rows {
				ids[row.ProblemID] = true
			}
			if len(rows) != 10 || len(ids) != 10 || finished.Load() != 10 {
				t.Errorf("%d rows for %v after %d tasks, want 10 of each", len(rows), slices.Sorted(maps.Keys(ids)), finished.Load())
			}
		})
	}
}
