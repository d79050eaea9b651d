package rules

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// inStory is a place before every declaration.
var inStory = layout.Span{Sentence: -1}

// readStoryBounds reads "N cows (1 ≤ N ≤ 100)" in the story, where the input section leaves some value unbounded.
// The story then does the work of that section, so each parenthesis with a bound must be understood in full.
func (r *reader) readStoryBounds() {
	lacking := func(name *formula.Node) bool {
		if name.Kind != formula.Name {
			return false
		}
		found := r.Lookup(name, inStory)
		return len(found) > 0 && found[0].Tags == nil && !r.hasRule(func(rule spec.Constraint) bool {
			c, _ := rule.(spec.Compare)
			return c.Relation != spec.NotEqual && (c.Left == valueOf(found[0]) || c.Left == lengthOf(found[0]))
		})
	}
	var bounds []prose.Sentence
	needed := false
	for i := range r.Legend {
		s := &r.Legend[i]
		for at := 0; at < len(s.Tokens); at++ {
			if !r.isBoundOnInput(s, at) {
				continue
			}
			from, to := at, at+1
			for s.At(at).Aside && s.At(from-1).Aside && !s.At(from-1).Is("(") {
				from--
			}
			for s.At(at).Aside && s.At(to).Aside && !s.At(to).Is(")") {
				to++
			}
			part := prose.Sentence{Text: s.Text, Tokens: slices.Clone(s.Tokens[from:to])}
			for j, t := range part.Tokens {
				part.Tokens[j].Aside = false
				needed = needed || t.Kind == prose.Relation && slices.ContainsFunc(t.Chain.Terms[1], func(n *formula.Node) bool { return n.Any(lacking) }) ||
					t.Kind == prose.Relation && t.Chain.Terms[0][0].Any(lacking)
			}
			bounds, at = append(bounds, part), to-1
		}
	}
	if needed {
		r.readListed(bounds)
	}
}

// isBoundOnInput recognises an inequality between values of the input, in a parenthesis or with a constant at each end.
func (r *reader) isBoundOnInput(s *prose.Sentence, at int) bool {
	c := s.At(at).Chain
	if c == nil || c.Relations[0] == "=" || s.Find(conditions, at-1, at) >= 0 {
		return false
	}
	names := c.Names()
	if len(names) == 0 || slices.ContainsFunc(names, func(n *formula.Node) bool { return len(r.Lookup(n, inStory)) == 0 }) {
		return false
	}
	return s.At(at).Aside || len(c.Terms) > 2 && c.Terms[0][0].Constant() || c.Terms[len(c.Terms)-1][0].Constant() && !s.Has(conditions)
}
