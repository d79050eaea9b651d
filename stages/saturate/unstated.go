package saturate

import (
	"slices"

	"stab/stages/saturate/internal/translate"
	"stab/stages/spec"
)

// The sizes that stand in for a bound that the statement does not give. Most statements allow as much.
const (
	defaultCases  = 10
	defaultCount  = 1000
	defaultLength = 100
)

// unbounded lists the sizes that have no upper bound, or only a vast one that no rule states, such as the number of distinct words.
func unbounded(s spec.Spec, p *translate.Problem) []translate.Quantity {
	const vast = 1 << 32
	return slices.DeleteFunc(slices.Clone(p.Quantities), func(q translate.Quantity) bool {
		high := p.Model.Range(q.Value).Hi
		if most, small := high.Int64(); q.Role != translate.Size || small && most < vast {
			return true
		}
		return high.Finite() && (q.Name != q.Field || slices.ContainsFunc(s.Rules, func(r spec.Rule) bool { return limits(r.Constraint, q.Field) }))
	})
}

// limits reports whether a rule has a variable on its lesser side.
func limits(rule spec.Constraint, name string) bool {
	c, isCompare := rule.(spec.Compare)
	if isCompare && c.Relation != spec.Equal {
		return slices.ContainsFunc(spec.Refs(c.Left), func(ref spec.Ref) bool { return ref.Name == name })
	}
	return slices.Contains(spec.Names(rule), name)
}

// withDefault bounds one open size, which may bound others.
func withDefault(s spec.Spec, p *translate.Problem, q translate.Quantity) spec.Spec {
	ref, room := spec.Ref{Name: q.Field}, int64(defaultCount)
	if q.Name != q.Field {
		ref.Aspect, room = spec.Len, defaultLength
	} else if id, ok := q.Value.Single(); ok && p.HasCases && id == p.Cases {
		room = defaultCases
	}
	// The other rules may demand more than the default.
	if least, small := p.Model.Range(q.Value).Lo.Int64(); small && least > room {
		room = least
	}
	s.Rules = append(slices.Clip(s.Rules), spec.Rule{Constraint: spec.Compare{Left: ref, Relation: spec.AtMost, Right: spec.Integer(room)}})
	return s
}

// withExampleSizes adds the first boundary without the sizes that got a default, which a generator then takes from the examples.
func withExampleSizes(found []spec.Boundary, open []translate.Quantity) []spec.Boundary {
	b := found[0]
	b.Name, b.Values = spec.AsExamples, slices.DeleteFunc(slices.Clone(b.Values), func(s spec.Setting) bool {
		return slices.ContainsFunc(open, func(q translate.Quantity) bool { return q.Name == s.Variable })
	})
	found = slices.Insert(found, 1, b)
	for i := range found {
		found[i].Index = i
	}
	return found
}
