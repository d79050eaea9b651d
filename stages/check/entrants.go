package check

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/sourcegraph/conc/pool"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
)

// The verdicts of check, besides those of a run.
const (
	ok           = outputs.VerdictOK
	wrongAnswer  = outputs.VerdictWrongAnswer
	timeLimit    = outputs.VerdictTimeLimit
	undecided    = "undecided"
	compileError = "compile_error"
	skipped      = "skipped"
)

// permitted gives the verdicts that each folder of a package stands for. A folder that is not here permits any.
var permitted = map[string][]string{
	"":                                {ok},
	dataset.Accepted:                  {ok},
	"wrong_answer":                    {wrongAnswer},
	dataset.TooSlow:                   {timeLimit},
	"run_time_error":                  {outputs.VerdictRuntimeError, outputs.VerdictMemoryLimit},
	"time_limit_exceeded_or_accepted": {timeLimit, ok},
	"brute_force":                     {timeLimit, outputs.VerdictRuntimeError, outputs.VerdictMemoryLimit},
	"rejected":                        {wrongAnswer, timeLimit, outputs.VerdictRuntimeError, outputs.VerdictMemoryLimit, outputs.VerdictOutputLimit},
}

// gravity orders the verdicts of a program that has several.
var gravity = []string{
	skipped, compileError, wrongAnswer, outputs.VerdictRuntimeError, timeLimit, outputs.VerdictMemoryLimit, outputs.VerdictOutputLimit, undecided,
}

const (
	// mostHidden is how many of a package's accepted programs give the answers for a user's own.
	mostHidden = 3
	// mostTimeouts bounds the time that goes to a program that is known to be slow.
	mostTimeouts = 3
)

// entrant is a program under test.
type entrant struct {
	dataset.Solution
	// hidden is set for an accepted program that only supplies answers.
	hidden bool
	// program is nil if it cannot run.
	program *program.Program
	// findings holds the best evidence for each verdict.
	findings map[string]finding
	timeouts int
	// unjudged says why the first of its outputs that differs could not be judged.
	unjudged string
	// quickTimes are its times on small inputs.
	quickTimes []time.Duration
	// slowest and slowestMade are its longest runs on any input, and on one that has a generator.
	slowest, slowestMade finding
	growth               *Growth
}

// finding is how a program did on a test.
type finding struct {
	verdict, detail string
	on              *test
	cpu             time.Duration
	// cut is set where the run was stopped.
	cut bool
	// answer is the right output, and witness a program that gave it, where they are known.
	answer  []byte
	witness *entrant
	// rivals gave other outputs, where no answer could be told right.
	rivals []*entrant
}

// enter lists the programs to judge, and after them those that only supply answers.
func enter(problem dataset.Problem, paths []string) (all []*entrant, err error) {
	add := func(s dataset.Solution, hidden bool) {
		all = append(all, &entrant{Solution: s, hidden: hidden, findings: map[string]finding{}})
	}
	if len(paths) == 0 {
		for _, s := range slices.Concat(problem.Solutions, problem.IncorrectSolutions) {
			add(s, false)
		}
		if len(all) == 0 {
			return nil, fmt.Errorf("%s has no submissions; name the programs to check after it", problem.ID)
		}
		return all, nil
	}
	given, err := dataset.ReadPrograms(paths...)
	if err != nil {
		return nil, err
	}
	namesakes := map[string]int{}
	for _, s := range given {
		namesakes[filepath.Base(s.Name)]++
	}
	for _, s := range given {
		if name := filepath.Base(s.Name); namesakes[name] == 1 {
			s.Name = name
		}
		add(s, false)
	}
	for _, language := range []dataset.Language{dataset.CPP, dataset.Java, dataset.Python} {
		for _, s := range problem.Solutions {
			if s.Language == language && len(all) < len(given)+2*mostHidden {
				add(s, true)
			}
		}
	}
	return all, nil
}

func (c *checking) compile(ctx context.Context) error {
	tools, err := c.Toolchains(ctx)
	if err != nil {
		return err
	}
	c.Say("compiling")
	workers := pool.New().WithMaxGoroutines(c.Jobs).WithContext(ctx).WithCancelOnError().WithFirstError()
	for _, e := range c.entrants {
		workers.Go(func(ctx context.Context) error { return e.compile(ctx, tools, c.problem) })
	}
	err = workers.Wait()
	hidden := 0
	c.entrants = slices.DeleteFunc(c.entrants, func(e *entrant) bool {
		if e.hidden && e.program != nil {
			hidden++
		}
		return e.hidden && (e.program == nil || hidden > mostHidden)
	})
	return err
}

