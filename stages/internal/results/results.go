// Package results turns what stages found about a problem into rows, and the rows back into values.
package results

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/pairing"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

// Results are those of one run directory. They are safe for concurrent use.
type Results struct {
	Dir           *outputs.Dir
	Generators    *outputs.Lookup[outputs.Generator]
	Tests         *outputs.Lookup[outputs.Test]
	OfficialTests *outputs.Lookup[outputs.OfficialTest]
	Trials        *outputs.Lookup[outputs.Trial]
	Solutions     *outputs.Lookup[outputs.Solution]
	Runs          *outputs.Lookup[outputs.Run]
	Answers       *outputs.Lookup[outputs.Answer]

	formats    *outputs.Lookup[outputs.Format]
	examples   *outputs.Lookup[outputs.Example]
	boundaries *outputs.Lookup[outputs.Boundary]
	matches    *outputs.Lookup[outputs.Match]
}

// Open indexes the rows that are committed now.
func Open(dir *outputs.Dir) (*Results, error) {
	var faults []error
	ledger := func(stage string) outputs.Ledger {
		l, err := dir.Ledger(stage)
		faults = append(faults, err)
		return l
	}
	parsed, generated, measured := ledger(outputs.StageParse), ledger(outputs.StageGenerate), ledger(outputs.StageMeasure)
	searched := ledger(outputs.StageSearch)
	r := &Results{
		Dir:           dir,
		formats:       outputs.Formats.Lookup(parsed),
		examples:      outputs.Examples.Lookup(parsed),
		boundaries:    outputs.Boundaries.Lookup(ledger(outputs.StageSaturate)),
		matches:       outputs.Matches.Lookup(ledger(outputs.StageRetrieve)),
		Generators:    outputs.Generators.Lookup(ledger(outputs.StageSynthesize), searched),
		Tests:         outputs.Tests.Lookup(generated, searched),
		Trials:        outputs.Trials.Lookup(searched),
		OfficialTests: outputs.OfficialTests.Lookup(generated),
		Solutions:     outputs.Solutions.Lookup(measured),
		Runs:          outputs.Runs.Lookup(measured),
		Answers:       outputs.Answers.Lookup(measured),
	}
	return r, errors.Join(faults...)
}

// OpenGenerated is Open for a command that uses the tests of another run, which must be whole.
func OpenGenerated(path string) (*Results, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return nil, err
	}
	if !dir.Manifest.Stages[outputs.StageGenerate].Complete {
		return nil, fmt.Errorf("%s has no tests yet: it must be the --out of a stab run that has finished the stage generate", path)
	}
	if err := dir.CheckWhole(); err != nil {
		return nil, err
	}
	return Open(dir)
}

// Reading returns engine.ErrSkipped for a statement that parse refused.
func (r *Results) Reading(id string) (parse.Result, error) {
	formats, err := r.formats.Of(id)
	if err != nil {
		return parse.Result{}, err
	}
	if len(formats) == 0 {
		return parse.Result{}, engine.ErrSkipped
	}
	f := formats[0]
	reading := parse.Result{Task: spec.Task{Interactive: f.Interactive, FileIO: f.FileIO, ManyAnswers: f.ManyAnswers, AnyOrder: f.AnyOrder, Tolerance: outputs.OrZero(f.Tolerance)}}
	if reading.Spec, err = spec.ParseText(f.Spec); err != nil {
		return reading, engine.ProblemFault(fmt.Errorf("its format cannot be read back: %w", err))
	}
	examples, err := r.examples.Of(id)
	for _, example := range examples {
		reading.Examples = append(reading.Examples, spec.Example{Input: example.Input, Output: example.Output})
	}
	return reading, err
}

// Boundaries is empty for a problem that saturate failed on.
func (r *Results) Boundaries(id string) ([]spec.Boundary, error) {
	rows, err := r.boundaries.Of(id)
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

// Scenarios gives the ids of those retrieved, the best first.
func (r *Results) Scenarios(id string) ([]string, error) {
	matches, err := r.matches.Of(id)
	scenarios := make([]string, len(matches))
	for i, match := range matches {
		scenarios[i] = match.Scenario
	}
	return scenarios, err
}

// MadeTest is a test and the generator that made it.
type MadeTest struct {
	outputs.Test
	Generator outputs.Generator
}

// Hash is empty if the generator failed.
func (t MadeTest) Hash() string { return outputs.OrZero(t.SHA256) }

// Boundary may be synthesize.NoBoundary.
func (t MadeTest) Boundary() int {
	if t.Generator.Boundary == nil {
		return synthesize.NoBoundary
	}
	return int(*t.Generator.Boundary)
}

// Size pairs a test with its control.
func (t MadeTest) Size() pairing.Size {
	return pairing.Size{Boundary: t.Boundary(), Lines: outputs.OrZero(t.Lines)}
}

// MadeTests gives the generated tests, the controls and the searched tests.
func (r *Results) MadeTests(id string) ([]MadeTest, error) {
	tests, testsErr := r.Tests.Of(id)
	generators, err := r.Generators.Of(id)
	byID := map[string]outputs.Generator{}
	for _, g := range generators {
		byID[g.TestID] = g
	}
	made := make([]MadeTest, len(tests))
	for i, test := range tests {
		made[i] = MadeTest{Test: test, Generator: byID[test.TestID]}
	}
	return made, errors.Join(testsErr, err)
}

// Searched gives the ids of the programs that the search ran.
func (r *Results) Searched(id string) (programs []string, err error) {
	trials, err := r.Trials.Of(id)
	for _, trial := range trials {
		if trial.SolutionID != nil && !slices.Contains(programs, *trial.SolutionID) {
			programs = append(programs, *trial.SolutionID)
		}
	}
	return programs, err
}

// WithExamples lets the examples in a statement's text stand as its tests where the data has none.
func WithExamples(p dataset.Problem, examples []spec.Example) dataset.Problem {
	if len(p.Tests) > 0 {
		return p
	}
	for i, example := range examples {
		p.Tests = append(p.Tests, dataset.Test{ID: fmt.Sprintf("example-%03d", i), Kind: dataset.Public, Input: example.Input, Output: example.Output})
	}
	return p
}

// WithMeasuredLimit gives a problem that has no time limit the one that measure derived for it, if any.
func (r *Results) WithMeasuredLimit(p dataset.Problem) (dataset.Problem, error) {
	solutions, err := r.Solutions.Of(p.ID)
	if p.TimeLimit == 0 && len(solutions) > 0 {
		p.TimeLimit = time.Duration(outputs.OrZero(solutions[0].TimeLimitMs)) * time.Millisecond
	}
	return p, err
}
