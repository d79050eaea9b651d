package stages

import (
	"context"
	"errors"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

// earlier reads what earlier stages wrote about a problem, and turns the rows back into values.
// It is safe for concurrent use.
type earlier struct {
	formats       *outputs.Lookup[outputs.Format]
	examples      *outputs.Lookup[outputs.Example]
	boundaryRows  *outputs.Lookup[outputs.Boundary]
	matches       *outputs.Lookup[outputs.Match]
	generators    *outputs.Lookup[outputs.Generator]
	tests         *outputs.Lookup[outputs.Test]
	officialTests *outputs.Lookup[outputs.OfficialTest]
	solutions     *outputs.Lookup[outputs.Solution]
	runs          *outputs.Lookup[outputs.Run]
	answers       *outputs.Lookup[outputs.Answer]
}

func openEarlier(dir *outputs.Dir) (*earlier, error) {
	var faults []error
	ledger := func(stage string) outputs.Ledger {
		l, err := dir.Ledger(stage)
		faults = append(faults, err)
		return l
	}
	parsed, generated, measured := ledger(Parse), ledger(Generate), ledger(Measure)
	e := &earlier{
		formats:       outputs.Formats.Lookup(parsed),
		examples:      outputs.Examples.Lookup(parsed),
		boundaryRows:  outputs.Boundaries.Lookup(ledger(Saturate)),
		matches:       outputs.Matches.Lookup(ledger(Retrieve)),
		generators:    outputs.Generators.Lookup(ledger(Synthesize)),
		tests:         outputs.Tests.Lookup(generated),
		officialTests: outputs.OfficialTests.Lookup(generated),
		solutions:     outputs.Solutions.Lookup(measured),
		runs:          outputs.Runs.Lookup(measured),
		answers:       outputs.Answers.Lookup(measured),
	}
	return e, errors.Join(faults...)
}

// reading returns errPassedOver for a statement that parse refused.
func (e *earlier) reading(id string) (parse.Result, error) {
	formats, err := e.formats.Of(id)
	if err != nil {
		return parse.Result{}, err
	}
	if len(formats) == 0 {
		return parse.Result{}, errPassedOver
	}
	f := formats[0]
	reading := parse.Result{Task: spec.Task{Interactive: f.Interactive, FileIO: f.FileIO, ManyAnswers: f.ManyAnswers, Tolerance: outputs.OrZero(f.Tolerance)}}
	if reading.Spec, err = spec.ParseText(f.Spec); err != nil {
		return reading, giveUp(fmt.Errorf("its format cannot be read back: %w", err))
	}
	examples, err := e.examples.Of(id)
	for _, example := range examples {
		reading.Examples = append(reading.Examples, spec.Example{Input: example.Input, Output: example.Output})
	}
	return reading, err
}

func (e *earlier) boundaries(id string) ([]spec.Boundary, error) {
	rows, err := e.boundaryRows.Of(id)
	var all []spec.Boundary
	for _, row := range rows {
		if len(all) == 0 || all[len(all)-1].Index != int(row.Boundary) {
			all = append(all, spec.Boundary{Index: int(row.Boundary), Name: row.Name, Solver: row.Solver, Capped: row.Capped})
		}
		if value, ok := spec.ParseDigits(row.ValueText); ok {
			last := &all[len(all)-1]
			last.Values = append(last.Values, spec.Setting{Variable: row.Field, Value: value})
		}
	}
	return all, err
}

func (e *earlier) scenarios(id string) ([]string, error) {
	matches, err := e.matches.Of(id)
	scenarios := make([]string, len(matches))
	for i, match := range matches {
		scenarios[i] = match.Scenario
	}
	return scenarios, err
}

// madeTest is a test and the generator that made it.
type madeTest struct {
	outputs.Test
	generator outputs.Generator
}

func (t madeTest) hash() string { return outputs.OrZero(t.SHA256) }

func (t madeTest) boundary() int {
	if t.generator.Boundary == nil {
		return synthesize.NoBoundary
	}
	return int(*t.generator.Boundary)
}

func (e *earlier) madeTests(id string) ([]madeTest, error) {
	tests, testsErr := e.tests.Of(id)
	generators, err := e.generators.Of(id)
	byID := map[string]outputs.Generator{}
	for _, g := range generators {
		byID[g.TestID] = g
	}
	made := make([]madeTest, len(tests))
	for i, test := range tests {
		made[i] = madeTest{Test: test, generator: byID[test.TestID]}
	}
	return made, errors.Join(testsErr, err)
}

// withEarlier makes a stage's run function from a task that reads earlier tables.
func (r *runner) withEarlier(f fanOut, task func(context.Context, *earlier, dataset.Problem, *outputs.Batch) error) func(context.Context) error {
	return func(ctx context.Context) error {
		e, err := openEarlier(r.dir)
		if err != nil {
			return err
		}
		f.task = func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error { return task(ctx, e, p, rows) }
		return r.forEach(ctx, f)
	}
}
