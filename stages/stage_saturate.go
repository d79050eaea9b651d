package stages

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/parse"
	"stab/stages/saturate"
	"stab/stages/spec"
)

// ErrInteractive is the failure of a problem that no synthesizer can write a test for.
var ErrInteractive = errors.New("the problem is interactive, so it has no fixed input")

// Saturate finds the boundaries of one problem. A statement that has none gives an engine.ProblemFault.
func (p *Pipeline) Saturate(ctx context.Context, reading parse.Result) ([]spec.Boundary, error) {
	options, err := p.saturateOptions(ctx)
	switch {
	case err != nil:
		return nil, err
	case reading.Task.Interactive:
		return nil, engine.ProblemFault(ErrInteractive)
	case reading.Spec.Status == spec.Unknown:
		return nil, engine.ProblemFault(fmt.Errorf("the input format is unknown: %s", strings.Join(reading.Spec.Unread, " ")))
	}
	boundaries, err := saturate.Saturate(ctx, reading.Spec, options)
	for _, fault := range []error{saturate.ErrContradiction, saturate.ErrTooLarge, saturate.ErrBudget, saturate.ErrMalformed} {
		if errors.Is(err, fault) {
			return nil, engine.ProblemFault(err)
		}
	}
	return boundaries, err
}

func (p *Pipeline) saturateOptions(ctx context.Context) (options saturate.Options, err error) {
	if options.MaxInputBytes = p.MaxInputBytes; p.Solver != "cpsat" {
		return options, nil
	}
	if p.cpsat == nil {
		if p.cpsat, err = saturate.StartCPSAT(ctx, p.SolverPython); err != nil {
			return options, fmt.Errorf("--solver cpsat: %w", err)
		}
		p.onClose(p.cpsat.Close)
	}
	options.Solver = p.cpsat
	return options, nil
}

func (p *Pipeline) setUpSaturate(ctx context.Context) (engine.Work, error) {
	work := engine.Work{
		Settings: engine.Settings{"--solver": p.Solver, "--max-input-bytes": fmt.Sprint(p.MaxInputBytes)},
		Run:      ForEach(engine.FanOut{Stage: outputs.StageSaturate}, p.saturateTask),
	}
	_, err := p.saturateOptions(ctx)
	if p.cpsat != nil {
		work.Tools = map[string]string{"ortools": p.cpsat.Version()}
	}
	return work, err
}

func (p *Pipeline) saturateTask(ctx context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	reading, err := earlier.Reading(problem.ID)
	if err != nil {
		return err
	}
	boundaries, err := p.Saturate(ctx, reading)
	for _, b := range boundaries {
		results.AddBoundary(rows, problem.ID, b)
	}
	return err
}
