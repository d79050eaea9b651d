package compile

import (
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// addImplied states as comparisons what the other kinds of rule take for granted.
func (c *compiler) addImplied() {
	c.compares = slices.DeleteFunc(c.compares, c.keptByPool)
	for _, g := range c.graphs {
		c.implyGraph(g)
	}
	for _, p := range c.parents {
		first := spec.Integer(int64(p.First))
		low := first
		if p.Root != nil {
			low = spec.Integer(int64(min(p.First, *p.Root)))
		}
		c.between(low, c.variables[p.Name].ref(), bounds.Plus(p.Vertices, first))
	}
	for _, v := range c.order {
		switch {
		case v.isString:
			c.implyString(v)
		case v.is[spec.Prime]:
			c.require(bounds.AtMost(spec.Integer(2), v.ref()))
		case v.is[spec.PowerOfTwo]:
			c.require(bounds.AtMost(spec.Integer(1), v.ref()))
		}
		if !v.isString && v.isMatrix() && v.loop.parent != nil && v.loop.parent.parent != nil {
			v.loop.spreadOver(v.loop.parent.parent)
		}
	}
}

// keptByPool recognises x != y where the two share a pool, which is drawn far faster without the check.
func (c *compiler) keptByPool(k spec.Compare) bool {
	return k.Relation == spec.NotEqual && slices.ContainsFunc(c.pools, func(p *pool) bool {
		holds := func(e spec.Expr) bool {
			return slices.ContainsFunc(p.members, func(v *variable) bool { return bounds.Same(e, v.ref()) })
		}
		return !p.tuples && holds(k.Left) && holds(k.Right)
	})
}

func (v *variable) isMatrix() bool { return v.is[spec.Symmetric] || v.is[spec.ZeroDiagonal] }

func (c *compiler) implyGraph(g spec.Graph) {
	n, edges := g.Vertices, c.variables[g.From].loop.table.rows
	for _, end := range []string{g.From, g.To} {
		c.between(spec.Integer(int64(g.First)), c.variables[end].ref(), bounds.Shift(n, int64(g.First)-1))
	}
	if g.Connected {
		c.require(bounds.AtMost(bounds.Shift(n, -1), edges))
	}
	pairs := bounds.Times(n, bounds.Shift(n, -1))
	if !g.Directed || g.Acyclic {
		pairs = bounds.Over(pairs, spec.Integer(2))
	}
	switch {
	case g.Acyclic && !g.Directed:
		c.require(bounds.AtMost(edges, bounds.Shift(n, -1)))
	case g.NoMultiEdges && (g.NoLoops || g.Acyclic):
		c.require(bounds.AtMost(edges, pairs))
	case g.NoMultiEdges:
		c.require(bounds.AtMost(edges, bounds.Plus(pairs, n)))
	}
}

func (c *compiler) implyString(v *variable) {
	c.require(bounds.AtMost(spec.Integer(0), v.length))
	if v.is[spec.DistinctLetters] {
		c.require(bounds.AtMost(v.length, spec.Integer(v.letters())))
	}
	if v.is[spec.Balanced] {
		c.require(spec.Compare{Left: spec.Binary{Op: '%', Left: v.length, Right: spec.Integer(2)}, Relation: spec.Equal, Right: spec.Integer(0)})
	}
}

// implyTallies keeps the counts of a string's characters within its length.
func (c *compiler) implyTallies(v *variable) {
	var total spec.Expr = spec.Integer(0)
	counted, disjoint := "", true
	for _, tally := range v.tallies {
		c.between(spec.Integer(0), tally, v.length)
		total, disjoint = bounds.Plus(total, tally), disjoint && !strings.ContainsAny(counted, tally.Text)
		counted += tally.Text
	}
	if disjoint && counted != "" {
		c.require(bounds.AtMost(total, v.length))
		if !slices.ContainsFunc([]rune(v.alphabet), func(r rune) bool { return !strings.ContainsRune(counted, r) }) {
			c.require(bounds.AtMost(v.length, total))
		}
	}
}

func (v *variable) letters() int64 { return int64(len([]rune(v.alphabet))) }
