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

// mostListedVertices bounds the vertices that a generator lists. Of more, it uses only as many as the edges can touch.
const mostListedVertices = 2_000_000

// drawGraph fills the ends of edges that a Graph rule describes, and their weights.
func (e *emitter) drawGraph(t *tables.Table, _, left []spec.Ref) []spec.Ref {
	i := slices.IndexFunc(e.Graphs, func(g spec.Graph) bool { return g.From == left[0].Name || g.To == left[0].Name })
	if i < 0 {
		return nil
	}
	g := e.Graphs[i]
	for _, other := range e.Graphs[i+1:] {
		if other.From == g.From && other.To == g.To {
			g.Connected, g.Acyclic = g.Connected || other.Connected, g.Acyclic || other.Acyclic
			g.Bipartite = g.Bipartite || other.Bipartite
			g.NoLoops, g.NoMultiEdges = g.NoLoops || other.NoLoops, g.NoMultiEdges || other.NoMultiEdges
		}
	}
	return e.drawEdges(t, g, left)
}

// drawPlainGraph treats two columns of vertex numbers as a simple graph, connected if it can be.
// That keeps every rule that is known, and those that such columns usually have.
// Columns that start at 0 are less often vertices, so they count only where a sentence is unread.
func (e *emitter) drawPlainGraph(t *tables.Table, group, left []spec.Ref) []spec.Ref {
	if e.Strategy.Uniform || len(left) < 2 || !t.Flat || t.Spread || e.HoldsCases(t) || len(group) > 2 || len(group) == 2 && group[1] != left[1] {
		return nil
	}
	u, v := left[0], left[1]
	first, last := int64(1), e.Domains[u].High()
	if e.IsCautious() && bounds.Is(e.Domains[u].Low(), 0) {
		first = 0
	}
	n, isRef := bounds.Shift(last, 1-first).(spec.Ref)
	other := e.apartFrom(v, u, v)
	p := e.PoolOf(e.Variables[u.Name])
	if !isRef || !e.Constants[n] || !e.IsBare(u) || !bounds.Is(e.Domains[u].Low(), first) || p != nil && (!p.Tuples || p.Scope != t.Host) ||
		!e.isBareBut(v, &other) || !bounds.Same(other.High(), last) || !bounds.Is(other.Low(), first) || e.PoolOf(e.Variables[v.Name]) != p ||
		len(group) == 1 && len(e.group(t, left[1:])) > 1 || !e.IsConstant(t.Rows) || isCoordinate(u, "x") && p != nil {
		return nil
	}
	vertices, edges := float64(e.Most(n)), float64(e.Most(t.Rows))
	if edges > vertices*(vertices-1)/2 || edges < 2 || vertices > mostListedVertices {
		return nil
	}
	g := spec.Graph{From: u.Name, To: v.Name, Vertices: n, First: int(first), NoLoops: true, NoMultiEdges: true}
	g.Connected, g.Acyclic = edges >= vertices-1, edges == vertices-1
	return e.drawEdges(t, g, left)
}

func (e *emitter) isBareBut(ref spec.Ref, d *bounds.Domain) bool {
	whole := e.Domains[ref]
	defer func() { e.Domains[ref] = whole }()
	e.Domains[ref] = d
	return e.IsBare(ref)
}

