package stages

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/parse"
	"stab/stages/spec"
)

var errCallBased = errors.New("skipped: the problem is call-based, and efficiency tests are made for the standard input")

func (r *runner) parseStage(context.Context) (stage, error) {
	corrections, err := readOverrides(r.Overrides)
	if err != nil {
		return stage{}, err
	}
	task := func(_ context.Context, p dataset.Problem, rows *outputs.Batch) error {
		if p.CallBased() {
			return giveUp(errCallBased)
		}
		reading, err := readStatement(p, corrections[p.ID])
		if err != nil {
			return giveUp(err)
		}
		addReading(rows, p.ID, reading)
		return nil
	}
	return stage{
		settings: settings{"--overrides": corrections.digest()},
		run: func(ctx context.Context) error {
			if err := r.warnOfUnused(ctx, corrections); err != nil {
				return err
			}
			return r.forEach(ctx, fanOut{stage: Parse, columns: dataset.PublicTests, task: task})
		},
	}, nil
}

func (r *runner) warnOfUnused(ctx context.Context, corrections overrides) error {
	if len(corrections) == 0 {
		return nil
	}
	unused, err := r.problems.lacks(ctx, slices.Collect(maps.Keys(corrections)))
	for _, id := range unused {
		r.say("warning: %s is not used: the run has no problem %s", corrections[id].path, id)
	}
	return err
}

// readStatement parses a problem's statement and applies the user's correction, if there is one.
func readStatement(p dataset.Problem, correction *override) (parse.Result, error) {
	var examples []spec.Example
	for _, test := range p.Tests {
		if test.Kind == dataset.Public {
			examples = append(examples, spec.Example{Input: test.Input, Output: test.Output})
		}
	}
	reading, err := parse.Parse(p.Statement, examples)
	if err != nil {
		return parse.Result{}, err
	}
	reading.Task.FileIO = reading.Task.FileIO || p.InputFile != "" || p.OutputFile != ""
	if correction != nil {
		if reading.Spec, err = reading.Spec.Override(correction.spec, reading.Examples); err != nil {
			return parse.Result{}, fmt.Errorf("the override %s: %w", correction.path, err)
		}
	}
	return reading, nil
}

func addReading(rows *outputs.Batch, id string, reading parse.Result) {
	s, task := reading.Spec, reading.Task
	outputs.Formats.Add(rows, outputs.Format{
		ProblemID: id, Status: string(s.Status), Tree: outputs.Nullable(spec.FormatText(s.Format)),
		Unread: s.Unread, Notes: s.Notes, Spec: s.String(),
		Interactive: task.Interactive, FileIO: task.FileIO, ManyAnswers: task.ManyAnswers, Tolerance: outputs.Nullable(task.Tolerance),
	})
	for _, rule := range s.Rules {
		outputs.Constraints.Add(rows, outputs.Constraint{ProblemID: id, Kind: rule.Constraint.Kind(), Text: rule.Constraint.String(), Source: rule.Source})
	}
	for i, example := range reading.Examples {
		outputs.Examples.Add(rows, outputs.Example{ProblemID: id, Index: int64(i), Input: example.Input, Output: example.Output})
	}
}
