package search

import (
	"math/big"
	"slices"
	"unicode/utf8"

	"stab/stages/spec"
)

const (
	// mostRelated is how many earlier quantities each is compared with.
	mostRelated = 6
	// mostTokens is the most words that a string is guessed to be one of.
	mostTokens = 12
)

// extent is what inputs have shown of a quantity. Its fields are nil if they showed nothing.
type extent struct {
	low, high, divisor *big.Int
	// tokens are the first few different ones, for a length.
	tokens []string
}

// extents reads inputs as far as they fit the format.
func extents(s spec.Spec, inputs ...[]byte) map[spec.Ref]extent {
	seen := map[spec.Ref]extent{}
	note := func(ref spec.Ref, n *big.Int) {
		e, ok := seen[ref]
		if !ok {
			e = extent{low: n, high: n, divisor: new(big.Int)}
		}
		if e.high = larger(e.high, n); n.Cmp(e.low) < 0 {
			e.low = n
		}
		if e.divisor.BitLen() != 1 {
			e.divisor.GCD(nil, nil, e.divisor, n)
		}
		seen[ref] = e
	}
	reader, err := spec.NewValidator(s.Bare())
	if err != nil {
		return seen
	}
	const mostDigits = 40
	for _, input := range inputs {
		_ = reader.Observe(input, func(name, token string) {
			length := spec.Ref{Name: name, Aspect: spec.Len}
			note(length, big.NewInt(int64(utf8.RuneCountInString(token))))
			if e := seen[length]; len(e.tokens) < mostTokens && !slices.Contains(e.tokens, token) {
				e.tokens = append(e.tokens, token)
				seen[length] = e
			}
			if len(token) > mostDigits {
				return
			}
			if value, ok := spec.ParseDigits(token); ok {
				note(spec.Ref{Name: name}, value)
			}
		})
	}
	return seen
}

// keptBy reports whether some rules fit a format, and every example keeps them.
func keptBy(examples []spec.Example, s spec.Spec, rules ...spec.Rule) bool {
	s = s.Bare()
	s.Rules = append(s.Rules, rules...)
	checker, err := spec.NewValidator(s)
	return err == nil && !slices.ContainsFunc(examples, func(e spec.Example) bool { return checker.Observe([]byte(e.Input), nil) != nil })
}

// guesses lists rules that the statement may hold, because all its examples keep them. Of two that say
// nearly the same the stronger comes first, since the learner drops what it can from the front.
func (s *Space) guesses(seen map[spec.Ref]extent) []spec.Rule {
	var ceilings, floors []spec.Rule
	var shapes, graphs, bounds []spec.Constraint
	numbers := slices.DeleteFunc(slices.Clone(s.quantities), func(q quantity) bool { return seen[q.Ref].high == nil })
	for i, q := range numbers {
		e := seen[q.Ref]
		ceilings = append(ceilings, atMost(q.Ref, e.high))
		for _, low := range []*big.Int{e.low, big.NewInt(2), big.NewInt(1), big.NewInt(0)} {
			if q.low == nil || low.Cmp(q.low) > 0 {
				floors = append(floors, atLeast(q.Ref, low))
			}
		}
		shapes = append(shapes, columnGuesses(q, e)...)
		for _, earlier := range numbers[max(0, i-mostRelated):i] {
			orders, limits := relations(earlier, q)
			shapes, bounds = append(shapes, orders...), append(bounds, limits...)
		}
		if i > 0 && q.isColumn && numbers[i-1].isColumn && isValue(q) && isValue(numbers[i-1]) {
			pool := []string{numbers[i-1].Name, q.Name}
			bounds = append(bounds, spec.Distinct{Names: pool}, spec.Distinct{Names: pool, Per: spec.WholeInput})
			graphs = append(graphs, s.pairGuesses(numbers[i-1].Name, q.Name, numbers[:i-1])...)
		}
	}
	all := slices.Concat(ceilings, floors)
	for _, c := range slices.Concat(shapes, graphs, bounds) {
		all = append(all, spec.Rule{Constraint: c})
	}
	stated := map[string]bool{}
	for _, rule := range s.Spec.Rules {
		stated[rule.Constraint.String()] = true
	}
	return slices.DeleteFunc(all, func(r spec.Rule) bool {
		text := r.Constraint.String()
		known := stated[text]
		stated[text] = true
		return known || !keptBy(s.Examples, s.Spec, r)
	})
}

