package check

import (
	"cmp"
	"context"
	"regexp"
	"slices"

	"stab/dataset"
	"stab/stages/internal/checkers"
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

// answers says when an output is right.
type answers struct {
	checker checkers.Checker
	// own is that checker if it is a program.
	own *checkers.External
	// many is set where several answers are right and nothing can judge them, so that programs cannot vote.
	many bool
	// looseReals is set where the answers may have reals, and no tolerance is known.
	looseReals bool
	// known counts the problem's own answers.
	known int
	// doubt tells of the first input on which the checker refused the accepted programs.
	doubt string
	// broken is the first error of the checker, after which everything is undecided.
	broken error
}

// openAnswers checks what the statement seems to say against the problem's own answers. The user's options come first.
func (c *checking) openAnswers(ctx context.Context, options Options) error {
	tests := slices.DeleteFunc(slices.Clone(results.WithExamples(c.problem, c.reading.Examples).Tests), func(t dataset.Test) bool { return t.Output == "" })
	some := func(holds func(string) bool) bool {
		return slices.ContainsFunc(tests, func(t dataset.Test) bool { return holds(t.Output) })
	}
	comparer := checkers.Comparer{Task: c.reading.Task, Call: c.problem.CallBased()}
	comparer.Tolerance = cmp.Or(options.Tolerance, comparer.Tolerance)
	switch onlyDecisions := len(tests) > 0 && !some(func(output string) bool { return !decisions.MatchString(output) }); {
	case options.ManyAnswers != nil:
		comparer.ManyAnswers, comparer.AnyOrder = *options.ManyAnswers, false
	case onlyDecisions && !c.problem.ManyAnswers:
		comparer.ManyAnswers, comparer.AnyOrder = false, false
	}
	checker, fault, err := c.AnswerChecker(ctx, c.problem, comparer, c.reading.Examples)
	if fault != nil {
		c.note("%s, so it is not used", fault.Reason)
	}
	c.answers = answers{checker: checker, known: len(tests)}
	c.answers.own, _ = checker.(*checkers.External)
	if used, compares := checker.(checkers.Comparer); compares {
		c.answers.many = used.ManyAnswers && !used.AnyOrder
		c.answers.looseReals = used.Tolerance == 0 && !used.Call && (len(tests) == 0 || some(realNumber.MatchString))
	}
	return err
}

func (a *answers) judge(ctx context.Context, t *test, want, got []byte) checkers.Verdict {
	if a.looseReals && (compare.Equal(want, got, usualTolerance) || compare.OtherPrecision(want, got)) {
		return checkers.Verdict{Status: checkers.Accepted}
	}
	verdict, err := a.checker.Check(ctx, t.input, want, got)
	if err == nil && t.wrapped && verdict.Status == checkers.Wrong {
		if inList, err := a.checker.Check(ctx, t.input, checkers.InList(want), got); err == nil && inList.Status == checkers.Accepted {
			return inList
		}
	}
	return a.unlessBroken(ctx, verdict, err)
}

// alone judges an output where no answer is known, which only a problem's own checker can.
func (a *answers) alone(ctx context.Context, t *test, output []byte) checkers.Verdict {
	if a.own == nil {
		return checkers.Verdict{Status: checkers.Undecided}
	}
	verdict, err := a.own.CheckAlone(ctx, t.input, output)
	return a.unlessBroken(ctx, verdict, err)
}

func (a *answers) unlessBroken(ctx context.Context, verdict checkers.Verdict, err error) checkers.Verdict {
	if err == nil {
		return verdict
	}
	if ctx.Err() == nil { // Shrinking ends by its own clock.
		a.broken = cmp.Or(a.broken, err)
	}
	return checkers.Verdict{Status: checkers.Undecided, Reason: err.Error()}
}
