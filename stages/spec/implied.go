package spec

import (
	"cmp"
	"math/big"
	"slices"
)

// This file says what rules take for granted, for the saturator and the synthesizer alike.

// Gap is a comparison of the form High - Low >= Least, or High != Low if Unequal.
type Gap struct {
	High, Low Ref
	Least     *big.Int
	Unequal   bool
}

// Gaps returns what a comparison between two references, each perhaps plus a constant, says of their order.
func (c Compare) Gaps() []Gap {
	left, leftPlus, leftOK := offsetRef(c.Left)
	right, rightPlus, rightOK := offsetRef(c.Right)
	if !leftOK || !rightOK {
		return nil
	}
	g := Gap{High: right, Low: left, Least: new(big.Int).Sub(leftPlus, rightPlus), Unequal: c.Relation == NotEqual}
	switch {
	case c.Relation == Less:
		g.Least.Add(g.Least, big.NewInt(1))
	case c.Relation == Equal:
		return []Gap{g, {High: left, Low: right, Least: new(big.Int).Neg(g.Least)}}
	case g.Unequal && g.Least.Sign() != 0:
		return nil
	}
	return []Gap{g}
}

func offsetRef(e Expr) (ref Ref, offset *big.Int, ok bool) {
	b, isBinary := e.(Binary)
	if !isBinary {
		ref, ok = e.(Ref)
		return ref, new(big.Int), ok
	}
	if _, constantFirst := b.Left.(Num); constantFirst && b.Op == '+' {
		b.Left, b.Right = b.Right, b.Left
	}
	ref, ok = b.Left.(Ref)
	if offset = integerOf(b.Right); offset != nil && b.Op == '-' {
		offset = new(big.Int).Neg(offset)
	}
	return ref, offset, ok && offset != nil && (b.Op == '+' || b.Op == '-')
}

func integerOf(e Expr) *big.Int {
	if n, ok := e.(Num); ok && n.Value.IsInt() {
		return n.Value.Num()
	}
	return nil
}

// GapsBetween returns the rules on the order of two variables within one reading.
func (s Spec) GapsBetween(a, b string) []Gap {
	var found []Gap
	for _, rule := range s.Rules {
		c, _ := rule.Constraint.(Compare)
		found = append(found, slices.DeleteFunc(c.Gaps(), func(g Gap) bool {
			ends := [2]Ref{g.High, g.Low}
			return ends != [2]Ref{{Name: a}, {Name: b}} && ends != [2]Ref{{Name: b}, {Name: a}}
		})...)
	}
	return found
}

// Modulus returns the m of a rule name % m = r, or 1.
func (s Spec) Modulus(name string) *big.Int {
	for _, rule := range s.Rules {
		c, _ := rule.Constraint.(Compare)
		remainder, _ := c.Left.(Binary)
		ref, _ := remainder.Left.(Ref)
		m := integerOf(remainder.Right)
		if c.Relation == Equal && remainder.Op == '%' && ref == (Ref{Name: name}) && integerOf(c.Right) != nil && m != nil && m.Sign() > 0 {
			return m
		}
	}
	return big.NewInt(1)
}

// VertexRanges returns the bounds that a Graph or Parents rule puts on its variables.
func VertexRanges(c Constraint) []Compare {
	within := func(low int, name string, vertices Expr, first int) []Compare {
		return []Compare{{Integer(int64(low)), AtMost, Ref{Name: name}}, {Ref{Name: name}, AtMost, shifted(vertices, first-1)}}
	}
	switch c := c.(type) {
	case Graph:
		return slices.Concat(within(c.First, c.From, c.Vertices, c.First), within(c.First, c.To, c.Vertices, c.First))
	case Parents:
		return within(min(c.First, *cmp.Or(c.Root, &c.First)), c.Name, c.Vertices, c.First)
	}
	return nil
}

// EdgeLimits returns the bounds on a graph's number of edges, given the gaps between their ends.
func (c Graph) EdgeLimits(edges Expr, ends []Gap) []Compare {
	var limits []Compare
	n := c.Vertices
	if c.Connected {
		limits = append(limits, Compare{shifted(n, -1), AtMost, edges})
	}
	var most Expr = Binary{'*', n, shifted(n, -1)}
	if !c.Directed || c.Acyclic || isOrdered(ends) {
		most = Binary{'/', most, Integer(2)}
	}
	if c.Bipartite {
		most = Call{Floor, []Expr{Binary{'/', Binary{'*', n, n}, Integer(4)}}}
	}
	switch {
	case c.Acyclic && !c.Directed:
		most = shifted(n, -1)
	case !c.NoMultiEdges && c.AllowsLoops(ends):
		return limits
	case !c.NoMultiEdges: // Any edge needs two vertices.
		edges, most = Call{Min, []Expr{edges, Integer(1)}}, shifted(n, -1)
	case c.AllowsLoops(ends):
		most = Binary{'+', most, n}
	}
	return append(limits, Compare{edges, AtMost, most})
}

// AllowsLoops reports whether an edge may join a vertex to itself, given the gaps between its ends.
func (c Graph) AllowsLoops(ends []Gap) bool {
	return !c.NoLoops && !c.Acyclic && !c.Bipartite && !slices.ContainsFunc(ends, func(g Gap) bool { return g.Unequal || g.Least.Sign() > 0 })
}

func isOrdered(gaps []Gap) bool {
	return slices.ContainsFunc(gaps, func(g Gap) bool { return !g.Unequal && g.Least.Sign() >= 0 })
}

// TupleCount returns how many different tuples some variables can make, given how many values each can take.
func (s Spec) TupleCount(names []string, values []Expr) Expr {
	var gaps []Gap
	if len(names) == 2 {
		gaps = s.GapsBetween(names[0], names[1])
	}
	switch fewer := (Call{Min, values}); {
	case slices.ContainsFunc(gaps, func(g Gap) bool { return !g.Unequal }):
		return Call{Floor, []Expr{Binary{'/', Binary{'*', fewer, shifted(fewer, 1)}, Integer(2)}}}
	case len(gaps) > 0:
		return Binary{'*', fewer, shifted(Call{Max, values}, -1)}
	}
	product := values[0]
	for _, count := range values[1:] {
		product = Binary{'*', product, count}
	}
	return product
}

// LengthRule returns what a property demands of the length of a string over so many letters, if anything.
func (p Property) LengthRule(length Expr, letters int64) (Compare, bool) {
	if p == Balanced {
		return Compare{Binary{'%', length, Integer(2)}, Equal, Integer(0)}, true
	}
	return Compare{length, AtMost, Integer(letters)}, p == DistinctLetters && letters > 0 || p == NoEqualNeighbours && letters == 1
}

func shifted(e Expr, by int) Expr { return Binary{'+', e, Integer(int64(by))} }
