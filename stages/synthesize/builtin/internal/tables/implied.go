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
	for _, g := range m.Graphs {
		m.require(spec.VertexRanges(g)...)
		m.require(g.EdgeLimits(m.Variables[g.From].Loop.Table.Rows, nil)...)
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
		case v.Is[spec.PowerOfTwo]:
			m.require(bounds.AtMost(spec.Integer(1), v.Ref()))
		}
		if !v.IsString && v.IsMatrix() && v.Loop.parent != nil && v.Loop.parent.parent != nil {
			v.Loop.spreadOver(v.Loop.parent.parent)
		}
	}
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

func (v *Variable) Letters() int64 { return int64(len([]rune(v.Alphabet))) }
