// Package generate runs generators in the sandbox and validates what they make.
package generate

import (
	"context"
	"strings"
	"time"

	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// The limits on a generator. They are wide, since a slow generator still makes a good test.
const (
	cpuLimit    = 30 * time.Second
	memoryLimit = 4 << 30
)

// Runner runs a Python generator's source.
type Runner interface {
	Generate(ctx context.Context, source string, limits toolchains.Limits) (toolchains.Result, error)
}

// Bench tries generators for one problem.
type Bench struct {
	Runner Runner
	Checker
	// Boundaries may be empty; the first sets the size that an input is compared with.
	Boundaries    []spec.Boundary
	MaxInputBytes int64
}

// Try runs a generator and judges its input. It also returns the generator's CPU time.
// An error means that the sandbox broke: a generator's own failure is the trial's Fault.
func (b Bench) Try(ctx context.Context, source string) (spec.Trial, time.Duration, error) {
	result, err := b.Runner.Generate(ctx, source, toolchains.Limits{CPU: cpuLimit, Memory: memoryLimit, Output: b.MaxInputBytes})
	if err != nil {
		return spec.Trial{}, 0, err
	}
	if result.Status != toolchains.OK {
		return failed(result), result.CPU, nil
	}
	trial := spec.Trial{Input: result.Stdout, Fill: -1}
	if len(b.Boundaries) > 0 {
		trial.Verdict, trial.Fill = b.Reading.CheckAndFill(trial.Input, b.Boundaries[0])
	} else {
		trial.Verdict = b.Reading.Check(trial.Input)
	}
	if trial.Verdict, trial.By, err = b.judge(ctx, trial.Input, trial.Verdict); err != nil {
		return spec.Trial{}, 0, err
	}
	if trial.Verdict.Validity == spec.Invalid {
		trial.Fill = -1
	}
	return trial, result.CPU, nil
}

func failed(result toolchains.Result) spec.Trial {
	fault := result.Reason
	if traceback := strings.TrimSpace(result.Stderr); result.Status == toolchains.RuntimeError && traceback != "" {
		fault = traceback
	}
	cause := fault[strings.LastIndexByte(fault, '\n')+1:]
	return spec.Trial{Fault: fault, Fill: -1, Verdict: spec.Verdict{Validity: spec.Invalid, Reason: "the generator failed: " + cause}}
}
