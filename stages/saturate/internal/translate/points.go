package translate

import (
	"math/big"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// roomyWidth is the side of a box that holds more points, in any position, than an input can.
const roomyWidth = 1 << 36

// limitPoints holds polygons and points in general position to as many as a generator can place in their box.
// It needs the ranges of the coordinates, so it follows propagation.
func (t *translator) limitPoints() {
	for _, rule := range t.spec.Rules {
		switch c := rule.Constraint.(type) {
		case spec.Convex:
			t.limitToBox(c.X, c.Y, func(width, height int64) int64 {
				if !c.Strict && min(width, height) > 0 {
					return 2 * (width + height)
				}
				return mostCorners(min(width, height))
			})
		case spec.NoThreeCollinear:
			t.limitToBox(c.X, c.Y, func(width, height int64) int64 {
				side := min(width, height)
				return max(mostCorners(side), primeAtMost(side+1), min(2, max(width, height)+1))
			})
		}
	}
}

func (t *translator) limitToBox(x, y string, most func(width, height int64) int64) {
	if t.fields[x].Type != spec.Int || t.fields[y].Type != spec.Int {
		return
	}
	span := func(name string) int64 {
		r := t.Model.Range(t.main.values[valueOf(name)])
		if !r.Lo.Finite() || !r.Hi.Finite() {
			return roomyWidth
		}
		n, _ := interval.Min(r.Hi.Sub(r.Lo), interval.Of(roomyWidth)).Int64()
		return n
	}
	if width, height := span(x), span(y); min(width, height) < roomyWidth {
		t.Model.RequireOrder(t.passes(t.fields[x]), model.Number(most(width, height)))
	}
}

// mostCorners counts the vertices of the polygon whose sides are the shortest coprime vectors, each turned four ways.
// That is about 3.5 * side^(2/3).
func mostCorners(side int64) int64 {
	var quarter int64
	for length := int64(1); length <= side; length++ {
		vectors := min(totient(length), side/length)
		quarter, side = quarter+vectors, side-vectors*length
	}
	return 4 * quarter
}

func totient(n int64) int64 {
	count := n
	for p := int64(2); p*p <= n; p++ {
		if n%p == 0 {
			count -= count / p
		}
		for n%p == 0 {
			n /= p
		}
	}
	if n > 1 {
		count -= count / n
	}
	return count
}

// primeAtMost is the number of points on the largest parabola modulo a prime that fits, or 0.
func primeAtMost(n int64) int64 {
	for n > 0 && !big.NewInt(n).ProbablyPrime(0) {
		n--
	}
	return n
}
