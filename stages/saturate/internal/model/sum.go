package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

// Sum is a linear combination of nodes. It is a value: its Terms are never modified.
type Sum struct {
	// Terms are ordered by node, and no Factor is 0.
	Terms []Term
	Const interval.Int
}

// Term is a multiple of a node.
type Term struct {
	Node   ID
	Factor interval.Int
}

// Of returns a node as a sum.
func Of(id ID) Sum { return Sum{Terms: []Term{{Node: id, Factor: interval.One}}} }

// Number returns a constant as a sum.
func Number(n int64) Sum { return Sum{Const: interval.Of(n)} }

// IsConst reports whether s has no terms.
func (s Sum) IsConst() bool { return len(s.Terms) == 0 }

// Subtracts reports whether a term of s has a negative factor.
func (s Sum) Subtracts() bool {
	return slices.ContainsFunc(s.Terms, func(t Term) bool { return t.Factor.Sign() < 0 })
}

// Single returns the node that s consists of, if it is no more than that.
func (s Sum) Single() (ID, bool) {
	if len(s.Terms) != 1 || s.Const != interval.Zero || s.Terms[0].Factor != interval.One {
		return 0, false
	}
	return s.Terms[0].Node, true
}

// Offset returns s + n.
func (s Sum) Offset(n int64) Sum { return Sum{Terms: s.Terms, Const: s.Const.Add(interval.Of(n))} }

// Plus returns s + t.
func (s Sum) Plus(t Sum) Sum { return s.plusMultiple(t, interval.One) }

// Minus returns s - t.
func (s Sum) Minus(t Sum) Sum { return s.plusMultiple(t, interval.Of(-1)) }

// Scale returns k * s.
func (s Sum) Scale(k interval.Int) Sum { return Sum{}.plusMultiple(s, k) }

func (s Sum) plusMultiple(t Sum, k interval.Int) Sum {
	result := Sum{Terms: s.Terms, Const: s.Const.Add(t.Const.Mul(k))}
	switch {
	case t.IsConst() || k == interval.Zero:
		return result
	case s.IsConst() && k == interval.One:
		result.Terms = t.Terms
		return result
	}
	rest := s.Terms
	result.Terms = make([]Term, 0, len(s.Terms)+len(t.Terms))
	for _, term := range t.Terms {
		for len(rest) > 0 && rest[0].Node < term.Node {
			result.Terms, rest = append(result.Terms, rest[0]), rest[1:]
		}
		term.Factor = term.Factor.Mul(k)
		if len(rest) > 0 && rest[0].Node == term.Node {
			term.Factor, rest = term.Factor.Add(rest[0].Factor), rest[1:]
		}
		if term.Factor != interval.Zero {
			result.Terms = append(result.Terms, term)
		}
	}
	result.Terms = append(result.Terms, rest...)
	return result
}

// reduced splits a sum that has terms into content * p, where the numbers in p share no divisor.
func (s Sum) reduced() (p Sum, content interval.Int) {
	content = s.Const
	for _, term := range s.Terms {
		content = interval.GCD(content, term.Factor)
	}
	return s.divide(content), content
}

// primitive is reduced with the first factor positive, so that all multiples of a sum meet in one node.
func (s Sum) primitive() (p Sum, content interval.Int) {
	if p, content = s.reduced(); s.Terms[0].Factor.Sign() < 0 {
		return Sum{}.Minus(p), content.Neg()
	}
	return p, content
}

// divide divides by a k > 0 that divides every factor, rounding the constant down.
func (s Sum) divide(k interval.Int) Sum {
	if k == interval.One {
		return s
	}
	result := Sum{Terms: make([]Term, len(s.Terms)), Const: s.Const.FloorDiv(k)}
	for i, term := range s.Terms {
		result.Terms[i] = Term{Node: term.Node, Factor: term.Factor.FloorDiv(k)}
	}
	return result
}

// Range returns the values that s can take within the bounds of its nodes.
func (m *Model) Range(s Sum) interval.Range {
	r := interval.Point(s.Const)
	for _, term := range s.Terms {
		r = r.Add(m.nodes[term.Node].bounds.Scale(term.Factor))
	}
	return r
}

// Fold returns s as a constant if it can only take one value, and unchanged otherwise.
func (m *Model) Fold(s Sum) Sum {
	if r := m.Range(s); r.Fixed() {
		return Sum{Const: r.Lo}
	}
	return s
}
