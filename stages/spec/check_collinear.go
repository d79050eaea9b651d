package spec

import (
	"fmt"
	"math"
	"math/bits"
)

// narrowCoordinate keeps the cross product of two differences within an int64.
const narrowCoordinate = 1 << 30

// A direction leads from one point to another.
type direction struct{ x, y int64 }

// collinear looks from each point at the earlier ones, for two in the same direction or in opposite ones.
// There are millions of pairs, so it avoids Go's map and, where it can, the gcd.
func (p *points) collinear() error {
	x, y, narrow := make([]int64, len(p.at)), make([]int64, len(p.at)), true
	for i, v := range p.at {
		x[i], y[i] = v.x.Int64(), v.y.Int64()
		narrow = narrow && max(x[i], -x[i], y[i], -y[i]) < narrowCoordinate
	}
	directions := make([]direction, len(x))
	// table holds 1 + the number of a point, near the hash of its direction.
	table := make([]int32, 4<<bits.Len(uint(len(x))))
	mask := uint64(len(table) - 1)
	for i := range x {
		clear(table)
		for j := range i {
			d := direction{x[j] - x[i], y[j] - y[i]}
			if d == (direction{}) {
				return fmt.Errorf("%s is repeated", p.describe(i))
			}
			var slot uint64
			directions[j], slot = d.hashed(narrow)
			for ; table[slot&mask] != 0; slot++ {
				other := table[slot&mask]
				if a, b := directions[other-1], directions[j]; a == b || narrow && a.x*b.y == a.y*b.x {
					return fmt.Errorf("%s is on the line through points %d and %d", p.describe(i), other, j+1)
				}
			}
			table[slot&mask] = int32(j + 1)
		}
	}
	return nil
}

// hashed gives parallel directions one hash. Unless they are narrow, it also makes them equal.
func (d direction) hashed(narrow bool) (direction, uint64) {
	const odd = 0x9e3779b97f4a7c15
	var key uint64
	switch {
	case d.x == 0:
		d.y = 1
	case d.y == 0:
		d.x, key = 1, 1
	case narrow: // Division rounds correctly, so equal fractions give equal floats.
		key = math.Float64bits(float64(d.y) / float64(d.x))
	default:
		divisor, _ := quickFuncs[GCD](d.x, d.y)
		if d.x < 0 {
			divisor = -divisor
		}
		d = direction{d.x / divisor, d.y / divisor}
		key = uint64(d.x)*odd + uint64(d.y)
	}
	return d, (key ^ key>>32) * odd >> 32
}
