package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// predicate states what a phrase says of its subject. It returns the end of what it read, or 0 if it cannot.
type predicate func(s *sentence, m prose.Match) int

var predicates = clause.Table("predicates")

// readers holds the reader of each meaning, with each argument that the lexicon gives it.
var readers = map[clause.Entry]predicate{}

func init() {
	plain := map[string]predicate{
		"index-range": indexRange, "between": between, "interval": interval, "enumeration": enumeration, "equality": equality,
		"length": ofLength, "named-length": namedLength, "equal-lengths": equalLengths, "nonempty": nonEmpty,
		"distinct-cases": distinctCases, "distinct": distinct, "no-two-alike": noTwoAlike, "appears-once": appearsOnce,
		"every-value-once": everyValueOnce, "permutation": isPermutation,
		"indivisible": indivisible, "divisible": divisible, "divisor": divides,
		"occurrences": occurrences, "no-duplicates": noDuplicates, "one-at-each": oneAtEach, "rearranges": rearranges, "origin": atOrigin, "cells": cells,
		"likewise": likewise, "neither-exceeds": neitherExceeds, "neighbours-differ": neighboursDiffer, "of-each": ofEach, "coprime": coprime,
		"isolated": fixedDegree("", spec.Occurs{Least: spec.Integer(1)}), "binary-tree": fixedDegree("children", spec.Occurs{Most: spec.Integer(2)}),
		"word-choice": wordChoice, "timeless": timeless, "lengths-agree": lengthsAgree, "both-differ": bothDiffer,
		"not-all-equal": notAllEqual, "apart": intervalsApart, "most-cases": mostCases, "covers": coversRange, "first-digit": firstDigit, "no-leading-zero": noLeadingZero,
		"nothing-more": func(_ *sentence, m prose.Match) int { return m.To },
	}
	withArgument := map[string]func(string) predicate{
		"decimals": decimals, "count": countOf, "limit": limit, "remainder": remainder, "sign": sign, "order": ordered, "property": property,
		"limit-length": limitByLength, "degree": degree, "than-previous": thanPrevious, "shape": shape,
	}
	for _, entry := range slices.Concat(predicates.Entries, valueTests.Entries) {
		if readers[entry] = plain[entry.Meaning]; readers[entry] == nil {
			readers[entry] = withArgument[entry.Meaning](entry.Argument)
		}
	}
}

var (
	// limitEnds may follow a bound; any other word would make the number count something.
	limitEnds = prose.Words(`and or inclusive in by for over across but each where which respectively with as
		consist long follow that is contain denote describe represent`)
	unitsOfMeasure = clause.Words("unit")
	inTotal        = prose.Compile("in total")
	absolute       = prose.Compile("in|by the|its|their? absolute|modulus value?")
	inclusive      = prose.Compile(",|(? both? end? inclusive|included )?")
	units          = prose.Compile("lowercase|uppercase|lower|upper|lower-|upper-|-|case|latin|english|small|capital|alphabetic|alphanumeric|decimal|or|and* character|letter|digit|bit")
)

// widestBound is the most tokens in a phrase such as "and no more than 10 lowercase letters".
const widestBound = 8

