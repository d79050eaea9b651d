package rules

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// statedLength reads "consisting of n characters".
func (s *sentence) statedLength(at int) int {
	if s.used[at] {
		return at
	}
	count, before := s.At(at).Quantity(), s.At(at-1)
	if count == nil || !before.In(lengthLeadIns) || s.isHypothetical(at) || s.Between(at-3, at, "first") {
		return at
	}
	if _, ok := units.At(s.Prose, at+1); !ok || before.Is("is") && !s.At(at+2).Is("long") {
		return at
	}
	from := at
	for s.At(from - 1).In(lengthLeadIns) {
		from--
	}
	return s.lengthIs(from, count, at+1)
}

var lengthLeadIns = prose.Words("of consist contain exactly with has is")

func ofLength(s *sentence, m prose.Match) int {
	from := m.From
	for s.At(from - 1).In(lengthLeadIns) {
		from--
	}
	if s.At(m.To).Plural || s.At(m.From).Is("size") && !s.formatted {
		return 0
	}
	return s.lengthIs(from, m.Values[0], m.To)
}

func (s *sentence) lengthIs(from int, count *formula.Node, end int) int {
	u, ok := s.subjectBefore(from)
	if !ok && s.formatted {
		u = subject{variables: s.latest(from, func(v *layout.Variable) bool { return v.Declared.Sentence == s.index }), from: from}
	}
	if len(u.variables) == 1 && u.variables[0].IsString() && s.define(count, lengthOf(u.variables[0]), from) {
		return end
	}
	length, known := s.Expr(count, s.place(from), nil)
	if !known || len(u.variables) == 0 || u.sum || slices.ContainsFunc(u.variables, func(v *layout.Variable) bool { return v.Repeated() && !v.IsString() }) {
		return 0
	}
	for _, v := range u.variables {
		if v.IsString() || !s.At(end-2).In(lengthWords) {
			s.state(compare(lengthOf(v), spec.Equal, length))
		}
	}
	s.accept(u, end)
	return end
}

// namedLength reads "Let n be the length of s".
func namedLength(s *sentence, m prose.Match) int {
	if s.At(m.From).Is("length") { // "The length of s is the number of links n"
		m.Values = []*formula.Node{m.Values[1], m.Values[0]}
	}
	text, ok := s.Expr(&formula.Node{Kind: formula.Function, Text: "len", Args: m.Values[1:]}, s.place(m.From), nil)
	if !ok || !s.define(m.Values[0], text, m.From) {
		return 0
	}
	return m.To
}

func equalLengths(s *sentence, m prose.Match) int {
	from := m.From
	for s.At(from-1).Is("the") || s.At(from-1).Is("of") {
		from--
	}
	u, ok := s.subjectBefore(from)
	if !ok || len(u.variables) < 2 || s.At(m.From).Is("is") && (!u.length || u.sum || s.At(m.To).Kind != 0) {
		return 0
	}
	for _, v := range u.variables[1:] {
		s.state(compare(lengthOf(u.variables[0]), spec.Equal, lengthOf(v)))
	}
	u.length = true
	s.accept(u, m.From)
	return m.To
}

var lengthCounts = prose.Words("length character letter digit column")

// supplyLengths ties a string to the integer that is called a length, or if the string has
// no bound at all to any integer, provided that they agree in every example.
func (r *reader) supplyLengths(examples []spec.Example) {
	if !slices.ContainsFunc(r.Variables, (*layout.Variable).IsString) {
		return
	}
	_, above := r.bounded()
	for i, v := range r.Variables {
		fixed := slices.ContainsFunc(r.drafts, func(d draft) bool {
			c, ok := d.Constraint.(spec.Compare)
			return ok && c.Relation == spec.Equal && (c.Left == lengthOf(v) || c.Right == lengthOf(v))
		})
		if !v.IsString() || fixed {
			continue
		}
		if !above[lengthOf(v)] && isOneCharacter(v) && len(v.Samples) > 1 {
			r.add(compare(lengthOf(v), spec.Equal, spec.Integer(1)), r.declaration(v))
			continue
		}
		for _, n := range slices.Backward(r.Variables[:i]) {
			hinted, unbounded := lengthCounts.Has(n.Counts), !above[lengthOf(v)]
			tie := compare(lengthOf(v), spec.Equal, valueOf(n))
			if n.Type == spec.Int && (hinted && (unbounded || len(v.Samples) > 1) || unbounded && variesInLength(v)) && r.holds(tie, examples) {
				r.add(tie, r.declaration(n))
				break
			}
		}
	}
}

func (r *reader) holds(c spec.Constraint, examples []spec.Example) bool {
	validator, err := spec.NewValidator(spec.Spec{Format: r.Format, Rules: []spec.Rule{{Constraint: c}}})
	return err == nil && !slices.ContainsFunc(examples, func(e spec.Example) bool { return validator.Observe([]byte(e.Input), nil) != nil })
}

func variesInLength(v *layout.Variable) bool {
	return slices.ContainsFunc(v.Samples, func(s string) bool { return len(s) != len(v.Samples[0]) })
}
