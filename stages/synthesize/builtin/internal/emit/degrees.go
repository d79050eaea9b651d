package emit

import (
	"cmp"
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

var (
	degreeSpreads = []style{
		{python: `"random"`},
		{"regular_graph", "searches that prune at vertices of low degree", `"even"`},
		{"hubs", "work for each pair of neighbours", `"heavy"`},
	}
	sideSizes = []style{{python: "False"}, {python: "False"}, {"lopsided_sides", "work for each pair of neighbours", "True"}}
	skews     = []style{{python: "0.5"}, {"left_skew", "recursion down one side", "1"}, {"right_skew", "recursion down one side", "0"}}
)

// impliedGraph takes two columns for the ends of edges, if their occurrences are bounded together and a rule relates them.
func (e *emitter) impliedGraph(t *tables.Table, o tables.Occurrence) (spec.Graph, bool) {
	if len(o.Members) != 2 || o.Members[0].Loop.Table != o.Members[1].Loop.Table || t.Host != o.Scope {
		return spec.Graph{}, false
	}
	ends := slices.DeleteFunc(e.DrawOrder(t), func(r spec.Ref) bool { return !slices.Contains(o.Names, r.Name) })
	if len(ends) != 2 {
		return spec.Graph{}, false
	}
	u, v := ends[0], ends[1]
	known := e.Known[u].Union(e.Known[v])
	if !slices.Contains(e.Domains[v].Refs(), u) && e.PoolOf(o.Members[0]) == nil || known.Low.Num().BitLen() > 1 {
		return spec.Graph{}, false
	}
	high, first := e.Domains[v].High(), known.Low.Num().Int64()
	if e.endOrder(u, v) < 0 {
		high = e.Domains[u].High()
	}
	return spec.Graph{From: u.Name, To: v.Name, Vertices: bounds.Shift(high, 1-first), First: int(first), NoLoops: true}, true
}

// ruledEdges draws a graph whose degrees or sides a rule limits, or that a source must reach.
// It reports false if there is no such rule.
func (e *emitter) ruledEdges(t *tables.Table, g spec.Graph, ordered bool) bool {
	ends, n, m := refsTo(g.From, g.To), e.expr(g.Vertices), e.expr(t.Rows)
	degrees := e.OccurrenceOf(g.From, g.To)
	oneEnd := e.OccurrenceOf(g.From).Members != nil || e.OccurrenceOf(g.To).Members != nil
	_, reaches := e.reachOf(g)
	if g.Bipartite && (degrees.Members != nil || oneEnd) || reaches && g.Directed && (g.Bipartite || degrees.Members != nil) {
		e.Fail("cannot keep two of the rules on the degrees, the sides and the source of %s", g)
	}
	switch {
	case oneEnd:
		e.file.Line("edges = even_arcs(rng, %s, %s, %s, %s)", n, m, boolean(g.Directed), boolean(g.Acyclic || ordered))
	case degrees.Members != nil:
		e.file.Line("edges = %s", python.Call("bounded_graph", "rng", n, m, e.expr(cmp.Or[spec.Expr](degrees.Least, spec.Integer(0))),
			e.expr(cmp.Or(degrees.Most, g.Vertices)), e.style(degreeSpreads, ends...)))
	case g.Bipartite:
		e.file.Line("edges = either_way(rng, bipartite_graph(rng, %s, %s, %s))", n, m, e.style(sideSizes, ends...))
	case reaches:
		pairs := bounds.Floor(bounds.Over(bounds.Times(g.Vertices, bounds.Shift(g.Vertices, -1)), spec.Integer(2)))
		tree := python.Call(e.tree(g.Vertices, "uniform_tree", ends...), "rng", e.expr(touchedBy(t, g)))
		e.file.Line("edges = rooted_graph(rng, %s, min(%s, %s))", tree, m, e.expr(pairs))
		e.file.Line("edges = with_extra_edges(edges, %s, %s, %s, %s)", n, m, boolean(g.Directed && !g.Acyclic && !ordered), boolean(!g.NoLoops))
	default:
		return false
	}
	e.noteRandom(e.Most(t.Rows), 1)
	return true
}

// touchedBy is the number of vertices that one connected part can hold.
func touchedBy(t *tables.Table, g spec.Graph) spec.Expr {
	return bounds.Simplify(bounds.Extreme(spec.Min, []spec.Expr{g.Vertices, bounds.Shift(t.Rows, 1)}))
}

func (e *emitter) reachOf(g spec.Graph) (spec.Reaches, bool) {
	i := slices.IndexFunc(e.Reaches, func(k spec.Reaches) bool { return k.From == g.From && k.To == g.To })
	if i < 0 {
		return spec.Reaches{}, false
	}
	return e.Reaches[i], true
}

// labelEnds makes the root of the edges the source, and the last vertex that they touch the target.
func (e *emitter) labelEnds(t *tables.Table, g spec.Graph) {
	if k, ok := e.reachOf(g); ok {
		e.file.Line("labels = with_swapped_in(list(labels), 0, %s)", e.expr(k.Source))
		if k.Target != nil {
			e.file.Line("labels = with_swapped_in(labels, %s, %s)", e.expr(bounds.Shift(touchedBy(t, g), -1)), e.expr(k.Target))
		}
	}
}

// tree returns the function that gives the parents in a tree.
func (e *emitter) tree(vertices spec.Expr, random string, targets ...spec.Ref) string {
	return e.choose(constructions.Part{Shape: catalog.Tree, Size: e.Most(vertices), Range: e.Most(vertices)}, random, targets...)
}

// withFewChildren keeps the parents that some Python gives within the bound on the occurrences of one or both ends.
func (e *emitter) withFewChildren(parents string, ends ...string) string {
	o := e.OccurrenceOf(ends...)
	if o.Most == nil {
		return parents
	}
	return python.Call("with_few_children", "rng", parents, e.expr(o.Most), e.expr(bounds.Shift(o.Most, int64(1-len(ends)))))
}

// drawChildren fills the left and right children of a binary tree.
func (e *emitter) drawChildren(t *tables.Table, _, left []spec.Ref) []spec.Ref {
	i := slices.IndexFunc(e.Children, func(k spec.Children) bool { return k.Left == left[0].Name || k.Right == left[0].Name })
	if i < 0 {
		return nil
	}
	k := e.Children[i]
	sides, n := refsTo(k.Left, k.Right), e.expr(k.Vertices)
	e.file.Line("parents = with_few_children(rng, %s(rng, %s), 2, 2)", e.tree(k.Vertices, "uniform_tree", sides...), n)
	labels := fmt.Sprintf("shuffled_labels(rng, %s, 1, 1)", n)
	if e.Strategy.KeepLabels || slices.Contains(e.Domains[sides[0]].Refs(), t.Index) {
		labels = fmt.Sprintf("list(range(1, %s + 1))", n)
	}
	e.file.Line("%s = as_children(rng, parents, %s, %d, %s)", e.columnNames(sides), labels, k.None, e.style(skews, sides...))
	return sides
}