// measured returns the subject of a bound, after reading the words that follow the bound: "characters", "in absolute value".
func (s *sentence) measured(m prose.Match) (u subject, end int, ok bool) {
	end = m.To
	if after, found := inclusive.At(s.Prose, end); found {
		end = after.To
	}
	unit, inCharacters := units.At(s.Prose, end)
	if inCharacters && s.At(unit.To).Is("after") {
		return u, 0, false
	}
	if s.At(end).In(unitsOfMeasure) && s.inDeclarations(s.At(end).Text) && s.At(end).Plural { // The input is in these units too.
		end++
	}
	if next := s.At(end); next.Kind == prose.Word && !next.In(limitEnds) && !inCharacters && end == m.To || next.Kind == prose.Quote {
		return u, 0, false
	}
	if u, ok = s.subjectBefore(m.From); !ok {
		return u, 0, false
	}
	u.sum = u.sum || s.At(m.From).Is("sum") || s.At(m.From).Is("add") // "they add up to at most 50"
	if after, found := absolute.At(s.Prose, end); found {
		u.absolute, end = true, after.To
	}
	if c := s.ClauseAt(m.From); s.Find(sumWords, c.From, c.To) >= 0 && c.Scope == clause.WholeInput && !s.declares(c) && (!u.sum || s.Find(sumWords, c.From, u.from) >= 0) {
		u.sum, u.overCases = true, true // "n is at most 8 in total over all cases"
		for at := range s.Own(c) {
			s.used[at] = s.used[at] || at < u.from || s.At(at).In(sumWords) || s.At(at).In(reachWords)
		}
	}
	if after, found := inTotal.At(s.Prose, end); found && !u.sum && !u.overCases {
		u.sum, end = true, after.To
	}
	if after := s.reach(end); after > end && u.sum {
		u.overCases, end = true, after
	}
	if len(u.variables) > 0 && u.variables[0].IsString() && s.At(end).Is("and") { // "at least 1 and at most 5 letters"
		inCharacters = s.Find(characterNouns, end, end+widestBound) >= 0
	}
	if inCharacters && (u.length || u.sum) && unit.To == end+1 && !startsCharacters(s.Prose, end+1) && !s.At(end).Is("digit") {
		end = unit.To // "the length is at most 5 letters"
	}
	if inCharacters && s.At(unit.To).Is("long") {
		s.use(unit.To, unit.To+1)
	}
	u.length, u.inDigits = u.length || inCharacters, u.inDigits || inCharacters && s.At(end).Is("digit")
	return u, end, true
}

func limit(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		if end := s.respectiveBounds(m, relation); end != 0 {
			return max(end, 0)
		}
		return s.bounds(m, []string{relation}, m.Values)
	}
}

// neitherExceeds reads "neither n nor m exceeds 100".
func neitherExceeds(s *sentence, m prose.Match) int {
	if !s.Between(s.subjectFrom, m.From, "neither") {
		return 0
	}
	return s.bounds(m, []string{"≤"}, m.Values)
}

// likewise reads "the same holds for k": it repeats for k the last rule that was on one variable.
func likewise(s *sentence, m prose.Match) int {
	found := s.Lookup(m.Values[0], s.place(m.From))
	if len(s.drafts) == 0 || len(found) != 1 || m.Values[0].Constant() {
		return 0
	}
	last := s.drafts[len(s.drafts)-1]
	if last.source != s.Text && (s.previousText == nil || last.source != s.previousText.Text) {
		return 0
	}
	switch c := last.Constraint.(type) {
	case spec.Total:
		if _, plain := c.Of.(spec.Ref); !plain || len(found[0].Loops) != len(s.loopsOf(c.Of)) || !isNumeric(found[0]) {
			return 0
		}
		c.Of = valueOf(found[0])
		s.state(c)
	case spec.Distinct:
		if len(c.Names) != 1 {
			return 0
		}
		s.state(spec.Distinct{Names: names(found), Per: c.Per})
	default:
		return 0
	}
	return m.To
}

// limitByLength reads "does not exceed the length of s".
func limitByLength(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		return s.bounds(m, []string{relation}, []*formula.Node{{Kind: formula.Function, Text: "len", Args: m.Values}})
	}
}

func between(s *sentence, m prose.Match) int {
	if s.Has(numberingWords) || !m.Values[0].Constant() && m.Values[0].Kind == formula.Name {
		return 0
	}
	return s.bounds(m, []string{"≥", "≤"}, m.Values)
}

// indexRange passes over "for all i from 1 to n - 1" where a relation has said the rest.
func indexRange(s *sentence, m prose.Match) int {
	index, _ := m.Values[1].Int()
	whole := indexLetters.Has(m.Values[0].Text) && m.Values[1].Constant() && index <= 2 && !m.Values[2].Constant()
	if !whole || s.mode == told || !slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Kind == prose.Relation }) {
		return 0
	}
	return m.To
}

var numberingWords = prose.Words("numbered indexed enumerated")

func interval(s *sentence, m prose.Match) int {
	t := s.At(m.To)
	if t.Kind != prose.Math || t.Expr.Kind != formula.Interval || !t.Expr.Args[0].Constant() {
		return 0
	}
	m.To++
	return s.bounds(m, []string{"≥", "≤"}, t.Expr.Args)
}

