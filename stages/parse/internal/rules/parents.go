package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var parentWords = prose.Words("parent ancestor boss superior supervisor manager father")

func (r *reader) parentArrays() []*layout.Variable {
	return filter(r.Variables, func(v *layout.Variable) bool {
		if v.Type != spec.Int || !v.Repeated() || v.Innermost().Count == nil {
			return false
		}
		high := r.highest(v)
		byIndex := high != nil && slices.ContainsFunc(spec.Refs(high), func(ref spec.Ref) bool { return ref.Aspect == spec.Index })
		alone := len(filter(r.Variables, func(other *layout.Variable) bool { return other.Innermost() == v.Innermost() })) == 1
		called := r.Binding[v.Declared.Sentence].Has(parentWords) && (high == nil || len(spec.Refs(high)) > 0)
		return byIndex || called && (alone || v.Name == "p")
	})
}

// settleParents reports whether a parent array makes a tree: by its bounds, as p_i < i does, or by a new rule.
func (r *reader) settleParents() bool {
	settled := false
	for _, v := range r.parentArrays() {
		count, high, low := v.Innermost().Count, r.highest(v), r.lowest(v)
		p := spec.Parents{Name: v.Name, Vertices: high, First: 1}
		switch {
		case high != nil && len(spec.Refs(high)) > 0 && spec.Refs(high)[0].Aspect == spec.Index:
			settled = true
			continue
		case high == nil && r.vertexCount(v) != nil:
			p.Vertices = r.vertexCount(v)
		case same(count, high) && low < 1:
			p.Root = &low
		case !same(count, high) && (high == nil || !same(plus(high, -1), count)):
			r.giveUp(r.declaration(v))
			continue
		}
		r.add(p, r.declaration(v))
		settled = true
	}
	return settled
}

// claimChildren reads "the input forms a binary tree", where line i holds the two children of vertex i and the root is vertex 1.
func (s *sentence) claimChildren() bool {
	pair := s.latest(len(s.Tokens), func(v *layout.Variable) bool {
		return isArray(v) && s.Binding[v.Declared.Sentence].Says("child", "children")
	})
	if len(pair) != 2 || s.lowest(pair[0]) > 0 || !same(s.highest(pair[0]), pair[0].Innermost().Count) {
		return false
	}
	rootIsFirst := slices.ContainsFunc(slices.Concat(s.Binding, s.Legend), func(text prose.Sentence) bool {
		return text.Says("root", "rooted") && slices.ContainsFunc(text.Tokens, func(t prose.Token) bool { return t.Raw == "1" })
	})
	if !rootIsFirst {
		return false
	}
	s.state(spec.Children{Left: pair[0].Name, Right: pair[1].Name, Vertices: pair[0].Innermost().Count, None: s.lowest(pair[0])})
	if at := s.Find(rootWords, 0, len(s.Tokens)); at >= 0 {
		s.use(at, at+1)
	}
	return true
}

var rootWords = prose.Words("root rooted")