func (e *emitter) drawEdges(t *tables.Table, g spec.Graph, left []spec.Ref) []spec.Ref {
	u, v := spec.Ref{Name: g.From}, spec.Ref{Name: g.To}
	drawn := []spec.Ref{u, v}
	order := e.endOrder(u, v)
	if touched := 2*e.Most(t.Rows) + 2; !g.Connected && e.Most(g.Vertices) > max(touched, mostListedVertices) {
		g.Vertices = spec.Integer(touched)
	}
	switch {
	case g.IsTree() || g.Acyclic && !g.Directed && e.OccurrenceOf(g.From, g.To).Least == nil:
		e.treeEdges(t, g)
	case e.ruledEdges(t, g, order != 0):
	default:
		if w, ok := e.simpleEdges(t, g, e.weightOf(t, drawn, left), order != 0); ok {
			drawn = append(drawn, w)
		}
	}
	// Where a rule counts one end, or follows the edges, relabelling must not turn them round.
	_, reaches := e.reachOf(g)
	oriented := reaches && g.Directed || e.OccurrenceOf(g.From).Members != nil || e.OccurrenceOf(g.To).Members != nil
	ends, keepsLabels := []string{"labels[a]", "labels[b]"}, e.Strategy.KeepLabels || order != 0 && (g.Directed && g.Acyclic || oriented)
	if keepsLabels {
		e.file.Line("labels = range(%d, %s)", g.First, e.expr(bounds.Shift(g.Vertices, int64(g.First))))
	} else {
		e.file.Line("labels = %s", e.labels(g))
	}
	e.labelEnds(t, g)
	e.labelled = labelledGraph{g, t.Host}
	switch {
	case order > 0:
		ends = []string{python.Call("min", ends...), python.Call("max", ends...)}
	case order < 0:
		ends = []string{python.Call("max", ends...), python.Call("min", ends...)}
	case g.Directed && g.Acyclic:
		ends = []string{"labels[min(a, b)]", "labels[max(a, b)]"}
	case !keepsLabels && !g.Directed && g.Acyclic && !oriented:
		e.noteRandom(e.Most(t.Rows), 1)
		e.file.Line("edges = either_way(rng, edges)")
	}
	for i, value := range append(ends, "c")[:len(drawn)] {
		e.file.Line("%s = [%s for a, b, c in edges]", e.columnNames(drawn[i:i+1]), value)
	}
	return drawn
}

// labels writes a number for each vertex: at random, or in an order that a construction gives.
func (e *emitter) labels(g spec.Graph) string {
	n, first := e.Most(g.Vertices), int64(g.First)
	part := constructions.Part{Shape: catalog.Array, Size: n - 1, Range: n - 2, Distinct: true, Labels: true}
	if order := e.Construction(part, spec.Ref{Name: g.From}, spec.Ref{Name: g.To}); order != nil {
		keys := python.Call(order.ID, "rng", e.expr(bounds.Shift(g.Vertices, -1)), fmt.Sprint(first+1), e.expr(bounds.Shift(g.Vertices, first-1)))
		return python.Call("labels_by_first_mention", "edges", fmt.Sprint(first), keys)
	}
	e.noteRandom(n, n-2)
	return fmt.Sprintf("shuffled_labels(rng, %s, %d, %d)", e.expr(g.Vertices), first, e.keptLabels())
}

// keptLabels is the number of vertices at each end that a shuffle leaves alone: for an attack, the usual source and target.
func (e *emitter) keptLabels() int {
	if e.Strategy.Uniform {
		return 0
	}
	return 1
}

// endOrder is 1 if edges must be written with the lower end first, -1 if with the higher, and else 0.
func (e *emitter) endOrder(u, v spec.Ref) int {
	switch du, dv := e.Domains[u], e.Domains[v]; {
	case bounds.Mentions(u, dv.Lows...) || bounds.Mentions(v, du.Highs...):
		return 1
	case bounds.Mentions(u, dv.Highs...) || bounds.Mentions(v, du.Lows...):
		return -1
	}
	return 0
}

func (e *emitter) weightOf(t *tables.Table, ends, left []spec.Ref) []spec.Ref {
	rest := slices.DeleteFunc(slices.Clone(left), func(r spec.Ref) bool { return slices.Contains(ends, r) })
	if len(rest) > 0 && e.IsFree(rest[0]) && len(e.group(t, rest)) == 1 {
		return rest[:1]
	}
	return nil
}

func (e *emitter) treeEdges(t *tables.Table, g spec.Graph) {
	vertices := g.Vertices
	if _, reaches := e.reachOf(g); reaches && !g.Connected {
		vertices = touchedBy(t, g)
	}
	parents := python.Call(e.tree(g.Vertices, "uniform_tree", refsTo(g.From, g.To)...), "rng", e.expr(vertices))
	if parents = e.withFewChildren(e.withFewChildren(parents, g.From), g.From, g.To); e.Strategy.KeepLabels {
		e.file.Line("edges = tree_edges(%s)", parents)
	} else {
		e.file.Line("edges = shuffled_tree_edges(rng, %s)", parents)
	}
	if !g.Connected {
		e.file.Line("del edges[%s :]", e.expr(t.Rows))
	}
}

