package stages

import (
	"context"
	"errors"
	"fmt"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/measure"
	"stab/stages/parse"
	"stab/stages/search"
	"stab/stages/spec"
)

// ToSearch gathers what a search needs of one problem, apart from its programs and the tests that it has already.
func (p *Pipeline) ToSearch(ctx context.Context, problem dataset.Problem, reading parse.Result, scenarios []string) (search.Problem, error) {
	catalog, catalogErr := p.Scenarios()
	checker, err := p.Checker(ctx, problem, reading)
	if err = errors.Join(catalogErr, err); err != nil {
		return search.Problem{}, err
	}
	saturate := func(ctx context.Context, s spec.Spec) ([]spec.Boundary, error) {
		return p.Saturate(ctx, parse.Result{Spec: s, Task: reading.Task})
	}
	bench, err := p.Bench(ctx, checker, nil)
	return search.Problem{
		ID: problem.ID, Bench: bench, Made: map[string]spec.Validity{},
		Statement: search.Statement{
			Spec: reading.Spec, Examples: reading.Examples, Scenarios: scenarios, Catalog: catalog, Seed: spec.Seed(p.Seed, problem.ID), Saturate: saturate,
		},
		TimeLimit: time.Duration(float64(problem.TimeLimit) * p.TimeMultiplier), LimitRule: problem.LimitRule, MemoryLimit: problem.MemoryLimit,
	}, err
}

func (p *Pipeline) setUpSearch(ctx context.Context) (engine.Work, error) {
	if p.Search == 0 {
		return engine.Work{Run: func(context.Context, *engine.Runner) error { return nil }}, nil
	}
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return engine.Work{}, err
	}
	// The hidden tests are left out, so that nothing can be learnt from them.
	f := engine.FanOut{Stage: outputs.StageSearch, Columns: dataset.PublicTests | dataset.Validators | dataset.Solutions, RunsPrograms: true}
	if p.Problems.Split.HasPackages() {
		f.Columns |= dataset.IncorrectSolutions
	}
	return engine.Work{
		Run: ForEach(f, p.searchTask), Tools: ToolVersions(tools, dataset.Python, dataset.CPP, dataset.Java),
		Settings: engine.Settings{
			"--search": p.Search.String(), "--search-programs": fmt.Sprint(p.SearchPrograms), "--time-multiplier": fmt.Sprint(p.TimeMultiplier),
			"--python": p.Python,
		},
	}, nil
}

func (p *Pipeline) searchTask(ctx context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	reading, err := earlier.Reading(problem.ID)
	if err != nil {
		return err
	}
	if reading.Task.Interactive { // Saturate has recorded why.
		return engine.ErrSkipped
	}
	scenarios, scenariosErr := earlier.Scenarios(problem.ID)
	made, err := earlier.Tests.Of(problem.ID)
	if err = errors.Join(scenariosErr, err); err != nil {
		return err
	}
	sought, err := p.ToSearch(ctx, problem, reading, scenarios)
	if err != nil {
		return err
	}
	for _, test := range made {
		if test.Kind == outputs.KindGenerated {
			sought.Made[outputs.OrZero(test.SHA256)] = spec.Validity(test.Validity)
		}
	}
	var slow, accepted []search.Candidate
	for _, s := range problem.Solutions {
		accepted = append(accepted, search.Candidate{ID: measure.SolutionID(s), Solution: s})
	}
	for _, s := range problem.IncorrectSolutions {
		if measure.MayBeTooSlow(s) {
			slow = append(slow, search.Candidate{ID: measure.SolutionID(s), Solution: s})
		}
	}
	if err := sought.Choose(ctx, p.tools, problem, slow, accepted, p.SearchPrograms); err != nil {
		return err
	}
	found, err := search.Search(ctx, sought, search.Options{Budget: p.Search, Tests: p.Tests})
	if err != nil {
		return err
	}
	outputs.Trials.Add(rows, found.Trials...)
	for _, test := range found.Tests {
		if _, err := earlier.Dir.Inputs().Put(test.Input); err != nil {
			return err
		}
		outputs.Generators.Add(rows, test.GeneratorRow())
		outputs.Tests.Add(rows, test.Row)
	}
	if found.Skipped != "" {
		return engine.ProblemFault(errors.New(found.Skipped))
	}
	return nil
}
