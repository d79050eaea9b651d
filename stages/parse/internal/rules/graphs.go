package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// trait is a set of things said of a graph.
type trait int

const (
	connected trait = 1 << iota
	acyclic
	noLoops
	noMultiEdges
	// reachable is connected said in terms of travel, which is another matter where edges have directions.
	reachable
	isTree
)

type claim struct {
	trait trait
	at    layout.Span
	origin
}

const (
	edgeWords   = "edge|road|route|path|street|connection|link|wire|bridge|tunnel|flight|railway|railroad|corridor|passage|channel|cable|friendship|track|highway|pipe|arc"
	denial      = "no|not|without|neither"
	manyEdges   = "multiple|parallel|duplicate|repeated|double|multi " + edgeWords
	everyPlace  = "any|every|each|all"
	travelWords = "reach|reached|get|travel|go|move|walk|drive|path|route|way|reachable"
)

var graphPhrases = new(prose.Table[trait]).
	Add(noLoops|noMultiEdges,
		denial+" ~ loop|self ~ "+manyEdges, denial+" ~ loop ~ multiedge", denial+" ~ "+manyEdges+" ~ loop", denial+" ~ multiedge ~ loop",
		"simple undirected|directed|connected|weighted|,|and* graph", "graph is connected? and? simple").
	Add(noLoops, denial+" ~ loop", denial+" ~ itself", edgeWords+" connect|connecting|join|between two|a? pair? of? different|distinct _").
	Add(noMultiEdges,
		denial+" ~ "+manyEdges, denial+" ~ multiedge", "at most one|a direct|undirected|directed? "+edgeWords,
		"no|not ~ more than one direct|undirected|directed? "+edgeWords, "no two "+edgeWords+" ~ same|coincide",
		"no "+edgeWords+"|pair ~ twice|repeat", "no "+edgeWords+"|pair ~ more than once", edgeWords+" is undirected? and? all|pairwise? distinct|different|unique",
		"each|every unordered|ordered? "+edgeWords+"|pair ~ at most once", "each|every unordered? "+edgeWords+"|pair ~ no|not more than once",
		"each|every "+edgeWords+" ~ exactly|only once").
	Add(isTree,
		"form|is|denote|describe|represent|constitute|make|define|forming a|the? valid|correct|connected|undirected|rooted|spanning|single|weighted* tree",
		"tree structure", "exactly one simple? path|way|route", "unique simple? path|way|route").
	Add(acyclic, denial+" contain|has|any|directed|is* cycle", "acyclic", "forest").
	Add(reachable,
		travelWords+" ~ "+everyPlace+" ~ "+everyPlace+"|other|another", everyPlace+" ~ reached|reachable ~ from",
		travelWords+" between "+everyPlace+" two|pair", everyPlace+" two|pair ~ path|route|way", "from "+everyPlace+" ~ to "+everyPlace+" other",
		travelWords+" ~ from ~ to "+everyPlace, travelWords+" "+everyPlace+" ~ from").
	Add(connected, "connected undirected|directed|weighted|unweighted|simple|,* graph", "graph|network|country|system ~ is guarantee? to? is? connected", "and is? connected")

// graphWords add nothing to what the phrases above say.
var graphWords = prose.Words(`graph edge vertex node city town road pair between two other another from using use via along through
	moving move possible directly indirectly direct connect connected connecting same tree form set resulting initial undirected list
	reach reached get travel go path way some zero more several sequence by possibly network system country junction intersection
	no not different distinct appear occur listed exist them structure valid correct direction only joined connection island station room
	root rooted existing arc ordered unordered initially following these one at most than bridge tunnel street route describe`)

// narrowing words make a claim about something other than the graph in the input.
var narrowing = prose.Words(`may might necessarily need possibly called call after before remain become want wanted find determine check
	choose remove removed delete add added must should make subgraph component strongly if whether when unless task minimum maximum`)