// compile skips a package's submission that this machine has no tool for. One that the user named must run.
func (e *entrant) compile(ctx context.Context, tools *toolchains.Toolchains, problem dataset.Problem) error {
	if problem.CallBased() && e.Language != dataset.Python {
		return fmt.Errorf("%s: the problem asks for a function, and stab calls functions only in Python", e.Name)
	}
	compiled, err := tools.Compile(ctx, e.Language, e.Source)
	refusal, refused := errors.AsType[*toolchains.CompileError](err)
	switch inPackage := e.Expected != ""; {
	case err == nil:
		e.program = program.For(tools, compiled, problem)
	case inPackage && (refused && refusal.Python2 || e.Language == dataset.Python2):
		e.findings[skipped] = finding{verdict: skipped, detail: "it is in Python 2"}
	case inPackage && refused && filepath.Ext(e.Name) == ".c":
		e.findings[skipped] = finding{verdict: skipped, detail: "it is C, which stab runs only if it also compiles as C++"}
	case inPackage && e.Language == dataset.UnknownLanguage:
		e.findings[skipped] = finding{verdict: skipped, detail: "stab runs only Python, C++ and Java"}
	case inPackage && errors.Is(err, toolchains.ErrUnavailable):
		e.findings[skipped] = finding{verdict: skipped, detail: err.Error()}
	case refused:
		e.findings[compileError] = finding{verdict: compileError, detail: refusal.Message}
	default:
		return fmt.Errorf("%s: %w", e.Name, err)
	}
	return nil
}

// wants reports whether a test could still tell something new of the program.
func (e *entrant) wants(t *test) bool {
	timeout, overran := e.findings[timeLimit]
	if !overran || t.kind == generated && e.slowestMade.on == nil { // Growth is fitted along a generated test.
		return true
	}
	// A brute force is the best witness on small inputs, even if one of them was too much for it.
	return e.timeouts < mostTimeouts && (t.kind == small || t.doubt() < timeout.on.doubt() || e.Expected != dataset.Accepted && e.Expected != "" && !e.behaves())
}

func (e *entrant) record(f finding) {
	old, known := e.findings[f.verdict]
	if !known || f.isBetter(old) {
		e.findings[f.verdict] = f
	}
}

// isBetter prefers a valid input to an unchecked one, and then the shortest or, for a timeout, one that was built to be slow.
func (f finding) isBetter(old finding) bool {
	switch {
	case f.on.doubt() != old.on.doubt():
		return f.on.doubt() < old.on.doubt()
	case f.verdict == timeLimit:
		return old.on.kind == small && f.on.kind == generated
	}
	return len(f.on.input) < len(old.on.input) || len(f.on.input) == len(old.on.input) && f.on.kind == shrunk
}

// startup is the time that the program needs on next to no input: the lower quartile, as noise only adds.
func (e *entrant) startup() time.Duration {
	if len(e.quickTimes) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(e.quickTimes))[len(e.quickTimes)/4]
}

func (e *entrant) isWrong() bool {
	_, wrong := e.findings[wrongAnswer]
	return wrong
}

// verdict prefers what the program's folder expects, then what a valid input showed, and then the gravest.
func (e *entrant) verdict() finding {
	var found []finding
	for _, verdict := range gravity {
		f, has := e.findings[verdict]
		if has && (verdict != undecided || slices.ContainsFunc(f.rivals, func(rival *entrant) bool { return !rival.isWrong() })) {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		passed := e.slowest
		passed.verdict = ok
		return passed
	}
	rank := func(f finding) (n int) {
		if !slices.Contains(permitted[e.Expected], f.verdict) {
			n += 3
		}
		if f.on != nil {
			n += f.on.doubt()
		}
		return n
	}
	return slices.MinFunc(found, func(a, b finding) int { return rank(a) - rank(b) })
}

// behaves reports whether the program passes or, in a package, does what its folder says.
func (e *entrant) behaves() bool {
	verdict := e.verdict().verdict
	allowed, known := permitted[e.Expected]
	return verdict == skipped || slices.Contains(allowed, verdict) || !known && verdict != compileError
}
