package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var indexLetters = prose.Words("i j k")

// relation reads the chain at a position, with any alternatives to it, and returns their end.
func (s *sentence) relation(at int) int {
	if s.isQuantifier(at) {
		return at + 1
	}
	if s.At(at+1).Is("or") && s.At(at+2).Kind == prose.Relation && (s.condition(at) < 0 || s.isQuantified(s.condition(at)+1)) {
		return s.alternatives(at)
	}
	if s.namesCharacter(at) {
		return at + 1
	}
	if s.isDefinition(at) || s.mode == told && !s.Has(givenWords) {
		return at
	}
	if c := s.ClauseAt(at); c.Attached && !c.Aside && c.From > 0 && s.Between(c.From, at, "such") && s.ClauseAt(c.From-1).Quantifier == clause.Some {
		return at // "There is an i such that a_i = 1" says nothing of the others.
	}
	stated, complete := s.chain(at)
	if governor := s.condition(at); governor >= 0 && !s.inOption() && !s.boundsLength(at) {
		if stated, complete = s.conditional(governor, stated, complete); !complete {
			return at
		}
	}
	if s.state(stated...); !complete {
		return at
	}
	if s.At(at).Aside && s.At(at-1).Is("(") && s.inSumBefore(at) && len(stated) > 0 && stated[0].Kind() == (spec.Total{}).Kind() {
		s.use(s.Guarantee, at) // The formula restates the words.
	}
	end := at + 1
	if after := s.reach(end); after > end {
		end = after
	}
	return end
}

// boundsLength recognises (1 ≤ |s| ≤ 100), which holds whatever "if" has explained the characters before it.
func (s *sentence) boundsLength(at int) bool {
	terms := s.At(at).Chain.Terms
	if !s.At(at-1).Is("(") || len(terms) != 3 || terms[1][0].Kind != formula.Function {
		return false
	}
	length, _ := s.Expr(terms[1][0], s.place(at), nil)
	ref, _ := length.(spec.Ref)
	return ref.Aspect == spec.Len
}

// inSumBefore reports whether the words before a parenthesis are a guarantee about one sum.
func (s *sentence) inSumBefore(at int) bool {
	return s.Guarantee >= 0 && s.Find(sumWords, s.Guarantee, at) >= 0 && s.Find(additions, s.Guarantee, at) < 0
}

// namesCharacter notes the character in "if s_i = 'A'".
func (s *sentence) namesCharacter(at int) bool {
	c := s.At(at).Chain
	name, value := c.Terms[0][0], c.Terms[1][0]
	if len(c.Relations) > 1 || c.Relations[0] != "=" || !name.Running() || len(value.Text) != 1 || len(value.Args) > 0 || !s.explains(at) {
		return false
	}
	found := s.Lookup(name, s.place(at))
	if len(found) != 1 || !found[0].IsString() || s.Guarantee >= 0 {
		return false
	}
	s.alphabetOf(found[0]).mentioned += value.Text
	return true
}

// explainers start the description of a value.
var explainers = clause.Words("explainer")

// explains reports whether the sentence, up to the end of the clause at a position, explains instead of demanding.
func (s *sentence) explains(at int) bool {
	return slices.ContainsFunc(s.Clauses, func(c clause.Clause) bool { return c.Force != clause.Demand }) || s.isHarmless(s.ClauseAt(at))
}

// isQuantifier recognises the range of an index, as in 1 ≤ i ≤ n.
func (s *sentence) isQuantifier(at int) bool {
	hasIndex := false
	for _, name := range s.At(at).Chain.Names() {
		found := s.Lookup(name, s.place(at))
		switch {
		case len(name.Args) == 0 && indexLetters.Has(name.Text) && len(found) == 0:
			hasIndex = true
		case len(found) == 0 || found[0].Repeated() && len(s.At(at).Chain.Relations) == 1:
			return false
		}
	}
	terms := s.At(at).Chain.Terms
	isIndex := func(term []*formula.Node) bool { return len(term[0].Args) == 0 && indexLetters.Has(term[0].Text) }
	isElement := func(term []*formula.Node) bool { return term[0].Running() }
	return hasIndex && slices.ContainsFunc(terms, isIndex) && !slices.ContainsFunc(terms[1:len(terms)-1], isElement)
}

// isDefinition reports whether the relation at a position is a supposition or explains a meaning, and so demands nothing.
func (s *sentence) isDefinition(at int) bool {
	t := s.At(at)
	equation := len(t.Chain.Relations) == 1 && t.Chain.Relations[0] == "="
	governor := s.condition(at)
	switch next := s.At(at + 1); {
	case governor >= 0 && !s.Between(governor, at, ",", "then") && (!t.Aside || s.At(governor).Aside):
		return true
	case next.In(explainers) && !next.Is("—") && !next.Is("-") && !next.Is("where") && !s.isQuantified(at+2) && len(t.Chain.Relations) == 1,
		equation && s.formatted && next.Is("for") && (s.At(at+2).Is("a") || s.At(at+2).Plural), // "a = 1 for a small peg"
		s.mode == told && (equation || governor >= 0):
		return true
	case s.Guarantee >= 0 && at > s.Guarantee || s.mode == listed:
		return false
	case equation:
		return governor >= 0 || !t.Aside && s.explains(at) || t.Aside && s.At(at-1).Kind == prose.Word
	}
	return governor >= 0 && !t.Aside && !t.Chain.Terms[0][0].Constant() && !s.inOption() && !s.Between(at-1, at, "then", ",", "and")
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
		points = spec.Distinct{Tuples: true}
	)
	subject := s.At(at).Chain.Terms[0][0]
	end, understood := at, true
	for ; ; end += 2 {
		c := s.At(end).Chain
		if len(c.Relations) == 1 && c.Relations[0] == "=" && c.Terms[0][0].String() == subject.String() && c.Terms[1][0].Constant() {
			values = append(values, c.Terms[1][0])
		}
		if apart, ok := s.sameArray(c.Terms[0][0], c.Relations[0], c.Terms[1][0], end); ok && c.Relations[0] == "≠" {
			points.Names = append(points.Names, spec.Names(apart[0])...)
		}
		compares, whole := s.comparisons(end)
		understood = understood && whole
		anyOf.Alternatives = append(anyOf.Alternatives, compares)
		if !s.At(end+1).Is("or") || s.At(end+2).Kind != prose.Relation {
			break
		}
	}
	stated, ok := []spec.Constraint{anyOf}, understood
	if len(points.Names) == len(anyOf.Alternatives) { // "x_i ≠ x_j or y_i ≠ y_j"
		stated, ok = []spec.Constraint{points}, true
	}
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
