package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	valueTests = clause.Table("tests")
	someIndex  = prose.Compile("for|of at? least? one|some index|value|position? of? #")
	holdsSome  = prose.Compile("contain|has|include at least one")
	indexWords = prose.Words("index position such that for which with exist hold pair")
)

// quantified reads a clause that holds of some of its subject, or of none, whatever its predicate is.
func (s *sentence) quantified(c *clause.Clause) bool {
	quantifier, end := c.Quantifier, c.To
	if m, ok := someIndex.Find(s.Prose); ok && s.ClauseAt(m.From) == c && indexLetters.Has(m.Values[0].Text) { // "a_i = 0 for at least one i"
		quantifier, end = clause.Some, m.From
	}
	from := c.Subject.From
	if m, ok := holdsSome.Find(s.Prose); ok && s.ClauseAt(m.From) == c && (m.From == from && c.From > 0 || s.isContainer(from, m.From)) {
		quantifier, from = clause.Some, m.To // "the array contains at least one even number"
	}
	if quantifier == clause.Unquantified || quantifier == clause.Each || c.Force != clause.Demand || !c.Condition.Empty() || s.mode == told || s.declares(c) && !c.Aside {
		return false
	}
	last := c.To
	if next := s.ClauseAt(last); last < len(s.Tokens) && next.Attached && !next.Aside && next.Force == clause.Demand {
		end, last = next.To, next.To // "there is an i such that a_i = 0"
	}
	before := slices.Clone(s.used)
	tests, repeated := s.tests(from, end)
	stated := quantify(quantifier, tests, repeated, c.Aside && s.formatted)
	if copy(s.used, before); stated == nil {
		return false
	}
	s.state(stated...)
	s.use(c.From, last)
	return true
}

// isContainer reports whether the words in [from, to) name a whole array, string or grid, and nothing else.
func (s *sentence) isContainer(from, to int) bool {
	return to > from && !slices.ContainsFunc(s.Tokens[from:to], func(t prose.Token) bool {
		return !t.In(fillers) && !t.In(wholes) && t.Name() == nil || t.In(universalWords)
	})
}

// quantify is given tests of which each is on its own variable. It returns nil if no rule can say what they do.
// With sameRecord, the variables are those of the line being declared, and the choice is made anew on each such line.
func quantify(quantifier clause.Quantifier, tests []spec.Constraint, repeated, sameRecord bool) (stated []spec.Constraint) {
	if len(tests) == 1 && quantifier == clause.None {
		if distinct, ok := tests[0].(spec.Distinct); ok {
			return []spec.Constraint{distinct}
		}
	}
	compares, all := onlyComparisons(tests)
	if quantifier == clause.NotAll && len(compares) == 1 && compares[0].Kind() != "count" {
		compares[0] = negation(compares[0])
	} else if quantifier == clause.NotAll {
		return nil
	}
	switch {
	case !all:
	case quantifier == clause.None:
		for _, c := range compares {
			stated = append(stated, simplified(negation(c))...)
		}
	case len(compares) == 1 && compares[0].Kind() == "count":
		if stated = tests; repeated {
			stated = []spec.Constraint{total(compares[0].Right, "≥", spec.Integer(1), "")}
		}
	case repeated && len(compares) == 1:
		stated = append(stated, spec.Exists{Test: compares})
	case len(compares) > 1 && (!repeated || sameRecord):
		var anyOf spec.AnyOf
		for _, c := range compares {
			anyOf.Alternatives = append(anyOf.Alternatives, []spec.Compare{c})
		}
		stated = append(stated, anyOf)
	}
	return stated
}

// tests reads all of [from, to) as a subject and one thing said of it, and states nothing. It reports whether the subject is repeated.
func (s *sentence) tests(from, to int) (tests []spec.Constraint, repeated bool) {
	s.captured = &tests
	defer func() { s.captured, s.given = nil, nil }()
	for at := from; at < to; at++ {
		end := 0
		if t := s.At(at); t.Kind == prose.Relation && !s.isQuantifier(at) {
			end = s.testRelation(from, at)
		} else if u, ok := s.testSubject(from, at, to); ok && !u.sum {
			s.given = &u
			for _, table := range []*clause.Wordings{valueTests, predicates} {
				if end == 0 && len(tests) == 0 {
					table.Try(s.Prose, at, func(e clause.Entry, m prose.Match) bool { end = readers[e](s, m); return end > 0 })
				}
			}
		}
		if end > 0 && len(tests) > 0 && s.onlyFillers(end, to) {
			return tests, slices.ContainsFunc(spec.Names(tests[0]), func(name string) bool { return s.Named(name).Repeated() })
		}
		tests = nil
	}
	if v, texts, end := s.counted(from); v != nil && len(texts) == 1 && s.onlyFillers(end, to) {
		return []spec.Constraint{compare(spec.Integer(1), spec.AtMost, spec.Ref{Name: v.Name, Aspect: spec.Count, Text: texts[0]})}, v.Repeated()
	}
	return s.testsByMeaning(from, to)
}

// testSubject is the words before the test or, in "nonzero element", the noun after it.
func (s *sentence) testSubject(from, at, to int) (subject, bool) {
	if at > from {
		return s.readSubject(from, at)
	}
	if at+1 < to && s.At(at+1).In(numberNouns) {
		arrays := s.latest(at, isArray)
		return subject{variables: arrays, from: at}, len(arrays) == 1
	}
	return subject{}, false
}

// testRelation reads the formula of "at least one i such that a_i ≠ b_i".
func (s *sentence) testRelation(from, at int) int {
	for i := from; i < at; i++ {
		if t := s.At(i); !t.In(fillers) && !t.In(indexWords) && t.Name() == nil && !s.isQuantified(i) {
			return 0
		}
	}
	c := s.At(at).Chain
	if len(c.Relations) != 1 || len(c.Terms[0]) != 1 {
		return 0
	}
	if c.Relations[0] == "=" { // No two elements are equal.
		if distinct, ok := s.sameArray(c.Terms[0][0], "≠", c.Terms[1][0], at); ok && distinct[0].Kind() == (spec.Distinct{}).Kind() {
			s.state(distinct...)
			return at + 1
		}
	}
	stated, complete := s.comparisons(at)
	if !complete {
		return 0
	}
	s.state(stated[0])
	return at + 1
}

func (s *sentence) onlyFillers(from, to int) bool {
	for at := from; at < to; at++ {
		if t := s.At(at); !t.In(fillers) && !t.In(indexWords) && !t.In(wholes) && !s.isQuantified(at) {
			return false
		}
	}
	return true
}

// testsByMeaning reads "lamp is lit" and "empty cell", where the text has said which value stands for that.
func (s *sentence) testsByMeaning(from, to int) ([]spec.Constraint, bool) {
	v, text, ok := s.valueMeant(from, to)
	if !ok {
		return nil, false
	}
	return []spec.Constraint{compare(spec.Integer(1), spec.AtMost, spec.Ref{Name: v.Name, Aspect: spec.Count, Text: text})}, v.Repeated()
}

// atOrigin reads "no point is at the origin".
func atOrigin(s *sentence, m prose.Match) int {
	axes := s.latest(m.From, isAxis)
	if len(axes) != 2 || s.mode == told {
		return 0
	}
	off := func(v *layout.Variable) []spec.Compare {
		return []spec.Compare{compare(valueOf(v), spec.NotEqual, spec.Integer(0))}
	}
	s.state(spec.AnyOf{Alternatives: [][]spec.Compare{off(axes[0]), off(axes[1])}})
	return m.To
}
