// Package rules reads what a statement demands of the variables in its format,
// and keeps account of every demand that it could not express.
package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// Statement is a statement's sentences, by section.
type Statement struct {
	// Binding are those of the input section and, from Described on, of the list of constraints.
	Binding   []prose.Sentence
	Described int
	// Legend tells the story, and Remarks are the output section and the notes.
	Legend, Remarks []prose.Sentence
	// Subtasks are the further limits of each group of tests.
	Subtasks [][]prose.Sentence
}

// Read returns the Spec for a layout, and what became of each sentence. No rule in it is broken by the examples.
func Read(text Statement, l *layout.Layout, examples []spec.Example) (spec.Spec, []spec.Sentence) {
	r := reader{Statement: text, Layout: l, alphabets: map[*layout.Variable]*alphabet{}}
	r.unread, r.notes = slices.Clone(l.Doubts), slices.Clone(l.Notes)
	r.Legend, r.Remarks = r.readable(text.Legend), r.readable(text.Remarks)
	r.learnCounts()
	for i := range text.Binding {
		mode := described
		if i >= text.Described {
			mode = listed
		}
		r.read(&text.Binding[i], i, mode)
		r.previousText = &text.Binding[i]
	}
	r.readLengths()
	r.readStoryBounds()
	r.readSubtasks()
	r.readElsewhere()
	r.settleGraphs(examples)
	r.settlePermutations()
	r.settleMultiplicities()
	r.settleMembership(examples)
	r.settleFigure()
	r.readImpliedShapes()
	r.settleNumerals()
	r.settleOrders()
	r.settleIntervals(examples)
	r.doubtPassingDemands()
	r.settleAlphabets()
	r.doubtMarkers(len(examples))
	r.doubtPlaceholders()
	r.doubtSingleCase()
	s := r.verified(examples)
	return s, r.standings()
}

type reader struct {
	Statement
	*layout.Layout
	drafts        []draft
	unread, notes []string
	// examined are the sentences that speak of the input, and understood those that gave the format or a rule.
	examined, understood []string
	// previousText is the sentence before the one being read.
	previousText *prose.Sentence

	alphabets      map[*layout.Variable]*alphabet
	claims         []claim
	routes         []route
	permutations   []permutation
	multiplicities []multiplicity
	preconditions  []precondition
	figure         figure
	// apart are the sentences that keep intervals from overlapping.
	apart []origin
	// unsure are the orders that were read as strict, though the text did not say so.
	unsure []spec.Compare
	// promising is set after a sentence such as "It is guaranteed that:", which a list follows.
	promising bool
}

// origin is where a rule was found.
type origin struct {
	source string
	// inferred rules are not demanded in so many words. One that the examples break was a misreading.
	inferred bool
}

type draft struct {
	spec.Constraint
	origin
}

// mostRules bounds the work on a text that constrains without end.
const mostRules = 300

func (r *reader) add(c spec.Constraint, from origin) {
	switch i := slices.IndexFunc(r.drafts, func(d draft) bool { return sameConstraint(d.Constraint, c) }); {
	case i >= 0:
		r.drafts[i].inferred = r.drafts[i].inferred && from.inferred
	case len(r.drafts) >= mostRules:
		r.giveUp(from)
	default:
		r.drafts = append(r.drafts, draft{c, from})
	}
}

// mostUnread is how many sentences are listed; one is enough to withhold the verdict "valid".
const mostUnread = 50

func (r *reader) giveUp(from origin) {
	if !from.inferred && len(r.unread) < mostUnread && !slices.Contains(r.unread, from.source) {
		r.unread = append(r.unread, from.source)
	}
}

func (r *reader) declaration(v *layout.Variable) origin {
	return origin{source: r.Binding[v.Declared.Sentence].Text}
}

// readLengths states the lengths that came with the declarations.
func (r *reader) readLengths() {
	for _, v := range r.Variables {
		switch {
		case !v.IsString():
		case v.Length != nil:
			if length, ok := r.Expr(v.Length, v.Declared, nil); ok {
				r.add(compare(lengthOf(v), spec.Equal, length), r.declaration(v))
			} else {
				r.giveUp(r.declaration(v))
			}
		case characterNouns.Has(v.Noun) && isOneCharacter(v):
			r.add(compare(lengthOf(v), spec.Equal, spec.Integer(1)), r.declaration(v))
		}
	}
}

func isOneCharacter(v *layout.Variable) bool {
	return len(v.Samples) > 0 && !slices.ContainsFunc(v.Samples, func(s string) bool { return len(s) > 1 })
}

func isNumeric(v *layout.Variable) bool { return v.Type == spec.Int || v.Type == spec.Real }

func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

func names(variables []*layout.Variable) []string {
	list := make([]string, len(variables))
	for i, v := range variables {
		list[i] = v.Name
	}
	return list
}
