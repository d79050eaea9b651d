package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// isNameOf reports whether a token of a binding sentence is the name of a variable.
func (r *reader) isNameOf(v *layout.Variable, sentence, at int) bool {
	name := r.Binding[sentence].At(at).Name()
	return name != nil && slices.Contains(r.Lookup(name, layout.Span{Sentence: sentence, From: at, To: at}), v)
}

// description returns the words that the sentence which declares a variable says of it, and not of those beside it.
func (r *reader) description(v *layout.Variable) []prose.Token {
	all := filter(r.Variables, func(other *layout.Variable) bool { return other.Declared.Sentence == v.Declared.Sentence })
	after := func(i int) []phrase {
		end := len(r.Binding[v.Declared.Sentence].Tokens)
		if i+1 < len(all) {
			end = all[i+1].Declared.From
		}
		return r.phrases(v.Declared.Sentence, all[i].Declared.To, end)
	}
	// Variables with no words between them share the description that follows the last.
	first := slices.Index(all, v)
	last := first
	for first > 0 && after(first-1) == nil {
		first--
	}
	for last+1 < len(all) && after(last) == nil {
		last++
	}
	together, parts := all[first:last+1], after(last)
	var own []prose.Token
	for _, part := range parts {
		if slices.Contains(part.named, v) {
			own = append(own, part.words...)
		}
	}
	switch {
	case len(together) > 1 && own != nil && r.namedApart(parts):
		return own
	case len(together) > 1 && len(parts) == len(together): // "t and d, the start and the duration"
		return parts[slices.Index(together, v)].words
	}
	own = nil
	for _, part := range parts {
		own = append(own, part.words...)
	}
	return own
}

// phrase is a stretch of a description, and the variables that it is about.
type phrase struct {
	words []prose.Token
	named []*layout.Variable
}

func (r *reader) namedApart(parts []phrase) bool {
	return len(filter(parts, func(p phrase) bool { return len(p.named) > 0 })) > 1
}

var phraseBreaks = prose.Words(", and ; — - :")

// phrases cuts [from, to) of a sentence at commas and the like. A name that stands alone belongs to the phrase after it.
func (r *reader) phrases(sentence, from, to int) (parts []phrase) {
	var open phrase
	text := &r.Binding[sentence]
	for at := from; at <= to; at++ {
		switch t := text.At(at); {
		case t.Aside:
		case at == to || t.In(phraseBreaks):
			if len(open.words) > 0 {
				parts, open = append(parts, open), phrase{}
			}
		case t.Kind == prose.Word && !t.Is("respectively"):
			open.words = append(open.words, t)
		case t.Name() != nil:
			open.named = append(open.named, r.Lookup(t.Name(), layout.Span{Sentence: sentence, From: at, To: at})...)
		}
	}
	return parts
}

// labels returns the nouns that stand before a variable's name, as "town" in "between towns u and v".
func (r *reader) labels(v *layout.Variable) (nouns []string) {
	const sentences = 3
	for i := v.Declared.Sentence; i < min(v.Declared.Sentence+sentences, r.Described); i++ {
		text := &r.Binding[i]
		for at := range text.Tokens {
			if !r.isNameOf(v, i, at) {
				continue
			}
			before := at - 1
			for text.At(before).Is("and") && text.At(before-1).Name() != nil {
				before -= 2
			}
			if text.At(before).Is("number") {
				before--
			}
			if noun := text.At(before); noun.Kind == prose.Word && !text.At(before-1).Is("of") || text.At(before-1).Is("of") && !text.At(before-2).Is("number") {
				nouns = append(nouns, noun.Text)
			}
		}
	}
	return nouns
}

func says(words []prose.Token, word string) bool {
	return slices.ContainsFunc(words, func(t prose.Token) bool { return t.Is(word) })
}

var prepositions = prose.Words("of at in on for from to by with that which where between")

// head cuts a description before its first preposition. What follows may be said of a whole list: "the position and price of a pump".
func head(words []prose.Token) []prose.Token {
	if end := slices.IndexFunc(words, func(t prose.Token) bool { return t.In(prepositions) }); end > 0 {
		return words[:end]
	}
	return words
}

// learnCounts takes from the story what a number counts, where the input section does not say: "there are n towns".
func (r *reader) learnCounts() {
	for _, v := range r.Variables {
		if v.Counts != "" || v.Type != spec.Int || v.Symbol == nil || v.Repeated() || len(r.description(v)) > 0 {
			continue
		}
		for i := 0; i < len(r.Legend) && v.Counts == ""; i++ {
			for at, t := range r.Legend[i].Tokens {
				if noun := r.Legend[i].At(at + 1); noun.Plural && t.Raw == v.Name && t.Name() != nil && !isGeneric(noun) && r.counter(noun.Text) == nil {
					v.Counts = noun.Text
					break
				}
			}
		}
	}
}

// introduces reports whether the sentence is the one that says what some variables mean, as their declaration has not.
func (s *sentence) introduces() bool {
	if s.mode != described || s.formatted || s.Guarantee >= 0 || s.index == 0 {
		return false
	}
	for at, t := range s.Tokens {
		// "the weight, x (1 ≤ x ≤ 9)" after "three integers:"
		if t.Name() == nil || !s.At(at+1).Is("(") || s.At(at+2).Kind != prose.Relation {
			continue
		}
		if found := s.Lookup(t.Name(), s.place(at)); len(found) == 1 && found[0].Declared.Sentence < s.index && !s.isNamedIn(found[0], found[0].Declared.Sentence) {
			return true
		}
	}
	bare := filter(s.Variables, func(v *layout.Variable) bool { return v.Declared.Sentence == s.index-1 })
	return len(bare) > 1 && !s.Has(emptyMeaning) && s.Clauses[0].Quantifier == clause.Unquantified && !s.isVariable(s.Clauses[0].Subject) &&
		!slices.ContainsFunc(bare, func(v *layout.Variable) bool { return len(s.description(v)) > 0 || !s.isNamedIn(v, s.index) })
}

func (r *reader) isNamedIn(v *layout.Variable, sentence int) bool {
	for at := range r.Binding[sentence].Tokens {
		if r.isNameOf(v, sentence, at) {
			return true
		}
	}
	return false
}
