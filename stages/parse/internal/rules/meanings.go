package rules

import (
	"slices"
	"strconv"
	"strings"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	// placeWords name where a value stands, and so tell no value from another.
	placeWords   = clause.Words("place")
	glossBreaks  = prose.Words("; , and or while otherwise else but whereas")
	denials      = prose.Words("no not without non")
	emptyMeaning = clause.Words("empty")
)

// gloss is a value of a variable, and the words that the text explains it with.
type gloss struct {
	value string
	words []string
}

// valueMeant finds the one value of a variable with few values that the words in [from, to) describe.
// It fails unless each of those words is in that value's gloss, or is a noun of the statement that no other gloss has.
func (s *sentence) valueMeant(from, to int) (*layout.Variable, string, bool) {
	var words []string
	for at := from; at < to; at++ {
		switch t := s.At(at); {
		case t.In(demands), t.Kind != prose.Word && t.Kind != prose.Mark && t.Name() == nil, t.In(relatives), t.In(conditions):
			return nil, "", false
		case t.Kind == prose.Word && !t.In(fillers) && !t.In(placeWords) && !t.In(wholes) && s.counter(t.Text) == nil:
			words = append(words, canonical(t))
		}
	}
	const mostWords = 2
	if len(words) == 0 || len(words) > mostWords {
		return nil, "", false
	}
	for _, v := range slices.Backward(s.Variables) {
		glosses := s.glossesOf(v)
		var meant []string
		for _, g := range glosses {
			if slices.Contains(g.words, words[0]) || slices.Contains(g.words, words[len(words)-1]) && !s.explainsAll(glosses, words[len(words)-1]) {
				meant = append(meant, g.value)
			}
		}
		if meant = slices.Compact(slices.Sorted(slices.Values(meant))); len(meant) == 1 && s.allKnown(words, meant[0], glosses) {
			return v, meant[0], true
		}
	}
	return nil, "", false
}

func canonical(t prose.Token) string {
	if t.In(emptyMeaning) {
		return "empty"
	}
	return t.Text
}

// explainsAll reports whether the word is in the glosses of several values, and so tells none apart.
func (s *sentence) explainsAll(glosses []gloss, word string) bool {
	first := slices.IndexFunc(glosses, func(g gloss) bool { return slices.Contains(g.words, word) })
	return first >= 0 && slices.ContainsFunc(glosses, func(g gloss) bool { return g.value != glosses[first].value && slices.Contains(g.words, word) })
}

// allKnown keeps "a lit corner" from being taken for anything that is lit.
func (s *sentence) allKnown(words []string, value string, glosses []gloss) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		glossed := slices.ContainsFunc(glosses, func(g gloss) bool { return g.value == value && slices.Contains(g.words, word) })
		return !glossed && !s.inDeclarations(word)
	})
}

// glossesOf cuts the unguaranteed text into stretches, and keeps those that name just one of the variable's values.
func (r *reader) glossesOf(v *layout.Variable) (glosses []gloss) {
	values := r.fewValues(v)
	if len(values) < 2 {
		return nil
	}
	for _, s := range slices.Concat(r.Binding[v.Declared.Sentence:], r.Legend) {
		var open gloss
		named, denied := 0, false
		for at := 0; at <= len(s.Tokens); at++ {
			t := s.At(at)
			if at == len(s.Tokens) || t.Is("guarantee") || t.In(glossBreaks) && named > 0 && len(open.words) > 0 {
				if named == 1 && !denied {
					glosses = append(glosses, open)
				}
				if open, named, denied = (gloss{}), 0, false; t.Is("guarantee") {
					break
				}
			} else if value := literal(t); slices.Contains(values, value) {
				open.value, named = value, named+1
			} else if denied = denied || t.In(denials); t.Kind == prose.Word && !t.In(fillers) && !t.Is("if") {
				open.words = append(open.words, canonical(t))
			}
		}
	}
	return glosses
}

// literal gives the value in 'x', 0 or a_i = 0.
func literal(t prose.Token) string {
	if t.Kind == prose.Relation && len(t.Chain.Relations) == 1 && t.Chain.Relations[0] == "=" {
		return t.Chain.Terms[1][0].Text
	}
	if t.Kind == prose.Quote {
		head, _, _ := strings.Cut(t.Text, " ")
		return head
	}
	return bareCharacter(t)
}

// fewValues lists the tags of a Choice, the characters of a string with a small alphabet, or the values of a small range.
func (r *reader) fewValues(v *layout.Variable) (values []string) {
	const few = 6
	switch {
	case v.Tags != nil:
		return v.Tags
	case v.IsString():
		values = strings.Split(string(slices.Compact(slices.Sorted(slices.Values([]byte(strings.Join(v.Samples, "")))))), "")
	case v.Type == spec.Int && v.Repeated():
		low := r.lowest(v)
		high, bounded := smallInteger(r.highest(v))
		if !bounded && r.highest(v) == nil {
			if from, to, ok := r.explainedRange(v); ok {
				low, high = from, to
			}
		}
		for value := low; value <= high && len(values) <= few; value++ {
			values = append(values, strconv.Itoa(value))
		}
	}
	if len(values) > few {
		return nil
	}
	return values
}

var cellWords = prose.Words("cell square corner and the top-left upper-left bottom-right lower-right")

func (r *reader) widthOf(row *layout.Variable) (spec.Expr, bool) {
	if row.Length != nil {
		return r.Expr(row.Length, row.Declared, nil)
	}
	for _, d := range r.drafts {
		if c, ok := d.Constraint.(spec.Compare); ok && c.Relation == spec.Equal && c.Left == lengthOf(row) {
			return c.Right, true
		}
	}
	return nil, false
}

// cells reads "the cells (1, 1) and (n, m) are empty".
func cells(s *sentence, m prose.Match) int {
	var places [][]spec.Expr
	at := m.From
	for ; s.At(at).In(cellWords) || s.At(at).Kind == prose.Math; at++ {
		switch t := s.At(at); {
		case t.Kind == prose.Math && t.Expr.Kind != formula.Tuple || t.Kind == prose.Math && len(t.Expr.Args) != 2:
			return 0
		case t.Kind == prose.Math:
			row, okRow := s.Expr(t.Expr.Args[0], s.place(at), nil)
			column, okColumn := s.Expr(t.Expr.Args[1], s.place(at), nil)
			if places = append(places, []spec.Expr{row, column}); !okRow || !okColumn || same(row, spec.Integer(0)) {
				return 0
			}
		case t.Is("top-left"), t.Is("upper-left"):
			places = append(places, []spec.Expr{spec.Integer(1), spec.Integer(1)})
		case t.Is("bottom-right"), t.Is("lower-right"):
			places = append(places, nil)
		}
	}
	end := s.ClauseAt(at).To
	v, text, ok := s.valueMeant(at, end)
	if len(places) == 0 || !ok || !v.IsString() || !v.Repeated() || !s.At(at).Is("is") || s.mode == told {
		return 0
	}
	for _, place := range places {
		if place == nil {
			width, known := s.widthOf(v)
			if place = []spec.Expr{v.Innermost().Count, width}; !known {
				return 0
			}
		}
		s.state(spec.Cell{Name: v.Name, Row: place[0], Column: place[1], Chars: text})
	}
	s.use(m.From-1, m.From)
	return end
}
