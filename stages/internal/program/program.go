// Package program runs one compiled solution or candidate in the sandbox. Measuring and grading both go through it.
package program

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"regexp"

	"stab/dataset"
	"stab/stages/internal/toolchains"
)

var (
	//go:embed scripts/load.py
	loadScript string
	//go:embed scripts/script.py
	scriptScript string
)

// loadedMark starts the output of a wrapped or called program once it has loaded.
const loadedMark = "\x00"

// Program is a compiled program, and what its runs have shown of it. It is for one goroutine.
type Program struct {
	Tools *toolchains.Toolchains
	toolchains.Program
	// RetryWhenStarved runs it once more, with a longer clock, if the clock stopped it at work.
	RetryWhenStarved bool

	// Typed has a function's result keep what JSON loses: {"tuple": [...]}, {"dict": [[key, value], ...]} and {"other": ...}.
	Typed bool

	// function is nil for a program that reads a text.
	function       *callSettings
	asAPPS, loaded bool
	// tracesAnyway is set once it has printed a stack trace on an input with a known answer,
	// as a solution does that reads until an exception stops it.
	tracesAnyway bool
}

// For returns a program that runs as the problem asks: with its dataset's imports, and as a function if it is call-based.
// A function reads one JSON argument a line, and prints its result as JSON. Only the call is timed and held to the limit.
func For(tools *toolchains.Toolchains, compiled toolchains.Program, problem dataset.Problem) *Program {
	p := &Program{Tools: tools, Program: compiled, RetryWhenStarved: true}
	if problem.CallBased() {
		p.function = callSettingsOf(problem)
	} else if imports := importsOf(problem); imports != "" {
		p.Program = compiled.DrivenBy(loadScript+scriptScript, imports, "false")
	}
	return p
}

// ForAPPS is For with the ways of APPS' harness. A Python program that reads a text must have its body in the function "code".
func ForAPPS(tools *toolchains.Toolchains, compiled toolchains.Program, problem dataset.Problem) *Program {
	problem.Benchmark, problem.ImplicitImports = dataset.APPS, true
	p := For(tools, compiled, problem)
	p.Program, p.asAPPS = compiled.DrivenBy(loadScript+scriptScript, importsOf(problem), "true"), compiled.Language == dataset.Python
	return p
}

// importsOf names one of load.py's sets of imports. A function that no benchmark claims gets those of LeetCode.
func importsOf(p dataset.Problem) string {
	switch {
	case p.ImplicitImports && (p.Benchmark == dataset.APPS || p.Benchmark == dataset.TACO):
		return "apps"
	case p.ImplicitImports || p.CallBased() && p.Benchmark == "":
		return "common"
	}
	return ""
}

// Loaded is false if the last run ended in its imports, or before its function was called.
func (p *Program) Loaded() bool { return p.loaded }

var importError = regexp.MustCompile(`^exit status 1: (ModuleNotFound|Import)Error`)

func (p *Program) runOnce(ctx context.Context, stdin *toolchains.Input, limits toolchains.Limits) (toolchains.Result, error) {
	if p.function != nil {
		return p.call(ctx, stdin, limits)
	}
	r, err := p.Tools.Run(ctx, p.Program, stdin, limits)
	if p.loaded = !importError.MatchString(r.Reason); p.asAPPS {
		if r.Stdout, p.loaded = bytes.CutPrefix(r.Stdout, []byte(loadedMark)); !p.loaded && r.Status == toolchains.OK {
			r.Status, r.Reason = toolchains.RuntimeError, "the program exited before its function returned"
		}
	}
	return r, err
}

// Run runs the program on a prepared input. answered says that the caller will compare the output with a known answer.
// Whatever the program does is a Result: an error means that the context ended or the harness broke.
func (p *Program) Run(ctx context.Context, stdin *toolchains.Input, limits toolchains.Limits, answered bool) (toolchains.Result, error) {
	result, err := p.runOnce(ctx, stdin, limits)
	// The clock is there for sleepers. A program that it stopped at work was kept waiting by a busy machine.
	const sleeperShare, patience = 50, 10
	if err == nil && p.RetryWhenStarved && result.WallLimited && result.CPU > result.Wall/sleeperShare {
		limits.Wall = patience * limits.WithDefaults().Wall
		result, err = p.runOnce(ctx, stdin, limits)
	}
	p.exposeCrash(&result, answered)
	return result, err
}

// RunOn is Run for an input that is used only once.
func (p *Program) RunOn(ctx context.Context, input []byte, limits toolchains.Limits, answered bool) (toolchains.Result, error) {
	stdin, err := toolchains.NewInput(input)
	if err != nil {
		return toolchains.Result{}, err
	}
	result, err := p.Run(ctx, stdin, limits, answered)
	return result, errors.Join(err, stdin.Close())
}

// stackFrame matches a line of a Java or Python stack trace, whose heading may lie before the kept end of stderr.
var stackFrame = regexp.MustCompile(`(?m)^(\tat \S+\(.*\)|  File ".*", line \d+, in .*)$`)

// exposeCrash finds the crashes that leave the exit status 0, as in the thread that many solutions start for
// a larger stack. With no answer to fail on, such a run would pass.
func (p *Program) exposeCrash(r *toolchains.Result, answered bool) {
	switch {
	case r.Status != toolchains.OK || p.function != nil || p.tracesAnyway || !stackFrame.MatchString(r.Stderr):
	case answered:
		p.tracesAnyway = true
	default:
		r.Status, r.Reason = toolchains.RuntimeError, "exit status 0 after a stack trace"
	}
}
