package saturate

import (
	"math/big"
	"slices"

	"stab/stages/spec"
)

// leastHalved is the smallest count that is worth halving.
const leastHalved = 8

// halved returns s with each count that reaches a bound made of other variables held to half of it.
// At that bound there is often no choice left, as with all n of n items or a complete graph,
// and half is where the choices are most. It reports false if no count is at such a bound.
func halved(s spec.Spec, largest spec.Boundary) (spec.Spec, bool) {
	var counts []spec.Ref
	for _, v := range spec.Variables(s.Format) {
		for _, loop := range v.Repeats {
			counts = append(counts, spec.Refs(loop.Count)...)
		}
	}
	stated := len(s.Rules)
	s.Rules = slices.Clip(s.Rules)
	for _, rule := range s.Rules[:stated] {
		c, _ := rule.Constraint.(spec.Compare)
		count, isRef := c.Left.(spec.Ref)
		if !isRef || !slices.Contains(counts, count) {
			continue
		}
		for _, c.Right = range variableBounds(c.Right) {
			if isReached(c, largest) {
				twice := spec.Binary{Op: '*', Left: spec.Integer(2), Right: count}
				s.Rules = append(s.Rules, spec.Rule{Constraint: spec.Compare{Left: twice, Relation: c.Relation, Right: c.Right}})
			}
		}
	}
	return s, len(s.Rules) > stated
}

// variableBounds takes an upper bound apart at min, and leaves out the constants.
func variableBounds(e spec.Expr) []spec.Expr {
	bounds := []spec.Expr{e}
	if call, ok := e.(spec.Call); ok && call.Func == spec.Min {
		bounds = slices.Clone(call.Args)
	}
	return slices.DeleteFunc(bounds, func(bound spec.Expr) bool { return len(spec.Refs(bound)) == 0 })
}

// isReached reports whether the left side of an upper bound could not be one larger.
func isReached(c spec.Compare, b spec.Boundary) bool {
	if c.Relation != spec.AtMost && c.Relation != spec.Less {
		return false
	}
	count, countOK := b.Eval(c.Left)
	bound, boundOK := b.Eval(c.Right)
	return countOK && boundOK && count.Cmp(big.NewRat(leastHalved, 1)) >= 0 &&
		!c.Relation.Holds(new(big.Rat).Add(count, big.NewRat(1, 1)), bound)
}
