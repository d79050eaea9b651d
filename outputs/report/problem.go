package report

import (
	"errors"
	"slices"

	"stab/outputs"
)

var pipeline = []string{
	outputs.StageLoad, outputs.StageParse, outputs.StageSaturate, outputs.StageCentroids, outputs.StageRetrieve, outputs.StageSynthesize,
	outputs.StageGenerate, outputs.StageSearch, outputs.StageMeasure, outputs.StageScore,
}

// Values of the tables' columns that the report tells apart.
const (
	valid         = "valid"
	invalid       = "invalid"
	unknownFormat = "unknown"
	guessedFormat = "guessed"
	notACandidate = "not_a_candidate"
)

// problem is every row that the report needs of one problem.
type problem struct {
	outputs.Problem
	// format is the zero value where parse gave none.
	format     outputs.Format
	boundaries []outputs.Boundary
	matches    []outputs.Match
	generators []outputs.Generator
	tests      []outputs.Test
	solutions  []outputs.Solution
	slots      []outputs.Slot
	failures   []outputs.Failure
}

func (p *problem) anyTest(holds func(outputs.Test) bool) bool {
	return slices.ContainsFunc(p.tests, func(t outputs.Test) bool { return t.Kind == outputs.KindGenerated && holds(t) })
}

func (p *problem) anySlot(holds func(outputs.Slot) bool) bool {
	return slices.ContainsFunc(p.slots, holds)
}

// reader joins a run's tables by problem, holding only a few parts of each.
type reader struct {
	ledgers    map[string]outputs.Ledger
	failures   map[string][]outputs.Failure
	formats    *outputs.Lookup[outputs.Format]
	boundaries *outputs.Lookup[outputs.Boundary]
	matches    *outputs.Lookup[outputs.Match]
	generators *outputs.Lookup[outputs.Generator]
	tests      *outputs.Lookup[outputs.Test]
	solutions  *outputs.Lookup[outputs.Solution]
	slots      *outputs.Lookup[outputs.Slot]
}

func newReader(dir *outputs.Dir) (*reader, error) {
	ledgers := map[string]outputs.Ledger{}
	for _, stage := range pipeline[1:] { // No table is looked up by load's ledger.
		ledger, err := dir.Ledger(stage)
		if err != nil {
			return nil, err
		}
		ledgers[stage] = ledger
	}
	r := &reader{
		ledgers:    ledgers,
		failures:   map[string][]outputs.Failure{},
		formats:    outputs.Formats.Lookup(ledgers[outputs.StageParse]),
		boundaries: outputs.Boundaries.Lookup(ledgers[outputs.StageSaturate]),
		matches:    outputs.Matches.Lookup(ledgers[outputs.StageRetrieve]),
		generators: outputs.Generators.Lookup(ledgers[outputs.StageSynthesize], ledgers[outputs.StageSearch]),
		tests:      outputs.Tests.Lookup(ledgers[outputs.StageGenerate], ledgers[outputs.StageSearch]),
		solutions:  outputs.Solutions.Lookup(ledgers[outputs.StageMeasure]),
		slots:      outputs.Slots.Lookup(ledgers[outputs.StageScore]),
	}
	return r, outputs.Failures.Each(dir, func(f outputs.Failure) { r.failures[f.ProblemID] = append(r.failures[f.ProblemID], f) })
}

func (r *reader) join(row outputs.Problem) (*problem, error) {
	id := row.ProblemID
	p := &problem{Problem: row, failures: r.failures[id]}
	slices.SortStableFunc(p.failures, func(a, b outputs.Failure) int {
		return slices.Index(pipeline, a.Stage) - slices.Index(pipeline, b.Stage)
	})
	var formats []outputs.Format
	err := errors.Join(
		fetch(&formats, r.formats, id), fetch(&p.boundaries, r.boundaries, id), fetch(&p.matches, r.matches, id),
		fetch(&p.generators, r.generators, id), fetch(&p.tests, r.tests, id),
		fetch(&p.solutions, r.solutions, id), fetch(&p.slots, r.slots, id),
	)
	if len(formats) > 0 {
		p.format = formats[0]
	}
	return p, err
}

func fetch[T any](rows *[]T, from *outputs.Lookup[T], problemID string) (err error) {
	*rows, err = from.Of(problemID)
	return err
}
