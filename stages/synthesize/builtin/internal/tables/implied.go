package tables

import (
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// addImplied states as comparisons what the other kinds of rule take for granted.
func (m *Model) addImplied() {
	m.compares = slices.DeleteFunc(m.compares, m.keptByPool)
	for _, g := range m.Graphs {
		m.implyGraph(g)
	}
	for _, p := range m.Parents {
		first := spec.Integer(int64(p.First))
		low := first
		if p.Root != nil {
			low = spec.Integer(int64(min(p.First, *p.Root)))
		}
		m.between(low, m.Variables[p.Name].Ref(), bounds.Plus(p.Vertices, first))
	}
	for _, v := range m.Order {
		switch {
		case v.IsString:
			m.implyString(v)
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

func (m *Model) implyGraph(g spec.Graph) {
	n, edges := g.Vertices, m.Variables[g.From].Loop.Table.Rows
	for _, end := range []string{g.From, g.To} {
		m.between(spec.Integer(int64(g.First)), m.Variables[end].Ref(), bounds.Shift(n, int64(g.First)-1))
	}
	if g.Connected {
		m.require(bounds.AtMost(bounds.Shift(n, -1), edges))
	}
	pairs := bounds.Times(n, bounds.Shift(n, -1))
	if !g.Directed || g.Acyclic {
		pairs = bounds.Over(pairs, spec.Integer(2))
	}
	switch {
	case g.Acyclic && !g.Directed:
		m.require(bounds.AtMost(edges, bounds.Shift(n, -1)))
	case g.NoMultiEdges && (g.NoLoops || g.Acyclic):
		m.require(bounds.AtMost(edges, pairs))
	case g.NoMultiEdges:
		m.require(bounds.AtMost(edges, bounds.Plus(pairs, n)))
	}
}

func (m *Model) implyString(v *Variable) {
	m.require(bounds.AtMost(spec.Integer(0), v.Length))
	if v.Is[spec.DistinctLetters] {
		m.require(bounds.AtMost(v.Length, spec.Integer(v.Letters())))
	}
	if v.Is[spec.Balanced] {
		m.require(spec.Compare{Left: spec.Binary{Op: '%', Left: v.Length, Right: spec.Integer(2)}, Relation: spec.Equal, Right: spec.Integer(0)})
	}
}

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
