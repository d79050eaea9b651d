package compile

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// A limit bounds the sum of a column or, with kinds, how often it holds those characters or that token.
// A nil end is open.
type limit struct {
	kinds       string
	least, most spec.Expr
}

// placeTotals decides how each sum is kept. A plain column is drawn and then mended as a whole;
// in other cases every row gets an equal share of the bound.
func (c *compiler) placeTotals() {
	for _, k := range c.totals {
		if k.Relation != spec.NotEqual { // random sums all but never hit one value
			c.placeTotal(k)
		}
	}
	for _, v := range c.order {
		if v.isString {
			c.implyTallies(v)
		}
	}
}

func (c *compiler) placeTotal(k spec.Total) {
	variables := c.variablesOf(k.Of)
	if c.isConstant(c.rewrite(k.Of)) && c.isConstant(c.rewrite(k.Bound)) {
		return // the boundary keeps it
	}
	scope := c.scope(k.Per, variables, true)
	v := slices.MaxFunc(variables, byDepth)
	of, scale := bounds.Fraction(c.rewrite(k.Of))
	if !c.isConstant(scale) {
		of, scale = c.rewrite(k.Of), spec.Integer(1)
	}
	l := limitOf(k, bounds.Times(c.rewrite(k.Bound), scale))
	counted, isCount := k.Of.(spec.Ref)
	isCount = isCount && counted.Aspect == spec.Count
	isSum := bounds.Same(of, v.ref()) && c.isPlain(v)
	if v.loop == scope || !isCount && !isSum {
		c.shareOut(of, l, v.loop, scope)
		return
	}
	if c.canSpread(v.loop.table, scope) {
		v.loop.spreadOver(scope)
	}
	l = l.dividedBy(c.mostPasses(v.loop.table.host, scope))
	if isCount {
		l.kinds = counted.Text
		v.quotas = append(v.quotas, l)
	} else {
		v.sums = append(v.sums, l)
	}
}

func limitOf(k spec.Total, bound spec.Expr) limit {
	least, most := bounds.Ceil(bound), bounds.Floor(bound)
	if k.Relation == spec.Less {
		least, most = bounds.Shift(most, 1), bounds.Shift(least, -1)
	}
	switch {
	case k.Relation == spec.Equal:
		return limit{least: least, most: most}
	case k.AtLeast:
		return limit{least: least}
	}
	return limit{most: most}
}

func (l limit) dividedBy(parts spec.Expr) limit {
	if l.least != nil {
		l.least = bounds.Ceil(bounds.Over(l.least, parts))
	}
	if l.most != nil {
		l.most = bounds.Floor(bounds.Over(l.most, parts))
	}
	return l
}

func (c *compiler) shareOut(of spec.Expr, l limit, p, scope *loop) {
	rows := c.mostPasses(p, scope)
	if c.known.Range(rows).Fixed() && clamp(c.known.Range(rows).High) == 0 {
		return
	}
	if l.least != nil && l.most != nil && p.parent == scope {
		// Shares that differ by at most one, and add up exactly.
		soFar := func(index spec.Expr) spec.Expr { return bounds.Floor(bounds.Over(bounds.Times(l.most, index), rows)) }
		l.most = bounds.Minus(soFar(p.table.index), soFar(bounds.Shift(p.table.index, -1)))
		l.least = l.most
	} else {
		l = l.dividedBy(rows)
	}
	if l.least != nil {
		c.compares = append(c.compares, c.translateUnknowns(bounds.AtMost(l.least, of))...)
	}
	if l.most != nil {
		c.compares = append(c.compares, c.translateUnknowns(bounds.AtMost(of, l.most))...)
		c.budgeted = append(c.budgeted, spec.Refs(of)...)
	}
}

// mostPasses is p.passes with each index at the end that makes it largest.
func (c *compiler) mostPasses(p, around *loop) spec.Expr {
	passes := p.passes(around)
	if slices.ContainsFunc(spec.Refs(passes), func(r spec.Ref) bool { return !c.constants[r] && c.tableOf(r).depth() >= len(around.path()) }) {
		return spec.Integer(clamp(c.known.Range(passes).High))
	}
	return passes
}

// isPlain reports whether an integer has no rule but bounds from outside its table, and order.
func (c *compiler) isPlain(v *variable) bool {
	t := v.loop.table
	if v.isString || v.candidates != nil || v.is[spec.Prime] || v.is[spec.PowerOfTwo] || v.isMatrix() || c.poolOf(v) != nil ||
		slices.Contains(t.conditioned(), v.ref()) {
		return false
	}
	return !slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
		if !bounds.Mentions(v.ref(), k.Left, k.Right) {
			return false
		}
		low, high, exact := c.known.Isolate(k, v.ref())
		before := spec.Ref{Name: v.Name, Aspect: spec.Prev}
		return !exact || !bounds.Same(before, low) && !bounds.Same(before, high) && c.varies(t, spec.Refs(low, high))
	})
}

// canSpread reports whether a table's rows can be drawn at once for a whole pass of an outer loop.
func (c *compiler) canSpread(t *table, host *loop) bool {
	inside := func(r spec.Ref) bool {
		other := c.tableOf(r)
		return r.Aspect == spec.Index || r.Aspect == spec.Prev || !c.constants[r] && other != t && other.depth() >= len(host.path())
	}
	if !t.flat || slices.ContainsFunc(spec.Refs(t.variables[0].loop.passes(host)), inside) {
		return false
	}
	for _, v := range t.variables {
		if c.poolOf(v) != nil || v.isMatrix() || c.inGraph(v) || len(v.sums)+len(v.quotas) > 0 && t.host != host ||
			slices.ContainsFunc(spec.Refs(v.length), inside) {
			return false
		}
	}
	return !slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
		refs := spec.Refs(k.Left, k.Right)
		return c.deepest(refs) == t && slices.ContainsFunc(refs, inside)
	})
}

// implyLimits keeps the bounds of sums and counts within what a column can reach.
func (c *compiler) implyLimits(v *variable) {
	rows := v.loop.table.rows
	for _, l := range v.sums {
		values := c.known[v.ref()]
		if l.most != nil && values.Low != nil {
			c.require(bounds.AtMost(bounds.Times(rows, spec.Num{Value: values.Low}), l.most))
			if values.High == nil {
				c.require(bounds.AtMost(v.ref(), bounds.Minus(l.most, bounds.Times(bounds.Shift(rows, -1), spec.Num{Value: values.Low}))))
			}
		}
		if l.least != nil && values.High != nil {
			c.require(bounds.AtMost(l.least, bounds.Times(rows, spec.Num{Value: values.High})))
		}
	}
	var wanted spec.Expr = spec.Integer(0)
	for _, l := range v.quotas {
		if l.most != nil {
			c.require(bounds.AtMost(spec.Integer(0), l.most))
		}
		if l.least != nil && !c.isConstant(l.least) || l.least != nil && len(l.kinds) == 1 {
			wanted = bounds.Plus(wanted, l.least)
		}
	}
	if v.isString {
		rows = bounds.Times(rows, v.length)
	}
	if !c.isConstant(wanted) {
		c.require(bounds.AtMost(wanted, rows))
	}
}
