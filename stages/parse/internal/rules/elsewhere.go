package rules

import (
	"slices"

	"stab/stages/parse/internal/prose"
)

// instructions mark a sentence of the legend that speaks of the task, not of what is given.
var instructions = prose.Words(`if find print output determine choose chose select pick want can should must called call let's such
	operation move step query replace construct build make example instance after whether version`)

// readElsewhere reads the guarantees outside the input section, and what the legend says of the given values.
func (r *reader) readElsewhere() {
	r.promising = false
	for i := range r.Legend {
		s := &r.Legend[i]
		switch {
		case isPromise(s):
			r.read(s, -1, promised)
		case !s.Has(instructions):
			r.read(s, -1, told)
		case len(r.edgeLists()) > 0:
			r.readClaims(s)
		}
	}
	for i := range r.Remarks {
		if s := &r.Remarks[i]; isPromise(s) {
			r.read(s, -1, promised)
		}
	}
}

var promises = prose.Compile("is also? guarantee")

func isPromise(s *prose.Sentence) bool {
	if guaranteeStart(s) < 0 {
		return false
	}
	m, ok := promises.Find(s)
	return ok && (s.At(m.From-1).Is("it") || s.At(m.From).Raw != "is" && s.At(m.From).Raw != "be" || s.At(m.To).Is("to")) ||
		slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Raw == "guarantee" }) && s.At(0).Is("we")
}

// readClaims reads only what a sentence of the legend says of the graph.
func (r *reader) readClaims(text *prose.Sentence) {
	s := sentence{reader: r, Sentence: text, index: -1, mode: told, guarantee: -1}
	for at := range text.Tokens {
		graphPhrases.Try(text, at, s.claim)
	}
}
