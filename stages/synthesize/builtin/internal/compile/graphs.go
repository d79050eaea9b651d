package compile

import (
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// mostListedVertices bounds the vertices that a generator lists. Of more, it uses only as many as the edges can touch.
const mostListedVertices = 2_000_000

// drawGraph fills the ends of edges that a Graph rule describes, and their weights.
func (c *compiler) drawGraph(t *table, _, left []spec.Ref) []spec.Ref {
	i := slices.IndexFunc(c.graphs, func(g spec.Graph) bool { return g.From == left[0].Name || g.To == left[0].Name })
	if i < 0 {
		return nil
	}
	g := c.graphs[i]
	for _, other := range c.graphs[i+1:] {
		if other.From == g.From && other.To == g.To {
			g.Connected, g.Acyclic = g.Connected || other.Connected, g.Acyclic || other.Acyclic
			g.NoLoops, g.NoMultiEdges = g.NoLoops || other.NoLoops, g.NoMultiEdges || other.NoMultiEdges
		}
	}
	return c.drawEdges(t, g, left)
}

// drawPlainGraph treats two columns of vertex numbers as a simple graph, connected if it can be.
// That keeps every rule that is known, and those that such columns usually have.
func (c *compiler) drawPlainGraph(t *table, group, left []spec.Ref) []spec.Ref {
	if c.plan.Uniform || len(left) < 2 || !t.flat || t.spread || c.holdsCases(t) || len(group) > 2 || len(group) == 2 && group[1] != left[1] {
		return nil
	}
	u, v := left[0], left[1]
	n, isRef := c.domains[u].High().(spec.Ref)
	other := *c.domains[v]
	other.Checks = slices.DeleteFunc(slices.Clone(other.Checks), func(k spec.Compare) bool {
		return k.Relation == spec.NotEqual && (bounds.Same(k.Left, u) && bounds.Same(k.Right, v) || bounds.Same(k.Left, v) && bounds.Same(k.Right, u))
	})
	p := c.poolOf(c.variables[u.Name])
	if !isRef || !c.constants[n] || !c.isBare(u) || !bounds.Is(c.domains[u].Low(), 1) || p != nil && (!p.tuples || p.scope != t.host) ||
		!c.isBareBut(v, &other) || !bounds.Same(other.High(), n) || !bounds.Is(other.Low(), 1) || c.poolOf(c.variables[v.Name]) != p ||
		len(group) == 1 && len(c.group(t, left[1:])) > 1 || !c.isConstant(t.rows) || isCoordinate(u, "x") && p != nil {
		return nil
	}
	vertices, edges := float64(c.most(n)), float64(c.most(t.rows))
	if edges > vertices*(vertices-1)/2 || edges < 2 || vertices > mostListedVertices {
		return nil
	}
	g := spec.Graph{From: u.Name, To: v.Name, Vertices: n, First: 1, NoLoops: true, NoMultiEdges: true}
	g.Connected, g.Acyclic = edges >= vertices-1, edges == vertices-1
	return c.drawEdges(t, g, left)
}

func (c *compiler) isBareBut(ref spec.Ref, d *bounds.Domain) bool {
	whole := c.domains[ref]
	defer func() { c.domains[ref] = whole }()
	c.domains[ref] = d
	return c.isBare(ref)
}

func (c *compiler) drawEdges(t *table, g spec.Graph, left []spec.Ref) []spec.Ref {
	u, v := spec.Ref{Name: g.From}, spec.Ref{Name: g.To}
	drawn := []spec.Ref{u, v}
	order := c.endOrder(u, v)
	if touched := 2*c.most(t.rows) + 2; !g.Connected && c.most(g.Vertices) > max(touched, mostListedVertices) {
		g.Vertices = spec.Integer(touched)
	}
	if g.Acyclic && !g.Directed {
		c.treeEdges(t, g)
	} else if w, ok := c.simpleEdges(t, g, c.weightOf(t, drawn, left), order != 0); ok {
		drawn = append(drawn, w)
	}
	ends, keepsLabels := "labels[a], labels[b]", c.keepsLabels() || order != 0 && g.Directed && g.Acyclic
	if keepsLabels {
		c.file.Line("labels = range(%d, %s)", g.First, c.expr(bounds.Shift(g.Vertices, int64(g.First))))
	} else {
		c.file.Line("labels = %s", c.labels(g))
	}
	switch {
	case order > 0:
		ends = fmt.Sprintf("min(%[1]s), max(%[1]s)", ends)
	case order < 0:
		ends = fmt.Sprintf("max(%[1]s), min(%[1]s)", ends)
	case g.Directed && g.Acyclic:
		ends = "labels[min(a, b)], labels[max(a, b)]"
	case !keepsLabels && !g.Directed && g.Acyclic:
		c.noteRandom(c.most(t.rows), 1)
		c.file.Line("edges = either_way(rng, edges)")
	}
	c.file.Line("%s = as_columns([(%s, c) for a, b, c in edges], %d)", c.columnNames(drawn), ends, len(drawn))
	return drawn
}

// labels writes a number for each vertex: at random, or in an order that a construction gives.
func (c *compiler) labels(g spec.Graph) string {
	n, first := c.most(g.Vertices), int64(g.First)
	part := Part{Shape: catalog.Array, Size: n - 1, Range: n - 2, Distinct: true, Labels: true}
	if order, ok := c.construction(part, spec.Ref{Name: g.From}, spec.Ref{Name: g.To}); ok {
		keys := python.Call(order.ID, "rng", c.expr(bounds.Shift(g.Vertices, -1)), fmt.Sprint(first+1), c.expr(bounds.Shift(g.Vertices, first-1)))
		return python.Call("labels_by_first_mention", "edges", fmt.Sprint(first), keys)
	}
	c.noteRandom(n, n-2)
	return fmt.Sprintf("shuffled_labels(rng, %s, %d, %d)", c.expr(g.Vertices), first, c.keptLabels())
}

// keepsLabels is true on the turns that leave vertices in order, which is what hurts naive unions.
func (c *compiler) keepsLabels() bool { return !c.plan.Uniform && c.plan.Turn%5 == 2 }

// keptLabels is the number of first vertices that a shuffle leaves alone: the root or source, for an attack.
func (c *compiler) keptLabels() int {
	if c.plan.Uniform {
		return 0
	}
	return 1
}

// endOrder is 1 if edges must be written with the lower end first, -1 if with the higher, and else 0.
func (c *compiler) endOrder(u, v spec.Ref) int {
	switch du, dv := c.domains[u], c.domains[v]; {
	case bounds.Mentions(u, dv.Lows...) || bounds.Mentions(v, du.Highs...):
		return 1
	case bounds.Mentions(u, dv.Highs...) || bounds.Mentions(v, du.Lows...):
		return -1
	}
	return 0
}

func (c *compiler) weightOf(t *table, ends, left []spec.Ref) []spec.Ref {
	rest := slices.DeleteFunc(slices.Clone(left), func(r spec.Ref) bool { return slices.Contains(ends, r) })
	if len(rest) > 0 && c.isFree(rest[0]) && len(c.group(t, rest)) == 1 {
		return rest[:1]
	}
	return nil
}

func (c *compiler) treeEdges(t *table, g spec.Graph) {
	part := Part{Shape: catalog.Tree, Size: c.most(g.Vertices), Range: c.most(g.Vertices)}
	function := c.choose(part, "uniform_tree", spec.Ref{Name: g.From}, spec.Ref{Name: g.To})
	c.file.Line("edges = tree_edges(%s(rng, %s))", function, c.expr(g.Vertices))
	if !c.keepsLabels() {
		c.file.Line("rng.shuffle(edges)")
	}
	if !g.Connected {
		c.file.Line("del edges[%s :]", c.expr(t.rows))
	}
}

// simpleEdges draws a graph that is simple as far as its edges fit. It returns the weight if it drew that too.
func (c *compiler) simpleEdges(t *table, g spec.Graph, weight []spec.Ref, ordered bool) (spec.Ref, bool) {
	n, m := c.expr(g.Vertices), c.expr(t.rows)
	pairs := bounds.Floor(bounds.Over(bounds.Times(g.Vertices, bounds.Shift(g.Vertices, -1)), spec.Integer(2)))
	fits, _ := c.known.Decide(bounds.AtMost(t.rows, pairs))
	simple := m
	if !fits {
		simple = python.Call("min", m, c.expr(pairs))
	}
	part := Part{Shape: catalog.Graph, Size: c.most(g.Vertices)}
	low, high := "1", "1"
	for _, w := range weight {
		part.Range, low, high = width(c.known[w]), c.expr(c.domains[w].Low()), c.expr(c.domains[w].High())
	}
	construction, ok := c.construction(part, spec.Ref{Name: g.From}, spec.Ref{Name: g.To})
	if ok {
		c.file.Line("edges = %s", python.Call(construction.ID, "rng", n, simple, low, high))
	} else {
		c.noteRandom(c.most(t.rows), part.Size)
		c.file.Line("edges = uniform_graph(rng, %s, %s, %s)", n, simple, boolean(g.Connected || !c.plan.Uniform && c.most(t.rows) >= part.Size))
		c.file.Line("edges = either_way(rng, edges)")
	}
	if !fits {
		loops := !g.NoLoops && !g.Acyclic && !ordered && len(c.domains[spec.Ref{Name: g.To}].Checks) == 0
		c.file.Line("edges = with_extra_edges(edges, %s, %s, %s, %s)", n, m, boolean(g.Directed && !g.Acyclic && !ordered), boolean(loops))
	}
	// Only constructions that need a range of weights choose them with care.
	if ok && construction.MinRange > 0 && fits && len(weight) > 0 {
		return weight[0], true
	}
	return spec.Ref{}, false
}

func boolean(b bool) string {
	if b {
		return "True"
	}
	return "False"
}

// drawParents fills an array of parents: one with a Parents rule, or with the bounds of one.
func (c *compiler) drawParents(t *table, group, left []spec.Ref) []spec.Ref {
	ref := left[0]
	d := c.domains[ref]
	inOrder := bounds.Mentions(t.index, d.Highs...)
	var rule spec.Parents
	if i := slices.IndexFunc(c.parents, func(p spec.Parents) bool { return p.Name == ref.Name }); i >= 0 {
		rule = c.parents[i]
	} else if first, ok := c.known.Value(d.Low()); ok && first.IsInt64() && inOrder && len(group) == 1 && c.isBare(ref) &&
		c.poolOf(c.variables[ref.Name]) == nil && bounds.Same(d.High(), bounds.Shift(t.index, first.Int64()-1)) {
		rule = spec.Parents{Vertices: bounds.Shift(t.rows, 1), First: int(first.Int64())}
	} else {
		return nil
	}
	random := "uniform_tree"
	if inOrder {
		random = "earlier_parents"
	}
	n := c.expr(rule.Vertices)
	part := Part{Shape: catalog.Tree, Size: c.most(rule.Vertices), Range: c.most(rule.Vertices)}
	c.file.Line("parents = %s(rng, %s)", c.choose(part, random, ref), n)
	value := fmt.Sprintf("[parent + %d for parent in parents]", rule.First)
	if !inOrder && !c.keepsLabels() {
		value = fmt.Sprintf("relabelled_parents(parents, shuffled_labels(rng, %s, %d, 1))", n, rule.First)
	}
	if withRoot, _ := c.known.Decide(bounds.AtMost(rule.Vertices, t.rows)); withRoot {
		mark := rule.First
		if rule.Root != nil {
			mark = *rule.Root
		}
		value = fmt.Sprintf("[%d] + %s", mark, value)
	}
	c.file.Line("%s = %s", c.all[ref], value)
	return []spec.Ref{ref}
}
