package compile

import (
	"maps"
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// unstatedRange is the number of values for a variable that neither a rule nor an example bounds.
const unstatedRange = 10

// sizes lists the unknowns that decide how much data there is.
func (c *compiler) sizes() []spec.Ref {
	var exprs []spec.Expr
	for _, p := range c.loops {
		exprs = append(exprs, p.count)
	}
	for _, v := range c.order {
		exprs = append(exprs, v.length)
	}
	for _, g := range c.graphs {
		exprs = append(exprs, g.Vertices)
	}
	for _, p := range c.parents {
		exprs = append(exprs, p.Vertices)
	}
	refs := spec.Refs(exprs...)
	return slices.DeleteFunc(c.unknowns(c.order), func(r spec.Ref) bool { return !slices.Contains(refs, r) })
}

func settingName(ref spec.Ref) string {
	if ref.Aspect == spec.Len {
		return spec.LengthName(ref.Name)
	}
	return ref.Name
}

func (c *compiler) pinSizes() {
	pinned := bounds.Known{}
	var last spec.Ref
	for _, ref := range c.sizes() {
		if value, ok := c.plan.Boundary.Value(settingName(ref)); ok && ref.Aspect != spec.Count && !c.mustVary(ref) {
			pinned[ref], last = bounds.Point(value), ref
		}
	}
	if c.plan.Slack > 0 && len(pinned) > 0 {
		smaller := new(big.Int).Sub(pinned[last].Low.Num(), big.NewInt(c.plan.Slack))
		if pinned[last] = bounds.Point(smaller); !c.holds(pinned) || slices.ContainsFunc(c.totals, func(k spec.Total) bool {
			return k.AtLeast || k.Relation == spec.Equal
		}) {
			c.fail("%s cannot be %s", last, smaller)
		}
	}
	for ref, size := range pinned {
		c.pin(ref, size.Low.Num())
	}
	c.boundIndices()
}

// mustVary reports whether the rows of a variable cannot all be the same.
func (c *compiler) mustVary(ref spec.Ref) bool {
	t := c.tableOf(ref)
	return ref.Aspect == spec.Value && c.poolOf(c.variables[ref.Name]) != nil ||
		slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
			return k.Relation == spec.Equal && bounds.Mentions(ref, k.Left, k.Right) && bounds.Mentions(t.index, k.Left, k.Right)
		})
}

func (c *compiler) pin(ref spec.Ref, value *big.Int) {
	c.known[ref], c.constants[ref] = bounds.Point(value), true
}

func (c *compiler) isConstant(e spec.Expr) bool {
	return !slices.ContainsFunc(spec.Refs(e), func(r spec.Ref) bool { return !c.constants[present(r)] })
}

// varies reports whether any of the references changes from row to row of a table.
func (c *compiler) varies(t *table, refs []spec.Ref) bool {
	return slices.ContainsFunc(refs, func(r spec.Ref) bool { return !c.constants[present(r)] && c.tableOf(r) == t })
}

// unknowns lists the variables' unknowns that are not constant.
func (c *compiler) unknowns(variables []*variable) []spec.Ref {
	refs := make([]spec.Ref, 0, len(variables))
	for _, v := range variables {
		refs = append(refs, v.unknowns()...)
	}
	return slices.DeleteFunc(refs, func(r spec.Ref) bool { return c.constants[r] })
}

func (c *compiler) boundIndices() {
	for _, t := range c.tables {
		if t.rows != nil {
			c.known[t.index] = bounds.Interval{Low: big.NewRat(1, 1), High: c.known.Range(t.rows).High}
		}
	}
}

// narrow gives every unknown a bounded interval.
func (c *compiler) narrow() {
	c.compares = slices.DeleteFunc(c.compares, func(k spec.Compare) bool { return c.neverRuns(c.deepest(spec.Refs(k.Left, k.Right))) })
	unknowns := c.unknowns(c.order)
	c.known.Narrow(unknowns, c.compares)
	for _, v := range c.order {
		c.implyLimits(v)
	}
	for _, alternatives := range c.alternatives {
		c.decideBetween(alternatives)
	}
	c.alternatives, unknowns = nil, c.unknowns(c.order)
	c.known.Narrow(unknowns, c.compares)
	for _, t := range c.tables {
		c.narrowByTag(t)
	}
	c.boundBySamples(c.known, unknowns, c.compares)
	c.boundIndices()
	for _, ref := range unknowns {
		switch i := c.known[ref]; {
		case i.Empty():
			c.fail("no value of %s keeps the constraints at boundary %d", ref, c.plan.Boundary.Index)
		case i.Fixed() && (ref.Aspect == spec.Len || c.tableOf(ref) == c.root.table):
			c.pin(ref, i.Low.Num())
		}
	}
}

// neverRuns reports whether a table has no rows, so that its rules bind nothing.
func (c *compiler) neverRuns(t *table) bool {
	return t.rows != nil && clamp(c.known.Range(t.rows).High) <= 0 || t.host != nil && c.neverRuns(t.host.table)
}

