package search

import (
	"context"
	"math/big"
	"slices"

	"stab/outputs"
	"stab/stages/search/internal/infer"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	// sampleSize and sampleValue bound what the statement leaves open while rules are tried: small enough to be quick,
	// and large enough that a random input breaks a rule that it was not given.
	sampleSize, sampleValue = 30, 1000
	// samples is how many different inputs try a set of rules.
	samples     = 6
	mostFormats = 4
)

// learner finds what a validator demands beyond the statement as it was read.
type learner struct {
	*trials
	stated *Space
	// kept are the guesses that the validator needs, ceilings apart.
	kept []spec.Rule
	// ceilings are the largest values known to be accepted, where the statement gives none or too large a one.
	ceilings map[spec.Ref]*big.Int
	// refused counts the samples that the validator still refuses.
	refused int
	// unread stays in the spec while the validator refuses inputs for reasons that were not found.
	unread []string
}

// learn returns the space that the validator accepts, as far as the time allows it to be found.
// Programs run only on inputs that the validator has accepted, so a wrong guess costs only time.
// If the stated format leads nowhere, it tries a few that the examples suggest.
func learn(ctx context.Context, t *trials, stated *Space) *Space {
	best := &learner{refused: samples}
	if stated.Spec.Status != spec.Unknown {
		best = learnRules(ctx, t, stated.Statement)
	}
	if best.refused >= samples && !stated.Spec.IsCall() {
		formats, statement := infer.Formats(stated.Examples), stated.Statement
		for i := 0; i < min(len(formats), mostFormats) && best.refused > 0 && !t.over(ctx); i++ {
			statement.Spec = spec.Spec{Status: spec.Guessed, Format: formats[i]}
			if l := learnRules(ctx, t, statement); l.refused < best.refused {
				best = l
			}
		}
	}
	if best.refused >= samples {
		return stated
	}
	best.raiseCeilings(ctx)
	return best.space(best.kept, best.ceilings)
}

func learnRules(ctx context.Context, t *trials, statement Statement) *learner {
	if format := statement.Spec; keptBy(statement.Examples, format) {
		statement.Spec.Rules = slices.DeleteFunc(slices.Clone(statement.Spec.Rules), func(r spec.Rule) bool {
			_, isBound := r.Constraint.(spec.Compare)
			return isBound && !keptBy(statement.Examples, format, r)
		})
	}
	l := &learner{trials: t, stated: NewSpace(statement), ceilings: map[spec.Ref]*big.Int{}}
	var inputs [][]byte
	for _, example := range statement.Examples {
		inputs = append(inputs, []byte(example.Input))
	}
	l.findRules(ctx, extents(statement.Spec, inputs...))
	return l
}

func (l *learner) space(guesses []spec.Rule, ceilings map[spec.Ref]*big.Int) *Space {
	statement := l.stated.Statement
	statement.Spec = assuming(statement.Spec, guesses)
	statement.Spec.Unread = l.unread
	for _, q := range l.stated.quantities {
		if high := ceilings[q.Ref]; high != nil {
			statement.Spec.Rules = append(statement.Spec.Rules, atMost(q.Ref, high))
		}
	}
	return NewSpace(statement)
}

// loose gives a ceiling to each quantity that no rule bounds from above.
func (l *learner) loose(guesses []spec.Rule, seen map[spec.Ref]extent) map[spec.Ref]*big.Int {
	ceilings := map[spec.Ref]*big.Int{}
	for _, q := range l.stated.quantities {
		if seen[q.Ref].high == nil || isBounded(l.stated.Spec, q.Ref) || isBounded(spec.Spec{Rules: guesses}, q.Ref) {
			continue
		}
		if ceilings[q.Ref] = larger(seen[q.Ref].high, big.NewInt(sampleValue)); q.isSize {
			ceilings[q.Ref] = larger(seen[q.Ref].high, big.NewInt(sampleSize))
		}
	}
	return ceilings
}

// isBounded reports whether a rule keeps a quantity below a constant or below something that is read before it.
func isBounded(s spec.Spec, ref spec.Ref) bool {
	return slices.ContainsFunc(s.WithPlainRules().Rules, func(r spec.Rule) bool {
		switch c := r.Constraint.(type) {
		case spec.Compare:
			looksBack := slices.ContainsFunc(spec.Refs(c.Right), func(other spec.Ref) bool { return other.Name == ref.Name && other.Aspect == spec.Prev })
			return c.Left == spec.Expr(ref) && c.Relation != spec.NotEqual && !looksBack || c.Right == spec.Expr(ref) && c.Relation == spec.Equal
		case spec.Graph:
			return c.From == ref.Name || c.To == ref.Name
		case spec.Parents:
			return c.Name == ref.Name
		case spec.OneOf:
			return c.Name == ref.Name
		case spec.Total:
			return !c.AtLeast && c.Of == spec.Expr(ref)
		}
		return false
	})
}

