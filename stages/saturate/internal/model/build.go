package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

const (
	// maxSpelledPower is the largest exponent that is treated as repeated multiplication.
	maxSpelledPower = 8
	// maxExpandedTerms keeps Expand from growing exponentially.
	maxExpandedTerms = 256
)

// Apply returns op(a, b) for an operation from Mul to GCD, and demands what op needs of its operands.
func (m *Model) Apply(op Op, a, b Sum) Sum {
	switch op {
	case Mul:
		return m.product(a, b)
	case Div, Mod:
		if op == Div && b.IsConst() && b.Const == interval.One {
			return a
		}
		m.Require(b, interval.AtLeast(interval.One))
	case Pow:
		m.Require(b, interval.AtLeast(interval.Zero))
		if !b.IsConst() {
			m.Require(a, interval.AtLeast(interval.Zero))
		} else if e, ok := spelledPower(b.Const); ok && !a.IsConst() {
			power := a
			for range e - 1 {
				power = m.product(power, a)
			}
			return power
		}
	default:
	}
	if a.IsConst() && b.IsConst() && !m.failed {
		if r := m.compute(op, interval.Point(a.Const), interval.Point(b.Const)); r.Fixed() {
			return Sum{Const: r.Lo}
		}
	}
	return Of(m.intern(Node{Op: op, A: m.Intern(a), B: m.Intern(b)}))
}

func spelledPower(exponent interval.Int) (int, bool) {
	e, ok := exponent.Int64()
	return int(e), ok && 1 <= e && e <= maxSpelledPower
}

// Abs returns |s|.
func (m *Model) Abs(s Sum) Sum {
	if s.IsConst() {
		return Sum{Const: s.Const.Abs()}
	}
	primitive, content := s.primitive()
	id := m.Intern(primitive)
	return Of(m.intern(Node{Op: Abs, A: id, B: id})).Scale(content.Abs())
}

func (m *Model) product(a, b Sum) Sum {
	switch {
	case a.IsConst():
		return b.Scale(a.Const)
	case b.IsConst():
		return a.Scale(b.Const)
	}
	a, contentA := a.reduced()
	b, contentB := b.reduced()
	factors := append(m.Factors(m.Intern(a)), m.Factors(m.Intern(b))...)
	return Of(m.Monomial(factors)).Scale(contentA.Mul(contentB))
}

// Expand returns a * b multiplied out, so that its terms are shared with other uses of them.
// A difference stays whole: the ranges of t * r and t * l say little about t * (r - l).
func (m *Model) Expand(a, b Sum) Sum {
	if a.IsConst() || b.IsConst() || a.Subtracts() || b.Subtracts() || len(a.Terms)*len(b.Terms) > maxExpandedTerms {
		return m.product(a, b)
	}
	result := b.Scale(a.Const).plusMultiple(Sum{Terms: a.Terms}, b.Const)
	for _, x := range a.Terms {
		for _, y := range b.Terms {
			monomial := m.Monomial(append(m.Factors(x.Node), m.Factors(y.Node)...))
			result = result.plusMultiple(Of(monomial), x.Factor.Mul(y.Factor))
		}
	}
	return result
}

// Monomial returns the product of one or more nodes. The oldest is multiplied in last,
// so that t * n * m is built on n * m.
func (m *Model) Monomial(factors []ID) ID {
	factors = slices.Clone(factors)
	slices.Sort(factors)
	product := ID(-1)
	for len(factors) > 0 {
		power := factors[len(factors)-1]
		first := slices.Index(factors, power)
		if exponent := len(factors) - first; exponent > 1 {
			power = m.intern(Node{Op: Pow, A: power, B: m.Intern(Number(int64(exponent)))})
		}
		if product >= 0 {
			power = m.intern(Node{Op: Mul, A: product, B: power})
		}
		product, factors = power, factors[:first]
	}
	return product
}

// Factors undoes Monomial, oldest factor first. A node that is no product is its own factor.
func (m *Model) Factors(id ID) []ID {
	n := &m.nodes[id]
	if n.Op == Mul {
		return append(m.Factors(n.B), m.Factors(n.A)...)
	}
	if exponent := &m.nodes[n.B]; n.Op == Pow && exponent.Op == Linear && exponent.Sum.IsConst() {
		if e, ok := spelledPower(exponent.Sum.Const); ok {
			return slices.Repeat([]ID{n.A}, e)
		}
	}
	return []ID{id}
}
