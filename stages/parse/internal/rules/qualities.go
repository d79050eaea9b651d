package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// quality makes a predicate of what an adjective demands of each term of its subject.
func quality(demand func(term spec.Expr) spec.Constraint) predicate {
	return func(s *sentence, m prose.Match) int {
		u, ok := s.adjectiveSubject(m)
		terms, numeric := u.terms()
		if !ok || !numeric || u.sum {
			return 0
		}
		for _, term := range terms {
			s.state(demand(term))
		}
		s.accept(u, m.From)
		return m.To
	}
}

// adjectiveSubject is subjectBefore for words that may also qualify a noun after them, as in "prime factors".
func (s *sentence) adjectiveSubject(m prose.Match) (subject, bool) {
	next := s.At(m.To)
	if next.Kind == prose.Word && len(s.declaredAt(m.From)) == 0 && !next.In(fillers) && !next.In(pointNouns) && !next.In(demands) &&
		!next.In(alphabetWords) && !next.Is("i.e.") && !next.Is("from") && !next.Is("word") {
		return subject{}, false
	}
	if s.At(m.To).Is("length") {
		return subject{}, false
	}
	return s.subjectBefore(m.From)
}

func modulo(term, divisor spec.Expr) spec.Expr {
	return spec.Binary{Op: '%', Left: term, Right: divisor}
}

func remainder(value int64) predicate {
	return quality(func(term spec.Expr) spec.Constraint {
		return compare(modulo(term, spec.Integer(2)), spec.Equal, spec.Integer(value))
	})
}

func divisible(s *sentence, m prose.Match) int {
	divisor, ok := s.Expr(m.Values[0], s.place(m.From), nil)
	if !ok {
		return 0
	}
	return quality(func(term spec.Expr) spec.Constraint {
		return compare(modulo(term, divisor), spec.Equal, spec.Integer(0))
	})(s, m)
}

func sign(relation string, value int64) predicate {
	return func(s *sentence, m prose.Match) int {
		return quality(func(term spec.Expr) spec.Constraint {
			if ref, ok := term.(spec.Ref); ok && value == 1 && s.Named(ref.Name).Type == spec.Real {
				return relate(term, ">", spec.Integer(0))
			}
			return relate(term, relation, spec.Integer(value))
		})(s, m)
	}
}

// each makes a predicate of what a phrase demands of each variable. A nil demand is met already.
func each(demand func(v *layout.Variable) (spec.Constraint, bool)) predicate {
	return func(s *sentence, m prose.Match) int {
		u, ok := s.adjectiveSubject(m)
		if !ok || len(u.variables) == 0 || u.length || u.sum {
			return 0
		}
		var stated []spec.Constraint
		for _, v := range u.variables {
			c, ok := demand(v)
			if !ok {
				return 0
			}
			if c != nil {
				stated = append(stated, c)
			}
		}
		s.state(stated...)
		s.accept(u, m.From)
		return m.To
	}
}

var nonEmpty = each(func(v *layout.Variable) (spec.Constraint, bool) {
	return compare(spec.Integer(1), spec.AtMost, lengthOf(v)), v.IsString()
})

var noLeadingZero = each(func(v *layout.Variable) (spec.Constraint, bool) {
	if v.Type == spec.Int {
		return nil, true
	}
	return spec.Is{Name: v.Name, Property: spec.NoLeadingZero}, v.IsString()
})

func property(p spec.Property) predicate {
	return func(s *sentence, m prose.Match) int {
		if len(m.Values) > 0 && m.Values[0].Text != "2" {
			return 0
		}
		return each(func(v *layout.Variable) (spec.Constraint, bool) {
			if p == spec.Balanced && v.IsString() {
				s.alphabetOf(v).define("()", s.origin())
			}
			ofNumber := p == spec.Prime || p == spec.PowerOfTwo
			return spec.Is{Name: v.Name, Property: p}, p == spec.Symmetric || ofNumber != v.IsString()
		})(s, m)
	}
}

var orderLeadIns = prose.Words("sorted given listed ordered arranged in the strictly strict written follow go")

func ordered(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		from, end := m.From, m.To
		for s.At(from - 1).In(orderLeadIns) {
			from--
		}
		u, ok := s.subjectBefore(from)
		if !ok {
			u, ok = s.givenArray(m.From)
		}
		if !s.At(end-1).Is("order") && s.At(end).Is("by") || s.At(end-1).Is("order") && (s.At(end).Is("of") || s.At(end).Is("by")) {
			if u.variables = nil; s.At(end+1).Name() != nil {
				u.variables, u.from, ok = s.Lookup(s.At(end+1).Name(), s.place(end)), s.clause, true
			}
			end += 2
		}
		if !ok || len(u.variables) != 1 || !u.variables[0].Repeated() || !isNumeric(u.variables[0]) {
			return 0
		}
		v := u.variables[0]
		s.state(relate(spec.Ref{Name: v.Name, Aspect: spec.Prev}, weakenedBy(v.Samples, relation, s.At(m.From-1)), valueOf(v)))
		s.accept(u, m.From)
		return end
	}
}

