// Package check is the command that tells which of some programs are wrong or too slow, and on what input.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stab/dataset"
	"stab/dataset/progress"
	"stab/stages"
	"stab/stages/measure"
	"stab/stages/parse"
	"stab/stages/search"
	"stab/stages/spec"
	"stab/stages/statement"
)

// Options are the settings of a run, of which check uses a few, and its own.
type Options struct {
	stages.Config
	// TimeLimit is 0 for the problem's own.
	TimeLimit time.Duration
	// ManyAnswers is nil, and Tolerance 0, to go by the problem.
	ManyAnswers *bool
	Tolerance   float64
}

// checking is one invocation of Check.
type checking struct {
	*stages.Pipeline
	problem  dataset.Problem
	reading  parse.Result
	sought   search.Problem
	space    *search.Space
	entrants []*entrant
	limit    time.Duration
	answers  answers
	report   Report
}

// Check judges programs, or folders of them, on a statement file or a package. With none it judges the package's submissions.
// It writes the inputs that beat them to options.Out.
func Check(ctx context.Context, problemPath string, programPaths []string, options Options) (_ Report, err error) {
	c := &checking{Pipeline: stages.New(options.Config)}
	defer func() { err = errors.Join(err, c.Close()) }()
	if err := c.read(problemPath, programPaths, options); err != nil {
		return Report{}, err
	}
	setLimit := func(ctx context.Context) error { return c.setLimit(ctx, options.TimeLimit) }
	openAnswers := func(ctx context.Context) error { return c.openAnswers(ctx, options) }
	for _, step := range []func(context.Context) error{openAnswers, c.compile, setLimit, c.prepare, c.runTests, c.search, c.shrinkFailures, c.fitGrowth} {
		if err := cmp.Or(step(ctx), c.answers.broken); err != nil {
			return Report{}, err
		}
	}
	err = c.conclude()
	return c.report, err
}

func (c *checking) read(problemPath string, programPaths []string, options Options) (err error) {
	if err := options.Check(); err != nil {
		return err
	}
	if options.TimeLimit < 0 || options.Tolerance < 0 {
		return errors.New("--time-limit and --tolerance must not be negative")
	}
	if c.problem, c.reading, err = statement.Read(problemPath, c.Overrides); err != nil {
		return err
	}
	if c.reading.Task.FileIO {
		return fmt.Errorf("%s: its programs read or write named files, and check gives them only the standard streams", problemPath)
	}
	c.problem = stages.WithStatedLimits(c.problem)
	c.report = Report{Problem: c.problem.ID, Tests: Counts{}, Notes: []string{}}
	c.entrants, err = enter(c.problem, programPaths)
	return err
}

func (c *checking) note(format string, args ...any) {
	c.report.Notes = append(c.report.Notes, fmt.Sprintf(format, args...))
}

func (c *checking) setLimit(ctx context.Context, given time.Duration) error {
	c.limit, c.report.LimitSource = given, "given"
	if given == 0 {
		c.limit, c.report.LimitSource = c.problem.TimeLimit, "stated"
	}
	if c.limit == 0 && c.problem.LimitRule.Factor > 0 {
		tools, err := c.Toolchains(ctx)
		if err != nil {
			return err
		}
		c.Say("deriving the time limit from the accepted programs")
		if c.limit, err = measure.DeriveLimit(ctx, measure.Local(tools), c.problem, measure.DefaultOptions()); err != nil {
			return err
		}
		c.report.LimitSource = "derived"
	}
	if c.limit == 0 {
		c.limit, c.report.LimitSource = dataset.DefaultTimeLimit, "assumed"
	}
	c.limit = time.Duration(float64(c.limit) * c.TimeMultiplier)
	return nil
}

// prepare opens what makes and validates inputs.
func (c *checking) prepare(ctx context.Context) error {
	matches, err := c.Retrieve(ctx, c.problem.Statement)
	if err != nil {
		return err
	}
	var scenarios []string
	for _, m := range matches {
		scenarios = append(scenarios, m.Scenario)
	}
	if c.sought, err = c.ToSearch(ctx, c.problem, c.reading, scenarios); err != nil {
		return err
	}
	c.sought.TimeLimit, c.space = c.limit, search.NewSpace(c.sought.Statement)
	c.report.Notes = append(c.report.Notes, c.sought.Bench.Notes()...)
	return nil
}

// runTests goes from the examples and small inputs, where wrong answers are easy to read, to the large ones.
func (c *checking) runTests(ctx context.Context) error {
	if c.reading.Task.Interactive {
		c.note("no program was run: %v", stages.ErrInteractive)
		return nil
	}
	c.Say("making tests")
	examples, secret := c.officialTests()
	small, smallErr := c.smallTests(ctx)
	large, err := c.largeTests(ctx)
	if err = cmp.Or(smallErr, err); err != nil {
		return err
	}
	rest := slices.Concat(small, large, secret)
	// A verdict on a valid input needs no reservation, so those go first.
	slices.SortStableFunc(rest, func(a, b *test) int { return cmp.Compare(a.doubt(), b.doubt()) })
	return c.judgeAll(ctx, slices.Concat(examples, rest))
}

func (c *checking) judgeAll(ctx context.Context, tests []*test) error {
	bar := progress.New(c.Progress, "testing", int64(len(tests)), false)
	defer bar.Clear()
	c.Say("running %d tests", len(tests))
	for i, t := range tests {
		bar.Show(int64(i), int64(len(tests)), func() string { return fmt.Sprintf("%d of %d tests", i, len(tests)) })
		counts, err := c.judge(ctx, t, func(e *entrant) bool { return e.wants(t) })
		if err != nil {
			return err
		}
		if counts {
			c.report.Tests.add(t)
		}
	}
	return nil
}

// search goes after the programs that nothing has shown to be too slow yet.
func (c *checking) search(ctx context.Context) error {
	if c.Search == 0 || c.reading.Task.Interactive {
		return nil
	}
	var slow, others, accepted []search.Program
	for _, e := range c.entrants {
		program := search.Program{ID: e.Name, Program: e.program, Startup: e.startup()}
		timeout, overran := e.findings[timeLimit]
		switch {
		case e.program == nil || overran && timeout.on.doubt() == 0:
		case e.Expected == dataset.Accepted && e.verdict().verdict == ok:
			accepted = append(accepted, program)
		case measure.MayBeTooSlow(e.Solution):
			slow = append(slow, program)
		case e.Expected == "":
			others = append(others, program)
		}
	}
	if c.sought.Programs = slices.Concat(slow, others); len(c.sought.Programs) > 0 && len(accepted) > 0 {
		c.sought.Reference = &accepted[0]
	} else if !slices.ContainsFunc(c.entrants, func(e *entrant) bool { return e.hidden }) {
		c.sought.Programs = append(c.sought.Programs, accepted...)
	}
	if len(c.sought.Programs) == 0 {
		return nil
	}
	c.Say("searching for up to %v", c.Search)
	found, err := search.Search(ctx, c.sought, search.Options{Budget: c.Search, Tests: max(c.Tests, len(c.sought.Programs))})
	if err != nil {
		return err
	}
	if found.Skipped != "" {
		c.note("there was no search: %s", found.Skipped)
	}
	var tests []*test
	for _, t := range found.Tests {
		tests = append(tests, &test{
			name: t.Row.TestID, kind: searched, input: t.Input, Verdict: spec.Verdict{Validity: spec.Valid}, generator: &t.Generator, space: found.Space,
		})
	}
	return c.judgeAll(ctx, tests)
}
