package rules

import (
	"math/big"
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var indexLetters = prose.Words("i j k")

// relation reads the chain at a position, with any alternatives to it, and returns their end.
func (s *sentence) relation(at int) int {
	if s.isQuantifier(at) {
		return at + 1
	}
	if s.At(at+1).Is("or") && s.At(at+2).Kind == prose.Relation && s.condition(at) < 0 {
		return s.alternatives(at)
	}
	if s.isDefinition(at) || s.mode == told && !s.Has(givenWords) {
		return at
	}
	stated, complete := s.chain(at)
	if governor := s.condition(at); governor >= 0 && !s.inOption() {
		if stated, complete = s.conditional(governor, stated, complete); !complete {
			return at
		}
	}
	if s.state(stated...); !complete {
		return at
	}
	end := at + 1
	if after := s.reach(end); after > end {
		end = after
	}
	return end
}

// isQuantifier recognises the range of an index, as in 1 ≤ i ≤ n.
func (s *sentence) isQuantifier(at int) bool {
	hasIndex := false
	for _, name := range s.At(at).Chain.Names() {
		found := s.Lookup(name, s.place(at))
		switch {
		case len(name.Args) == 0 && indexLetters[name.Text] && len(found) == 0:
			hasIndex = true
		case len(found) == 0 || found[0].Repeated() && len(s.At(at).Chain.Relations) == 1:
			return false
		}
	}
	return hasIndex && slices.ContainsFunc(s.At(at).Chain.Terms, func(term []*formula.Node) bool {
		return term[0].Kind == formula.Name && len(term[0].Args) == 0 && indexLetters[term[0].Text]
	}) && !slices.ContainsFunc(s.At(at).Chain.Terms[1:len(s.At(at).Chain.Terms)-1], func(term []*formula.Node) bool { return term[0].Running() })
}

// isDefinition reports whether the relation at a position is a supposition or explains a meaning, and so demands nothing.
func (s *sentence) isDefinition(at int) bool {
	t := s.At(at)
	equation := len(t.Chain.Relations) == 1 && t.Chain.Relations[0] == "="
	governor := s.condition(at)
	switch next := s.At(at + 1); {
	case governor >= 0 && s.Find(prose.Set{",": true, "then": true}, governor, at) < 0 && (!t.Aside || s.At(governor).Aside):
		return true
	case next.In(explainers) && !next.Is("—") && !next.Is("-") && !next.Is("where") && !s.isQuantified(at+2) && len(t.Chain.Relations) == 1,
		s.mode == told && (equation || governor >= 0):
		return true
	case s.guarantee >= 0 && at > s.guarantee || s.mode == listed:
		return false
	case equation:
		return governor >= 0 || !t.Aside && s.explains() || t.Aside && s.At(at-1).Kind == prose.Word
	}
	return governor >= 0 && !t.Aside && !t.Chain.Terms[0][0].Constant() && !s.inOption()
}

func (s *sentence) isQuantified(at int) bool {
	return s.At(at).Kind == prose.Relation && s.isQuantifier(at)
}

// conditional turns "if t = 1, then x ≤ 5" into "t ≠ 1 or x ≤ 5".
func (s *sentence) conditional(governor int, stated []spec.Constraint, complete bool) ([]spec.Constraint, bool) {
	if s.isQuantified(governor + 1) {
		return stated, complete
	}
	if s.At(governor+1).Kind != prose.Relation || s.At(governor+2).Is("and") || s.At(governor+2).Is("or") {
		return nil, false
	}
	premises, ok := s.comparisons(governor + 1)
	consequences, all := onlyComparisons(stated)
	if !ok || !all || !complete || len(premises) != 1 {
		return nil, false
	}
	return []spec.Constraint{spec.AnyOf{Alternatives: [][]spec.Compare{{negation(premises[0])}, consequences}}}, true
}

func negation(c spec.Compare) spec.Compare {
	switch c.Relation {
	case spec.Less:
		return compare(c.Right, spec.AtMost, c.Left)
	case spec.AtMost:
		return compare(c.Right, spec.Less, c.Left)
	case spec.Equal:
		return compare(c.Left, spec.NotEqual, c.Right)
	default:
		return compare(c.Left, spec.Equal, c.Right)
	}
}

func (s *sentence) comparisons(at int) ([]spec.Compare, bool) {
	stated, complete := s.chain(at)
	compares, all := onlyComparisons(stated)
	return compares, complete && all
}

func onlyComparisons(stated []spec.Constraint) ([]spec.Compare, bool) {
	compares := make([]spec.Compare, len(stated))
	for i, c := range stated {
		var ok bool
		if compares[i], ok = c.(spec.Compare); !ok {
			return nil, false
		}
	}
	return compares, len(compares) > 0
}

// alternatives reads "a = -1 or 1 ≤ a ≤ n".
func (s *sentence) alternatives(at int) int {
	var (
		anyOf  spec.AnyOf
		values []*formula.Node
	)
	subject := s.At(at).Chain.Terms[0][0]
	end := at
	for ; ; end += 2 {
		c := s.At(end).Chain
		if len(c.Relations) == 1 && c.Relations[0] == "=" && c.Terms[0][0].String() == subject.String() && c.Terms[1][0].Constant() {
			values = append(values, c.Terms[1][0])
		}
		compares, _ := s.comparisons(end)
		anyOf.Alternatives = append(anyOf.Alternatives, compares)
		if !s.At(end+1).Is("or") || s.At(end+2).Kind != prose.Relation {
			break
		}
	}
	stated, ok := []spec.Constraint{anyOf}, !slices.ContainsFunc(anyOf.Alternatives, func(c []spec.Compare) bool { return c == nil })
	if len(values) == len(anyOf.Alternatives) {
		stated, ok = s.membership(subject, &formula.Node{Kind: formula.Set, Args: values}, at)
	}
	if !ok {
		s.giveUp(s.origin())
		return end + 1
	}
	s.state(stated...)
	return end + 1
}

// chain reads a run of relations. It returns what it could, and whether that was all.
func (s *sentence) chain(at int) (stated []spec.Constraint, complete bool) {
	c := s.At(at).Chain
	if stated, ok := s.series(c, at); ok {
		return stated, true
	}
	complete = true
	for _, single := range oneByOne(c) {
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
			stated, ok, relation = append(stated, exact...), ok && known, map[bool]string{true: "≤", false: "≥"}[order == "<" || order == "≤"]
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
		c, ok := s.oneOf(v, members)
		if !ok {
			return nil, false
		}
		stated = append(stated, c...)
	}
	return stated, len(found) > 0
}

// oneOf limits a variable to some constants: by a range if they are consecutive, or for a string by its alphabet.
func (s *sentence) oneOf(v *layout.Variable, members []*formula.Node) ([]spec.Constraint, bool) {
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

// simplified writes |x| ≤ c as a range.
func simplified(c spec.Compare) []spec.Constraint {
	if call, ok := c.Right.(spec.Call); ok && call.Func == spec.Abs && c.Relation == spec.AtMost {
		if least, constant := smallInteger(c.Left); constant && least == 0 {
			return nil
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