// weakenedBy lets "increasing" allow ties where the examples have them, unless the text says "strictly".
func weakenedBy(samples []string, relation string, before prose.Token) string {
	if weak, strict := map[string]string{"<": "≤", ">": "≥"}[relation]; strict && !before.Is("strictly") &&
		len(slices.Compact(slices.Clone(samples))) < len(samples) {
		return weak
	}
	return relation
}

func distinct(s *sentence, m prose.Match) int {
	u, ok := s.adjectiveSubject(m)
	if !ok {
		u, ok = s.givenArray(m.From)
	}
	if s.At(m.To).In(pointNouns) && len(u.variables) > 1 && len(s.declaredAt(m.From)) == 0 {
		u.variables, u.tuple = coordinates(u.variables), true
		m.To++
	}
	if s.At(m.To).In(characterNouns) || s.At(m.To).In(alphabetWords) || s.Find(characterNouns, u.from, m.From) >= 0 {
		if ok && len(u.variables) == 1 && u.variables[0].IsString() {
			return property(spec.DistinctLetters)(s, prose.Match{From: m.From, To: m.To})
		}
	}
	if !ok || s.At(m.To).Is("from") && s.At(m.To+2).Kind != prose.Word {
		return 0
	}
	return s.stateDistinct(u, m)
}

func (s *sentence) stateDistinct(u subject, m prose.Match) int {
	if len(u.variables) == 0 || u.length || u.sum || len(u.formulas) > 0 {
		return 0
	}
	first := u.variables[0]
	together := !slices.ContainsFunc(u.variables, func(v *layout.Variable) bool { return v.Line != first.Line })
	inArray := first.Repeated() && first.Innermost().InLine
	pooled := slices.ContainsFunc(s.Tokens[u.from:m.From], func(t prose.Token) bool { return t.IsDots() || t.Is("all") })
	switch {
	case len(u.variables) == 1 && !first.Repeated() && len(first.Loops) == 0:
		return 0
	case len(u.variables) == 1 || u.tuple && len(first.Loops) > 0:
		d := spec.Distinct{Names: names(u.variables), Tuples: len(u.variables) > 1}
		if inArray && len(first.Loops) > 1 && !first.Loops[len(first.Loops)-2].Cases && !u.inLine && len(s.declaredAt(m.From)) == 0 {
			d.Per = s.caseScope(first)
		}
		s.state(d)
	case u.tuple:
		return 0
	case first.Repeated() && (pooled || inArray || !together):
		s.state(spec.Distinct{Names: names(u.variables)})
	default:
		for i, v := range u.variables {
			for _, other := range u.variables[:i] {
				s.state(differ(other, v))
			}
		}
	}
	s.accept(u, m.From)
	return m.To
}

func differ(a, b *layout.Variable) spec.Constraint {
	if a.IsString() {
		return spec.Distinct{Names: []string{a.Name, b.Name}}
	}
	return compare(valueOf(a), spec.NotEqual, valueOf(b))
}

var likenessWords = prose.Words("two is has the a share occupy at in same equal identical coincide twice more than once given listed appear occur will duplicate repeated coinciding located lie input of them")

// noTwoAlike reads "no two points coincide".
func noTwoAlike(s *sentence, m prose.Match) int {
	end := m.From + 1
	for s.At(end).In(likenessWords) && end < m.To-1 {
		end++
	}
	u, ok := s.readSubject(end, end+1)
	for i := end + 1; i < m.To; i++ {
		ok = ok && (s.At(i).In(likenessWords) || i == end+1 && s.At(i+1).Is("at")) // "stand at"
	}
	if s.At(m.To).In(pointNouns) && len(u.variables) > 0 {
		if m.To++; len(u.variables) > 1 {
			u.variables = coordinates(u.variables)
		}
	} else if s.At(m.To-1).Is("same") && len(u.variables) == 1 {
		m.To++
	}
	if u.tuple, u.from = true, m.From; !ok {
		return 0
	}
	return s.stateDistinct(u, m)
}

func appearsOnce(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	if u.tuple = true; !ok {
		return 0
	}
	return s.stateDistinct(u, m)
}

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
	if m, ok := ofType.Try(s.Sentence, at, func(bool, prose.Match) bool { return true }); ok {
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
		if v.Tags != nil || v.Repeated() && (v.Name == "t" || v.Name == "type") {
			return v
		}
	}
	return nil
}
