package builtin

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// Adapt is Build for a recipe that was made for other boundaries. It moves to the one of the same name, or else
// to the first, and leaves out tiny cases and constructions that do not fit there.
func (p *Planner) Adapt(r recipe.Recipe, boundaries []spec.Boundary) (Generator, error) {
	if len(boundaries) == 0 {
		return Generator{}, errNoBoundary
	}
	filled := r.Filler != nil
	r.Boundary = boundaries[max(0, slices.IndexFunc(boundaries, func(b spec.Boundary) bool { return b.Name == r.Boundary.Name }))]
	if r.Filler = nil; filled && r.Boundary.Index == 0 {
		if large, tiny := tables.WithFiller(p.problem, boundaries); large != nil {
			r.Boundary, r.Filler = *large, tiny
		}
	}
	return p.build(r, tables.Choices{Lenient: true})
}

// Alternatives gives, for each part of a generator's input, the ids of the constructions that fit it.
func (p *Planner) Alternatives(g Generator) map[string][]string {
	ids := map[string][]string{}
	for name, part := range g.parts {
		for _, c := range p.constructionSet.Fitting(part) {
			ids[name] = append(ids[name], c.ID)
		}
	}
	return ids
}