// simpleEdges draws a graph that is simple as far as its edges fit. It returns the weight if it drew that too.
func (e *emitter) simpleEdges(t *tables.Table, g spec.Graph, weight []spec.Ref, ordered bool) (spec.Ref, bool) {
	n, m := e.expr(g.Vertices), e.expr(t.Rows)
	pairs := bounds.Floor(bounds.Over(bounds.Times(g.Vertices, bounds.Shift(g.Vertices, -1)), spec.Integer(2)))
	fits := e.Known.Always(bounds.AtMost(t.Rows, pairs))
	simple := m
	if !fits {
		simple = python.Call("min", m, e.expr(pairs))
	}
	part := constructions.Part{Shape: catalog.Graph, Size: e.Most(g.Vertices), Connected: g.Connected}
	low, high := "1", "1"
	for _, w := range weight {
		part.Range, low, high = tables.Width(e.Known[w]), e.expr(e.Domains[w].Low()), e.expr(e.Domains[w].High())
	}
	construction := e.Construction(part, spec.Ref{Name: g.From}, spec.Ref{Name: g.To})
	if construction != nil {
		e.file.Line("edges = %s", python.Call(construction.ID, "rng", n, simple, low, high))
	} else {
		e.noteRandom(e.Most(t.Rows), part.Size)
		e.file.Line("edges = uniform_graph(rng, %s, %s, %s)", n, simple, boolean(g.Connected || !e.Strategy.Uniform && e.Most(t.Rows) >= part.Size))
		e.file.Line("edges = either_way(rng, edges)")
	}
	if !fits {
		loops := !g.NoLoops && len(e.Domains[spec.Ref{Name: g.To}].Checks) == 0
		e.file.Line("edges = with_extra_edges(edges, %s, %s, %s, %s)", n, m, boolean(g.Directed && !g.Acyclic && !ordered), boolean(loops))
	}
	// Only constructions that need a range of weights choose them with care.
	if construction != nil && construction.MinRange > 0 && fits && len(weight) > 0 {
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
func (e *emitter) drawParents(t *tables.Table, group, left []spec.Ref) []spec.Ref {
	ref := left[0]
	d := e.Domains[ref]
	inOrder := bounds.Mentions(t.Index, d.Highs...)
	var rule spec.Parents
	if i := slices.IndexFunc(e.Parents, func(p spec.Parents) bool { return p.Name == ref.Name }); i >= 0 {
		rule = e.Parents[i]
	} else if first, ok := e.Known.Value(d.Low()); ok && first.IsInt64() && inOrder && len(group) == 1 && e.IsBareButForCounts(ref) &&
		e.PoolOf(e.Variables[ref.Name]) == nil && bounds.Same(d.High(), bounds.Shift(t.Index, first.Int64()-1)) {
		rule = spec.Parents{Vertices: bounds.Shift(t.Rows, 1), First: int(first.Int64())}
	} else {
		return nil
	}
	random := "uniform_tree"
	if inOrder {
		random = "earlier_parents"
	}
	n := e.expr(rule.Vertices)
	e.file.Line("parents = %s", e.withFewChildren(python.Call(e.tree(rule.Vertices, random, ref), "rng", n), ref.Name))
	value := fmt.Sprintf("[parent + %d for parent in parents]", rule.First)
	if !inOrder && !e.Strategy.KeepLabels {
		value = fmt.Sprintf("relabelled_parents(parents, shuffled_labels(rng, %s, %d, 1))", n, rule.First)
	}
	if e.Known.Always(bounds.AtMost(rule.Vertices, t.Rows)) { // The root has a value too.
		value = fmt.Sprintf("[%d] + %s", *cmp.Or(rule.Root, &rule.First), value)
	}
	e.file.Line("%s = %s", e.all[ref], value)
	return []spec.Ref{ref}
}
