package search

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

// Statement is what is known of a problem's inputs.
type Statement struct {
	Spec      spec.Spec
	Examples  []spec.Example
	Scenarios []string
	Catalog   *catalog.Catalog
	// Seed is already mixed with the problem's id.
	Seed uint64
	// Saturate finds the boundaries of a spec.
	Saturate func(context.Context, spec.Spec) ([]spec.Boundary, error)
}

// Space is all the inputs that can be written for a statement. It is for one goroutine.
type Space struct {
	Statement
	quantities []quantity
	// saturated is indexed by the text of the rules that were added.
	saturated map[string]saturation
}

type saturation struct {
	boundaries []spec.Boundary
	err        error
}

// NewSpace does no work yet.
func NewSpace(s Statement) *Space {
	return &Space{Statement: s, quantities: quantities(s.Spec), saturated: map[string]saturation{}}
}

// Generator is a Python generator, and the point that it was written for.
type Generator struct {
	builtin.Generator
	Point Point
	// Narrowing is the rules that the point added, in the text form.
	Narrowing string
}

func describe(rules []spec.Rule) string {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		texts[i] = rule.Constraint.String()
	}
	return strings.Join(texts, ", ")
}

func (s *Space) boundaries(ctx context.Context, added []spec.Rule) ([]spec.Boundary, error) {
	key := describe(added)
	found, ok := s.saturated[key]
	if !ok {
		if found.boundaries, found.err = s.Saturate(ctx, with(s.Spec, added...)); found.err == nil && len(found.boundaries) == 0 {
			found.err = errors.New("there is no boundary")
		}
		if ctx.Err() == nil {
			s.saturated[key] = found
		}
	}
	return found.boundaries, found.err
}

// boundary is the one that a point names or, if the added rules leave no such, the first.
func (s *Space) boundary(ctx context.Context, p Point, added []spec.Rule) (spec.Boundary, error) {
	all, err := s.boundaries(ctx, added)
	if err != nil {
		return spec.Boundary{}, err
	}
	return all[max(0, slices.IndexFunc(all, func(b spec.Boundary) bool { return b.Name == p.recipe.Boundary.Name }))], nil
}

func (s *Space) planner(added []spec.Rule, remarks ...string) (*builtin.Planner, error) {
	return builtin.NewPlanner(builtin.Request{
		Spec: with(s.Spec, added...), Examples: s.Examples, Scenarios: s.Scenarios, Catalog: s.Catalog, Seed: s.Seed, Remarks: remarks,
	})
}

// Tests are the generators that the built-in synthesizer writes from the statement alone.
func (s *Space) Tests(ctx context.Context, count int) ([]Generator, error) {
	boundaries, err := s.boundaries(ctx, nil)
	if err != nil {
		return nil, err
	}
	planner, err := s.planner(nil)
	if err != nil {
		return nil, err
	}
	written, err := planner.Tests(boundaries, count)
	tests := make([]Generator, len(written))
	for i, g := range written {
		tests[i] = Generator{Generator: g, Point: pointOf(g.Recipe)}
	}
	return tests, err
}

// shrinker gives the rules that make an input smaller than its boundary.
type shrinker func(full spec.Boundary) []spec.Rule

// write narrows the sizes first, since the ranges of values may depend on them. shrink is nil for the full size.
func (s *Space) write(ctx context.Context, p Point, shrink shrinker) (Generator, error) {
	var added []spec.Rule
	for _, key := range slices.Sorted(maps.Keys(p.rules)) {
		added = append(added, spec.Rule{Constraint: p.rules[key]})
	}
	added, err := s.withBands(ctx, p, added, true)
	if err != nil {
		return Generator{}, err
	}
	if shrink != nil {
		full, err := s.boundary(ctx, p, added)
		if err != nil {
			return Generator{}, err
		}
		added = append(added, shrink(full)...)
	}
	if added, err = s.withBands(ctx, p, added, false); err != nil {
		return Generator{}, err
	}
	boundaries, err := s.boundaries(ctx, added)
	if err != nil {
		return Generator{}, err
	}
	g := Generator{Point: p, Narrowing: describe(added)}
	var remarks []string
	if g.Narrowing != "" {
		remarks = []string{"Narrowed to " + g.Narrowing + "."}
	}
	planner, err := s.planner(added, remarks...)
	if err == nil {
		g.Generator, err = planner.Adapt(p.recipe, boundaries)
	}
	return g, err
}

// withBands adds the rules of a point's bands on sizes, or of those on all else.
func (s *Space) withBands(ctx context.Context, p Point, added []spec.Rule, ofSizes bool) ([]spec.Rule, error) {
	before := slices.Clip(added)
	for _, q := range s.quantities {
		b, ok := p.bands[q.Ref]
		if !ok || q.isSize != ofSizes {
			continue
		}
		full, err := s.boundary(ctx, p, before)
		if err != nil {
			return nil, err
		}
		if high, ok := s.highest(q, full); ok {
			added = append(added, b.rules(q, high)...)
		}
	}
	return added, nil
}

func (s *Space) highest(q quantity, b spec.Boundary) (*big.Int, bool) {
	if high, ok := q.at(b); ok {
		return high, true
	}
	_, high := constantBounds(s.Spec.Rules, q.Ref)
	return high, high != nil
}
