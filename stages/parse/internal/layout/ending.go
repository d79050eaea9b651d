package layout

import (
	"slices"

	"stab/stages/parse/internal/prose"
)

type endKind int

const (
	atEndOfInput endKind = iota
	atSentinel
)

var endings = new(prose.Table[endKind]).
	Add(atEndOfInput, "eof", "end-of-file", "until|till|at|by|with the? end of the? file|input").
	Add(atSentinel,
		"end of the? input|case ~ indicate|denote|marked|signaled|signalled|represent|specified",
		"input ~ terminated|terminate|end by|with|when", "indicate|denote|mark|signal|mean the? end of the? input",
		"last case is followed by", "terminated by a line")

// findEnding recognises cases that run until a closing line or the end of the input.
func findEnding(sentences []prose.Sentence, samples []sample) (*block, Span) {
	for i := range sentences {
		kind, m, ok := endings.Find(&sentences[i])
		if !ok {
			continue
		}
		b, at := &block{wide: true, cases: true}, Span{i, 0, len(sentences[i].Tokens)}
		if kind == atEndOfInput || sentences[i].Says("eof") {
			return b, at
		}
		if b.sentinel = statedSentinel(&sentences[i], m.To); len(samples) > 0 {
			b.sentinel = samples[0][len(samples[0])-1]
		}
		if b.sentinel != nil {
			return b, at
		}
	}
	return nil, Span{}
}

// statedSentinel reads "a line with two zeros" or "a line containing -1".
func statedSentinel(s *prose.Sentence, from int) []string {
	const longest = 10
	for at := from; at < len(s.Tokens); at++ {
		t := s.At(at)
		count, counted := s.At(at - 1).Quantity().Int()
		switch _, isNumber := t.Expr.Int(); {
		case (t.Is("zero") || t.Raw == "0") && s.At(at-1).Kind == prose.Word && counted && 0 < count && count <= longest:
			return slices.Repeat([]string{"0"}, count)
		case t.Is("zero") && !t.Plural:
			return []string{"0"}
		case t.Kind == prose.Quote:
			return splitLine(t.Text)
		case isNumber && !s.At(at+1).Is("zero"):
			var tokens []string
			for ; s.At(at).Kind == prose.Math; at++ {
				tokens = append(tokens, s.At(at).Raw)
			}
			return tokens
		}
	}
	return nil
}
