package synthesize

import (
	"context"
	"fmt"
	"slices"

	"stab/stages/spec"
)

// spareTests is how many generators are written for each that is asked for, once the validators have refused one.
const spareTests = 4

// ReplaceRefused puts other built-in generators in the place of those whose inputs the validators refuse.
// Where too few are accepted, the refused ones stay, last. It leaves the generators of other modes alone.
func (s *Synthesizer) ReplaceRefused(ctx context.Context, problem Problem, tryOne Try, result *Result) error {
	if s.options.Mode != Builtin {
		return nil
	}
	var accepted, refused, controls []Generator
	try := func(generators []Generator) error {
		for _, g := range generators {
			known := func(other Generator) bool {
				return other.Kind == g.Kind && (other.Source == g.Source || g.Kind == Control && other.TestID == g.TestID)
			}
			switch {
			case slices.ContainsFunc(slices.Concat(accepted, refused, controls), known):
			case g.Kind == Control:
				controls = append(controls, g)
			case len(accepted) < s.options.Tests:
				trial, err := tryOne(ctx, g.Source)
				if err != nil {
					return err
				}
				if trial.Verdict.Validity == spec.Invalid {
					refused = append(refused, g)
				} else {
					accepted = append(accepted, g)
				}
			}
		}
		return nil
	}
	if err := try(result.Generators); err != nil || len(refused) == 0 {
		return err
	}
	asked := len(accepted) + len(refused)
	more := *s
	more.options.Tests = min(spareTests*s.options.Tests, 99)
	spares, err := more.Synthesize(ctx, problem, nil)
	if err == nil {
		err = try(spares.Generators)
	}
	tests := slices.Concat(accepted, refused)[:max(asked, len(accepted))]
	for i := range tests {
		tests[i].TestID = fmt.Sprintf("t%02d", i+1)
	}
	result.Generators = slices.Concat(tests, slices.DeleteFunc(controls, func(c Generator) bool {
		return c.Boundary != 0 && !slices.ContainsFunc(tests, func(t Generator) bool { return t.Boundary == c.Boundary })
	}))
	return err
}
