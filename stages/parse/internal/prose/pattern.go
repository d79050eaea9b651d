package prose

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
)

// Pattern is a phrase: a sequence of elements separated by spaces.
//
//	a|b   one of the stems or marks
//	#     a quantity, which is captured
//	_     any word
//	~     a gap of up to eight tokens within a clause, as short as possible
//
// An element that ends in ? is optional, and one that ends in * may also repeat.
type Pattern []element

type element struct {
	words                  *Set
	quantity, anyWord, gap bool
	optional, repeated     bool
}

// Compile reads a pattern.
func Compile(pattern string) Pattern {
	var p Pattern
	for field := range strings.FieldsSeq(pattern) {
		var e element
		field, e.repeated = strings.CutSuffix(field, "*")
		field, e.optional = strings.CutSuffix(field, "?")
		e.optional = e.optional || e.repeated
		words := strings.Split(field, "|")
		e.quantity, e.anyWord, e.gap = slices.Contains(words, "#"), field == "_", field == "~"
		e.words = Words(slices.DeleteFunc(words, func(word string) bool { return word == "#" || word == "_" })...)
		p = append(p, e)
	}
	return p
}

// Match is where a phrase lies in its sentence, and the quantities in it.
type Match struct {
	From, To int
	Values   []*formula.Node
}

// At matches the pattern at a position.
func (p Pattern) At(s *Sentence, from int) (Match, bool) {
	to, values := p.match(s, from, nil)
	return Match{From: from, To: to, Values: values}, to >= 0
}

// Find returns the first match in the sentence.
func (p Pattern) Find(s *Sentence) (Match, bool) {
	for i := range s.Tokens {
		if m, ok := p.At(s, i); ok {
			return m, true
		}
	}
	return Match{}, false
}

const widestGap = 8

// pastTheEnd saves copying a token at each step of a match.
var pastTheEnd Token

// match returns the end of the match, or -1.
func (p Pattern) match(s *Sentence, at int, values []*formula.Node) (int, []*formula.Node) {
	if len(p) == 0 {
		return at, values
	}
	e, t := &p[0], &pastTheEnd
	if at >= 0 && at < len(s.Tokens) {
		t = &s.Tokens[at]
	}
	if e.gap {
		for next := at; next <= at+widestGap && next < len(s.Tokens); next++ {
			if end, found := p[1:].match(s, next, values); end >= 0 {
				return end, found
			}
			if t := &s.Tokens[next]; t.Kind == Relation || t.Kind == Mark && t.Text == ";" {
				break
			}
		}
		return -1, nil
	}
	rest, taken := p[1:], values
	if e.repeated {
		rest = p
	}
	fits := e.words.holds(t.bucket, t.Text) && t.Kind != Quote || e.anyWord && t.Kind == Word
	if !fits && e.quantity && t.Quantity() != nil {
		fits, taken = true, append(slices.Clip(taken), t.Quantity())
	}
	if fits {
		if end, found := rest.match(s, at+1, taken); end >= 0 {
			return end, found
		}
	}
	if e.optional {
		return p[1:].match(s, at, values)
	}
	return -1, nil
}

// Table finds which of many phrases starts at a position. Each stands for a value.
type Table[T any] struct {
	// byStart holds the entries under the bucket of each word that they can start with.
	byStart [256][]entry[T]
}

type entry[T any] struct {
	pattern Pattern
	value   T
}

// Add adds patterns, each of which must begin with words. Earlier ones are tried first.
func (t *Table[T]) Add(value T, patterns ...string) *Table[T] {
	for _, pattern := range patterns {
		p := Compile(pattern)
		leading := p[:1+slices.IndexFunc(p, func(e element) bool { return !e.optional })]
		for start := range t.byStart {
			if slices.ContainsFunc(leading, func(e element) bool { return e.words.starts[start] < e.words.starts[start+1] }) {
				t.byStart[start] = append(t.byStart[start], entry[T]{p, value})
			}
		}
	}
	return t
}

// Try offers each phrase that starts at the position to accept, until that takes one.
func (t *Table[T]) Try(s *Sentence, at int, accept func(T, Match) bool) (Match, bool) {
	entries := t.byStart[s.Tokens[at].bucket]
	for i := range entries {
		e := &entries[i]
		if first := &e.pattern[0]; !first.optional && !first.quantity && !first.words.holds(s.Tokens[at].bucket, s.Tokens[at].Text) {
			continue // Another word shares the bucket.
		}
		if to, values := e.pattern.match(s, at, nil); to >= 0 && accept(e.value, Match{at, to, values}) {
			return Match{at, to, values}, true
		}
	}
	return Match{}, false
}

// First offers each phrase in the sentence to accept, until that takes one.
func (t *Table[T]) First(s *Sentence, accept func(T, Match) bool) (Match, bool) {
	for i := range s.Tokens {
		if len(t.byStart[s.Tokens[i].bucket]) == 0 {
			continue
		}
		if m, ok := t.Try(s, i, accept); ok {
			return m, true
		}
	}
	return Match{}, false
}

// Find returns the value of the first phrase in the sentence.
func (t *Table[T]) Find(s *Sentence) (value T, m Match, ok bool) {
	m, ok = t.First(s, func(v T, _ Match) bool { value = v; return true })
	return value, m, ok
}
