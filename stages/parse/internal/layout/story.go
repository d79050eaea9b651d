package layout

import (
	"slices"

	"stab/stages/parse/internal/prose"
)

// boundsInStory returns the sentences of the story that have a constant's bound in a parenthesis, cut down to those bounds.
func boundsInStory(story []prose.Sentence) (bounds []prose.Sentence) {
	for _, s := range story {
		for at, t := range s.Tokens {
			if t.Kind == prose.Relation && t.Aside && t.Chain.Relations[0] != "=" && t.Chain.Terms[len(t.Chain.Terms)-1][0].Constant() {
				bounds = append(bounds, prose.Sentence{Text: s.Text, Tokens: s.Tokens[at : at+1]})
			}
		}
	}
	return bounds
}

// takeMenu offers the records that the story lists for the last lines, if the input section only counts those.
func (o *outline) takeMenu(story []prose.Sentence) {
	g := o.groups[len(o.groups)-1]
	if g.options != nil || g.rows == nil || len(g.items) > 0 && !g.isPlaceholder() {
		return
	}
	options := findMenu(story, 0).options
	if options == nil {
		return
	}
	g.items, g.options = nil, slices.Clone(options)
	for i := range g.options {
		g.options[i].at = g.at
		for _, f := range (&group{items: g.options[i].items}).fields() {
			f.Declared = Span{Sentence: g.at.Sentence, From: g.at.To, To: g.at.To}
		}
	}
}
