// Package program runs one compiled solution or candidate in the sandbox. Measuring and grading both go through it.
package program

import (
	"context"
	"errors"
	"regexp"

	"stab/stages/internal/toolchains"
)

// Program is a compiled program, and what its runs have shown of it. It is for one goroutine.
type Program struct {
	Tools *toolchains.Toolchains
	toolchains.Program
	// RetryWhenStarved runs it once more, with a longer clock, if the clock stopped it at work.
	RetryWhenStarved bool

	// tracesAnyway is set once it has printed a stack trace on an input with a known answer,
	// as a solution does that reads until an exception stops it.
	tracesAnyway bool
}

// Run runs the program on a prepared input. answered says that the caller will compare the output with a known answer.
// Whatever the program does is a Result: an error means that the context ended or the harness broke.
func (p *Program) Run(ctx context.Context, stdin *toolchains.Input, limits toolchains.Limits, answered bool) (toolchains.Result, error) {
	result, err := p.Tools.Run(ctx, p.Program, stdin, limits)
	// The clock is there for sleepers. A program that it stopped at work was kept waiting by a busy machine.
	const sleeperShare, patience = 50, 10
	if err == nil && p.RetryWhenStarved && result.WallLimited && result.CPU > result.Wall/sleeperShare {
		limits.Wall = patience * limits.WithDefaults().Wall
		result, err = p.Tools.Run(ctx, p.Program, stdin, limits)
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
	case r.Status != toolchains.OK || p.tracesAnyway || !stackFrame.MatchString(r.Stderr):
	case answered:
		p.tracesAnyway = true
	default:
		r.Status, r.Reason = toolchains.RuntimeError, "exit status 0 after a stack trace"
	}
}
