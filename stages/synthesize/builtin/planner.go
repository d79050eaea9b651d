package builtin

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"sync"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	// round is the number of tests over which boundaries and attacks are spread before they recur.
	round = catalog.RankedTests
	// spareRecipes is how many more recipes than tests are tried, since some fail and some repeat another.
	spareRecipes = 25
)

// strategies are those of a round's tests.
var strategies = [round]recipe.Strategy{
	{Value: recipe.NearTop, Start: recipe.NearBottom, Parameter: recipe.Middle, Scale: recipe.Top, FarApart: true},
	{Value: recipe.NearTop, Parameter: recipe.Top, Scale: recipe.Top},
	{Value: recipe.Top, Start: recipe.Bottom, Parameter: recipe.SquareRoot, Scale: recipe.NearTop, KeepLabels: true, OnlyLarge: recipe.Bottom},
	{Value: recipe.Middle, Parameter: recipe.Bottom, Scale: recipe.SquareRoot, OnlyLarge: recipe.Top, FarApart: true},
	{Start: recipe.NearBottom, Scale: recipe.NearTop, FarApart: true},
}

// Unsaturated stands for no boundary. Each size is then drawn, in the order read,
// from the range that the sizes before it leave.
var Unsaturated = []spec.Boundary{{Index: -1}}

var errNoBoundary = errors.New("there is no boundary")

// Tests returns up to count different generators, best first. There are fewer only where
// the constraints leave few inputs. It fails if it cannot write any.
func (p *Planner) Tests(boundaries []spec.Boundary, count int) ([]Generator, error) {
	if len(boundaries) == 0 {
		return nil, errNoBoundary
	}
	var generators []Generator
	var firstErr error
	filled := sync.OnceValues(func() (_, _ *spec.Boundary) { return tables.WithFiller(p.problem, boundaries) })
	for i := 0; len(generators) < count && i < count+spareRecipes; i++ {
		g, err := p.test(p.recipe(boundaries, i, count), i, filled)
		if err != nil {
			if firstErr = cmp.Or(firstErr, err); len(generators) == 0 && i >= len(boundaries)+round {
				break
			}
		} else if g.program.Random || !slices.ContainsFunc(generators, func(old Generator) bool { return old.program.File.SameBody(&g.program.File) }) {
			generators = append(generators, g)
		}
	}
	if len(generators) == 0 {
		return nil, firstErr
	}
	return generators, nil
}

// recipe is the i-th to try, from 0, on the way to count tests. It names no construction yet.
func (p *Planner) recipe(boundaries []spec.Boundary, i, count int) recipe.Recipe {
	s := strategies[i%round]
	s.Maximal, s.FreeLast, s.MixAlternatives = i == 0, i == 1, i%2 == 1
	s.MostlyKind = []recipe.Position{recipe.Anywhere, recipe.Top, recipe.Anywhere, recipe.Bottom}[i%4]
	if p.constructionSet.Cautious {
		s.OnlyKind, s.KeepBorder = i, true
	}
	b := p.boundary(boundaries, i)
	if b.Name == spec.Modest {
		s.Maximal, s.Parameter, s.Scale = true, recipe.Top, recipe.Top
	}
	return recipe.Recipe{
		Boundary: b, Strategy: s, Seed: spec.Seed(p.seed, "test", strconv.Itoa(i)),
		Parameters: recipe.Parameters{
			Option: uint32(i), StepDown: uint32(i), PointShift: uint32(i), BracketShare: [round]uint32{2, 0, 4, 0, 3}[i%round],
			// Sizes give way only after a whole spare round has left the tests too few.
			Slack: uint32(max(0, i+1-count-round)),
		},
	}
}

// test builds the i-th recipe with the hints or else with tiny cases, where its place in the round calls for them and they fit.
func (p *Planner) test(r recipe.Recipe, i int, filled func() (large, tiny *spec.Boundary)) (Generator, error) {
	// Very many arrays or strings are too short for a pattern to hurt, and a processor learns one that recurs.
	choices := tables.Choices{Test: i + 1, RandomSequences: r.Boundary.Name == spec.MostCases && i < round && !p.constructionSet.Cautious}
	if hinted := r; len(p.hints) > 0 && i%round != round-1 {
		hinted.Strategy.KeepHints = true
		if g, err := p.build(hinted, choices); err == nil {
			return g, nil
		}
	}
	if r.Boundary.Index == 0 && (i%round == 1 || i%round == 2) {
		if large, tiny := filled(); large != nil {
			mixed := r
			mixed.Boundary, mixed.Filler = *large, tiny
			if g, err := p.build(mixed, choices); err == nil {
				return g, nil
			}
		}
	}
	return p.build(r, choices)
}

// boundary gives the last tests of each round to the other boundaries, and the rest to the first.
func (p *Planner) boundary(boundaries []spec.Boundary, i int) spec.Boundary {
	const mostOthers = 2
	others := boundaries[1:]
	if i < round {
		others = slices.DeleteFunc(slices.Clone(others), p.isLight)
	}
	fromEnd := round - 1 - i%round
	if fromEnd >= min(len(others), mostOthers) {
		return boundaries[0]
	}
	return others[(i/round*mostOthers+fromEnd)%len(others)]
}

// isLight reports whether a boundary splits the data into cases that are too few to cost more than they save.
func (p *Planner) isLight(b spec.Boundary) bool {
	const leastCases = 1000
	cases, ok := b.Value(spec.Variables(p.problem.Spec.Format)[0].Name)
	return b.Name == spec.MostCases && ok && cases.IsInt64() && cases.Int64() < leastCases
}

// UniformTests is Tests with every choice uniformly random, at the same boundaries.
func (p *Planner) UniformTests(boundaries []spec.Boundary, count int) ([]Generator, error) {
	var generators []Generator
	err := errNoBoundary
	for i := 0; len(boundaries) > 0 && len(generators) < count && i < count+round; i++ {
		var g Generator
		if g, err = p.uniform(p.boundary(boundaries, i), "test", i); err == nil {
			generators = append(generators, g)
		}
	}
	if len(generators) == 0 {
		return nil, err
	}
	return generators, nil
}
