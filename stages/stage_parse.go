package stages

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/call"
	"stab/stages/internal/engine"
	"stab/stages/internal/overrides"
	"stab/stages/internal/results"
	"stab/stages/parse"
	"stab/stages/spec"
)

// Parse reads a problem's statement and applies the user's correction, if there is one.
func Parse(p dataset.Problem, correction *overrides.Override) (_ parse.Result, err error) {
	defer func() { // One odd statement must not end a run.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the reader failed on this statement, which is a fault of stab: %v", fault)
		}
	}()
	var examples []spec.Example
	for _, test := range p.Tests {
		if test.Kind == dataset.Public {
			examples = append(examples, spec.Example{Input: test.Input, Output: test.Output})
		}
	}
	reading, err := readStatement(p, examples)
	if err != nil {
		return parse.Result{}, err
	}
	reading.Task.FileIO = reading.Task.FileIO || p.InputFile != "" || p.OutputFile != ""
	reading.Task.ManyAnswers, reading.Task.Tolerance = reading.Task.ManyAnswers || p.ManyAnswers, cmp.Or(p.Tolerance, reading.Task.Tolerance)
	if correction != nil {
		if reading.Spec, err = reading.Spec.Override(correction.Spec, reading.Examples); err != nil {
			return parse.Result{}, fmt.Errorf("the override %s: %w", correction.Path, err)
		}
	}
	return reading, nil
}

func readStatement(p dataset.Problem, examples []spec.Example) (parse.Result, error) {
	if !p.CallBased() {
		return parse.Parse(p.Statement, examples)
	}
	task, plain, err := parse.ReadTask(p.Statement)
	if err != nil {
		return parse.Result{}, err
	}
	r := call.Read(call.Problem{Statement: plain, Function: strings.TrimPrefix(p.Function, dataset.AnyFunction), StarterCode: p.StarterCode, Examples: examples})
	task.Interactive, task.FileIO = false, false
	return parse.Result{Spec: r.Spec, Examples: r.Examples, Sentences: r.Sentences, Task: task}, nil
}

func (p *Pipeline) setUpParse(ctx context.Context) (engine.Work, error) {
	corrections, err := overrides.ReadAll(p.Overrides)
	if err != nil {
		return engine.Work{}, err
	}
	settings, workers := engine.Settings{"--overrides": corrections.Digest(), "the reader's edition": parse.Edition}, 0
	if p.UsesModel() {
		settings["--model"], workers = p.Model, max(p.Jobs, p.LLMConcurrency)
		if err := p.OpenSynthesizer(ctx); err != nil {
			return engine.Work{}, err
		}
	}
	task := func(ctx context.Context, problem dataset.Problem, rows *outputs.Batch) error {
		if problem.Unreadable() { // load has recorded why.
			return engine.ErrSkipped
		}
		reading, err := Parse(problem, corrections[problem.ID])
		if err != nil {
			return engine.ProblemFault(err)
		}
		call, err := p.Propose(ctx, problem.Statement, &reading)
		if call != nil {
			call.ProblemID = problem.ID
			outputs.LLMCalls.Add(rows, *call)
		}
		results.AddReading(rows, problem.ID, reading)
		return err
	}
	return engine.Work{
		Settings: settings, Retry: p.retryCalls(true),
		Run: func(ctx context.Context, r *engine.Runner) error {
			if err := p.warnOfUnused(ctx, corrections); err != nil {
				return err
			}
			return ExplainBudget(r.ForEach(ctx, engine.FanOut{Stage: outputs.StageParse, Columns: dataset.PublicTests, Workers: workers, Task: task}))
		},
	}, nil
}

func (p *Pipeline) warnOfUnused(ctx context.Context, corrections overrides.Set) error {
	if len(corrections) == 0 {
		return nil
	}
	unused, err := p.Problems.Lacks(ctx, slices.Collect(maps.Keys(corrections)))
	for _, id := range unused {
		p.Say("warning: %s is not used: the run has no problem %s", corrections[id].Path, id)
	}
	return err
}
