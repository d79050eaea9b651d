package tables

import (
	"slices"

	"stab/stages/spec"
)

// restated returns the constraints of a spec in the forms that tables keep best.
func (m *Model) restated(s spec.Spec) []spec.Constraint {
	s = s.WithDigitCounts().WithPlainRules()
	byType := m.typeRules(s)
	var all []spec.Constraint
	listTypes := func(name string) {
		if tokens := s.Types(name); tokens != nil && !m.Variables[name].IsChoice {
			all = append(all, spec.OneOf{Name: name, Tokens: tokens})
		}
	}
	for i, rule := range s.Rules {
		switch k := rule.Constraint.(type) {
		case spec.Membership:
			listTypes(k.Type)
		case spec.When:
			listTypes(k.Choice)
		case spec.Compare:
			all = append(all, m.withoutLookup(k))
			continue
		}
		r, ok := byType[i]
		if !ok {
			all = append(all, rule.Constraint)
			continue
		}
		listTypes(r.Type)
		for j, then := range r.Then {
			for _, k := range then {
				all = append(all, spec.When{Choice: r.Type, Tags: r.Tokens[j : j+1], Then: k})
			}
		}
	}
	return all
}

// typeRules finds, by position, the alternatives that are better kept as the rules of each type of record.
// One rule on a number needs no such help: its rows simply differ in their alternative.
func (m *Model) typeRules(s spec.Spec) map[int]spec.TypeRule {
	var counts []spec.Ref
	for _, p := range m.Loops {
		counts = append(counts, spec.Refs(p.Count)...)
	}
	rules := slices.DeleteFunc(s.TypeRules(), func(r spec.TypeRule) bool {
		tag, refs := m.Variables[r.Type], refsOf(slices.Concat(r.Then...))
		return tag.Loop == m.Root || slices.Contains(counts, tag.Ref()) ||
			!slices.ContainsFunc(refs, func(ref spec.Ref) bool { return m.Variables[ref.Name].Loop == tag.Loop }) ||
			slices.ContainsFunc(refs, func(ref spec.Ref) bool {
				v := m.Variables[ref.Name]
				return !slices.Contains(tag.Loop.Path(), v.Loop) || v.Loop == tag.Loop && (v == tag || slices.Contains(counts, ref))
			})
	})
	found, tags := map[int]spec.TypeRule{}, map[*Loop]string{}
	for _, r := range rules {
		tag := m.Variables[r.Type]
		shared := slices.ContainsFunc(rules, func(other spec.TypeRule) bool { return other.Type == r.Type && other.Rule != r.Rule })
		if (shared || tag.Type != spec.Int) && (tags[tag.Loop] == "" || tags[tag.Loop] == r.Type) {
			found[r.Rule], tags[tag.Loop] = r, r.Type
		}
	}
	return found
}

// withoutLookup turns a rule on at(a, k), where k is read once for the whole array, into one on that row of a.
func (m *Model) withoutLookup(k spec.Compare) spec.Constraint {
	refs := spec.Refs(k.Left, k.Right)
	i := slices.IndexFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.At })
	if i < 0 {
		return k
	}
	lookup, array := refs[i], m.Variables[refs[i].Name]
	if position := m.Variables[lookup.Text]; position.Loop != array.Loop && !slices.Contains(array.Loop.Path(), position.Loop) {
		return k
	}
	if slices.ContainsFunc(refs, func(r spec.Ref) bool {
		v := m.Variables[r.Name]
		return r != lookup && (v.Loop == array.Loop || !slices.Contains(array.Loop.Path(), v.Loop))
	}) {
		m.Fail("cannot keep %s, which looks into an array that is not drawn yet", k)
	}
	m.lookups = append(m.lookups, k)
	elsewhere := spec.Compare{Left: spec.Ref{Name: array.Name, Aspect: spec.Index}, Relation: spec.NotEqual, Right: spec.Ref{Name: lookup.Text}}
	return spec.AnyOf{Alternatives: [][]spec.Compare{{elsewhere}, {substitute(k, func(r spec.Ref) spec.Expr {
		if r == lookup {
			return array.Ref()
		}
		return r
	})}}}
}
