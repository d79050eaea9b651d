package saturate

import (
	"context"
	"regexp"
	"slices"

	"stab/stages/spec"
)

// At these sizes, paths through a grid and subsets number some hundred million.
var modestSizes = []int64{28, 16}

var boundedAnswer = regexp.MustCompile(`(?i)\b(answer|result|output)\b.*\b(fit|32-bit|less than|exceed)`)

// withModest puts small boundaries second where a function's answer is promised to stay small. Large inputs
// then often break the promise, and a program that counts one by one is slow enough on these.
func withModest(ctx context.Context, s spec.Spec, found []spec.Boundary, opts Options) []spec.Boundary {
	if !s.IsCall() || !slices.ContainsFunc(s.Unread, boundedAnswer.MatchString) {
		return found
	}
	all := slices.Clone(found[:1])
	for _, size := range modestSizes {
		small := s
		for _, v := range spec.Variables(s.Format) {
			if v.Type == spec.Int {
				limit := spec.Compare{Left: spec.Ref{Name: v.Name}, Relation: spec.AtMost, Right: spec.Integer(size)}
				small.Rules = append(slices.Clip(small.Rules), spec.Rule{Constraint: limit})
			}
		}
		// The other rules may allow nothing so small.
		if modest, err := saturate(ctx, small, opts); err == nil {
			modest[0].Name = spec.Modest
			all = addIfNew(all, modest[0])
		}
	}
	for _, b := range found[1:] {
		all = addIfNew(all, b)
	}
	return all
}
