package bounds

import (
	"slices"

	"stab/stages/spec"
)

// Split rewrites a comparison as simpler ones that together say the same:
// abs(x) <= min(a, b) becomes four, and x <= floor(y) loses its rounding.
func Split(c spec.Compare) []spec.Compare {
	c.Left, c.Right = Simplify(c.Left), Simplify(c.Right)
	if c.Relation == spec.Equal || c.Relation == spec.NotEqual || c.Relation == spec.AtMost && !hasCall(c.Left) && !hasCall(c.Right) {
		return []spec.Compare{c}
	}
	if c.Relation == spec.Less && integral(c.Left) && integral(c.Right) {
		c = AtMost(Shift(c.Left, 1), c.Right)
	}
	gap := flatten(spec.Binary{Op: '-', Left: c.Left, Right: c.Right})
	for i, t := range gap.terms {
		rest := sum{slices.Delete(slices.Clone(gap.terms), i, i+1), gap.constant}.expr()
		exact := c.Relation == spec.AtMost && integral(rest) && t.factor.IsInt() && t.factor.Num().BitLen() == 1
		var parts []spec.Compare
		for _, stand := range standIns(t, exact) {
			left := Plus(term{t.factor, stand}.expr(), rest)
			parts = append(parts, Split(spec.Compare{Left: left, Relation: c.Relation, Right: spec.Integer(0)})...)
		}
		if parts != nil {
			return parts
		}
	}
	return []spec.Compare{c}
}

func hasCall(e spec.Expr) bool {
	if b, ok := e.(spec.Binary); ok {
		return hasCall(b.Left) || hasCall(b.Right)
	}
	_, ok := e.(spec.Call)
	return ok
}

// standIns lists expressions that may all take the place of a call in "term + rest <= 0".
func standIns(t term, dropRounding bool) []spec.Expr {
	c, ok := t.atom.(spec.Call)
	switch added := t.factor.Sign() > 0; {
	case !ok:
	case added && c.Func == spec.Abs:
		return []spec.Expr{c.Args[0], Minus(spec.Integer(0), c.Args[0])}
	case added && c.Func == spec.Max, !added && c.Func == spec.Min:
		return c.Args
	case dropRounding && (added && c.Func == spec.Ceil || !added && c.Func == spec.Floor):
		return c.Args
	}
	return nil
}

// Isolate solves a comparison for an unknown. Unless exact, the comparison must still be checked.
func (k Known) Isolate(c spec.Compare, unknown spec.Ref) (low, high spec.Expr, exact bool) {
	switch {
	case c.Relation != spec.AtMost:
	case isRef(c.Left, unknown) && isPlainBound(c.Right, unknown):
		return nil, c.Right, true
	case isRef(c.Right, unknown) && isPlainBound(c.Left, unknown):
		return c.Left, nil, true
	}
	return k.rearrange(c, unknown)
}

func isRef(e spec.Expr, ref spec.Ref) bool {
	r, ok := e.(spec.Ref)
	return ok && r == ref
}

// isPlainBound reports whether e is an integer or another unknown, as most bounds are.
func isPlainBound(e spec.Expr, unknown spec.Ref) bool {
	switch e := e.(type) {
	case spec.Num:
		return e.Value.IsInt()
	case spec.Ref:
		return e != unknown
	}
	return false
}

func (k Known) rearrange(c spec.Compare, unknown spec.Ref) (low, high spec.Expr, exact bool) {
	gap, denominator := Fraction(Minus(c.Left, c.Right))
	if c.Relation == spec.NotEqual || !k.Range(denominator).positive() || !integral(gap) {
		return nil, nil, false
	}
	if c.Relation == spec.Less {
		gap = Shift(gap, 1)
	}
	slope, rest, ok := linear(gap, unknown)
	if !ok || Is(slope, 0) {
		return nil, nil, false
	}
	rising := k.Range(slope).nonNegative()
	if rising {
		rest = Minus(spec.Integer(0), rest)
	} else if slope = Minus(spec.Integer(0), slope); !k.Range(slope).nonNegative() {
		return nil, nil, false
	}
	if exact = k.Range(slope).positive(); !exact {
		slope = spec.Call{Func: spec.Max, Args: []spec.Expr{slope, spec.Integer(1)}}
	}
	if rising || c.Relation == spec.Equal {
		high = Floor(Over(rest, slope))
	}
	if !rising || c.Relation == spec.Equal {
		low = Ceil(Over(rest, slope))
	}
	return low, high, exact
}

// Residue says that an unknown leaves the same remainder as Rest when divided by Step.
type Residue struct {
	Step, Rest spec.Expr
}

// residue recognises (unknown + a) % m = b, and unknown % 2 != b.
func (k Known) residue(c spec.Compare, unknown spec.Ref) (Residue, bool) {
	if Mentions(unknown, c.Right) {
		c.Left, c.Right = c.Right, c.Left
	}
	division, ok := c.Left.(spec.Binary)
	if !ok || division.Op != '%' || !integral(division) || Mentions(unknown, division.Right, c.Right) {
		return Residue{}, false
	}
	if c.Relation == spec.NotEqual && Is(division.Right, 2) && (Is(c.Right, 0) || Is(c.Right, 1)) {
		c.Relation, c.Right = spec.Equal, Minus(spec.Integer(1), c.Right)
	}
	slope, offset, ok := linear(division.Left, unknown)
	if !ok || c.Relation != spec.Equal || !Is(slope, 1) && !Is(slope, -1) || !k.Range(division.Right).positive() {
		return Residue{}, false
	}
	return Residue{Step: division.Right, Rest: Times(slope, Minus(c.Right, offset))}, true
}
