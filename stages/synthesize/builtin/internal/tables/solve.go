package tables

import (
	"maps"
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// unstatedRange is the number of values for a variable that neither a rule nor an example bounds.
const unstatedRange = 10

// Sizes lists the unknowns that decide how much data there is.
func (m *Model) Sizes() []spec.Ref {
	var exprs []spec.Expr
	for _, p := range m.Loops {
		exprs = append(exprs, p.Count)
	}
	for _, v := range m.Order {
		exprs = append(exprs, v.Length)
	}
	for _, g := range m.Graphs {
		exprs = append(exprs, g.Vertices)
	}
	for _, p := range m.Parents {
		exprs = append(exprs, p.Vertices)
	}
	for _, o := range m.Occurrences { // The boundary has weighed these against the counts.
		exprs = append(exprs, o.Least, o.Most, o.From, o.To)
	}
	refs := spec.Refs(exprs...)
	return slices.DeleteFunc(m.Unknowns(m.Order), func(r spec.Ref) bool { return !slices.Contains(refs, r) })
}

func (m *Model) pinSizes() {
	pinned := bounds.Known{}
	var last spec.Ref
	for _, ref := range m.Sizes() {
		if value, ok := m.Boundary.Value(ref.SettingName()); ok && ref.Aspect != spec.Count && !m.mustVary(ref) {
			pinned[ref], last = bounds.Point(value), ref
		}
	}
	if m.Parameters.Slack > 0 && len(pinned) > 0 {
		smaller := new(big.Int).Sub(pinned[last].Low.Num(), big.NewInt(int64(m.Parameters.Slack)))
		if pinned[last] = bounds.Point(smaller); !m.holds(pinned) || slices.ContainsFunc(m.totals, func(k spec.Total) bool {
			return k.AtLeast || k.Relation == spec.Equal
		}) || len(m.Occurrences) > 0 {
			m.Fail("%s cannot be %s", last, smaller)
		}
	}
	for ref, size := range pinned {
		m.pin(ref, size.Low.Num())
	}
	m.boundIndices()
}

// mustVary reports whether the rows of a variable cannot all be the same.
func (m *Model) mustVary(ref spec.Ref) bool {
	t := m.TableOf(ref)
	return ref.Aspect == spec.Value && (m.PoolOf(m.Variables[ref.Name]) != nil || m.Variables[ref.Name].shaped) ||
		slices.ContainsFunc(m.compares, func(k spec.Compare) bool {
			return k.Relation == spec.Equal && bounds.Mentions(ref, k.Left, k.Right) && bounds.Mentions(t.Index, k.Left, k.Right)
		})
}

func (m *Model) pin(ref spec.Ref, value *big.Int) {
	m.Known[ref], m.Constants[ref] = bounds.Point(value), true
}

// Unknowns lists the variables' unknowns that are not constant.
func (m *Model) Unknowns(variables []*Variable) []spec.Ref {
	refs := make([]spec.Ref, 0, len(variables))
	for _, v := range variables {
		refs = append(refs, v.Unknowns()...)
	}
	return slices.DeleteFunc(refs, func(r spec.Ref) bool { return m.Constants[r] })
}

func (m *Model) boundIndices() {
	for _, t := range m.Tables {
		if t.Rows != nil {
			m.Known[t.Index] = bounds.Interval{Low: big.NewRat(1, 1), High: m.Known.Range(t.Rows).High}
		}
	}
}

// narrow gives every unknown a bounded interval.
func (m *Model) narrow() {
	m.compares = slices.DeleteFunc(m.compares, func(k spec.Compare) bool { return m.NeverRuns(m.deepest(spec.Refs(k.Left, k.Right))) })
	unknowns := m.Unknowns(m.Order)
	m.Known.Narrow(unknowns, slices.Concat(m.compares, m.translateAll(m.lookups)))
	for _, v := range m.Order {
		m.implyLimits(v)
	}
	for _, alternatives := range m.alternatives {
		m.decideBetween(alternatives)
	}
	m.placeWitnesses()
	m.alternatives, unknowns = nil, m.Unknowns(m.Order)
	m.Known.Narrow(unknowns, m.compares)
	for _, t := range m.Tables {
		m.narrowByTag(t)
	}
	m.boundBySamples(m.Known, unknowns, m.compares)
	m.boundIndices()
	for _, ref := range unknowns {
		switch i := m.Known[ref]; {
		case i.Empty():
			m.Fail("no value of %s keeps the constraints at boundary %d", ref, m.Boundary.Index)
		case i.Fixed() && (ref.Aspect == spec.Len || m.TableOf(ref) == m.Root.Table):
			m.pin(ref, i.Low.Num())
		}
	}
}

// boundBySamples closes the open ends of intervals at the values that the examples reach.
func (m *Model) boundBySamples(known bounds.Known, unknowns []spec.Ref, rules []spec.Compare) {
	for _, ref := range unknowns {
		i := known[ref]
		if i.Bounded() {
			continue
		}
		seen := m.withRoomForSums(ref, m.sampledRange(ref))
		switch {
		case i.High != nil:
			i.Low = slices.MinFunc([]*big.Rat{seen.Low, m.roomFor(ref, i.High, -1)}, (*big.Rat).Cmp)
		case i.Low == nil:
			i.Low = seen.Low
			fallthrough
		default:
			i.High = slices.MaxFunc([]*big.Rat{seen.High, m.roomFor(ref, i.Low, 1)}, (*big.Rat).Cmp)
		}
		known[ref] = i
		known.Narrow(unknowns, rules)
	}
}

// withRoomForSums lowers the start of a column's range until all its rows fit under the bounds on its sum.
func (m *Model) withRoomForSums(ref spec.Ref, values bounds.Interval) bounds.Interval {
	v := m.Variables[ref.Name]
	for _, l := range v.Sums {
		if ref.Aspect != spec.Value || l.Most == nil {
			continue
		}
		if share := m.Known.Range(bounds.Floor(bounds.Over(l.Most, v.Loop.Table.Rows))).Low; share != nil && share.Cmp(values.Low) < 0 {
			values.Low = share
		}
	}
	return values
}

// roomFor returns how far from one end an interval must reach for a column's values to differ, if they must.
func (m *Model) roomFor(ref spec.Ref, end *big.Rat, direction int64) *big.Rat {
	v := m.Variables[ref.Name]
	paced := slices.ContainsFunc(m.compares, func(k spec.Compare) bool {
		return bounds.LooksBack(k.Left, k.Right) && slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(r spec.Ref) bool { return Present(r) == ref })
	})
	var room int64
	if p := m.PoolOf(v); p != nil && !v.IsString {
		room = int64(len(p.Members)) * Clamp(m.Known.Range(v.Loop.Passes(p.Scope)).High)
	} else if paced {
		room = Clamp(m.Known.Range(v.Loop.Table.Rows).High)
	}
	return new(big.Rat).Add(end, big.NewRat(direction*max(room-1, 0), 1))
}

