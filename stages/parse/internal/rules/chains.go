package rules

import (
	"math/big"
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/spec"
)

// chain reads a run of relations. It returns what it could, and whether that was all.
func (s *sentence) chain(at int) (stated []spec.Constraint, complete bool) {
	c := s.At(at).Chain
	if stated, ok := s.series(c, at); ok {
		return stated, true
	}
	complete = true
	for _, single := range oneByOne(c) {
		stated = append(stated, s.aroundInequality(single, c.Relations, at)...)
		for i, relation := range c.Relations {
			for _, left := range wholeSeries(single[i]) {
				for _, right := range wholeSeries(single[i+1]) {
					found, ok := s.pair(left, relation, right, at)
					stated, complete = append(stated, found...), complete && ok
				}
			}
		}
	}
	return stated, complete
}

// oneByOne divides 1 ≤ n, m ≤ 5 into a chain for n and a chain for m, so that each variable's bounds stay together.
func oneByOne(c *formula.Chain) [][][]*formula.Node {
	list := slices.IndexFunc(c.Terms, func(term []*formula.Node) bool { return len(term) > 1 })
	if list < 0 {
		return [][][]*formula.Node{c.Terms}
	}
	var chains [][][]*formula.Node
	for _, n := range wholeSeries(c.Terms[list]) {
		terms := slices.Clone(c.Terms)
		terms[list] = []*formula.Node{n}
		chains = append(chains, terms)
	}
	return chains
}

// wholeSeries replaces a_1, a_2, ..., a_n with a_i.
func wholeSeries(term []*formula.Node) []*formula.Node {
	if !slices.ContainsFunc(term, func(n *formula.Node) bool { return n.Kind == formula.Dots }) {
		return term
	}
	var whole []*formula.Node
	for _, n := range term {
		if n.Kind != formula.Dots {
			whole = append(whole, anyElement(n))
		}
	}
	return whole
}

func anyElement(n *formula.Node) *formula.Node {
	if n.Kind != formula.Name || len(n.Args) == 0 {
		return n
	}
	return &formula.Node{Kind: formula.Name, Text: n.Text, Args: []*formula.Node{{Kind: formula.Name, Text: "i"}}}
}

// series reads 1 ≤ a_1 < a_2 < ... < a_n ≤ m.
func (s *sentence) series(c *formula.Chain, at int) ([]spec.Constraint, bool) {
	dots := slices.IndexFunc(c.Terms, func(term []*formula.Node) bool { return len(term) == 1 && term[0].Kind == formula.Dots })
	if dots < 1 || dots == len(c.Terms)-1 {
		return nil, false
	}
	member := anyElement(c.Terms[dots-1][0])
	found := s.Lookup(member, s.place(at))
	if member.Kind != formula.Name || len(found) != 1 || !found[0].Repeated() {
		return nil, false
	}
	first, last, v := dots, dots, found[0]
	for first > 0 && c.Terms[first-1][0].Text == member.Text {
		first--
	}
	for last+1 < len(c.Terms) && c.Terms[last+1][0].Text == member.Text {
		last++
	}
	order := c.Relations[dots]
	stated, ok := []spec.Constraint{relate(spec.Ref{Name: v.Name, Aspect: spec.Prev}, order, valueOf(v))}, last > dots
	for i, relation := range c.Relations {
		left, right := c.Terms[i][0], c.Terms[i+1][0]
		if first <= i && i < last {
			continue
		}
		if relation == "=" { // It fixes an end, which then bounds the rest.
			exact, known := s.pair(left, relation, right, at)
			stated, ok, relation = append(stated, exact...), ok && known, loosened(order)
		}
		if i+1 == first {
			right = member
		} else if i == last {
			left = member
		}
		bound, known := s.pair(left, relation, right, at)
		stated, ok = append(stated, bound...), ok && known
	}
	return stated, ok
}

// loosened returns the relation that also allows equality.
func loosened(relation string) string {
	switch relation {
	case "<":
		return "≤"
	case ">":
		return "≥"
	}
	return relation
}

