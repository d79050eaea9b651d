package tables

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// Conditioned lists what the table's conditional rules mention.
func (t *Table) Conditioned() []spec.Ref {
	var refs []spec.Ref
	for _, code := range slices.Sorted(maps.Keys(t.Conditional)) {
		refs = append(refs, refsOf(t.Conditional[code])...)
	}
	return refs
}

// Codes lists the values of the table's tag.
func (t *Table) Codes() []int64 {
	codes := make([]int64, len(t.Tag.Tokens))
	for i := range codes {
		codes[i] = t.Tag.FirstToken + int64(i)
	}
	return codes
}

// OccursWith reports whether a variable is printed in rows where the tag has that code.
func (v *Variable) OccursWith(tag *Variable, code int64) bool {
	return v.choice != tag.Name || slices.Contains(v.tags, tag.Tokens[code-tag.FirstToken])
}

// Assuming returns the intervals under further rules, and whether anything is left of them.
func (m *Model) Assuming(unknowns []spec.Ref, rules, extra []spec.Compare) (bounds.Known, bool) {
	known := maps.Clone(m.Known)
	return known, known.Allows(unknowns, rules, extra)
}

// narrowByTag gives each unknown the union of the intervals that it has under each tag.
func (m *Model) narrowByTag(t *Table) {
	if t.Tag == nil {
		return
	}
	unknowns := m.Unknowns(t.Variables)
	if t == m.Root.Table {
		m.settleTag(t)
		return
	}
	hull := bounds.Known{}
	for _, code := range t.Codes() {
		known, _ := m.Assuming(unknowns, m.compares, t.Conditional[code])
		m.boundBySamples(known, unknowns, slices.Concat(m.compares, t.Conditional[code]))
		for _, ref := range unknowns {
			if m.Variables[ref.Name].OccursWith(t.Tag, code) && !known[ref].Empty() {
				hull[ref] = hull[ref].Union(known[ref])
			}
		}
	}
	maps.Copy(m.Known, hull)
}

// settleTag picks the option of a choice that is read only once.
func (m *Model) settleTag(t *Table) {
	codes := t.Codes()
	code := codes[int(m.Parameters.Option)%len(codes)]
	if m.Strategy.Uniform {
		code = codes[m.rng.IntN(len(codes))]
	}
	m.pin(t.Tag.Ref(), big.NewInt(code))
	m.compares, t.Tag, t.Conditional = append(m.compares, t.Conditional[code]...), nil, nil
	m.Known.Narrow(m.Unknowns(m.Order), m.compares)
}

// decideBetween keeps one of several alternatives, or lets a hidden tag choose one for each row.
func (m *Model) decideBetween(alternatives [][]spec.Compare) {
	unknowns, refs := m.Unknowns(m.Order), refsOf(slices.Concat(alternatives...))
	t := m.deepest(refs)
	if k, ok := asCell(t, alternatives); ok {
		m.keepCell(t, k)
		return
	}
	own := slices.DeleteFunc(m.Unknowns(t.Variables), func(r spec.Ref) bool { return !slices.Contains(refs, r) })
	var possible [][]spec.Compare
	var widest []spec.Compare
	mostValues := -1.0
	for _, alternative := range alternatives {
		if known, ok := m.Assuming(unknowns, m.compares, alternative); ok && m.canEnsure(alternative) {
			possible = append(possible, alternative)
			if values := countValues(known, own); values > mostValues {
				widest, mostValues = alternative, values
			}
		}
	}
	switch {
	case len(possible) == 0 && !m.NeverRuns(t):
		m.Fail("none of %v is possible at boundary %d", alternatives, m.Boundary.Index)
	case len(possible) > 1 && t != m.Root.Table && t.Tag == nil && m.mixes(t, own, possible):
		tag := &Variable{Field: spec.Field{Name: "form " + t.Index.Name, Type: spec.Int}, Loop: t.Variables[0].Loop}
		for i, alternative := range possible {
			tag.Tokens = append(tag.Tokens, strconv.Itoa(i))
			t.addConditional(tag, int64(i), alternative)
		}
		m.Variables[tag.Name], m.Order, t.Variables = tag, append(m.Order, tag), append(t.Variables, tag)
		m.between(spec.Integer(0), tag.Ref(), spec.Integer(int64(len(possible)-1)))
	default:
		m.compares = append(m.compares, widest...)
	}
}

// canEnsure reports whether each comparison holds already, or has an unknown that can be drawn to suit it.
func (m *Model) canEnsure(compares []spec.Compare) bool {
	return !slices.ContainsFunc(compares, func(k spec.Compare) bool {
		return !m.Known.Always(k) && !slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(r spec.Ref) bool { return r.Aspect != spec.Index && !m.Constants[r] })
	})
}

// mixes reports whether rows should differ in their alternative. A lone column, such as one with
// -1 for "unknown", mostly keeps to its widest range, where constructions can fill it.
func (m *Model) mixes(t *Table, own []spec.Ref, alternatives [][]spec.Compare) bool {
	for _, k := range slices.Concat(alternatives...) {
		if !slices.ContainsFunc(own, func(r spec.Ref) bool { return bounds.Mentions(r, k.Left, k.Right) }) {
			return false
		}
	}
	for _, ref := range own {
		v := m.Variables[ref.Name]
		if m.PoolOf(v) != nil || m.isShaped(v) || v.IsMatrix() || len(v.Sums)+len(v.Quotas) > 0 ||
			slices.Contains(refsOf(m.compares), spec.Ref{Name: v.Name, Aspect: spec.Prev}) {
			return false
		}
	}
	return !t.Spread && (len(own) > 1 || m.Strategy.MixAlternatives)
}

func countValues(known bounds.Known, refs []spec.Ref) float64 {
	count := 1.0
	for _, ref := range refs {
		width := known[ref]
		if width.Bounded() {
			count *= float64(Clamp(new(big.Rat).Sub(width.High, width.Low)) + 1)
		} else {
			count *= float64(Clamp(nil))
		}
	}
	return count
}