// boundBySamples closes the open ends of intervals at the values that the examples reach.
func (c *compiler) boundBySamples(known bounds.Known, unknowns []spec.Ref, rules []spec.Compare) {
	for _, ref := range unknowns {
		i := known[ref]
		if i.Bounded() {
			continue
		}
		seen := c.withRoomForSums(ref, c.sampledRange(ref))
		switch {
		case i.High != nil:
			i.Low = slices.MinFunc([]*big.Rat{seen.Low, c.roomFor(ref, i.High, -1)}, (*big.Rat).Cmp)
		case i.Low == nil:
			i.Low = seen.Low
			fallthrough
		default:
			i.High = slices.MaxFunc([]*big.Rat{seen.High, c.roomFor(ref, i.Low, 1)}, (*big.Rat).Cmp)
		}
		known[ref] = i
		known.Narrow(unknowns, rules)
	}
}

// withRoomForSums lowers the start of a column's range until all its rows fit under the bounds on its sum.
func (c *compiler) withRoomForSums(ref spec.Ref, values bounds.Interval) bounds.Interval {
	v := c.variables[ref.Name]
	for _, l := range v.sums {
		if ref.Aspect != spec.Value || l.most == nil {
			continue
		}
		if share := c.known.Range(bounds.Floor(bounds.Over(l.most, v.loop.table.rows))).Low; share != nil && share.Cmp(values.Low) < 0 {
			values.Low = share
		}
	}
	return values
}

// roomFor returns how far from one end an interval must reach for a column's values to differ, if they must.
func (c *compiler) roomFor(ref spec.Ref, end *big.Rat, direction int64) *big.Rat {
	v := c.variables[ref.Name]
	paced := slices.ContainsFunc(c.compares, func(k spec.Compare) bool {
		return bounds.LooksBack(k.Left, k.Right) && slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(r spec.Ref) bool { return present(r) == ref })
	})
	var room int64
	if p := c.poolOf(v); p != nil && !v.isString {
		room = int64(len(p.members)) * clamp(c.known.Range(v.loop.passes(p.scope)).High)
	} else if paced {
		room = clamp(c.known.Range(v.loop.table.rows).High)
	}
	return new(big.Rat).Add(end, big.NewRat(direction*max(room-1, 0), 1))
}

func (c *compiler) sampledRange(ref spec.Ref) bounds.Interval {
	v, seen := c.variables[ref.Name], c.samples[ref.Name]
	switch {
	case ref.Aspect == spec.Len && seen.lengths.Bounded():
		return seen.lengths
	case ref.Aspect == spec.Value && seen.values.Bounded():
		scale := powerOfTen(spec.Integer(v.places))
		return bounds.Interval{
			Low:  c.known.Range(bounds.Ceil(bounds.Times(spec.Num{Value: seen.values.Low}, scale))).Low,
			High: c.known.Range(bounds.Ceil(bounds.Times(spec.Num{Value: seen.values.High}, scale))).High,
		}
	}
	return bounds.Interval{Low: big.NewRat(1, 1), High: big.NewRat(unstatedRange, 1)}
}

// solve finds the domains, from the innermost tables outwards.
func (c *compiler) solve() {
	tables := slices.Clone(c.tables)
	slices.SortStableFunc(tables, func(a, b *table) int { return b.depth() - a.depth() })
	rules := c.compares
	for _, t := range tables {
		if t.rows == nil {
			continue
		}
		t.rules = rules
		domains, rest := c.known.Solve(c.drawOrder(t), rules)
		maps.Copy(c.domains, domains)
		rules = c.forEveryRow(t, rest)
	}
	for _, v := range c.order {
		if v.is[spec.PowerOfTwo] && !v.isString {
			v.candidates = powersOfTwo(c.known[v.ref()].High.Num())
		}
	}
}

// drawOrder lists a table's unknowns with those first that others cannot restrict.
func (c *compiler) drawOrder(t *table) []spec.Ref {
	first := slices.DeleteFunc(slices.Clone(t.variables), func(v *variable) bool { return v != t.tag && !c.inGraph(v) })
	rest := slices.DeleteFunc(slices.Clone(t.variables), func(v *variable) bool { return slices.Contains(first, v) })
	return c.unknowns(append(first, rest...))
}

// forEveryRow replaces a table's index by both its ends, in rules that are left for outer tables.
func (c *compiler) forEveryRow(t *table, rules []spec.Compare) []spec.Compare {
	outer := make([]spec.Compare, 0, len(rules))
	for _, k := range rules {
		refs := spec.Refs(k.Left, k.Right)
		switch {
		case bounds.LooksBack(k.Left, k.Right) && c.deepest(refs) == t:
		case slices.Contains(refs, t.index):
			for _, end := range []spec.Expr{spec.Integer(1), t.rows} {
				outer = append(outer, bounds.Split(substitute(k, func(r spec.Ref) spec.Expr {
					if r == t.index {
						return end
					}
					return r
				}))...)
			}
		default:
			outer = append(outer, k)
		}
	}
	return outer
}

func powersOfTwo(high *big.Int) []*big.Int {
	const most = 256
	powers := make([]*big.Int, min(high.BitLen(), most))
	for i := range powers {
		powers[i] = new(big.Int).Lsh(big.NewInt(1), uint(i))
	}
	return powers
}

func (c *compiler) poolOf(v *variable) *pool {
	var found *pool
	for _, p := range c.pools {
		if slices.Contains(p.members, v) && (found == nil || found.tuples || !p.tuples && len(p.members) > len(found.members)) {
			found = p
		}
	}
	return found
}

func (c *compiler) inGraph(v *variable) bool {
	return slices.ContainsFunc(c.graphs, func(g spec.Graph) bool { return g.From == v.Name || g.To == v.Name }) ||
		slices.ContainsFunc(c.parents, func(p spec.Parents) bool { return p.Name == v.Name })
}