// membership reads x ∈ {0, 1} and x ∈ [1, n].
func (s *sentence) membership(name, set *formula.Node, at int) ([]spec.Constraint, bool) {
	members := set.Args
	switch {
	case set.Kind == formula.Interval, set.Kind == formula.Set && set.Has(formula.Dots) && members[0].Constant():
		low, okLow := s.pair(members[0], "≤", name, at)
		high, okHigh := s.pair(name, "≤", members[len(members)-1], at)
		return append(low, high...), okLow && okHigh
	case set.Kind != formula.Set || name.Kind != formula.Name:
		return nil, false
	}
	var stated []spec.Constraint
	found := s.Lookup(name, s.place(at))
	for _, v := range found {
		c, ok := s.oneOf(v, members, at)
		if !ok {
			return nil, false
		}
		stated = append(stated, c...)
	}
	return stated, len(found) > 0
}

// oneOf limits a variable to some constants: by a range if they are consecutive, or for a string by its alphabet.
func (s *sentence) oneOf(v *layout.Variable, members []*formula.Node, at int) ([]spec.Constraint, bool) {
	if isNumeric(v) && slices.ContainsFunc(members, func(n *formula.Node) bool { return !n.Constant() }) { // "0, s or l"
		var anyOf spec.AnyOf
		for _, member := range members {
			value, ok := s.Expr(member, s.place(at), nil)
			if !ok {
				return nil, false
			}
			anyOf.Alternatives = append(anyOf.Alternatives, []spec.Compare{compare(valueOf(v), spec.Equal, value)})
		}
		return []spec.Constraint{anyOf}, true
	}
	var (
		tokens []string
		values []int
	)
	for _, member := range members {
		if value, ok := member.Int(); ok {
			values = append(values, value)
		} else if len(member.Args) > 0 || isNumeric(v) {
			return nil, false
		}
		tokens = append(tokens, member.Text)
	}
	slices.Sort(values)
	switch {
	case v.Tags != nil:
		return nil, true
	case v.IsString():
		s.alphabetOf(v).list(tokens, s.origin())
		return nil, true
	case values[len(values)-1]-values[0] == len(values)-1:
		low, high := spec.Integer(int64(values[0])), spec.Integer(int64(values[len(values)-1]))
		return []spec.Constraint{compare(low, spec.AtMost, valueOf(v)), compare(valueOf(v), spec.AtMost, high)}, true
	}
	return []spec.Constraint{spec.OneOf{Name: v.Name, Tokens: tokens}}, true
}

// simplified writes |x| ≤ c as a range, and the bound of a parent array in its usual form.
func simplified(c spec.Compare) []spec.Constraint {
	if call, ok := c.Right.(spec.Call); ok && call.Func == spec.Abs && c.Relation == spec.AtMost {
		if least, constant := smallInteger(c.Left); constant && least == 0 {
			return nil
		}
	}
	if sum, ok := c.Right.(spec.Binary); ok && sum.Op == '+' && c.Relation == spec.Less && same(sum.Right, spec.Integer(1)) {
		if index, _ := sum.Left.(spec.Ref); index.Aspect == spec.Index { // p_i < i, where i starts at 2
			c = compare(c.Left, spec.AtMost, index)
		}
	}
	call, isCall := c.Left.(spec.Call)
	bound, constant := c.Right.(spec.Num)
	if !isCall || call.Func != spec.Abs || !constant || c.Relation != spec.AtMost && c.Relation != spec.Less {
		return []spec.Constraint{c}
	}
	negative := spec.Num{Value: new(big.Rat).Neg(bound.Value)}
	return []spec.Constraint{compare(negative, c.Relation, call.Args[0]), compare(call.Args[0], c.Relation, bound)}
}

// aroundInequality gives u and v the bounds that 1 ≤ u ≠ v ≤ n leaves unsaid.
func (s *sentence) aroundInequality(terms [][]*formula.Node, relations []string, at int) []spec.Constraint {
	if len(relations) != 3 || relations[1] != "≠" {
		return nil
	}
	low, _ := s.pair(terms[0][0], relations[0], terms[2][0], at)
	high, _ := s.pair(terms[1][0], relations[2], terms[3][0], at)
	return append(low, high...)
}
