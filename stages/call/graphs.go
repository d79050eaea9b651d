package call

import (
	"regexp"
	"slices"

	"stab/stages/spec"
)

const (
	theGraph = `(?i)(?:the |a )?(?:given |input )?(?:graph|input|edges)(?: represented by \w+)? `
	links    = `(?:edges?|roads?|connections?|highways?|flights?|paths?|links?|relations?|routes?|prerequisites?)`
	loops    = `self[- ]?(?:loops?|edges?)`
	repeats  = `(?:repeated|duplicated?|multiple|parallel) ` + links + `(?: between (?:any |the same )?(?:two|pairs? of) \w+)?`
)

var (
	graphFacts = []struct {
		pattern *regexp.Regexp
		apply   func(*spec.Graph)
	}{
		{whole(theGraph + `(?:is|represents?|forms?) a (?:valid )?tree`), asTree},
		{whole(theGraph + `is (?:a )?connected(?: graph)?|(?i)all \w+ is reachable from each other.*`), func(g *spec.Graph) { g.Connected = true }},
		{whole(theGraph + `is (?:a )?(?:directed and acyclic|directed acyclic graph|DAG)`), func(g *spec.Graph) { g.Directed, g.Acyclic = true, true }},
		{whole(none + loops), func(g *spec.Graph) { g.NoLoops = true }},
		{whole(none + repeats + `|(?i)there is at most one \w+ (?:between|connecting) (?:any|every|each) (?:two|pair of) \w+`), func(g *spec.Graph) { g.NoMultiEdges = true }},
		{whole(none + `(?:` + loops + ` (?:or|and|and no) ` + repeats + `|` + repeats + ` (?:or|and|and no) ` + loops + `)`), func(g *spec.Graph) { g.NoLoops, g.NoMultiEdges = true, true }},
	}
	edgeWord     = regexp.MustCompile(`\b(graph|tree|edges?|roads?|connections?|highways?|prerequisites?|flights?)\b`)
	directedWord = regexp.MustCompile(`\b(directed|unidirectional|one-way|prerequisites?)\b`)
	twoWayWord   = regexp.MustCompile(`(?i)\b(undirected|bi-?directional|two-way)\b`)
)

const none = `(?:(?i:there is no )|` + theGraph + `does not have (?:any )?)`

func asTree(g *spec.Graph) {
	g.Connected, g.Acyclic, g.NoLoops, g.NoMultiEdges, g.Directed = true, true, true, true, false
}

func (r *reader) readGraphFact(clause string) bool {
	for _, fact := range graphFacts {
		if fact.pattern.MatchString(clause) {
			return every(r.edgeLists(), func(a *argument) bool { return r.extendGraph(a, fact.apply) })
		}
	}
	return false
}

// edgeLists gives the arguments that a sentence about "the graph" means.
func (r *reader) edgeLists() []*argument {
	lists := r.where(func(a *argument) bool { return r.graphOf(a) != nil })
	if named := slices.DeleteFunc(slices.Clone(lists), func(a *argument) bool { return !edgeName.MatchString(a.name) }); len(named) > 0 {
		return named
	}
	if len(lists) > 1 {
		return nil
	}
	return lists
}

var edgeName = regexp.MustCompile(`(?i)` + links)

// graphOf returns nil unless the first two columns of an argument have one range of vertices.
func (r *reader) graphOf(a *argument) *spec.Graph {
	if a.graph != nil {
		return new(*a.graph)
	}
	if a.depth != 2 || len(a.fields) < 2 || a.cell != spec.Int {
		return nil
	}
	var lows, highs []spec.Expr
	for _, rule := range r.spec.Rules {
		c, _ := rule.Constraint.(spec.Compare)
		isEnd := func(e spec.Expr) bool { return e == spec.Ref{Name: a.fields[0]} || e == spec.Ref{Name: a.fields[1]} }
		switch {
		case c.Relation == spec.AtMost && isEnd(c.Right) && !isEnd(c.Left):
			lows = append(lows, c.Left)
		case c.Relation == spec.AtMost && isEnd(c.Left) && !isEnd(c.Right):
			highs = append(highs, c.Right)
		case c.Relation == spec.Less && isEnd(c.Left) && !isEnd(c.Right):
			highs = append(highs, spec.Binary{Op: '-', Left: c.Right, Right: spec.Integer(1)})
		}
	}
	if lows, highs = slices.CompactFunc(lows, sameValue), slices.CompactFunc(highs, sameValue); len(lows) != 1 || len(highs) != 1 || len(spec.Refs(highs[0])) != 1 {
		return nil
	}
	g := &spec.Graph{From: a.fields[0], To: a.fields[1], Directed: directedWord.MatchString(r.text.whole) && !twoWayWord.MatchString(r.text.whole)}
	g.Vertices, g.First = highs[0], 1
	if sameValue(lows[0], spec.Integer(0)) {
		g.Vertices, g.First = spec.Binary{Op: '+', Left: highs[0], Right: spec.Integer(1)}, 0
	}
	if n := spec.Refs(highs[0])[0]; sameValue(g.Vertices, n) {
		g.Vertices = n
	}
	if !sameValue(lows[0], spec.Integer(int64(g.First))) || !slices.ContainsFunc(r.header(), func(v spec.Variable) bool { return v.Name == spec.Refs(g.Vertices)[0].Name }) {
		return nil
	}
	return g
}

func (r *reader) header() []spec.Variable { return spec.Variables(r.spec.Format[:1]) }

func (r *reader) extendGraph(a *argument, apply func(*spec.Graph)) bool {
	g := r.graphOf(a)
	if g == nil {
		return false
	}
	if apply(g); !r.keeps(*g) {
		return false
	}
	a.graph, a.graphSource = g, r.source
	return true
}

// distinctRows takes the two ways round of an undirected edge as one.
func (r *reader) distinctRows(a *argument, columns []string) bool {
	if twoWayWord.MatchString(r.text.whole) && slices.Equal(columns, a.fields[:min(2, len(a.fields))]) &&
		r.extendGraph(a, func(g *spec.Graph) { g.NoMultiEdges = true }) {
		return true
	}
	return r.add(spec.Distinct{Names: columns, Tuples: true})
}

// tree reads a list of edges, or of parents with -1 for the root.
func (r *reader) tree(s subject, _ []string) bool {
	return every(s.terms, func(t term) bool {
		if t.depth == 1 && !t.isNodes {
			return r.add(spec.Parents{Name: t.fields[0], Vertices: r.size(t.argument, 0), Root: new(-1)})
		}
		return t.isTree || r.extendGraph(t.argument, asTree)
	})
}

// spacesEnds recognises a rule on both ends of an edge, other than their order, which no construction keeps.
func (a *argument) spacesEnds(c spec.Constraint) bool {
	k, _ := c.(spec.Compare)
	_, leftPlain := k.Left.(spec.Ref)
	_, rightPlain := k.Right.(spec.Ref)
	names := spec.Names(c)
	return slices.Contains(names, a.fields[0]) && slices.Contains(names, a.fields[1]) && k.Left != nil && (!leftPlain || !rightPlain)
}

// addGraphs also states a graph of which nothing is demanded, since that gives it the constructions for graphs.
func (r *reader) addGraphs() {
	for _, a := range r.edgeLists() {
		if r.source = "the signature"; a.graph == nil && edgeWord.MatchString(r.text.whole) && !r.has(a.spacesEnds) {
			r.extendGraph(a, func(*spec.Graph) {})
		}
	}
	for _, a := range r.arguments {
		if r.source = a.graphSource; a.graph != nil {
			r.add(*a.graph)
		}
	}
}
