package stages

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/parse"
	"stab/stages/saturate"
	"stab/stages/spec"
)

func (r *runner) saturateStage(ctx context.Context) (stage, error) {
	options, err := r.saturateOptions(ctx)
	var tools map[string]string
	if solver, ok := options.Solver.(*saturate.CPSAT); ok {
		tools = map[string]string{"ortools": solver.Version()}
	}
	return stage{
		tools:    tools,
		settings: settings{"--solver": r.Solver, "--max-input-bytes": fmt.Sprint(r.MaxInputBytes)},
		run: r.withEarlier(fanOut{stage: Saturate}, func(ctx context.Context, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
			reading, err := e.reading(p.ID)
			if err != nil {
				return err
			}
			boundaries, err := findBoundaries(ctx, reading, options)
			for _, b := range boundaries {
				addBoundary(rows, p.ID, b)
			}
			return err
		}),
	}, err
}

func (s *services) saturateOptions(ctx context.Context) (saturate.Options, error) {
	options := saturate.Options{MaxInputBytes: s.MaxInputBytes}
	if s.Solver == "cpsat" {
		solver, err := saturate.StartCPSAT(ctx, s.SolverPython)
		if err != nil {
			return options, fmt.Errorf("--solver cpsat: %w", err)
		}
		s.onClose(solver.Close)
		options.Solver = solver
	}
	return options, nil
}

var errInteractive = errors.New("the problem is interactive, so it has no fixed input")

func findBoundaries(ctx context.Context, reading parse.Result, options saturate.Options) ([]spec.Boundary, error) {
	switch {
	case reading.Task.Interactive:
		return nil, giveUp(errInteractive)
	case reading.Spec.Status == spec.Unknown:
		return nil, giveUp(fmt.Errorf("the input format is unknown: %s", strings.Join(reading.Spec.Unread, " ")))
	}
	boundaries, err := saturate.Saturate(ctx, reading.Spec, options)
	for _, fault := range []error{saturate.ErrContradiction, saturate.ErrUnbounded, saturate.ErrTooLarge, saturate.ErrBudget, saturate.ErrMalformed} {
		if errors.Is(err, fault) {
			return nil, giveUp(err)
		}
	}
	return boundaries, err
}

func addBoundary(rows *outputs.Batch, id string, b spec.Boundary) {
	row := outputs.Boundary{ProblemID: id, Boundary: int64(b.Index), Name: b.Name, Solver: b.Solver, Capped: b.Capped}
	if len(b.Values) == 0 {
		outputs.Boundaries.Add(rows, row)
	}
	for _, setting := range b.Values {
		row.Field, row.Variable = setting.Variable, setting.Variable
		// A mark that only tells a variable from its namesake goes, unless the two would then clash.
		plain := strings.TrimRight(setting.Variable, "'")
		if _, taken := b.Value(plain); !taken {
			row.Variable = plain
		}
		row.Value, row.ValueText = nil, spec.Digits(setting.Value)
		if setting.Value.IsInt64() {
			row.Value = new(setting.Value.Int64())
		}
		outputs.Boundaries.Add(rows, row)
	}
}