func columnGuesses(q quantity, e extent) (found []spec.Constraint) {
	if q.Aspect == spec.Value {
		if e.divisor.IsInt64() && e.divisor.Int64() > 2 && e.low.Cmp(e.high) < 0 {
			found = append(found, remainder(q.Ref, e.divisor.Int64(), 0))
		}
		found = append(found, remainder(q.Ref, 2, 0), remainder(q.Ref, 2, 1))
	} else {
		found = append(found, spec.OneOf{Name: q.Name, Tokens: e.tokens})
	}
	if !q.isColumn || q.isSize && q.Aspect == spec.Value {
		return found
	}
	if previous := (spec.Ref{Name: q.Name, Aspect: spec.Prev}); q.Aspect == spec.Value {
		found = append(found,
			spec.Compare{Left: q.Ref, Relation: spec.AtMost, Right: spec.Ref{Name: q.Name, Aspect: spec.Index}},
			spec.Compare{Left: previous, Relation: spec.AtMost, Right: q.Ref}, spec.Compare{Left: q.Ref, Relation: spec.AtMost, Right: previous})
	}
	return append(found, spec.Distinct{Names: []string{q.Name}})
}

// relations gives the orders between two of a kind, and apart from them the weaker rules that a graph would imply.
func relations(earlier, q quantity) (orders, limits []spec.Constraint) {
	if earlier.isCases || earlier.Aspect == spec.Len && q.Aspect == spec.Value && q.isSize {
		return nil, nil
	}
	if q.Aspect == spec.Len {
		orders = append(orders, spec.Compare{Left: q.Ref, Relation: spec.Equal, Right: earlier.Ref})
	}
	for _, relation := range []spec.Relation{spec.Less, spec.AtMost} {
		if below := (spec.Compare{Left: q.Ref, Relation: relation, Right: earlier.Ref}); earlier.isColumn == q.isColumn {
			orders = append(orders, below, spec.Compare{Left: earlier.Ref, Relation: relation, Right: q.Ref})
		} else {
			limits = append(limits, below)
		}
	}
	if earlier.isColumn == q.isColumn && isValue(q) && isValue(earlier) {
		limits = append(limits, spec.Compare{Left: earlier.Ref, Relation: spec.NotEqual, Right: q.Ref})
	}
	return orders, limits
}

// pairGuesses take two columns as points, and as the edges of a graph whose vertices some earlier number counts.
func (s *Space) pairGuesses(from, to string, earlier []quantity) []spec.Constraint {
	found := []spec.Constraint{spec.Distinct{Names: []string{from, to}, Tuples: true}}
	graph, ok := s.Spec.GraphOn(from, to)
	for _, n := range earlier {
		for first := 1; first >= 0 && !ok && !n.isColumn && !n.isCases && n.Aspect == spec.Value; first-- {
			graph = spec.Graph{From: from, To: to, Vertices: n.Ref, First: first}
			ok = keptBy(s.Examples, s.Spec, spec.Rule{Constraint: graph})
		}
	}
	if !ok {
		return found
	}
	acyclic, connected, simple, loopless := graph, graph, graph, graph
	acyclic.Acyclic, connected.Connected, simple.NoMultiEdges, loopless.NoLoops = true, true, true, true
	return append(found, acyclic, connected, simple, loopless, graph)
}

// assuming returns a spec with some guesses. Those on one graph become one rule, which is what a generator needs.
func assuming(s spec.Spec, guesses []spec.Rule) spec.Spec {
	s.Rules = slices.Clone(s.Rules)
	for _, guess := range guesses {
		if g, ok := guess.Constraint.(spec.Graph); ok {
			s.Rules = slices.DeleteFunc(s.Rules, func(r spec.Rule) bool {
				old, ok := r.Constraint.(spec.Graph)
				if ok = ok && old.From == g.From && old.To == g.To; ok {
					g.Acyclic, g.Connected = g.Acyclic || old.Acyclic, g.Connected || old.Connected
					g.NoMultiEdges, g.NoLoops = g.NoMultiEdges || old.NoMultiEdges, g.NoLoops || old.NoLoops
				}
				return ok
			})
			guess.Constraint = g
		}
		s.Rules = append(s.Rules, guess)
	}
	return s
}
