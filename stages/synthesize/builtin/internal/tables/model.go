// Package tables arranges a format's variables in tables, and works out for one recipe their sizes
// and the domain of every value. It writes no Python.
//
// The values that one Repeat holds form a table, with a row for each pass and a column for each
// variable. A column's domain is a pair of bounds that leave room for the columns after it.
package tables

import (
	"fmt"
	"math/rand/v2"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/recipe"
)

// Problem is what all the recipes of a problem share.
type Problem struct {
	Spec    spec.Spec
	Samples Samples
}

// Model is a problem's tables under one recipe.
type Model struct {
	recipe.Recipe
	spec    spec.Spec
	choices *Choices
	Samples Samples
	rng     *rand.Rand
	// Err is the first failure. Later steps may run on, as their output is dropped.
	Err error

	layout
	rules
	structures
	Known   bounds.Known
	Domains map[spec.Ref]*bounds.Domain
	// Constants are the unknowns that have one value throughout the input.
	Constants map[spec.Ref]bool
}

// Solve fixes the sizes and the numbers that are read once, and finds the domains of the rest.
func Solve(p Problem, r recipe.Recipe, choices *Choices) (*Model, error) {
	m := newModel(p, r)
	m.choices = choices
	for _, step := range []func(){m.pinSizes, m.placeTotals, m.narrow, m.solve, m.limitPools, m.pickScalars, m.narrow, m.solve} {
		if m.Err == nil {
			step()
		}
	}
	return m, m.Err
}

func newModel(p Problem, r recipe.Recipe) *Model {
	m := &Model{
		Recipe: r, spec: p.Spec, Samples: p.Samples, rng: spec.Random(r.Seed, "scalars"),
		Known: bounds.Known{}, Domains: map[spec.Ref]*bounds.Domain{}, Constants: map[spec.Ref]bool{},
	}
	m.layOut(p.Spec.Format)
	m.readRules(m.restated(p.Spec))
	return m
}

// Fail records why the recipe gives no input, unless a reason is known.
func (m *Model) Fail(format string, args ...any) {
	if m.Err == nil {
		m.Err = fmt.Errorf(format, args...)
	}
}
