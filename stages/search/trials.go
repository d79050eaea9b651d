package search

import (
	"bytes"
	"context"
	"encoding/json"
	"strings"
	"time"

	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// trials makes inputs, runs programs on them, and keeps the record. Once the context has ended or the sandbox
// has broken, every trial comes to nothing.
type trials struct {
	bench  generate.Bench
	memory int64
	// accepted is indexed by a generator's body.
	accepted map[string]bool
	rows     []outputs.Trial
	count    int64
	// broken is the first error that was not the end of the budget.
	broken error
}

// trial is a valid input.
type trial struct {
	Generator
	input []byte
	hash  string
	test  outputs.Test
	// row is its place in the record, which the first program to run on it fills.
	row int
}

// body identifies a generator by its code, without the comments at its head.
func body(g Generator) string {
	code := g.Source
	for strings.HasPrefix(code, "#") {
		_, code, _ = strings.Cut(code, "\n")
	}
	return outputs.Hash([]byte(code))
}

// fails notes an error.
func (t *trials) fails(ctx context.Context, err error) bool {
	if err != nil && ctx.Err() == nil && t.broken == nil {
		t.broken = err
	}
	return err != nil
}

func (t *trials) over(ctx context.Context) bool { return ctx.Err() != nil || t.broken != nil }

// make runs a generator. It returns nil unless the input is valid.
func (t *trials) make(ctx context.Context, g Generator, purpose string, scale float64) *trial {
	if t.over(ctx) {
		return nil
	}
	made, cpu, err := t.bench.Try(ctx, g.Source)
	if t.fails(ctx, err) {
		return nil
	}
	recipe, _ := json.Marshal(g.Recipe) // It holds only numbers, text and flags.
	t.rows = append(t.rows, outputs.Trial{
		Trial: t.count, Purpose: purpose, Scale: outputs.Nullable(scale), Construction: g.Construction, Narrowing: outputs.Nullable(g.Narrowing),
		Recipe: string(recipe), Validity: string(made.Verdict.Validity), Bytes: int64(len(made.Input)),
	})
	if t.count++; made.Verdict.Validity != spec.Valid {
		return nil
	}
	test := outputs.Test{
		Kind: outputs.KindSearched, Validity: string(spec.Valid), SHA256: new(outputs.Hash(made.Input)), Bytes: new(int64(len(made.Input))),
		Lines: new(int64(bytes.Count(made.Input, []byte("\n")))), ValidatedBy: &made.By, GeneratorMs: outputs.Milliseconds(cpu),
	}
	return &trial{Generator: g, input: made.Input, hash: *test.SHA256, test: test, row: len(t.rows) - 1}
}

// cost is the CPU time of a run, which other work on the machine hardly changes.
type cost struct {
	cpu time.Duration
	// cut is set where the run was stopped, so that its true cost is higher.
	cut bool
}

// run gives no cost to a program that crashes or idles, since that is not what is sought.
func (t *trials) run(ctx context.Context, p Program, on *trial, most time.Duration) cost {
	if t.over(ctx) {
		return cost{}
	}
	result, err := p.RunOn(ctx, on.input, toolchains.Limits{CPU: most, Memory: t.memory}, false)
	if t.fails(ctx, err) {
		return cost{}
	}
	row := t.rows[on.row]
	row.SolutionID, row.Verdict, row.CPUMs, row.PredictedMs = &p.ID, new(string(result.Status)), new(outputs.Milliseconds(result.CPU)), nil
	if t.rows[on.row].SolutionID == nil {
		t.rows[on.row] = row
	} else {
		t.rows = append(t.rows, row)
	}
	switch {
	case result.Status == toolchains.OK:
		return cost{cpu: max(result.CPU, time.Microsecond)}
	case result.Status == toolchains.TimeLimit && !result.WallLimited:
		return cost{cpu: result.CPU, cut: true}
	}
	return cost{}
}
