package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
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
	bipartite
)

type claim struct {
	trait trait
	at    layout.Span
	origin
}

var graphPhrases = clause.Table("graphs")

// traits gives those of each meaning in the lexicon.
var traits = map[string]trait{
	"simple": noLoops | noMultiEdges, "no-loops": noLoops, "no-multi-edges": noMultiEdges,
	"tree": isTree, "acyclic": acyclic, "reachable": reachable, "connected": connected, "bipartite": bipartite,
}

// graphWords add nothing to what the phrases above say.
var graphWords = clause.Words("of-graphs")

var sides = prose.Words("left right half")

// narrowing words make a claim about something other than the graph in the input.
var narrowing = prose.Words(`may might necessarily need possibly called call after before remain become want wanted find determine check
	choose remove removed delete add added must should make subgraph component strongly if whether when unless task minimum maximum`)

func (s *sentence) claim(e clause.Entry, m prose.Match) bool {
	if e.Meaning == "children" {
		return s.claimChildren()
	}
	t := traits[e.Meaning]
	if len(s.edgeLists()) == 0 && (t != isTree || len(s.parentArrays()) == 0) {
		return false
	}
	if e.Argument == "continued" {
		last := len(s.claims) - 1
		if !s.At(m.From-1).Is(")") || last < 0 || s.claims[last].source != s.Text || s.claims[last].trait&(noLoops|noMultiEdges) == 0 {
			return false
		}
	}
	hedged := s.Find(narrowing, 0, m.To) >= 0 || s.Between(m.From-4, m.To, "can") && t&(noLoops|noMultiEdges|acyclic) != 0 && !s.Says("most", "more", "never") &&
		(!s.At(m.From-1).Is("can") || !s.At(m.From).Is("not"))
	denied := (t == 0 || t&(connected|reachable|isTree|bipartite) != 0) && s.Between(m.From-3, m.To, "not")
	if hedged && (s.Guarantee < 0 || s.Find(narrowing, s.Guarantee+2, m.To) >= 0) || denied || s.Between(m.From+1, m.To, "guarantee") && s.Guarantee < 0 {
		return false
	}
	if lists := s.edgeLists(); t == bipartite && len(lists) > 0 && slices.ContainsFunc(s.Binding, func(text prose.Sentence) bool { return text.Has(sides) }) {
		return true // Each side numbers its own vertices, so any edges will do.
	}
	if t == 0 {
		return s.claimRoute(e, m)
	}
	if t&noLoops != 0 && s.Between(m.From, m.To, "connected") && s.Between(m.From, m.To, "simple") {
		t |= connected
	}
	s.claims = append(s.claims, claim{t, s.place(m.From), s.origin()})
	return true
}

// route is a claim that one vertex reaches another, or all.
type route struct {
	spec.Reaches
	claim
}

// claimRoute reads "there is a path from vertex 1 to vertex n".
func (s *sentence) claimRoute(e clause.Entry, m prose.Match) bool {
	r := route{claim: claim{at: s.place(m.From), origin: s.origin()}}
	if e.Argument == "reversed" {
		slices.Reverse(m.Values)
	}
	source, ok := s.Expr(m.Values[0], s.place(m.From), nil)
	if r.Source = source; ok && e.Meaning == "path" {
		r.Target, ok = s.Expr(m.Values[1], s.place(m.From), nil)
	}
	// A route between the ends of an edge or a query only describes those.
	if !ok || s.Guarantee < 0 && s.mode != listed || slices.ContainsFunc(spec.Refs(r.Source, r.Target), func(ref spec.Ref) bool { return s.Named(ref.Name).Repeated() }) {
		return false
	}
	s.claims, s.routes = append(s.claims, r.claim), append(s.routes, r)
	return true
}

// claimUnorderedPairs reads {u_i, v_i} ≠ {u_j, v_j} and (u_i, v_i) ≠ (v_j, u_j).
func (s *sentence) claimUnorderedPairs(left, right *formula.Node, at int) bool {
	if left.Kind != right.Kind || left.Kind != formula.Set && left.Kind != formula.Tuple || len(left.Args) != 2 || len(right.Args) != 2 {
		return false
	}
	other := right.Args
	if left.Kind == formula.Tuple {
		other = []*formula.Node{other[1], other[0]}
	}
	isEnd := func(i int, end *layout.Variable) bool {
		return left.Args[i].Running() && other[i].Running() && left.Args[i].String() != other[i].String() &&
			slices.Contains(s.Lookup(left.Args[i], s.place(at)), end) && slices.Contains(s.Lookup(other[i], s.place(at)), end)
	}
	// Edges with a direction have no rule against one that leads back.
	if lists := s.edgeLists(); len(lists) != 1 || !isEnd(0, lists[0].from) || !isEnd(1, lists[0].to) || s.isDirected() {
		return false
	}
	s.claims = append(s.claims, claim{noMultiEdges, s.place(at), s.origin()})
	return true
}
