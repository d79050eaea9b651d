package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// countOf reads "exactly one 'S'" and "at least one query of the second type".
func countOf(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		bound := spec.Expr(spec.Integer(1))
		if len(m.Values) > 0 {
			var ok bool
			if bound, ok = s.Expr(m.Values[0], s.place(m.From), nil); !ok {
				return 0
			}
		}
		v, text, end := s.counted(m.To)
		if v == nil || s.formatted {
			return 0
		}
		count := spec.Ref{Name: v.Name, Aspect: spec.Count, Text: text}
		if v.Repeated() {
			s.state(total(count, relation, bound, ""))
		} else {
			s.state(relate(count, relation, bound))
		}
		if u, ok := s.subjectBefore(m.From); ok {
			s.use(u.from, m.From)
		}
		return end
	}
}

var (
	ofType = new(prose.Table[bool]).Add(true,
		"query|operation|event|request|command|action is|has|will* of|with? the? first|second|third|fourth type|kind",
		"query|operation|event|request|command|action is|has|will* of|with? the? type #",
		"type # query|operation|event|request|command|action")
	ordinalTags = map[string]string{"first": "1", "second": "2", "third": "3", "fourth": "4"}
	quoteNouns  = prose.Words("character letter cell occurrence of digit")
)

// counted reads what is counted: a character of a string, or a type of query.
func (s *sentence) counted(at int) (v *layout.Variable, text string, end int) {
	if at >= len(s.Tokens) {
		return nil, "", 0
	}
	if m, ok := ofType.Try(s.Prose, at, func(bool, prose.Match) bool { return true }); ok {
		if text = ordinalTags[s.At(m.To-2).Text]; text == "" {
			text = m.Values[0].Text
		}
		return s.typeVariable(), text, m.To
	}
	for s.At(at).In(quoteNouns) {
		at++
	}
	strs := s.latest(at, (*layout.Variable).IsString)
	if t := s.At(at); t.Kind == prose.Quote && len(t.Text) == 1 && len(strs) == 1 {
		return strs[0], t.Text, at + 1
	}
	return nil, "", 0
}

// typeVariable returns the tag of a Choice, or the number that gives each query's type.
func (r *reader) typeVariable() *layout.Variable {
	for _, v := range slices.Backward(r.Variables) {
		if v.Tags != nil || v.Choice == nil && v.Repeated() && (v.Name == "t" || v.Name == "type") {
			return v
		}
	}
	return nil
}
