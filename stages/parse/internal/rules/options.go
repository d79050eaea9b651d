package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
)

var optionScopes = clause.Table("option scopes")

// readOptionScope reads the start of "For type 1 and 2 queries, 1 ≤ x ≤ n", and returns the tags that the rest is about.
func (s *sentence) readOptionScope() (tags []string) {
	_, m, ok := optionScopes.At(s.Prose, 0)
	choice := slices.IndexFunc(s.Variables, func(v *layout.Variable) bool { return v.Tags != nil })
	if !ok || choice < 0 || s.mode > listed || s.formatted {
		return nil
	}
	for _, t := range s.Tokens[:m.To] {
		if t.Kind == prose.Math {
			tags = append(tags, t.Raw)
		} else if tag, isOrdinal := layout.OrdinalTags[t.Text]; isOrdinal {
			tags = append(tags, tag)
		}
	}
	if slices.ContainsFunc(tags, func(tag string) bool { return !slices.Contains(s.Variables[choice].Tags, tag) }) {
		return nil
	}
	s.use(0, m.To)
	return tags
}
