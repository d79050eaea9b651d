package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
)

// instructions mark a sentence of the legend that speaks of the task, not of what is given.
var instructions = clause.Words("instruction")

var (
	numberQualities = clause.Words("number-quality")
	exampleWords    = prose.Words("example sample first second third answer")
)

// readElsewhere reads the guarantees outside the input section, and what the legend says of the given values.
func (r *reader) readElsewhere() {
	r.promising = false
	edges, inList := r.edgeLists(), false
	for i := range r.Legend {
		s := &r.Legend[i]
		// The items after "find x such that:" belong to the task too.
		if before := r.previousText; i > 0 {
			last := before.At(len(before.Tokens) - 1)
			inList = last.Is(":") && (before.Has(instructions) || before.Has(wishes)) || inList && (last.Is(";") || last.Is(",") || s.At(0).Kind != prose.Word)
		}
		switch {
		case isPromise(s):
			r.read(s, -1, promised)
		case !s.Has(instructions) && !inList:
			r.read(s, -1, told)
		case len(edges) > 0:
			r.readClaims(s)
		}
		r.doubtPromise(s)
		r.previousText = s
	}
	for i := range r.Remarks {
		r.doubtPromise(&r.Remarks[i])
		if s := &r.Remarks[i]; isPromise(s) {
			r.read(s, -1, promised)
		} else if s.Says("always") && !s.Has(instructions) && !s.Has(exampleWords) {
			r.read(s, -1, told)
		}
		r.previousText = nil
	}
}

var (
	promises     = prose.Compile("is also? guarantee")
	promiseWords = prose.Words("guarantee assume assumed constraint ensured assured test")
)

func isPromise(s *prose.Sentence) bool {
	if !s.Has(promiseWords) {
		return false
	}
	at := clause.Split(s).Guarantee
	if at < 0 {
		return false
	}
	if s.At(at).Is("in") || s.At(at).Is("for") {
		return !s.Has(instructions) && !s.Says("case")
	}
	if s.Says("assume") {
		return s.Says("input") || s.At(0).Is("you") && s.Has(firmDemands)
	}
	if s.At(at).Is("guarantee") && (at == 0 || s.At(at).Raw == "guarantees" && s.At(at+1).Is("that") && !s.At(at-1).In(relatives)) {
		return true
	}
	m, ok := promises.Find(s)
	return ok && (s.At(m.From-1).Is("it") || s.At(m.From).Raw != "is" && s.At(m.From).Raw != "be" || s.At(m.To).Is("to")) ||
		slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Raw == "guarantee" }) && s.At(0).Is("we")
}

var hiddenPromises = clause.Table("promises")

// doubtPromise lists a sentence that promises something without the word "guaranteed".
func (r *reader) doubtPromise(text *prose.Sentence) {
	kind, m, ok := hiddenPromises.Find(text)
	if !ok || !slices.ContainsFunc(r.Variables, (*layout.Variable).Repeated) && kind.Meaning == "repeats" {
		return
	}
	if s := r.open(text, -1, told); kind.Meaning == "promise" || !text.Has(instructions) && !text.Has(wishes) && s.isUnruled(kind, m) {
		r.giveUp(origin{source: text.Text})
	}
}

// readClaims reads only what a sentence of the legend says of the graph.
func (r *reader) readClaims(text *prose.Sentence) {
	s := r.open(text, -1, told)
	s.Guarantee = -1
	for at := range text.Tokens {
		graphPhrases.Try(text, at, s.claim)
	}
}

// givenArray finds the subject of "distinct" in "You are given an array a of n distinct integers".
func (s *sentence) givenArray(at int) (subject, bool) {
	noun := s.At(at + 1)
	if s.mode != told || s.Find(givenWords, 0, at) < 0 || !noun.In(numberNouns) && !noun.In(listNouns) && !noun.Is("positive") && !noun.Is("point") {
		return subject{}, false
	}
	if noun.Is("point") {
		return subject{variables: s.points(at), tuple: true, from: at}, true
	}
	arrays := filter(s.Variables, func(v *layout.Variable) bool { return isArray(v) && v.Innermost().InLine })
	if len(arrays) > 1 {
		arrays = filter(arrays, func(v *layout.Variable) bool {
			return slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Name() != nil && t.Name().Text == v.Name })
		})
	}
	return subject{variables: arrays, from: at}, len(arrays) == 1
}

// mostTokens is more than any real legend has.
const mostTokens = 4000

// readable cuts an endless text short. The guarantees in the rest stay unread.
func (r *reader) readable(sentences []prose.Sentence) []prose.Sentence {
	end := 0
	for tokens := 0; end < len(sentences) && tokens < mostTokens; end++ {
		tokens += len(sentences[end].Tokens)
	}
	for i := end; i < len(sentences); i++ {
		if isPromise(&sentences[i]) {
			r.giveUp(origin{source: sentences[i].Text})
		}
	}
	return sentences[:end]
}
