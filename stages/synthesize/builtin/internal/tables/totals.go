package tables

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// A Limit bounds the sum of a column or, with kinds, how often it holds those characters or that token.
// A nil end is open.
type Limit struct {
	Kinds       string
	Least, Most spec.Expr
}

// placeTotals decides how each sum is kept. A plain column is drawn and then adjusted as a whole;
// in other cases every row gets an equal share of the bound.
func (m *Model) placeTotals() {
	for _, k := range m.totals {
		if k.Relation != spec.NotEqual { // random sums all but never hit one value
			m.placeTotal(k)
		}
	}
	for _, v := range m.Order {
		if v.IsString {
			m.implyTallies(v)
		}
	}
}

func (m *Model) placeTotal(k spec.Total) {
	variables := m.variablesOf(k.Of)
	if m.IsConstant(m.rewrite(k.Of)) && m.IsConstant(m.rewrite(k.Bound)) {
		return // the boundary keeps it
	}
	scope := m.scope(k.Per, variables, true)
	v := slices.MaxFunc(variables, byDepth)
	of, scale := bounds.Fraction(m.rewrite(k.Of))
	if !m.IsConstant(scale) {
		of, scale = m.rewrite(k.Of), spec.Integer(1)
	}
	l := limitOf(k, bounds.Times(m.rewrite(k.Bound), scale))
	counted, isCount := k.Of.(spec.Ref)
	isCount = isCount && counted.Aspect == spec.Count
	isSum := bounds.Same(of, v.Ref()) && m.isPlain(v)
	if v.Loop == scope || !isCount && !isSum {
		m.shareOut(of, l, v.Loop, scope)
		return
	}
	if m.canSpread(v.Loop.Table, scope) {
		v.Loop.spreadOver(scope)
	}
	l = l.dividedBy(m.mostPasses(v.Loop.Table.Host, scope))
	if isCount {
		l.Kinds = counted.Text
		v.Quotas = append(v.Quotas, l)
	} else {
		v.Sums = append(v.Sums, l)
	}
}

func limitOf(k spec.Total, bound spec.Expr) Limit {
	least, most := bounds.Ceil(bound), bounds.Floor(bound)
	if k.Relation == spec.Less {
		least, most = bounds.Shift(most, 1), bounds.Shift(least, -1)
	}
	switch {
	case k.Relation == spec.Equal:
		return Limit{Least: least, Most: most}
	case k.AtLeast:
		return Limit{Least: least}
	}
	return Limit{Most: most}
}

func (l Limit) dividedBy(parts spec.Expr) Limit {
	if l.Least != nil {
		l.Least = bounds.Ceil(bounds.Over(l.Least, parts))
	}
	if l.Most != nil {
		l.Most = bounds.Floor(bounds.Over(l.Most, parts))
	}
	return l
}

func (m *Model) shareOut(of spec.Expr, l Limit, p, scope *Loop) {
	rows := m.mostPasses(p, scope)
	if m.Known.Range(rows).Fixed() && Clamp(m.Known.Range(rows).High) == 0 {
		return
	}
	if l.Least != nil && l.Most != nil && p.parent == scope {
		// Shares that differ by at most one, and add up exactly.
		soFar := func(index spec.Expr) spec.Expr { return bounds.Floor(bounds.Over(bounds.Times(l.Most, index), rows)) }
		l.Most = bounds.Minus(soFar(p.Table.Index), soFar(bounds.Shift(p.Table.Index, -1)))
		l.Least = l.Most
	} else {
		l = l.dividedBy(rows)
	}
	if l.Least != nil {
		m.compares = append(m.compares, m.translateUnknowns(bounds.AtMost(l.Least, of))...)
	}
	if l.Most != nil {
		m.compares = append(m.compares, m.translateUnknowns(bounds.AtMost(of, l.Most))...)
		m.budgeted = append(m.budgeted, spec.Refs(of)...)
	}
}

// mostPasses is p.passes with each index at the end that makes it largest.
func (m *Model) mostPasses(p, around *Loop) spec.Expr {
	passes := p.Passes(around)
	if slices.ContainsFunc(spec.Refs(passes), func(r spec.Ref) bool { return !m.Constants[r] && m.TableOf(r).Depth() >= len(around.Path()) }) {
		return spec.Integer(Clamp(m.Known.Range(passes).High))
	}
	return passes
}

// isPlain reports whether an integer has no rule but bounds from outside its table, and order.
func (m *Model) isPlain(v *Variable) bool {
	t := v.Loop.Table
	if v.IsString || v.Candidates != nil || v.IsSieved() || v.Is[spec.PowerOfTwo] || v.IsMatrix() || m.PoolOf(v) != nil ||
		slices.Contains(t.Conditioned(), v.Ref()) {
		return false
	}
	return !slices.ContainsFunc(m.compares, func(k spec.Compare) bool {
		if !bounds.Mentions(v.Ref(), k.Left, k.Right) {
			return false
		}
		low, high, exact := m.Known.Isolate(k, v.Ref())
		before := spec.Ref{Name: v.Name, Aspect: spec.Prev}
		return !exact || !bounds.Same(before, low) && !bounds.Same(before, high) && m.Varies(t, spec.Refs(low, high))
	})
}

// canSpread reports whether a table's rows can be drawn at once for a whole pass of an outer loop.
func (m *Model) canSpread(t *Table, host *Loop) bool {
	inside := func(r spec.Ref) bool {
		other := m.TableOf(r)
		return r.Aspect == spec.Index || r.Aspect == spec.Prev || !m.Constants[r] && other != t && other.Depth() >= len(host.Path())
	}
	if !t.Flat || slices.ContainsFunc(spec.Refs(t.Variables[0].Loop.Passes(host)), inside) {
		return false
	}
	for _, v := range t.Variables {
		if m.PoolOf(v) != nil || v.IsMatrix() || m.isShaped(v) || len(v.Sums)+len(v.Quotas) > 0 && t.Host != host ||
			slices.ContainsFunc(spec.Refs(v.Length), inside) {
			return false
		}
	}
	return !slices.ContainsFunc(m.compares, func(k spec.Compare) bool {
		refs := spec.Refs(k.Left, k.Right)
		return m.deepest(refs) == t && slices.ContainsFunc(refs, inside)
	})
}

// implyLimits keeps the bounds of sums and counts within what a column can reach.
func (m *Model) implyLimits(v *Variable) {
	rows := v.Loop.Table.Rows
	for _, l := range v.Sums {
		values := m.Known[v.Ref()]
		if l.Most != nil && values.Low != nil {
			m.require(bounds.AtMost(bounds.Times(rows, spec.Num{Value: values.Low}), l.Most))
			if values.High == nil {
				m.require(bounds.AtMost(v.Ref(), bounds.Minus(l.Most, bounds.Times(bounds.Shift(rows, -1), spec.Num{Value: values.Low}))))
			}
		}
		if l.Least != nil && values.High != nil {
			m.require(bounds.AtMost(l.Least, bounds.Times(rows, spec.Num{Value: values.High})))
		}
	}
	var wanted spec.Expr = spec.Integer(0)
	for _, l := range v.Quotas {
		if l.Most != nil {
			m.require(bounds.AtMost(spec.Integer(0), l.Most))
		}
		if l.Least != nil && !m.IsConstant(l.Least) || l.Least != nil && len(l.Kinds) == 1 {
			wanted = bounds.Plus(wanted, l.Least)
		}
	}
	if v.IsString {
		rows = bounds.Times(rows, v.Length)
	}
	if !m.IsConstant(wanted) {
		m.require(bounds.AtMost(wanted, rows))
	}
}