// refusals counts the sample inputs that the validator refuses under some guesses. It stops once they are more than enough.
func (l *learner) refusals(ctx context.Context, guesses []spec.Rule, seen map[spec.Ref]extent, enough int) (refused int) {
	space := l.space(guesses, l.loose(guesses, seen))
	tests, _ := space.Tests(ctx, samples-2)
	if len(tests) == 0 {
		return samples + 1
	}
	// Crowded columns break what must differ, and low numbers what they must bound.
	crowded, low := pointOf(recipe.Recipe{Strategy: recipe.Strategy{Uniform: true}}), pointOf(recipe.Recipe{Strategy: recipe.Strategy{Uniform: true}})
	for _, q := range space.quantities {
		if isValue(q) && q.isColumn {
			crowded.bands[q.Ref] = band{0, 0.3, true}
		} else if isValue(q) {
			low.bands[q.Ref] = band{0.3, 0.5, true}
		}
	}
	tests = append(tests, Generator{Point: low}, Generator{Point: crowded})
	tried := 0
	for i := len(tests) - 1; i >= 0 && refused <= enough; i-- {
		g, err := space.Reduced(ctx, tests[i].Point, sampleSize)
		if err != nil {
			g = tests[i]
		}
		if g.Source == "" {
			continue
		}
		if tried++; !l.accepts(ctx, g) {
			refused++
		}
	}
	if refused == tried && refused <= enough {
		return samples
	}
	return refused
}

// findRules assumes all that the examples keep, and then drops whatever the validator does not need.
func (l *learner) findRules(ctx context.Context, seen map[spec.Ref]extent) {
	refused := l.refusals(ctx, nil, seen, samples)
	guesses := l.stated.guesses(seen)
	// A generator may fail to keep so many rules at once, so the second try has only those that leave it room.
	for _, some := range [][]spec.Rule{guesses, slices.DeleteFunc(slices.Clone(guesses), isTight)} {
		if refused == 0 {
			break
		}
		all := l.compatible(ctx, some, seen)
		if fewer := l.refusals(ctx, all, seen, refused-1); fewer < refused {
			refused = fewer
			l.kept = needed(nil, all, nil, func(rest []spec.Rule) bool { return l.refusals(ctx, rest, seen, refused) <= refused })
		}
	}
	if l.refused = refused; refused > 0 {
		l.unread = l.stated.Spec.Unread
	}
	for ref := range l.loose(l.kept, seen) {
		l.ceilings[ref] = seen[ref].high
	}
	l.kept = slices.DeleteFunc(l.kept, func(r spec.Rule) bool {
		for _, q := range l.stated.quantities {
			if _, high := constantBounds([]spec.Rule{r}, q.Ref); high != nil {
				l.ceilings[q.Ref] = high
				return true
			}
		}
		return false
	})
}

// isTight reports whether a guess is a graph, an order or a constant ceiling.
func isTight(r spec.Rule) bool {
	c, compares := r.Constraint.(spec.Compare)
	if !compares {
		_, isGraph := r.Constraint.(spec.Graph)
		return isGraph
	}
	_, constant := c.Right.(spec.Num)
	return constant && c.Relation == spec.AtMost || slices.ContainsFunc(spec.Refs(c.Left, c.Right), func(r spec.Ref) bool { return r.Aspect == spec.Prev })
}

// compatible leaves out the guesses that no generator can be written for. The weak ones go in first, so that a strong one gives way.
func (l *learner) compatible(ctx context.Context, guesses []spec.Rule, seen map[spec.Ref]extent) (all []spec.Rule) {
	for _, guess := range slices.Backward(guesses) {
		more := slices.Concat([]spec.Rule{guess}, all)
		if tests, _ := l.space(more, l.loose(more, seen)).Tests(ctx, 1); len(tests) > 0 {
			all = more
		}
	}
	return all
}

// needed returns those of some rules that cannot go, given the ones before and after them. It drops them by halves.
func needed(before, rules, after []spec.Rule, suffices func([]spec.Rule) bool) []spec.Rule {
	switch {
	case len(rules) == 0 || suffices(slices.Concat(before, after)):
		return nil
	case len(rules) == 1:
		return rules
	}
	half := len(rules) / 2
	first := needed(before, rules[:half], slices.Concat(rules[half:], after), suffices)
	return slices.Concat(first, needed(slices.Concat(before, first), rules[half:], after, suffices))
}

// accepts remembers its verdicts, as many sets of rules give the same generator.
func (l *learner) accepts(ctx context.Context, g Generator) bool {
	key := body(g)
	if _, known := l.accepted[key]; !known {
		l.accepted[key] = l.make(ctx, g, outputs.TrialLearn, 0) != nil
	}
	return l.accepted[key]
}
