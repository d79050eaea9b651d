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
	// defaultArgument is for a function's lists and strings that hold no others. A quadratic Python program takes seconds on it.
	defaultArgument = 10000
)

// unbounded lists the sizes that have no upper bound, and then the numbers of vertices that have none.
func unbounded(s spec.Spec, p *translate.Problem) []translate.Quantity {
	var sizes, vertices []translate.Quantity
	for _, q := range p.Quantities {
		switch {
		case p.Model.Range(q.Value).Hi.Finite() && !onlyVast(s, p, q):
		case q.Role == translate.Size:
			sizes = append(sizes, q)
		case slices.ContainsFunc(s.Rules, func(rule spec.Rule) bool {
			g, _ := rule.Constraint.(spec.Graph)
			return slices.Contains(spec.Refs(g.Vertices), spec.Ref{Name: q.Name})
		}):
			vertices = append(vertices, q)
		}
	}
	return append(sizes, vertices...)
}

// onlyVast recognises a count that no rule limits, and that only the number of distinct words or the like keeps finite.
func onlyVast(s spec.Spec, p *translate.Problem, q translate.Quantity) bool {
	const vast = 1 << 32
	if most, small := p.Model.Range(q.Value).Hi.Int64(); q.Role != translate.Size || q.Name != q.Field || small && most < vast {
		return false
	}
	return !slices.ContainsFunc(s.Rules, func(rule spec.Rule) bool {
		if c, ok := rule.Constraint.(spec.Compare); ok && c.Relation != spec.Equal {
			return slices.Contains(spec.Refs(c.Left), spec.Ref{Name: q.Field})
		}
		return slices.Contains(spec.Names(rule.Constraint), q.Field)
	})
}

// withDefault bounds one open size, which may bound others.
func withDefault(s spec.Spec, p *translate.Problem, q translate.Quantity) spec.Spec {
	ref, room := spec.Ref{Name: q.Field}, int64(defaultCount)
	if q.Name != q.Field {
		ref.Aspect, room = spec.Len, defaultLength
	} else if id, ok := q.Value.Single(); ok && p.HasCases && id == p.Cases {
		room = defaultCases
	}
	if s.IsCall() && !slices.ContainsFunc(spec.Variables(s.Format), isNested) {
		room = defaultArgument
	}
	// The other rules may demand more than the default.
	if least, small := p.Model.Range(q.Value).Lo.Int64(); small && least > room {
		room = least
	}
	s.Rules = append(slices.Clip(s.Rules), spec.Rule{Constraint: spec.Compare{Left: ref, Relation: spec.AtMost, Right: spec.Integer(room)}})
	return s
}

func isNested(v spec.Variable) bool {
	return len(v.Repeats) > 1 || len(v.Repeats) == 1 && (v.Type == spec.Word || v.Type == spec.Text)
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
