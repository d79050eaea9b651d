package rules

import (
	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

type permutation struct {
	array *layout.Variable
	origin
}

var permutationTail = prose.Compile("of|from the? set? first? #? integer|number|length|size|element? from|between? #? to|and|,? #? ,? element|integer|number?")

func isArray(v *layout.Variable) bool {
	return v.Type == spec.Int && v.Repeated() && v.Innermost().Count != nil
}

func isPermutation(s *sentence, m prose.Match) int {
	end := m.To
	arrays := s.permuted(m)
	if len(arrays) == 0 {
		return 0
	}
	if tail, ok := permutationTail.At(s.Prose, end); ok {
		for end = tail.To; s.At(end).Kind == prose.Math || s.At(end).Is(",") && s.At(end+1).Kind == prose.Math; {
			end++
		}
	}
	for _, v := range arrays {
		// A description may mention a permutation that the array only indexes, so the examples get a say.
		from := s.origin()
		from.inferred = from.inferred || s.formatted && s.Guarantee < 0 && len(s.declaredAt(m.From)) == 0
		s.permutations = append(s.permutations, permutation{v, from})
	}
	return end
}

// permuted finds the arrays that are called a permutation.
func (s *sentence) permuted(m prose.Match) []*layout.Variable {
	if name := s.At(m.To).Name(); name != nil && len(s.declaredAt(m.From)) == 0 {
		if arrays := filter(s.Lookup(name, s.place(m.To)), isArray); len(arrays) > 0 {
			return arrays
		}
	}
	from := m.From
	for s.At(from-1).Is("a") || s.At(from-1).Is("form") || s.At(from-1).Is("valid") {
		from--
	}
	if u, ok := s.subjectBefore(from); ok && len(filter(u.variables, isArray)) == len(u.variables) {
		s.accept(u, m.From)
		return u.variables
	}
	arrays := s.latest(m.From, func(v *layout.Variable) bool { return isArray(v) && v.Innermost().InLine })
	if len(arrays) == 1 && (s.mode == described && arrays[0].Declared.Sentence == s.index || s.mode == told && s.Find(givenWords, 0, m.From) >= 0) {
		return arrays
	}
	return nil
}

var givenWords = clause.Words("given")

func everyValueOnce(s *sentence, m prose.Match) int {
	arrays := s.latest(m.From, isArray)
	if len(arrays) != 1 {
		return 0
	}
	values := m.Values
	if set := s.At(m.From + 3); set.Kind == prose.Math && set.Expr.Kind == formula.Set {
		values = set.Expr.Args
	}
	if len(values) < 2 {
		return 0
	}
	if last, ok := s.Expr(values[len(values)-1], s.place(m.From), nil); !ok || !same(last, arrays[0].Innermost().Count) {
		return 0
	}
	s.permutations = append(s.permutations, permutation{arrays[0], s.origin()})
	return m.To
}

// settlePermutations makes each a Distinct array, and gives it its range if the text has not.
func (r *reader) settlePermutations() {
	if source, ok := r.mentioned("permutation"); ok && !r.hasRule(func(c spec.Constraint) bool { return c.Kind() == spec.Rearranges{}.Kind() }) {
		for _, v := range filter(r.Variables, isArray) {
			if v.Innermost().InLine && r.highest(v) != nil {
				r.permutations = append(r.permutations, permutation{v, origin{source: source, inferred: true}})
			}
		}
	}
	for _, p := range r.permutations {
		count, high := p.array.Innermost().Count, r.highest(p.array)
		switch {
		case high == nil:
			r.add(compare(spec.Integer(1), spec.AtMost, valueOf(p.array)), p.origin)
			r.add(compare(valueOf(p.array), spec.AtMost, count), p.origin)
		case !same(plus(high, 1-r.lowest(p.array)), count):
			r.giveUp(p.origin)
			continue
		}
		r.add(spec.Distinct{Names: []string{p.array.Name}}, p.origin)
	}
}
