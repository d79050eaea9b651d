package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	orderLeadIns = prose.Words("sorted given listed ordered arranged in the strictly strict written follow go")
	keyFillers   = prose.Words("the their its value of")
	ties         = clause.Table("ties")
)

func ordered(relation string) predicate {
	return func(s *sentence, m prose.Match) int {
		from, end := m.From, m.To
		if s.At(m.From).Is("sorted") && (s.Find(orderWords, end, end+5) >= 0 || s.Between(end, end+5, "from", "order", "lexicographically") || s.mode == told || s.At(end).In(listNouns) || s.At(from-1).Raw == "being") {
			return 0 // The words that follow say how.
		}
		for s.At(from - 1).In(orderLeadIns) {
			from--
		}
		u, ok := s.subjectBefore(from)
		if !ok {
			u, ok = s.givenArray(m.From)
		}
		if next := s.announced(); !ok && next != nil && s.At(end).Kind == 0 {
			u, ok = subject{variables: []*layout.Variable{next}, from: m.From}, true
		}
		if s.At(end).Is("by") || s.At(end-1).Is("order") && s.At(end).Is("of") || s.At(m.From).Is("order") {
			u.from = s.subjectFrom
			u.variables, end = s.sortKey(end)
			ok = true
		}
		// Several arrays may each be in order, but the columns of a list of records may not.
		if !ok || len(u.variables) == 0 || slices.ContainsFunc(u.variables, func(v *layout.Variable) bool {
			return !v.Repeated() || !isNumeric(v) || len(u.variables) > 1 && (!v.Innermost().InLine || u.tuple)
		}) {
			return 0
		}
		for _, v := range u.variables {
			relation, strict := relation, s.Between(from, end, "strictly", "strict")
			hasTies := len(slices.Compact(slices.Clone(v.Samples))) < len(v.Samples)
			if !strict && (hasTies || s.Between(from, m.From, "sorted")) {
				relation = loosened(relation)
			}
			order := relate(spec.Ref{Name: v.Name, Aspect: spec.Prev}, relation, valueOf(v))
			if s.state(order); !strict && order.Relation == spec.Less {
				s.unsure = append(s.unsure, order)
			}
		}
		s.accept(u, m.From)
		return end
	}
}

var timeWords = clause.Words("time")

// moment returns the one repeated number that is described as a point in time, or nil.
func (r *reader) moment() *layout.Variable {
	if moments := r.moments(); len(moments) == 1 && moments[0].Choice == nil && len(moments[0].Loops) == 1+len(filter(moments[0].Loops, isCases)) {
		return moments[0]
	}
	return nil
}

func isCases(l *layout.Loop) bool { return l.Cases }

func (r *reader) moments() []*layout.Variable {
	return filter(r.Variables, func(v *layout.Variable) bool {
		return v.Repeated() && isNumeric(v) && slices.ContainsFunc(head(r.description(v)), func(t prose.Token) bool { return t.In(momentWords) })
	})
}

// timeless reads "the events are in chronological order" of the value that gives their time, and passes over it where there is none.
func timeless(s *sentence, m prose.Match) int {
	if v := s.moment(); v != nil && s.mode != told && s.Find(demands, s.subjectFrom, m.From) < 0 && !restatements.In(s.Prose) {
		if s.At(m.From).Is("no") {
			s.state(spec.Distinct{Names: []string{v.Name}})
		} else {
			s.state(compare(spec.Ref{Name: v.Name, Aspect: spec.Prev}, spec.AtMost, valueOf(v)))
		}
		if !s.declaresVariable() {
			s.use(s.subjectFrom, m.From)
		}
		return m.To
	}
	for _, v := range filter(s.Variables, (*layout.Variable).Repeated) {
		if v.Name[0]|0x20 == 't' && v.Tags == nil || slices.ContainsFunc(s.Binding[v.Declared.Sentence:], func(text prose.Sentence) bool {
			return slices.ContainsFunc(text.Tokens, func(t prose.Token) bool { return t.In(timeWords) && (!t.Is("second") || t.Plural) })
		}) {
			return 0
		}
	}
	from, end := s.subjectFrom, m.To
	if rest, ok := firstToLast.At(s.Prose, end); ok {
		end = rest.To
	}
	if s.Find(demands, from, m.From) >= 0 || s.mode == told {
		return 0
	}
	s.use(from, m.From)
	return end
}

