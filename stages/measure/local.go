package measure

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"

	"stab/dataset"
	"stab/stages/internal/compare"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
)

const (
	// A prepared input of largeInput bytes or more holds a descriptor.
	largeInput = 64 << 10
	// maxLarge bounds those descriptors for one problem. Further inputs are prepared for each run.
	maxLarge = 32
)

// Local returns the judge that runs programs on this machine, in the sandbox.
func Local(tools *toolchains.Toolchains) Judge { return localJudge{tools} }

type localJudge struct{ tools *toolchains.Toolchains }

func (j localJudge) Open(_ context.Context, rules Rules) (Session, error) {
	return &localSession{
		tools:    j.tools,
		problem:  rules.Problem,
		limits:   toolchains.Limits{CPU: rules.TimeLimit, Memory: rules.MemoryLimit},
		prepared: map[string]*toolchains.Input{},
	}, nil
}

type localSession struct {
	tools   *toolchains.Toolchains
	problem dataset.Problem
	limits  toolchains.Limits
	// prepared is indexed by hash, and large counts its large inputs.
	prepared map[string]*toolchains.Input
	large    int
}

func (s *localSession) Compile(ctx context.Context, solution dataset.Solution) (Program, error) {
	if s.problem.CallBased() && solution.Language != dataset.Python {
		return Program{}, &Unusable{Cause: CauseNotPython, Reason: "stab calls functions only in Python"}
	}
	compiled, err := s.tools.Compile(ctx, solution.Language, solution.Source)
	if refusal, ok := errors.AsType[*toolchains.CompileError](err); ok {
		cause := CauseCompileError
		if refusal.Python2 {
			cause = CausePython2
		}
		reason := fmt.Sprintf("%s (%s)", refusal.Message, s.tool(solution.Language))
		return Program{}, &Unusable{Cause: cause, Reason: reason, CompileCPU: &refusal.CPU}
	}
	if errors.Is(err, toolchains.ErrUnavailable) {
		return Program{}, &Unusable{Cause: CauseNotInstalled, Reason: err.Error()}
	}
	if err != nil {
		return Program{}, err
	}
	solver := program.For(s.tools, compiled, s.problem)
	run := func(ctx context.Context, inputs []Input) iter.Seq2[Outcome, error] {
		return func(yield func(Outcome, error) bool) {
			for _, input := range inputs {
				outcome, err := s.run(ctx, solver, input)
				if !yield(outcome, err) || err != nil {
					return
				}
			}
		}
	}
	return Program{Tool: s.tool(solution.Language), CompileCPU: new(compiled.CompileCPU), Run: run}, nil
}

func (s *localSession) tool(language dataset.Language) string {
	for _, tool := range s.tools.Tools() {
		if tool.Language == language {
			return strings.TrimSpace(tool.Name + " " + tool.Version)
		}
	}
	return string(language)
}

func (s *localSession) run(ctx context.Context, solver *program.Program, input Input) (_ Outcome, err error) {
	stdin, kept, err := s.prepare(input)
	if err != nil {
		return Outcome{}, err
	}
	if !kept {
		defer func() { err = errors.Join(err, stdin.Close()) }()
	}
	result, err := solver.Run(ctx, stdin, s.limits, input.Expected != nil)
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{
		Verdict: string(result.Status),
		Reason:  result.Reason,
		CPU:     result.CPU,
		Wall:    new(result.Wall),
		PeakKB:  new(result.PeakKB),
		Output:  result.Stdout,
		Silent:  compare.Blank(result.Stdout),
	}, nil
}

// prepare returns a standard input, and whether the session keeps it open for later runs.
func (s *localSession) prepare(input Input) (stdin *toolchains.Input, kept bool, err error) {
	if stdin, ok := s.prepared[input.SHA256]; ok {
		return stdin, true, nil
	}
	data, err := input.Load()
	if err != nil {
		return nil, false, fmt.Errorf("loading input %s: %w", input.SHA256, err)
	}
	if stdin, err = toolchains.NewInput(data); err != nil {
		return nil, false, err
	}
	if len(data) >= largeInput {
		if s.large == maxLarge {
			return stdin, false, nil
		}
		s.large++
	}
	s.prepared[input.SHA256] = stdin
	return stdin, true, nil
}

func (s *localSession) Close() (err error) {
	for _, stdin := range s.prepared {
		err = errors.Join(err, stdin.Close())
	}
	return err
}
