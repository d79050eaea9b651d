package rules

import (
	"slices"

	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// note records that a sentence speaks of the input, and whether it gave the format or a rule.
func (r *reader) note(s *prose.Sentence, understood bool) {
	r.examined = append(r.examined, s.Text)
	if understood {
		r.understood = append(r.understood, s.Text)
	}
}

// standings says what became of each sentence that speaks of the input, in the statement's order.
func (r *reader) standings() (all []spec.Sentence) {
	for _, part := range [][]prose.Sentence{r.Legend, r.Binding, r.Remarks} {
		for _, s := range part {
			standing := spec.Harmless
			switch {
			case slices.Contains(r.unread, s.Text):
				standing = spec.Unread
			case slices.Contains(r.understood, s.Text), slices.ContainsFunc(r.drafts, func(d draft) bool { return d.source == s.Text }):
				standing = spec.Understood
			case !slices.Contains(r.examined, s.Text):
				continue
			}
			all = append(all, spec.Sentence{Text: s.Text, Standing: standing})
		}
	}
	return all
}
