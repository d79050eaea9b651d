package check

import (
	"regexp"
	"slices"

	"stab/dataset"
	"stab/stages/internal/compare"
	"stab/stages/internal/results"
)

// usualTolerance applies to real answers where the statement's own was not found.
const usualTolerance = 1e-6

var (
	realNumber = regexp.MustCompile(`\d\.\d`)
	// decisions matches an output that only says yes or no, however often.
	decisions = regexp.MustCompile(`(?i)\A\s*((yes|no|true|false|possible|impossible)\s+)*(yes|no|true|false|possible|impossible)\s*\z`)
)

// comparer says when two outputs are the same answer.
type comparer struct {
	// many is set where several answers are right, so that only an empty output can be told wrong.
	many      bool
	tolerance float64
	// hasReals is set unless the problem's own answers show that there are none.
	hasReals bool
	// known counts those answers.
	known int
}

// newComparer checks what the statement seems to say against the problem's own answers. The user's options come first.
func (c *checking) newComparer(options Options) comparer {
	tests := slices.DeleteFunc(slices.Clone(results.WithExamples(c.problem, c.reading.Examples).Tests), func(t dataset.Test) bool { return t.Output == "" })
	some := func(holds func(string) bool) bool {
		return slices.ContainsFunc(tests, func(t dataset.Test) bool { return holds(t.Output) })
	}
	onlyDecisions := len(tests) > 0 && !some(func(output string) bool { return !decisions.MatchString(output) })
	k := comparer{
		many: c.problem.ManyAnswers || c.reading.Task.ManyAnswers && !onlyDecisions, tolerance: c.reading.Task.Tolerance,
		hasReals: len(tests) == 0 || some(realNumber.MatchString), known: len(tests),
	}
	if options.ManyAnswers != nil {
		k.many = *options.ManyAnswers
	}
	if options.Tolerance > 0 {
		k.tolerance = options.Tolerance
	}
	return k
}

func (k comparer) differ(want, got []byte) (compare.Difference, bool) {
	d, differ := compare.Diff(want, got, k.tolerance)
	switch {
	case k.many:
		return d, compare.Blank(got) && !compare.Blank(want)
	case differ && k.tolerance == 0 && k.hasReals:
		return d, !compare.Equal(want, got, usualTolerance) && !compare.OtherPrecision(want, got)
	}
	return d, differ
}