func (s *sentence) claim(t trait, m prose.Match) bool {
	if len(s.edgeLists()) == 0 && (t != isTree || len(s.parentArrays()) == 0) {
		return false
	}
	hedged := s.Find(narrowing, 0, m.To) >= 0 || s.Find(prose.Set{"can": true}, m.From-4, m.To) >= 0 && t&(noLoops|noMultiEdges|acyclic) != 0 && !s.Has(prose.Set{"most": true, "more": true})
	denied := t&(connected|reachable|isTree) != 0 && s.Find(prose.Set{"not": true}, m.From-3, m.To) >= 0
	if hedged && (s.guarantee < 0 || s.Find(narrowing, s.guarantee+2, m.To) >= 0) || denied || s.Find(prose.Set{"guarantee": true}, m.From+1, m.To) >= 0 && s.guarantee < 0 {
		return false
	}
	if t&noLoops != 0 && s.Find(prose.Set{"connected": true}, m.From, m.To) >= 0 && s.Find(prose.Set{"simple": true}, m.From, m.To) >= 0 {
		t |= connected
	}
	s.claims = append(s.claims, claim{t, s.place(m.From), s.origin()})
	return true
}

// edgeList is two variables that may be the ends of edges.
type edgeList struct {
	from, to *layout.Variable
	graph    spec.Graph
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
	treeSigns = prose.Words("tree connected reach reachable reached path")
)

func (r *reader) mentioned(words prose.Set) (source string, ok bool) {
	for _, part := range [][]prose.Sentence{r.Binding, r.Legend} {
		for i := range part {
			if part[i].Has(words) {
				return part[i].Text, true
			}
		}
	}
	return "", false
}

// settleGraphs turns the claims into rules, now that the ranges of all variables are known.
func (r *reader) settleGraphs() {
	lists := r.edgeLists()
	for _, e := range lists {
		if source, ok := r.mentioned(treeSigns); ok && e.spansTree() {
			e.graph.Connected, e.graph.Acyclic = true, true
			e.origins = append(e.origins, origin{source: source})
		}
	}
	_, directed := r.mentioned(prose.Set{"directed": true})
	if _, undirected := r.mentioned(prose.Set{"undirected": true}); undirected {
		directed = false
	}
	treeSettled := r.settleParents()
	for _, c := range r.claims {
		e := r.claimed(c, lists)
		switch {
		case c.trait == isTree && (treeSettled || e != nil && e.graph.IsTree()):
		case e == nil || c.trait == isTree:
			r.giveUp(c.origin)
		case directed && c.trait == reachable && !e.graph.IsTree():
			r.giveUp(origin{source: c.source})
		default:
			e.apply(c, directed)
		}
	}
	for _, e := range lists {
		if len(e.origins) > 0 {
			r.add(e.graph, slices.MinFunc(e.origins, func(a, b origin) int { return boolOrder(a.inferred, b.inferred) }))
		}
	}
}

func boolOrder(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

func (e *edgeList) apply(c claim, directed bool) {
	g := &e.graph
	if e.origins = append(e.origins, c.origin); g.IsTree() {
		return
	}
	g.Directed = directed
	g.Connected = g.Connected || c.trait&(connected|reachable) != 0
	g.Acyclic = g.Acyclic || c.trait&acyclic != 0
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

var parentWords = prose.Words("parent ancestor boss superior supervisor manager father")

func (r *reader) parentArrays() []*layout.Variable {
	return filter(r.Variables, func(v *layout.Variable) bool {
		if v.Type != spec.Int || !v.Repeated() || v.Innermost().Count == nil {
			return false
		}
		high := r.highest(v)
		byIndex := high != nil && slices.ContainsFunc(spec.Refs(high), func(ref spec.Ref) bool { return ref.Aspect == spec.Index })
		alone := len(filter(r.Variables, func(other *layout.Variable) bool { return other.Innermost() == v.Innermost() })) == 1
		called := r.Binding[v.Declared.Sentence].Has(parentWords) && (high == nil || len(spec.Refs(high)) > 0)
		return byIndex || called && (alone || v.Name == "p")
	})
}

// settleParents reports whether a parent array makes a tree: by its bounds, as p_i < i does, or by a new rule.
func (r *reader) settleParents() bool {
	settled := false
	for _, v := range r.parentArrays() {
		count, high, low := v.Innermost().Count, r.highest(v), r.lowest(v)
		p := spec.Parents{Name: v.Name, Vertices: high, First: 1}
		switch {
		case high != nil && len(spec.Refs(high)) > 0 && spec.Refs(high)[0].Aspect == spec.Index:
			settled = true
			continue
		case high == nil && r.vertexCount(v) != nil:
			p.Vertices = r.vertexCount(v)
		case same(count, high) && low < 1:
			p.Root = &low
		case !same(count, high) && (high == nil || !same(plus(high, -1), count)):
			r.giveUp(r.declaration(v))
			continue
		}
		r.add(p, r.declaration(v))
		settled = true
	}
	return settled
}
