package parse

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
)

var (
	beforeLiteral = prose.Words("is of and or , either one character")
	afterLiteral  = prose.Words("and or , ( in")
)

// quoteLiterals marks as quoted each character of the examples' strings that a text without quotes lists bare, as in "S consists of o and x".
func quoteLiterals(sentences []prose.Sentence, l *layout.Layout) {
	var shown strings.Builder
	for _, v := range l.Variables {
		for i := 0; v.IsString() && i < len(v.Samples); i++ {
			shown.WriteString(v.Samples[i])
		}
	}
	for i := 0; shown.Len() > 0 && i < len(sentences); i++ {
		s := &sentences[i]
		if slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return t.Kind == prose.Quote && t.Text != "." }) {
			continue
		}
		for at, t := range s.Tokens {
			if len(t.Raw) != 1 || !t.Spaced || !s.At(at-1).In(beforeLiteral) || at+1 < len(s.Tokens) && !s.At(at+1).In(afterLiteral) || !strings.Contains(shown.String(), t.Raw) {
				continue
			}
			letter := t.Name() != nil && !isNamed(sentences, t.Raw) && len(l.Lookup(t.Name(), layout.Span{})) == 0
			if letter || t.Kind == prose.Mark && !strings.ContainsAny(t.Raw, ",()") {
				s.Tokens[at] = prose.Quoted(t)
			}
		}
	}
}

// isNamed reports whether a letter is a quantity or an index somewhere.
func isNamed(sentences []prose.Sentence, letter string) bool {
	for _, s := range sentences {
		for at, t := range s.Tokens {
			if t.Kind == prose.Relation && t.Chain.Relations[0] != "=" && strings.Contains(t.Raw, letter) || t.Raw == letter && s.At(at-1).Is("length") {
				return true
			}
		}
	}
	return false
}

var demandStarts = prose.Words("no each all every either both they these it none any only exactly at")

// markGlosses reads the colon of "two integers a and b: there is a road from a to b" as the dash that it stands for.
func markGlosses(sentences []prose.Sentence, l *layout.Layout) {
	for i := range sentences {
		if s := &sentences[i]; s.At(0).Kind == prose.Quote && s.At(1).Is(":") && s.At(2).Kind == prose.Word && !s.At(2).In(demandStarts) {
			s.Tokens[1] = prose.Dash() // "#": a wall
		}
	}
	for _, v := range l.Variables {
		s, at := &sentences[v.Declared.Sentence], v.Declared.To
		if next := s.At(at + 1); s.At(at).Is(":") && s.At(at-1).Name() != nil && next.Kind == prose.Word && !next.In(demandStarts) && !next.Is("the") {
			s.Tokens[at] = prose.Dash()
		}
	}
}
