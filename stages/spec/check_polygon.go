package spec

import (
	"fmt"
	"math/big"
)

// maxSimpleVertices bounds the work on a polygon that is not convex, whose sides are compared in pairs.
const maxSimpleVertices = 3000

// testSimple demands that sides meet only where one ends and the next starts.
func (k Convex) testSimple(p *points) error {
	n := len(p.at)
	switch err := k.testConvex(p); {
	case err == nil || n < 3:
		return err
	case n > maxSimpleVertices:
		return fmt.Errorf("%s %w: there are too many points", k, errUndecided)
	}
	area := new(big.Int)
	for i, from := range p.at {
		to := p.at[(i+1)%n]
		in, out := from.minus(p.at[(i+n-1)%n]), to.minus(from)
		if out.x.Sign() == 0 && out.y.Sign() == 0 {
			return fmt.Errorf("%s is repeated", p.describe(i))
		}
		if in.turn(out) == 0 && (k.Strict || in.upward() != out.upward()) {
			return fmt.Errorf("%s is on the line through its neighbours", p.describe(i))
		}
		for j := range max(0, i-1) {
			if (j > 0 || i < n-1) && meet(from, to, p.at[j], p.at[j+1]) {
				return fmt.Errorf("the side from %s meets the one from point %d", p.describe(i), j+1)
			}
		}
		area.Add(area, new(big.Int).Mul(from.x, to.y)).Sub(area, new(big.Int).Mul(from.y, to.x))
	}
	if k.Orientation != "" && (k.Orientation == Clockwise) != (area.Sign() < 0) {
		return fmt.Errorf("the polygon of %s and %s is not %s", k.X, k.Y, k.Orientation)
	}
	return nil
}

// meet reports whether the segments ab and cd share a point.
func meet(a, b, c, d vector) bool {
	if apart(a.x, b.x, c.x, d.x) || apart(a.y, b.y, c.y, d.y) {
		return false
	}
	ab, cd := b.minus(a), d.minus(c)
	return ab.turn(c.minus(a))*ab.turn(d.minus(a)) <= 0 && cd.turn(a.minus(c))*cd.turn(b.minus(c)) <= 0
}

// apart reports whether a and b are both below, or both above, c and d.
func apart(a, b, c, d *big.Int) bool {
	side := a.Cmp(c)
	return side != 0 && a.Cmp(d) == side && b.Cmp(c) == side && b.Cmp(d) == side
}
