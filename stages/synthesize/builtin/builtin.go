// Package builtin writes efficiency tests without a model: it plans recipes from a spec, its
// boundaries and the catalog's constructions, and builds a Python generator from each.
package builtin

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/emit"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// Request is a problem as the statement alone describes it.
type Request struct {
	Spec     spec.Spec
	Examples []spec.Example
	// Scenarios are the ids of those retrieved, best first.
	Scenarios []string
	// Catalog supplies the constructions. With nil, arrays, strings and graphs are random.
	Catalog *catalog.Catalog
	// RetrievedOnly leaves out constructions that belong to none of Scenarios.
	RetrievedOnly bool
	// Seed is already mixed with the problem's id.
	Seed uint64
	// Remarks end the comment at the head of each generator.
	Remarks []string
}

// Generator is a self-contained Python file whose generate() returns one input.
type Generator struct {
	Source string
	// Construction names what was done to the input, its parts joined by "+"; "uniform" if nothing was.
	Construction string
	// Scenario is that of the first catalog construction used, if any was.
	Scenario string
	// Purpose is the comment at its head, a sentence a line.
	Purpose []string
	// Recipe gives this generator again, through Build.
	Recipe recipe.Recipe

	program *emit.Program
	parts   map[string]constructions.Part
}

// Planner writes the generators of one problem.
type Planner struct {
	problem         tables.Problem
	constructionSet *constructions.Set
	seed            uint64
	hints           []spec.Rule
	remarks         []string
	// reserved are the names that constructions may define.
	reserved []string
}

// NewPlanner reads a problem's examples. It fails if the spec is unknown or malformed.
func NewPlanner(req Request) (*Planner, error) {
	if req.Spec.Status == spec.Unknown || len(spec.Variables(req.Spec.Format)) == 0 {
		return nil, errors.New("the input format was not understood")
	}
	samples, err := tables.ReadSamples(req.Spec, req.Examples)
	if err != nil {
		return nil, err
	}
	p := &Planner{
		problem: tables.Problem{Spec: req.Spec, Samples: samples}, seed: req.Seed, remarks: req.Remarks,
		constructionSet: constructions.NewSet(req.Catalog, req.Scenarios, req.RetrievedOnly),
	}
	if req.Spec.IsCall() {
		p.constructionSet.ForFunction()
	}
	if len(req.Spec.Unread) > 0 {
		p.constructionSet.Cautious, p.hints = true, hints(req.Spec, samples)
	}
	if req.Catalog != nil {
		p.reserved = req.Catalog.Names
	}
	return p, nil
}

// Build writes the generator of a recipe. It fails if the recipe leaves no valid input,
// or names a construction that does not fit.
func (p *Planner) Build(r recipe.Recipe) (Generator, error) { return p.build(r, tables.Choices{}) }

func (p *Planner) build(r recipe.Recipe, choices tables.Choices) (Generator, error) {
	problem, reserved := p.problem, p.reserved
	if r.Strategy.KeepHints {
		problem.Spec.Rules = slices.Concat(problem.Spec.Rules, p.hints)
	}
	if r.Boundary.Name == spec.Modest {
		problem.Spec.Rules = slices.Concat(problem.Spec.Rules, ceilings(problem.Spec, r.Boundary))
	}
	if r.Strategy.Uniform {
		reserved = nil
	}
	choices.Set, choices.Taken, choices.Parts = p.constructionSet, map[string]string{}, map[string]constructions.Part{}
	program, err := emit.Write(problem, r, &choices, reserved)
	if err != nil {
		return Generator{}, err
	}
	r.Constructions = choices.Taken
	g := Generator{Purpose: append(comments(r, choices.Attacks), p.remarks...), Recipe: r, program: program, parts: choices.Parts}
	g.Source = program.File.Source(g.Purpose, r.Seed%1e9)
	var ids []string
	for _, a := range choices.Attacks {
		// The catalog's constructions lead the name, as they say the most.
		if scenario := p.constructionSet.Scenarios[a.ID]; scenario != "" && g.Scenario == "" {
			g.Scenario, ids = scenario, slices.Insert(ids, 0, a.ID)
		} else {
			ids = append(ids, a.ID)
		}
	}
	g.Construction = cmp.Or(strings.Join(ids, "+"), "uniform")
	return g, nil
}

// ceilings hold the values to a boundary too, which otherwise sets only the sizes.
func ceilings(s spec.Spec, b spec.Boundary) (rules []spec.Rule) {
	for _, v := range spec.Variables(s.Format) {
		if most, ok := b.Value(v.Name); ok && v.Type == spec.Int {
			limit := spec.Num{Value: new(big.Rat).SetInt(most)}
			rules = append(rules, spec.Rule{Constraint: spec.Compare{Left: spec.Ref{Name: v.Name}, Relation: spec.AtMost, Right: limit}})
		}
	}
	return rules
}

// comments say, at the head of a generator, what it attacks.
func comments(r recipe.Recipe, attacks []tables.Attack) []string {
	var lines []string
	if b := r.Boundary; b.Index >= 0 {
		lines = append(lines, strings.TrimSuffix(fmt.Sprintf("Boundary %d, %s", b.Index, b.Name), ", ")+".")
	}
	if r.Boundary.Name == spec.MostCases && !r.Strategy.Uniform {
		lines = append(lines, "The most cases: slows work that is repeated for every case.")
	}
	for _, a := range attacks {
		lines = append(lines, fmt.Sprintf("%s (%s) slows %s.", a.ID, a.Variables, a.Slows))
	}
	if len(attacks) == 0 {
		lines = append(lines, "Uniformly random values: slows by size alone.")
	}
	return lines
}
