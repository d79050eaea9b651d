package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// edgeList is two variables that may be the ends of edges.
type edgeList struct {
	from, to *layout.Variable
	graph    spec.Graph
	claims   []claim
	origins  []origin
}

// edgeLists finds the repeated lines that hold two integers of the same range.
func (r *reader) edgeLists() []*edgeList {
	var lists []*edgeList
	for i := 0; i+1 < len(r.Variables); i++ {
		from, to := r.Variables[i], r.Variables[i+1]
		if from.Type != spec.Int || to.Type != spec.Int || !from.Repeated() || from.Innermost() != to.Innermost() || from.Choice != nil ||
			len(lists) > 0 && lists[len(lists)-1].from.Innermost() == from.Innermost() {
			continue
		}
		if vertices, first, ok := r.vertexRange(from, to); ok {
			lists = append(lists, &edgeList{from: from, to: to, graph: spec.Graph{From: from.Name, To: to.Name, Vertices: vertices, First: first}})
		}
	}
	return lists
}

func (r *reader) vertexRange(from, to *layout.Variable) (vertices spec.Expr, first int, ok bool) {
	high, other := r.highest(from), r.highest(to)
	if high == nil && other == nil {
		if count, first := r.numbering(from); count != nil && r.identified(to) == count {
			return valueOf(count), first, true
		}
		return r.vertexCount(from), 1, r.vertexCount(from) != nil
	}
	if high == nil || other == nil || len(spec.Refs(high)) == 0 || !same(high, other) && !same(plus(high, 1), other) {
		return nil, 0, false
	}
	if r.lowest(from) == 0 {
		return plus(other, 1), 0, true
	}
	return other, 1, true
}

// vertexCount finds the number of vertices where the ends of edges have no stated range.
func (r *reader) vertexCount(from *layout.Variable) spec.Expr {
	if count, ok := from.Innermost().Count.(spec.Binary); ok && count.Op == '-' && same(count.Right, spec.Integer(1)) {
		return count.Left
	}
	for _, noun := range []string{"vertex", "node", "city"} {
		if v := r.counter(noun); v != nil && !same(from.Innermost().Count, valueOf(v)) {
			return valueOf(v)
		}
	}
	return nil
}

// highest returns the stated upper bound of a variable, looking past its neighbours in a chain.
func (r *reader) highest(v *layout.Variable) spec.Expr {
	name := v.Name
	for _, d := range r.drafts {
		c, ok := d.Constraint.(spec.Compare)
		if !ok || c.Left != (spec.Ref{Name: name}) || c.Relation != spec.Less && c.Relation != spec.AtMost {
			continue
		}
		if next, isRef := c.Right.(spec.Ref); isRef && next.Aspect == spec.Value && r.Named(next.Name).Innermost() == v.Innermost() {
			name = next.Name
		} else if c.Relation == spec.Less {
			return plus(c.Right, -1)
		} else {
			return c.Right
		}
	}
	return nil
}

// lowest returns the stated constant lower bound of a variable, or 1.
func (r *reader) lowest(v *layout.Variable) int {
	for _, d := range r.drafts {
		if c, ok := d.Constraint.(spec.Compare); ok && c.Right == valueOf(v) && c.Relation == spec.AtMost {
			if low, constant := smallInteger(c.Left); constant {
				return low
			}
		}
	}
	return 1
}

func (e *edgeList) spansTree() bool {
	return same(plus(e.graph.Vertices, -1), e.from.Innermost().Count)
}

var (
	edgeNouns = prose.Words("edge road route street connection link wire bridge tunnel flight railway corridor friendship connect connected connecting")
)

func (r *reader) mentioned(words ...string) (source string, ok bool) {
	for _, part := range [][]prose.Sentence{r.Binding, r.Legend} {
		for i := range part {
			if part[i].Says(words...) {
				return part[i].Text, true
			}
		}
	}
	return "", false
}

