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
