// Package clause divides a sentence into clauses, and says of each what it does: whether it demands,
// defines or only remarks, of what, and under which condition. It knows nothing of the input's variables.
// All its wordings, and those of the rules, are rows of the lexicon.
package clause

import "stab/stages/parse/internal/prose"

// Force is what a clause does.
type Force uint8

// The forces. A clause demands unless one of its wordings shows that it does not.
const (
	// Demand says that something holds: "n is even".
	Demand Force = iota
	// Definition says what something means: "a_i is the age of the i-th pupil".
	Definition
	// Remark allows, advises or proves: "the values may be equal".
	Remark
	// Supposition is the condition of another clause: "if t = 1".
	Supposition
)

// Quantifier says of how many of the subject a clause holds.
type Quantifier uint8

// The quantifiers.
const (
	Unquantified Quantifier = iota
	Each
	Some
	None
	NotAll
)

// Scope says how far a clause reaches.
type Scope uint8

// The scopes.
const (
	Unscoped Scope = iota
	WholeInput
	EachCase
)

// Span is the tokens [From, To) of a sentence.
type Span struct {
	From, To int
}

// Empty reports whether the span has no token.
func (s Span) Empty() bool { return s.From >= s.To }

// Clause is a part of a sentence with one force. Its Span may enclose parentheses, which are clauses of their own.
type Clause struct {
	Span
	Force Force
	// Guaranteed is set from "it is guaranteed that" on, and Aside within parentheses.
	Guaranteed, Aside bool
	// Waived is set from "it is not guaranteed that" on: what follows need not hold.
	Waived bool
	// Attached clauses go on about something in the clause before: "which he wrote down".
	Attached   bool
	Quantifier Quantifier
	// Subject runs from the quantifier to the verb, and Predicate from there on. Without a verb, Predicate is empty.
	Subject, Predicate Span
	Scope              Scope
	// Condition is the Supposition that it depends on or is, with its "if". It is empty if there is none.
	Condition Span
}

// Prose is the tokens of a sentence.
type Prose = prose.Sentence

// Sentence is a sentence and its clauses, in the order that they start.
type Sentence struct {
	*Prose
	Clauses []Clause
	// Guarantee is where the first guarantee starts, or -1.
	Guarantee int
	// owners holds the position in Clauses of each token's clause.
	owners []uint8
}

// ClauseAt returns the clause of a token. Beyond the ends it is that of the nearest one.
func (s *Sentence) ClauseAt(at int) *Clause {
	return &s.Clauses[s.owners[min(max(at, 0), len(s.owners)-1)]]
}

// Own yields the positions of a clause's tokens, without those of its parentheses.
func (s *Sentence) Own(c *Clause) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for at := c.From; at < c.To; at++ {
			if &s.Clauses[s.owners[at]] == c && !yield(at) {
				return
			}
		}
	}
}