// settleGraphs turns the claims into rules, now that the ranges of all variables are known.
func (r *reader) settleGraphs(examples []spec.Example) {
	lists := r.edgeLists()
	for _, e := range lists {
		if source, ok := r.mentioned("tree", "connected", "reach", "reachable", "reached", "path"); ok && e.spansTree() && !r.mayBeApart() {
			e.graph.Connected, e.graph.Acyclic = true, true
			e.origins = append(e.origins, origin{source: source})
		}
	}
	directed, treeSettled := len(lists) > 0 && r.isDirected(), r.settleParents()
	for _, c := range r.claims {
		e := r.claimed(c, lists)
		switch {
		case c.trait == isTree && (treeSettled || e != nil && e.graph.IsTree()):
		case e == nil || c.trait == isTree:
			r.giveUp(c.origin)
		case directed && c.trait == reachable && !e.graph.IsTree():
			r.giveUp(origin{source: c.source})
		default:
			e.claims = append(e.claims, c)
		}
	}
	for _, e := range lists {
		r.applyClaims(e, directed, examples)
		if source, rooted := r.mentioned("rooted"); rooted && directed && e.graph.IsTree() { // No rule says that its edges lead away from the root.
			r.giveUp(origin{source: source})
		}
		if len(e.origins) > 0 {
			stated := max(0, slices.IndexFunc(e.origins, func(o origin) bool { return !o.inferred }))
			r.add(e.graph, e.origins[stated])
		}
	}
	for _, route := range r.routes {
		if e := r.claimed(route.claim, lists); e != nil && (directed || !e.graph.Connected) {
			route.From, route.To = e.from.Name, e.to.Name
			r.add(route.Reaches, route.origin)
		}
	}
}

var apart = clause.Table("disconnected")

// mayBeApart reports whether the text allows the graph not to be connected, and never calls it a tree outright.
func (r *reader) mayBeApart() bool {
	return slices.ContainsFunc(slices.Concat(r.Binding, r.Legend), func(s prose.Sentence) bool { return apart.In(&s) && !s.Has(instructions) }) &&
		!slices.ContainsFunc(r.claims, func(c claim) bool { return c.trait == isTree })
}

// applyClaims leaves out each claim that the examples break, so that a remark on some other graph does not take the true ones with it.
func (r *reader) applyClaims(e *edgeList, directed bool, examples []spec.Example) {
	all := *e
	for _, c := range e.claims {
		all.apply(c, directed)
	}
	if len(e.claims) < 2 || e.graph.IsTree() || r.holds(all.graph, examples) {
		*e = all
		return
	}
	broken := map[trait]bool{}
	for _, c := range e.claims {
		with := *e
		with.apply(c, directed)
		if broken[c.trait] = broken[c.trait] || with.graph.String() != e.graph.String() && !r.holds(with.graph, examples); broken[c.trait] {
			r.giveUp(c.origin)
		} else {
			*e = with
		}
	}
}

func (e *edgeList) apply(c claim, directed bool) {
	g := &e.graph
	if e.origins = append(e.origins, c.origin); g.IsTree() {
		return
	}
	g.Directed = directed
	g.Connected = g.Connected || c.trait&(connected|reachable) != 0
	g.Acyclic = g.Acyclic || c.trait&acyclic != 0
	g.Bipartite = g.Bipartite || c.trait&bipartite != 0
	g.NoLoops = g.NoLoops || c.trait&noLoops != 0
	g.NoMultiEdges = g.NoMultiEdges || c.trait&noMultiEdges != 0
}

// claimed returns the list that a claim is about: the last before it that the text calls edges, or else the first.
func (r *reader) claimed(c claim, lists []*edgeList) *edgeList {
	var best *edgeList
	for _, e := range lists {
		declared := e.from.Declared
		calledEdges := e.spansTree() || r.Binding[declared.Sentence].Has(edgeNouns) || declared.Sentence == c.at.Sentence
		if best == nil || calledEdges && declared.Before(c.at) && (c.trait != isTree || e.spansTree()) && c.at.Sentence < r.Described {
			best = e
		}
	}
	return best
}

func (r *reader) isDirected() bool {
	_, directed := r.mentioned("directed")
	_, undirected := r.mentioned("undirected")
	return !undirected && (directed || r.leadsOneWay())
}

var (
	oneWay   = clause.Table("one way")
	bothWays = clause.Table("both ways")
)

// leadsOneWay recognises edges that are declared as "a road from u to v", where nothing says that they also lead back.
func (r *reader) leadsOneWay() bool {
	return slices.ContainsFunc(r.edgeLists(), func(e *edgeList) bool {
		_, m, ok := oneWay.Find(&r.Binding[e.from.Declared.Sentence])
		return ok && !e.spansTree() && m.Values[0].Kind == formula.Name && slices.Contains(r.Lookup(m.Values[0], e.from.Declared), e.from)
	}) && !slices.ContainsFunc(slices.Concat(r.Binding, r.Legend), func(s prose.Sentence) bool { return bothWays.In(&s) })
}
