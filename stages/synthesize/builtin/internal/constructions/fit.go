package constructions

import (
	"slices"

	"stab/catalog"
)

// Part is a part of the input that a construction could fill.
type Part struct {
	Shape catalog.Shape
	// Size is the construction's n, and Range its high - low, its letters less one, or a grid's shorter side.
	Size, Range int64
	// High is the largest value of an array or of scalars.
	High int64
	// Distinct is set when values must not repeat, and Sorted when they will be put in order.
	Distinct, Sorted bool
	// Labels is set for the array that numbers a graph's vertices in the order of their first mention.
	Labels bool
	// Connected is set for a graph that must be.
	Connected bool
}

// leastPattern is the shortest string in which patterns of two letters differ from each other.
const leastPattern = 3

// leastRange keeps constructions from parts where they would all give the same.
var leastRange = map[catalog.Shape]int64{
	catalog.Array: 1, catalog.String: 1, catalog.Grid: 3, catalog.Ranges: 4, catalog.Points: 4, catalog.Tree: 5, catalog.Scalars: 100_000,
}

// Fits rules out constructions that would do no harm or give what another test does, and those of
// distinct values that would have no room or would differ only in an order that is about to be lost.
func (part Part) Fits(c *catalog.Construction) bool {
	has := func(trait catalog.Trait) bool { return slices.Contains(c.Traits, trait) }
	switch {
	case c.Shape != part.Shape, part.Size < c.MinSize, part.Range < max(c.MinRange, leastRange[c.Shape]),
		part.Distinct && !c.Distinct, part.Labels && !has(catalog.Labels), part.Connected && has(catalog.Disconnected):
		return false
	case has(catalog.SetsBits):
		return part.High <= 0 || part.High&(part.High+1) != 0
	case c.Shape == catalog.String:
		return part.Size >= leastPattern || has(catalog.Short)
	case !c.Distinct:
		return true
	case slices.Contains(helpers, c):
		return part.Range+1 >= part.Size
	}
	return !part.Sorted || part.Range >= 4*part.Size || has(catalog.Unordered)
}