func equality(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	if !ok || !u.length && !u.sum || s.Find(conditions, m.To, len(s.Tokens)) >= 0 {
		return 0
	}
	if terms, _ := u.terms(); len(terms) == 1 && !u.sum && s.define(m.Values[0], terms[0], m.From) {
		s.accept(u, m.From)
		return m.To
	}
	return s.bounds(m, []string{"="}, m.Values)
}

// bounds relates each term of the subject to each value.
func (s *sentence) bounds(m prose.Match, relations []string, values []*formula.Node) int {
	u, end, ok := s.measured(m)
	terms, numeric := u.terms()
	if !ok || !numeric || s.mode == told && !s.lacksBound(terms) {
		return 0
	}
	var stated []spec.Constraint
	for i, relation := range relations {
		bound, ok := s.Expr(values[i], s.place(m.From), nil)
		// In "the weight is from a - b to a + b" the subject was mistaken.
		if !ok || !u.sum && slices.ContainsFunc(spec.Refs(bound), func(ref spec.Ref) bool { return slices.Contains(terms, spec.Expr(ref)) }) {
			return 0
		}
		if u.sum {
			stated = append(stated, s.totals(u, terms, relation, bound)...)
			continue
		}
		for _, term := range terms {
			if u.absolute {
				term = spec.Call{Func: spec.Abs, Args: []spec.Expr{term}}
			}
			stated = append(stated, simplified(s.byValue(relate(term, relation, bound)))...)
		}
	}
	s.state(stated...)
	s.accept(u, m.From)
	return end
}

// lacksBound reports whether only the legend can bound the terms.
func (r *reader) lacksBound(terms []spec.Expr) bool {
	_, above := r.bounded()
	return !slices.ContainsFunc(terms, func(term spec.Expr) bool { return allIn(term, above) })
}

// byValue turns a limit on the digits of an integer into one on its value.
func (r *reader) byValue(c spec.Compare) spec.Compare {
	ref, _ := c.Left.(spec.Ref)
	if ref.Aspect != spec.Len || c.Relation != spec.AtMost || r.Named(ref.Name).IsString() {
		return c
	}
	power, ok := spec.Constant(spec.Binary{Op: '^', Left: spec.Integer(10), Right: c.Right})
	if !ok {
		return c
	}
	return compare(spec.Ref{Name: ref.Name}, spec.Less, spec.Num{Value: power})
}

// enumeration reads "is either 0 or 1" of a number.
func enumeration(s *sentence, m prose.Match) int {
	values, end := m.Values, m.To-1
	for s.At(end).Is(",") || s.At(end).Is("or") {
		next := end + 1
		if s.At(next).Is("or") {
			next++
		}
		if s.At(next).Quantity() == nil {
			break
		}
		values, end = append(values, s.At(next).Quantity()), next+1
	}
	u, ok := s.subjectBefore(m.From)
	if !ok || len(values) < 2 || s.mode == told && !values[len(values)-1].Constant() || len(u.variables) == 0 || u.length || slices.ContainsFunc(u.variables, (*layout.Variable).IsString) {
		return 0
	}
	for _, v := range u.variables {
		stated, ok := s.oneOf(v, values, m.From)
		if !ok {
			return 0
		}
		s.state(stated...)
	}
	s.accept(u, m.From)
	return end
}

func decimals(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		reals := s.latest(m.From, func(v *layout.Variable) bool { return v.Type == spec.Real })
		if !s.formatted && s.Between(0, m.From, "all") {
			reals = filter(s.Variables, func(v *layout.Variable) bool { return v.Type == spec.Real })
		}
		count, ok := s.Expr(m.Values[0], s.place(m.From), nil)
		if !ok || len(reals) == 0 {
			return 0
		}
		for _, v := range reals {
			s.state(relate(spec.Ref{Name: v.Name, Aspect: spec.Decimals}, relation, count))
		}
		if s.Find(demands, s.subjectFrom, m.From) < 0 {
			s.use(s.subjectFrom, m.From)
		}
		return m.To
	}
}
