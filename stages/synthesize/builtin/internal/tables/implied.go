package tables

import (
	"maps"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// addImplied states as comparisons what the other kinds of rule take for granted.
func (m *Model) addImplied() {
	m.compares = slices.DeleteFunc(m.compares, m.keptByPool)
	for i, g := range m.Graphs {
		ends := m.spec.GapsBetween(g.From, g.To)
		m.Graphs[i].NoLoops = !g.AllowsLoops(ends)
		m.require(spec.VertexRanges(g)...)
		m.require(g.EdgeLimits(m.Variables[g.From].Loop.Table.Rows, ends)...)
	}
	for _, p := range m.Parents {
		m.require(spec.VertexRanges(p)...)
	}
	for _, v := range m.Order {
		switch {
		case v.IsString:
			m.require(bounds.AtMost(spec.Integer(0), v.Length))
			for _, property := range slices.Sorted(maps.Keys(v.Is)) {
				if rule, ok := property.LengthRule(v.Length, v.Letters()); ok {
					m.require(rule)
				}
			}
		case v.Is[spec.Prime]:
			m.require(bounds.AtMost(spec.Integer(2), v.Ref()))
		case v.Is[spec.Composite]:
			m.require(bounds.AtMost(spec.Integer(4), v.Ref()))
		case v.Is[spec.PowerOfTwo]:
			m.require(bounds.AtMost(spec.Integer(1), v.Ref()))
		}
		if !v.IsString && v.IsMatrix() && v.Loop.parent != nil && v.Loop.parent.parent != nil {
			v.Loop.spreadOver(v.Loop.parent.parent)
		}
	}
}

// limitPools keeps the rows that must differ within the values that there are. A boundary sees to that itself.
func (m *Model) limitPools() {
	if m.Boundary.Index >= 0 || len(m.Pools) == 0 {
		return
	}
	for _, p := range m.Pools {
		if slices.ContainsFunc(p.Members, func(v *Variable) bool { return v.IsString }) {
			continue
		}
		var names []string
		var counts []spec.Expr
		for _, v := range p.Members {
			span := bounds.Minus(m.end(v.Ref(), spec.Max, p.Scope), m.end(v.Ref(), spec.Min, p.Scope))
			count := bounds.Shift(bounds.Floor(bounds.Over(span, bounds.Number(m.spec.Modulus(v.Name)))), 1)
			if names, counts = append(names, v.Name), append(counts, count); !p.Tuples {
				m.require(bounds.AtMost(v.Loop.Passes(p.Scope), count))
			}
		}
		if p.Tuples {
			m.require(bounds.AtMost(slices.MaxFunc(p.Members, byDepth).Loop.Passes(p.Scope), m.spec.TupleCount(names, counts)))
		}
	}
	m.narrow()
	m.solve()
}

// end returns the Min or the Max of a column during a pass of a scope, in terms of what is read before its rows.
func (m *Model) end(ref spec.Ref, which spec.Func, scope *Loop) spec.Expr {
	d, known := m.Domains[ref], m.Known.Range(ref)
	switch isColumn := d != nil && !m.Constants[ref]; {
	case m.TableOf(ref).Depth() < len(scope.Path()) && ref.Aspect != spec.Prev:
		return ref
	case !isColumn && which == spec.Min:
		return spec.Num{Value: known.Low}
	case !isColumn:
		return spec.Num{Value: known.High}
	}
	bound := d.High()
	if which == spec.Min {
		bound = d.Low()
	}
	return spec.Substitute(bound, func(other spec.Ref) spec.Expr { return m.end(other, which, scope) })
}

// keptByPool recognises x != y where the two share a pool, which is drawn far faster without the check.
func (m *Model) keptByPool(k spec.Compare) bool {
	return k.Relation == spec.NotEqual && slices.ContainsFunc(m.Pools, func(p *Pool) bool {
		holds := func(e spec.Expr) bool {
			return slices.ContainsFunc(p.Members, func(v *Variable) bool { return bounds.Same(e, v.Ref()) })
		}
		return !p.Tuples && holds(k.Left) && holds(k.Right)
	})
}

// IsMatrix reports whether a rule ties the cells of a square together.
func (v *Variable) IsMatrix() bool { return v.Is[spec.Symmetric] || v.Is[spec.ZeroDiagonal] }

// implyTallies keeps the counts of a string's characters within its length.
func (m *Model) implyTallies(v *Variable) {
	var total spec.Expr = spec.Integer(0)
	counted, disjoint := "", true
	for _, tally := range v.Tallies {
		m.between(spec.Integer(0), tally, v.Length)
		total, disjoint = bounds.Plus(total, tally), disjoint && !strings.ContainsAny(counted, tally.Text)
		counted += tally.Text
	}
	if disjoint && counted != "" {
		m.require(bounds.AtMost(total, v.Length))
		if !slices.ContainsFunc([]rune(v.Alphabet), func(r rune) bool { return !strings.ContainsRune(counted, r) }) {
			m.require(bounds.AtMost(v.Length, total))
		}
	}
}

// Letters is the size of a string's alphabet.
func (v *Variable) Letters() int64 { return int64(len([]rune(v.Alphabet))) }
