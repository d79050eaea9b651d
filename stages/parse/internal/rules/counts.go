package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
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
		listed := s.At(end).Is(",") && s.At(end+1).Kind == prose.Quote || s.At(end+1).Kind == prose.Quote && (s.At(end).Is("or") || s.At(end).Is("and") && (s.formatted || relation == "="))
		if v == nil || listed || s.formatted && (!v.IsString() || v.Repeated()) || s.mode == told && isNumeric(v) {
			return 0
		}
		if s.mode == told && s.asksToCheck() { // The story may describe what is to be checked, and not what is given.
			s.giveUp(origin{source: s.Text})
			return 0
		}
		if s.stateCount(v, text, relation, bound); v.IsString() && v.Tags == nil && s.declares(s.ClauseAt(0)) && !same(bound, spec.Integer(0)) {
			s.alphabetOf(v).counted += text[0]
		}
		// "n zeros and n ones"
		for s.At(end).Is("and") && s.At(end+1).Quantity() != nil {
			other, text, after := s.counted(end + 2)
			bound, ok := s.Expr(s.At(end+1).Quantity(), s.place(end), nil)
			if other != v || !ok {
				break
			}
			s.stateCount(v, text, relation, bound)
			end = after
		}
		if u, ok := s.subjectBefore(m.From); ok {
			s.use(u.from, m.From)
		}
		return s.wholeEnd(v, end)
	}
}

var checks = clause.Table("checks")

// asksToCheck reports whether the task is to decide if the input came about as the story tells.
func (r *reader) asksToCheck() bool {
	return slices.ContainsFunc(r.Legend, func(s prose.Sentence) bool { _, _, ok := checks.Find(&s); return ok })
}

// wholeEnd passes over "in the garden", where that is what the text calls all the rows.
func (s *sentence) wholeEnd(v *layout.Variable, at int) int {
	noun := s.At(at + 2)
	if s.Between(at, at+1, "in", "on") && s.At(at+1).Is("the") && noun.Kind == prose.Word && !s.At(at+3).Is("of") && !noun.In(rowWords) && !noun.Is("column") &&
		!noun.In(demands) && !noun.In(positions) && (says(s.description(v), noun.Text) || s.isMeasured(noun.Text)) {
		return at + 3
	}
	return at
}

// isMeasured reports whether the first line gives the size of the thing: "the height and width of the garden".
func (r *reader) isMeasured(noun string) bool {
	text := &r.Binding[r.Variables[0].Declared.Sentence]
	return text.At(len(text.Tokens) - 1).Is(noun)
}

// characterOccurs reads "'S' and 'G' each appear exactly once". Its subject starts at from, and the amount is in o.
func (s *sentence) characterOccurs(from, to int, o spec.Occurs) bool {
	strs := s.latest(from, (*layout.Variable).IsString)
	if len(strs) != 1 {
		return false
	}
	var texts []string
	for at := from; at < to; at++ {
		switch t := s.At(at); {
		case len(t.Raw) == 1 && (t.Kind == prose.Quote || t.Name() != nil && t.Raw[0] <= 'Z' && slices.Contains(s.fewValues(strs[0]), t.Raw) && !s.At(at-1).Is("in") && !s.At(at-2).In(quoteNouns)):
			texts = append(texts, t.Raw)
		case !t.In(fillers) && !t.In(quoteNouns) || t.Is("or"):
			return false
		}
	}
	if len(texts) == 0 || s.Has(rowWords) && strs[0].Repeated() {
		return false
	}
	for _, text := range texts {
		switch {
		case o.Least != nil && o.Most != nil:
			s.stateCount(strs[0], []string{text}, "=", o.Most)
		case o.Most != nil:
			s.stateCount(strs[0], []string{text}, "≤", o.Most)
		default:
			s.stateCount(strs[0], []string{text}, "≥", o.Least)
		}
	}
	return true
}