func (m *Model) sampledRange(ref spec.Ref) bounds.Interval {
	v, seen := m.Variables[ref.Name], m.Samples[ref.Name]
	switch {
	case ref.Aspect == spec.Len && seen.lengths.Bounded():
		return seen.lengths
	case ref.Aspect == spec.Value && seen.values.Bounded():
		scale := powerOfTen(spec.Integer(v.Places))
		return bounds.Interval{
			Low:  m.Known.Range(bounds.Ceil(bounds.Times(spec.Num{Value: seen.values.Low}, scale))).Low,
			High: m.Known.Range(bounds.Ceil(bounds.Times(spec.Num{Value: seen.values.High}, scale))).High,
		}
	}
	return bounds.Interval{Low: big.NewRat(1, 1), High: big.NewRat(unstatedRange, 1)}
}

// solve finds the domains, from the innermost tables outwards.
func (m *Model) solve() {
	tables := slices.Clone(m.Tables)
	slices.SortStableFunc(tables, func(a, b *Table) int { return b.Depth() - a.Depth() })
	rules := m.compares
	for _, t := range tables {
		if t.Rows == nil {
			continue
		}
		t.Rules = rules
		domains, rest := m.Known.Solve(m.DrawOrder(t), rules)
		maps.Copy(m.Domains, domains)
		rules = m.forEveryRow(t, rest)
	}
	for _, v := range m.Order {
		if v.Is[spec.PowerOfTwo] && !v.IsString {
			v.Candidates = powersOfTwo(m.Known[v.Ref()].High.Num())
		}
	}
}

// DrawOrder lists a table's unknowns with those first that others cannot restrict.
func (m *Model) DrawOrder(t *Table) []spec.Ref {
	first := slices.DeleteFunc(slices.Clone(t.Variables), func(v *Variable) bool { return v != t.Tag && !m.isShaped(v) })
	rest := slices.DeleteFunc(slices.Clone(t.Variables), func(v *Variable) bool { return slices.Contains(first, v) })
	return m.Unknowns(append(first, rest...))
}

// forEveryRow replaces a table's index by both its ends, in rules that are left for outer tables.
func (m *Model) forEveryRow(t *Table, rules []spec.Compare) []spec.Compare {
	outer := make([]spec.Compare, 0, len(rules))
	for _, k := range rules {
		refs := spec.Refs(k.Left, k.Right)
		switch {
		case bounds.LooksBack(k.Left, k.Right) && m.deepest(refs) == t:
		case slices.Contains(refs, t.Index):
			for _, end := range []spec.Expr{spec.Integer(1), t.Rows} {
				outer = append(outer, bounds.Split(substitute(k, func(r spec.Ref) spec.Expr {
					if r == t.Index {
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