var firstToLast = prose.Compile("from the? first|earliest|oldest to the? last|latest|newest")

// thanPrevious reads "each element is greater than the previous one".
func thanPrevious(relation string) predicate {
	return each(func(v *layout.Variable) (spec.Constraint, bool) {
		return relate(spec.Ref{Name: v.Name, Aspect: spec.Prev}, relation, valueOf(v)), v.Repeated() && isNumeric(v)
	})
}

// neighboursDiffer reads "no two adjacent elements are equal", where the input has just one array or one string.
func neighboursDiffer(s *sentence, m prose.Match) int {
	arrays := filter(s.Variables, func(v *layout.Variable) bool { return v.Repeated() || v.IsString() })
	if len(arrays) == 1 && !arrays[0].Repeated() && s.Find(characterNouns, m.From, m.To+1) >= 0 && s.mode != told {
		s.state(spec.Is{Name: arrays[0].Name, Property: spec.NoEqualNeighbours})
		return m.To
	}
	if len(arrays) != 1 || !isArray(arrays[0]) || len(arrays[0].Loops) > 1 && !arrays[0].Loops[len(arrays[0].Loops)-2].Cases || s.mode == told {
		return 0
	}
	s.state(compare(spec.Ref{Name: arrays[0].Name, Aspect: spec.Prev}, spec.NotEqual, valueOf(arrays[0])))
	return m.To
}

// sortKey reads the end of "in increasing order of their weights", and returns where that ends.
func (s *sentence) sortKey(at int) ([]*layout.Variable, int) {
	for s.At(at).In(keyFillers) || s.At(at).Is("by") {
		at++
	}
	if name := s.At(at).Name(); name != nil {
		return s.Lookup(name, s.place(at)), at + 1
	}
	end := at
	for s.At(end).Kind == prose.Word && !s.At(end).In(fillers) {
		end++
	}
	var u subject
	if nouns := s.Tokens[at:end]; len(nouns) > 0 && !s.byDescription(&u, nouns, at) && nouns[0].In(pointNouns) {
		u.variables = s.placing(s.points(at), nouns[0])
	}
	return u.variables, end
}

func isDistinct(c spec.Constraint) bool { return c.Kind() == spec.Distinct{}.Kind() }

// settleOrders lets "increasing" allow ties where the text allows them elsewhere.
func (r *reader) settleOrders() {
	for _, order := range r.unsure {
		loose := compare(order.Left, spec.AtMost, order.Right)
		allowed := r.hasRule(func(c spec.Constraint) bool { return sameConstraint(c, loose) }) ||
			!r.hasRule(isDistinct) && slices.ContainsFunc(slices.Concat(r.Binding, r.Legend), func(s prose.Sentence) bool {
				return ties.In(&s) && !s.Has(instructions)
			})
		if i := slices.IndexFunc(r.drafts, func(d draft) bool { return sameConstraint(d.Constraint, order) }); i >= 0 && allowed {
			from := r.drafts[i].origin
			r.drafts = slices.Delete(r.drafts, i, i+1)
			r.add(loose, from)
		}
	}
}

var momentWords = clause.Words("moment")

// notAllEqual reads it of an array, in which some element then differs from the one before.
func notAllEqual(s *sentence, m prose.Match) int {
	u, ok := s.subjectBefore(m.From)
	if !ok || len(u.variables) != 1 || !isArray(u.variables[0]) || u.sum || s.mode == told {
		return 0
	}
	v := u.variables[0]
	s.state(spec.Exists{Test: []spec.Compare{compare(spec.Ref{Name: v.Name, Aspect: spec.Prev}, spec.NotEqual, valueOf(v))}})
	s.accept(u, m.From)
	return m.To
}