func (s *sentence) stateCount(v *layout.Variable, texts []string, relation string, bound spec.Expr) {
	var count spec.Expr = spec.Ref{Name: v.Name, Aspect: spec.Count, Text: texts[0]}
	for _, text := range texts[1:] {
		count = spec.Binary{Op: '+', Left: count, Right: spec.Ref{Name: v.Name, Aspect: spec.Count, Text: text}}
	}
	if v.Repeated() && (!v.IsString() || s.Find(rowWords, s.ClauseAt(s.subjectFrom).From, len(s.Tokens)) < 0 || !s.Has(universalWords)) {
		s.state(total(count, relation, bound, ""))
	} else {
		s.state(relate(count, relation, bound))
	}
}

var (
	rowWords   = prose.Words("row line string word")
	queryWords = prose.Words("query operation event request command action is has will of with the")
	// countedNames are the characters that a count may name in words.
	countedNames = map[string]string{"zero": "0", "one": "1", "opening": "(", "closing": ")", "asterisk": "*", "star": "*", "dot": "."}
	quoteNouns   = prose.Words("character letter cell occurrence of digit wildcard special")
)

// counted reads what is counted: a character of a string, a value of an array, or types of query.
func (s *sentence) counted(at int) (v *layout.Variable, texts []string, end int) {
	if v = s.typeVariable(); v != nil {
		if texts, end = s.countedTypes(v, at); len(texts) > 0 {
			return v, texts, end
		}
	}
	for s.At(at).In(quoteNouns) {
		at++
	}
	t, strs := s.At(at), s.latest(at, (*layout.Variable).IsString)
	text, end := countedNames[t.Text], at+1
	switch {
	case t.Kind == prose.Quote:
		text = t.Text
	case t.Kind == prose.Math && len(t.Raw) == 1 && t.Expr.Constant() && s.At(at-1).Is("one"), // "at least one 1"
		len(t.Raw) == 1 && s.At(at-2).Is("occurrence"):
		text = t.Raw
	case t.Is("one") && !t.Plural || t.Kind != prose.Word:
		return nil, nil, 0
	}
	for s.At(end).Is("bracket") || s.At(end).Is("parenthesis") || s.At(end).Is("character") {
		end++
	}
	if arrays := s.latest(at, isArray); len(strs) == 0 && len(arrays) == 1 && covers(digits, text) {
		strs = arrays
	}
	if len(text) != 1 || len(strs) != 1 {
		return nil, nil, 0
	}
	return strs[0], []string{text}, end
}

// countedTypes reads "query of the second type", "type 2 or 3 query" and `"?" query`.
func (s *sentence) countedTypes(v *layout.Variable, from int) (tags []string, end int) {
	at := from
	for s.At(at).In(queryWords) {
		at++
	}
	tag := s.tagAt(v, at)
	if s.At(at).Is("type") && slices.Contains(v.Tags, literal(s.At(at+1))) {
		at++
		tag = literal(s.At(at))
	}
	if end = at + 1; tag == "" || s.At(at).Kind == prose.Quote && v.Tags == nil {
		return nil, 0
	}
	if _, m, ok := typeNames.At(s.Prose, at); ok {
		end = m.To
	}
	for tags = []string{tag}; s.At(end).Is("or") && slices.Contains(s.fewValues(v), s.At(end+1).Raw); end += 2 {
		tags = append(tags, s.At(end+1).Raw)
	}
	if s.At(end).In(queryWords) && !s.At(end).In(fillers) {
		end++
	}
	return tags, end
}

// typeVariable returns the tag of a Choice, or the number that gives each query's type.
func (r *reader) typeVariable() *layout.Variable {
	for _, v := range slices.Backward(r.Variables) {
		if v.Tags != nil || v.Choice == nil && v.Repeated() && (v.Name == "t" || v.Name == "type" || r.leadsRecord(v)) {
			return v
		}
	}
	return nil
}

// leadsRecord recognises the first value of a repeated line that has only two or three values to choose from.
func (r *reader) leadsRecord(v *layout.Variable) bool {
	line := filter(r.Variables, func(other *layout.Variable) bool { return other.Line == v.Line })
	kinds := len(r.fewValues(v))
	return len(line) > 1 && line[0] == v && !v.Innermost().InLine && 2 <= kinds && kinds <= 3 && (!v.IsString() || isOneCharacter(v))
}
