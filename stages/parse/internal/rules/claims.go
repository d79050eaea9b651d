package rules

import (
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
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
	// continued phrases carry on a denial from before a parenthesis: "no loops (...) or multiple edges".
	continued
)

type claim struct {
	trait trait
	at    layout.Span
	origin
}

const (
	edgeWords = "edge|road|route|path|street|connection|link|wire|bridge|tunnel|flight|railway|" +
		"railroad|corridor|passage|channel|cable|friendship|track|highway|pipe|arc"
	denial      = "no|not|without|neither"
	manyEdges   = "multiple|parallel|duplicate|repeated|double|multi " + edgeWords
	everyPlace  = "any|every|each|all"
	travelWords = "reach|reached|get|travel|go|move|walk|drive|path|route|way|reachable"
)

var graphPhrases = new(prose.Table[trait]).
	Add(noLoops|noMultiEdges,
		denial+" ~ loop|self ~ "+manyEdges, denial+" ~ loop ~ multiedge", denial+" ~ "+manyEdges+" ~ loop", denial+" ~ multiedge ~ loop",
		"simple undirected|directed|connected|weighted|,|and* graph", "graph is connected? and? simple", "and simple (|—|:").
	Add(noLoops, denial+" ~ loop", denial+" ~ itself", edgeWords+" connect|connecting|join|between two|a? pair? of? different|distinct _").
	Add(noMultiEdges,
		denial+" ~ "+manyEdges, denial+" ~ multiedge", "at most one|a direct|undirected|directed? "+edgeWords,
		"no|not ~ more than one direct|undirected|directed? "+edgeWords, "no two "+edgeWords+" ~ same|coincide",
		"no "+edgeWords+"|pair ~ twice|repeat", "no unordered? "+edgeWords+"|pair ~ more than once", "no ( unordered ) pair ~ more than once",
		edgeWords+" is undirected? and? all|pairwise? distinct|different|unique",
		"each|every unordered|ordered? "+edgeWords+"|pair ~ at most once", "each|every unordered? "+edgeWords+"|pair ~ no|not more than once",
		"each|every "+edgeWords+" ~ exactly|only once", "no pair ~ two or more "+edgeWords, "no pair ~ more than one "+edgeWords).
	Add(noMultiEdges|continued, "and|or|nor any? "+manyEdges, "and|or|nor any? multiedge").
	Add(noLoops|continued, "and|or|nor any? loop").
	Add(isTree,
		"form|is|denote|describe|represent|constitute|make|define|forming a|the? valid|correct|connected|undirected|rooted|spanning|single|weighted* tree",
		"tree structure", "exactly one simple? path|way|route", "unique simple? path|way|route").
	Add(acyclic, denial+" contain|has|any|directed|is* cycle", "acyclic", "forest").
	Add(reachable,
		travelWords+" ~ "+everyPlace+" ~ "+everyPlace+"|other|another", everyPlace+" ~ reached|reachable ~ from",
		travelWords+" between "+everyPlace+" two|pair", everyPlace+" two|pair ~ path|route|way", "from "+everyPlace+" ~ to "+everyPlace+" other",
		travelWords+" ~ from ~ to "+everyPlace, travelWords+" "+everyPlace+" ~ from").
	Add(connected, "connected undirected|directed|weighted|unweighted|simple|,* graph",
		"graph|network|country|system ~ is guarantee? to? is? connected", "and is? connected", "that it is connected")

// graphWords add nothing to what the phrases above say.
var graphWords = prose.Words(`graph edge vertex node city town road pair between two other another from using use via along through
	moving move possible directly indirectly direct connect connected connecting same tree form set resulting initial undirected list
	reach reached get travel go path way some zero more several sequence by possibly network system country junction intersection
	no not different distinct appear occur listed exist them structure valid correct direction only joined connection island station room
	line root rooted existing arc ordered unordered initially following these one at most than bridge tunnel street route describe
	originally connectivity specified mentioned placed`)

// narrowing words make a claim about something other than the graph in the input.
var narrowing = prose.Words(`may might necessarily need possibly called call after before remain become want wanted find determine check
	choose remove removed delete add added must should make subgraph component strongly if whether when unless task minimum maximum`)

func (s *sentence) claim(t trait, m prose.Match) bool {
	if len(s.edgeLists()) == 0 && (t != isTree || len(s.parentArrays()) == 0) {
		return false
	}
	if t&continued != 0 {
		last := len(s.claims) - 1
		if !s.At(m.From-1).Is(")") || last < 0 || s.claims[last].source != s.Text || s.claims[last].trait&(noLoops|noMultiEdges) == 0 {
			return false
		}
		t &^= continued
	}
	hedged := s.Find(narrowing, 0, m.To) >= 0 || s.Between(m.From-4, m.To, "can") && t&(noLoops|noMultiEdges|acyclic) != 0 && !s.Says("most", "more") &&
		(!s.At(m.From-1).Is("can") || !s.At(m.From).Is("not"))
	denied := t&(connected|reachable|isTree) != 0 && s.Between(m.From-3, m.To, "not")
	if hedged && (s.guarantee < 0 || s.Find(narrowing, s.guarantee+2, m.To) >= 0) || denied || s.Between(m.From+1, m.To, "guarantee") && s.guarantee < 0 {
		return false
	}
	if t&noLoops != 0 && s.Between(m.From, m.To, "connected") && s.Between(m.From, m.To, "simple") {
		t |= connected
	}
	s.claims = append(s.claims, claim{t, s.place(m.From), s.origin()})
	return true
}
