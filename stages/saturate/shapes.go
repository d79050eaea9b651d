package saturate

import (
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// shape names a boundary and the nodes that it raises, evenly, before anything else.
type shape struct {
	name  string
	first []model.ID
}

// otherShapes returns the shapes that may differ from the largest boundary.
func (p *planner) otherShapes() []shape {
	short := func(id model.ID) bool {
		return p.model.Bounds(id).Hi.Finite() && p.largest[id].Less(p.model.Bounds(id).Hi)
	}
	var shapes []shape
	if p.HasCases && short(p.Cases) {
		shapes = append(shapes, shape{spec.MostCases, []model.ID{p.Cases}})
	}
	for _, sides := range p.Products {
		bounded := p.model.Bounds(sides[0]).Hi.Finite() && p.model.Bounds(sides[1]).Hi.Finite()
		if bounded && slices.ContainsFunc(sides[:], short) {
			return append(shapes, shape{spec.Square, sides[:]}, shape{spec.Wide, sides[1:]}, shape{spec.Tall, sides[:1]})
		}
	}
	return shapes
}

// remember notes where the largest boundary left the nodes that other shapes would raise.
func (p *planner) remember(s shape) {
	if s.name != spec.Largest {
		return
	}
	p.largest = map[model.ID]interval.Int{}
	if p.HasCases {
		p.largest[p.Cases] = p.model.Bounds(p.Cases).Hi
	}
	for _, sides := range p.Products {
		for _, id := range sides {
			p.largest[id] = p.model.Bounds(id).Hi
		}
	}
}

// lead gives a shape's own nodes their turn.
func (p *planner) lead(g model.Group, s shape) {
	shares := p.byBounds(g, s.first)
	if len(shares) < 2 {
		p.fill(g, shares, exactly)
		return
	}
	side := interval.Min(shares[0].Weight, shares[1].Weight)
	shares[0].Weight, shares[1].Weight = side, side
	p.raiseTogether(g, shares, exactly)
}
