package compile

import (
	"maps"
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

const (
	// leastFiller is the fewest tiny cases that are worth adding.
	leastFiller = 200
	// leastPercent is how far the large cases may shrink to make room for them.
	leastPercent = 80
)

// WithFiller shrinks a boundary's few large cases to make room for as many tiny ones as are allowed.
// It reports false unless the input is a number of cases that only sums of sizes tie together.
func WithFiller(s spec.Spec, samples Samples, b spec.Boundary) (large, tiny spec.Boundary, ok bool) {
	c := newCompiler(s, samples, Plan{Boundary: b}, &Program{})
	if c.err != nil || !c.hasSeparateCases() {
		return b, b, false
	}
	cases, sizes := c.root.table.variables[0].ref(), c.sizes()
	c.known.Narrow(c.unknowns(c.order), c.compares)
	given, least := c.settings(sizes), c.leastSizes(sizes)
	sums := slices.DeleteFunc(slices.Clone(c.totals), func(k spec.Total) bool { return c.scope(k.Per, c.variablesOf(k.Of), true) != c.root })
	if given == nil || least == nil || len(sums) == 0 || c.known[cases].High == nil {
		return b, b, false
	}
	var choices []bounds.Known
	for step := range int64(2 * (100 - leastPercent)) {
		choices = append(choices, c.shrink(given, sums, 100-step/2, step%2))
	}
	for count := clamp(c.known[cases].High) - clamp(given[cases].Low); count >= leastFiller; count = count * 2 / 3 {
		least[cases] = bounds.Point(big.NewInt(count))
		for _, shrunk := range choices {
			if c.sumsHold(sums, shrunk, least) && c.holds(shrunk) {
				return withSettings(b, shrunk), withSettings(b, least), true
			}
		}
	}
	return b, b, false
}

func (c *compiler) hasSeparateCases() bool {
	body := c.root.body
	if len(body) != 2 || len(body[0].body) != 1 || body[0].body[0].variable == nil || body[1].loop == nil {
		return false
	}
	cases, t := body[0].body[0].variable.ref(), body[1].loop.table
	return bounds.Same(t.rows, cases) &&
		!slices.ContainsFunc(c.pools, func(p *pool) bool { return p.scope == c.root }) &&
		!slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
			refs := spec.Refs(k.Left, k.Right)
			return slices.Contains(refs, cases) && (len(refs) > 1 || k.Relation != spec.AtMost) || slices.Contains(refs, t.index) ||
				slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Prev && c.tableOf(r) == t })
		})
}

func (c *compiler) variablesOf(e spec.Expr) []*variable {
	var variables []*variable
	for _, ref := range spec.Refs(e) {
		variables = append(variables, c.variables[ref.Name])
	}
	return variables
}

// settings returns the boundary's sizes, or nil if it lacks one.
func (c *compiler) settings(sizes []spec.Ref) bounds.Known {
	known := bounds.Known{}
	for _, ref := range sizes {
		value, ok := c.plan.Boundary.Value(settingName(ref))
		if !ok {
			return nil
		}
		known[ref] = bounds.Point(value)
	}
	return known
}

// leastSizes returns small positive sizes that fit together, or nil if it finds none.
func (c *compiler) leastSizes(sizes []spec.Ref) bounds.Known {
	const tries = 4
	least := bounds.Known{}
	for _, ref := range sizes {
		if c.known[ref].Low == nil {
			return nil
		}
		for try := int64(0); ; try++ {
			if least[ref] = bounds.Point(big.NewInt(max(1, clamp(c.known[ref].Low)) + try)); c.holds(least) {
				break
			}
			if try == tries {
				return nil
			}
		}
	}
	return least
}

// holds reports whether no rule is seen to fail with the given sizes.
func (c *compiler) holds(sizes bounds.Known) bool {
	known := maps.Clone(c.known)
	maps.Copy(known, sizes)
	free := slices.DeleteFunc(c.unknowns(c.order), func(r spec.Ref) bool { return sizes[r].Fixed() })
	known.Narrow(free, c.compares)
	return !slices.ContainsFunc(free, func(r spec.Ref) bool { return known[r].Empty() }) &&
		!slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
			_, never := known.Decide(k)
			return never
		})
}

// shrink scales the sizes that are summed to a percentage, less a little to suit rules of parity.
func (c *compiler) shrink(sizes bounds.Known, sums []spec.Total, percent, less int64) bounds.Known {
	shrunk := maps.Clone(sizes)
	for _, k := range sums {
		for _, ref := range spec.Refs(c.rewrite(k.Of)) {
			if size := clamp(sizes[ref].Low); sizes[ref].Fixed() && size > 100 {
				shrunk[ref] = bounds.Point(big.NewInt(size - size/100*(100-percent) - less))
			}
		}
	}
	return shrunk
}

func (c *compiler) sumsHold(sums []spec.Total, large, tiny bounds.Known) bool {
	return !slices.ContainsFunc(sums, func(k spec.Total) bool {
		inner := slices.MaxFunc(c.variablesOf(k.Of), byDepth).loop
		total := bounds.Times(inner.passes(c.root), c.rewrite(k.Of))
		first, firstOK := large.Value(total)
		rest, restOK := tiny.Value(total)
		if !firstOK || !restOK || k.AtLeast {
			return true
		}
		always, _ := bounds.Known{}.Decide(spec.Compare{Left: bounds.Number(new(big.Int).Add(first, rest)), Relation: k.Relation, Right: k.Bound})
		return !always
	})
}

func byDepth(a, b *variable) int { return len(a.loop.path()) - len(b.loop.path()) }

func withSettings(b spec.Boundary, sizes bounds.Known) spec.Boundary {
	b.Values = slices.Clone(b.Values)
	for ref, size := range sizes {
		b.Values[slices.IndexFunc(b.Values, func(s spec.Setting) bool { return s.Variable == settingName(ref) })].Value = size.Low.Num()
	}
	return b
}
