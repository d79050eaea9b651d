package spec

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
)

const (
	// maxCoordinateLength bounds the characters of a coordinate, as all are scaled to the longest fraction.
	maxCoordinateLength = 100
	// maxPointPairs bounds the work of NoThreeCollinear on one input. It allows one run of 10,000 points.
	maxPointPairs = 10_000 * 9_999 / 2
)

// points is a run of points, with reals scaled to integers.
type points struct {
	names  [2]string
	tokens [][2][]byte
	at     []vector
}

type vector struct{ x, y *big.Int }

func (v vector) minus(w vector) vector {
	return vector{new(big.Int).Sub(v.x, w.x), new(big.Int).Sub(v.y, w.y)}
}

// turn is positive if w points to the left of v, and negative if to the right.
func (v vector) turn(w vector) int {
	return new(big.Int).Mul(v.x, w.y).Cmp(new(big.Int).Mul(v.y, w.x))
}

// upward is true of exactly one of two opposite vectors.
func (v vector) upward() bool { return v.y.Sign() > 0 || v.y.Sign() == 0 && v.x.Sign() > 0 }

// overPoints runs a test on each run of the points whose coordinates are two variables.
func (c *compiler) overPoints(index int, xName, yName string, test func(*points) error) {
	x, y := c.slot(xName), c.slot(yName)
	if x.isString() || y.isString() {
		reject("a coordinate is a string, not a number")
	}
	if x == y || x.innermost == nil || len(x.loops) != len(y.loops) {
		reject("%s and %s do not pair up", xName, yName)
	}
	p := &points{names: [2]string{xName, yName}}
	sites := c.attach(p.names[:], check{index, func() error {
		p.tokens = append(p.tokens, [2][]byte{x.now.token, y.now.token})
		return nil
	}})
	c.gather(c.eachRun(sites[0].loops), check{index, func() error {
		if err := p.scale(); err != nil {
			return err
		}
		return test(p)
	}}, func(int) { p.tokens, p.at = p.tokens[:0], nil })
}

func (p *points) scale() error {
	decimals := 0
	for _, pair := range p.tokens {
		for _, token := range pair {
			if len(token) > maxCoordinateLength {
				return fmt.Errorf("the points of %s %w: %w", listed(p.names[:]), errUndecided, ErrTooLarge)
			}
			_, fraction, _ := bytes.Cut(token, []byte("."))
			decimals = max(decimals, len(fraction))
		}
	}
	scaled := func(token []byte) *big.Int {
		whole, fraction, _ := bytes.Cut(token, []byte("."))
		n, _ := new(big.Int).SetString(string(slices.Concat(whole, fraction, bytes.Repeat([]byte("0"), decimals-len(fraction)))), 10)
		return n // The reader has checked the digits.
	}
	for _, pair := range p.tokens {
		p.at = append(p.at, vector{scaled(pair[0]), scaled(pair[1])})
	}
	return nil
}

func (p *points) describe(i int) string {
	return fmt.Sprintf("point %d (%s = %s, %s = %s)", i+1, p.names[0], p.tokens[i][0], p.names[1], p.tokens[i][1])
}

func (k Convex) test(p *points) error {
	if k.OrConcave {
		return k.testSimple(p)
	}
	return k.testConvex(p)
}

// testConvex demands that the sides always turn one way, never reverse, and go round once.
func (k Convex) testConvex(p *points) error {
	n := len(p.at)
	if n < 3 {
		return fmt.Errorf("the polygon of %s and %s has only %d vertices", k.X, k.Y, n)
	}
	way, rounds := 0, 0
	in := p.at[0].minus(p.at[n-1])
	for i := range n {
		out := p.at[(i+1)%n].minus(p.at[i])
		turn := in.turn(out)
		switch {
		case out.x.Sign() == 0 && out.y.Sign() == 0:
			return fmt.Errorf("%s is repeated", p.describe(i))
		case turn == 0 && (in.x.Sign() != 0 || in.y.Sign() != 0) && (k.Strict || in.upward() != out.upward()):
			return fmt.Errorf("%s is on the line through its neighbours", p.describe(i))
		case turn*way < 0:
			return fmt.Errorf("the polygon is not convex: it turns the other way at %s", p.describe(i))
		case turn != 0:
			way = turn
		}
		if out.upward() && !in.upward() {
			rounds++
		}
		in = out
	}
	switch {
	case rounds != 1:
		return fmt.Errorf("the polygon of %s and %s is not convex: it goes round %s", k.X, k.Y, times(int64(rounds)))
	case k.Orientation != "" && (k.Orientation == Clockwise) != (way < 0):
		return fmt.Errorf("the polygon of %s and %s is not %s", k.X, k.Y, k.Orientation)
	}
	return nil
}

func (c *compiler) noThreeCollinear(index int, k NoThreeCollinear) {
	var pairs int
	c.resets = append(c.resets, func(int) { pairs = 0 })
	c.overPoints(index, k.X, k.Y, func(p *points) error {
		n := len(p.at)
		if pairs += n * (n - 1) / 2; pairs > maxPointPairs {
			return fmt.Errorf("%s %w: there are too many points", k, errUndecided)
		}
		if slices.ContainsFunc(p.at, func(v vector) bool { return max(v.x.BitLen(), v.y.BitLen()) > 62 }) {
			return fmt.Errorf("%s %w: %w", k, errUndecided, ErrTooLarge)
		}
		return p.collinear()
	})
}

func (c *compiler) cell(index int, k Cell) {
	s := c.slot(k.Name)
	if !s.isString() || s.innermost == nil || s.innermost.InLine {
		reject("%s is not a grid", k.Name)
	}
	c.keepElements(s)
	row, column := c.formula(k.Row), c.formula(k.Column)
	// Rows are split into characters once, as many queries may look into one.
	var rows map[int64][]rune
	s.innermost.beforeRun = append(s.innermost.beforeRun, func() { rows = map[int64][]rune{} })
	c.attachRefs(append(Refs(k.Row, k.Column), Ref{Name: k.Name, Aspect: At}), check{index, func() error {
		i, err := row.integer(0)
		if err != nil {
			return err
		}
		j, err := column.integer(0)
		if err != nil {
			return err
		}
		if element, ok := s.element(reading{small: true, n: i}); ok && rows[i] == nil {
			rows[i] = bytes.Runes(element.token)
		}
		if j < 1 || j > int64(len(rows[i])) {
			return fmt.Errorf("%s has no cell in row %d, column %d", k.Name, i, j)
		}
		if found := rows[i][j-1]; !slices.Contains([]rune(k.Chars), found) {
			return fmt.Errorf("%s has %q in row %d, column %d, which is not among %q", k.Name, found, i, j, k.Chars)
		}
		return nil
	}})
}
