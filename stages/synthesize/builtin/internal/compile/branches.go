package compile

import (
	"maps"
	"math/big"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// conditioned lists what the table's conditional rules mention.
func (t *table) conditioned() []spec.Ref {
	var refs []spec.Ref
	for _, code := range slices.Sorted(maps.Keys(t.conditional)) {
		refs = append(refs, refsOf(t.conditional[code])...)
	}
	return refs
}

// codes lists the values of the table's tag.
func (t *table) codes() []int64 {
	codes := make([]int64, len(t.tag.tokens))
	for i := range codes {
		codes[i] = t.tag.firstToken + int64(i)
	}
	return codes
}

// occursWith reports whether a variable is printed in rows where the tag has that code.
func (v *variable) occursWith(tag *variable, code int64) bool {
	return v.choice != tag.Name || slices.Contains(v.tags, tag.tokens[code-tag.firstToken])
}

// assuming returns the intervals under further rules, and whether anything is left of them.
func (c *compiler) assuming(unknowns []spec.Ref, rules, extra []spec.Compare) (bounds.Known, bool) {
	known := maps.Clone(c.known)
	known.Narrow(unknowns, slices.Concat(rules, extra))
	return known, !slices.ContainsFunc(unknowns, func(r spec.Ref) bool { return known[r].Empty() }) &&
		!slices.ContainsFunc(extra, func(k spec.Compare) bool {
			_, never := known.Decide(k)
			return never
		})
}

// narrowByTag gives each unknown the union of the intervals that it has under each tag.
func (c *compiler) narrowByTag(t *table) {
	if t.tag == nil {
		return
	}
	unknowns := c.unknowns(t.variables)
	if t == c.root.table {
		c.settleTag(t)
		return
	}
	hull := bounds.Known{}
	for _, code := range t.codes() {
		known, _ := c.assuming(unknowns, c.compares, t.conditional[code])
		c.boundBySamples(known, unknowns, slices.Concat(c.compares, t.conditional[code]))
		for _, ref := range unknowns {
			if c.variables[ref.Name].occursWith(t.tag, code) && !known[ref].Empty() {
				hull[ref] = hull[ref].Union(known[ref])
			}
		}
	}
	maps.Copy(c.known, hull)
}

// settleTag picks the option of a choice that is read only once.
func (c *compiler) settleTag(t *table) {
	codes := t.codes()
	code := codes[c.plan.Turn%len(codes)]
	if c.plan.Uniform {
		code = codes[c.rng.IntN(len(codes))]
	}
	c.pin(t.tag.ref(), big.NewInt(code))
	c.compares, t.tag, t.conditional = append(c.compares, t.conditional[code]...), nil, nil
	c.known.Narrow(c.unknowns(c.order), c.compares)
}

// decideBetween keeps one of several alternatives, or lets a hidden tag choose one for each row.
func (c *compiler) decideBetween(alternatives [][]spec.Compare) {
	unknowns, refs := c.unknowns(c.order), refsOf(slices.Concat(alternatives...))
	t := c.deepest(refs)
	if k, ok := asCell(t, alternatives); ok {
		c.keepCell(t, k)
		return
	}
	own := slices.DeleteFunc(c.unknowns(t.variables), func(r spec.Ref) bool { return !slices.Contains(refs, r) })
	var possible [][]spec.Compare
	var widest []spec.Compare
	mostValues := -1.0
	for _, alternative := range alternatives {
		if known, ok := c.assuming(unknowns, c.compares, alternative); ok && c.canEnsure(alternative) {
			possible = append(possible, alternative)
			if values := countValues(known, own); values > mostValues {
				widest, mostValues = alternative, values
			}
		}
	}
	switch {
	case len(possible) == 0 && !c.neverRuns(t):
		c.fail("none of %v is possible at boundary %d", alternatives, c.plan.Boundary.Index)
	case len(possible) > 1 && t != c.root.table && t.tag == nil && c.mixes(t, own, possible):
		tag := &variable{Field: spec.Field{Name: "form " + t.index.Name, Type: spec.Int}, loop: t.variables[0].loop}
		for i, alternative := range possible {
			tag.tokens = append(tag.tokens, strconv.Itoa(i))
			t.addConditional(tag, int64(i), alternative)
		}
		c.variables[tag.Name], c.order, t.variables = tag, append(c.order, tag), append(t.variables, tag)
		c.between(spec.Integer(0), tag.ref(), spec.Integer(int64(len(possible)-1)))
	default:
		c.compares = append(c.compares, widest...)
	}
}

// canEnsure reports whether each comparison holds already, or has an unknown that can be drawn to suit it.
func (c *compiler) canEnsure(compares []spec.Compare) bool {
	return !slices.ContainsFunc(compares, func(k spec.Compare) bool {
		always, _ := c.known.Decide(k)
		return !always && !slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(r spec.Ref) bool { return r.Aspect != spec.Index && !c.constants[r] })
	})
}

// mixes reports whether rows should differ in their alternative. A lone column, such as one with
// -1 for "unknown", mostly keeps to its widest range, where constructions can fill it.
func (c *compiler) mixes(t *table, own []spec.Ref, alternatives [][]spec.Compare) bool {
	for _, k := range slices.Concat(alternatives...) {
		if !slices.ContainsFunc(own, func(r spec.Ref) bool { return bounds.Mentions(r, k.Left, k.Right) }) {
			return false
		}
	}
	for _, ref := range own {
		v := c.variables[ref.Name]
		if c.poolOf(v) != nil || c.inGraph(v) || v.isMatrix() || len(v.sums)+len(v.quotas) > 0 ||
			slices.Contains(refsOf(c.compares), spec.Ref{Name: v.Name, Aspect: spec.Prev}) {
			return false
		}
	}
	return !t.spread && (len(own) > 1 || !c.plan.Uniform && c.plan.Turn%2 == 1)
}

func countValues(known bounds.Known, refs []spec.Ref) float64 {
	count := 1.0
	for _, ref := range refs {
		width := known[ref]
		if width.Bounded() {
			count *= float64(clamp(new(big.Rat).Sub(width.High, width.Low)) + 1)
		} else {
			count *= float64(clamp(nil))
		}
	}
	return count
}
