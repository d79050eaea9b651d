package stages

import (
	"context"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/spec"
)

// Bench runs and validates the generators of one problem.
func (p *Pipeline) Bench(ctx context.Context, rules spec.Spec, boundaries []spec.Boundary) (generate.Bench, error) {
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return generate.Bench{}, err
	}
	validator, err := spec.NewValidator(rules)
	if err != nil {
		return generate.Bench{}, engine.ProblemFault(fmt.Errorf("its format has no validator: %w", err))
	}
	return generate.Bench{Runner: tools, Validator: validator, Boundaries: boundaries, MaxInputBytes: p.MaxInputBytes}, nil
}

func (p *Pipeline) setUpGenerate(ctx context.Context) (engine.Work, error) {
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return engine.Work{}, err
	}
	f := engine.FanOut{Stage: outputs.StageGenerate, Columns: dataset.PublicTests | dataset.HiddenTests, RunsPrograms: true}
	return engine.Work{Tools: ToolVersions(tools, dataset.Python), Run: ForEach(f, p.generateTask), Repair: p.RepairInputs}, nil
}

func (p *Pipeline) generateTask(ctx context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	reading, err := earlier.Reading(problem.ID)
	if err != nil {
		return err
	}
	generators, err := earlier.Generators.Of(problem.ID)
	if err != nil {
		return err
	}
	if problem = results.WithExamples(problem, reading.Examples); len(generators) == 0 && len(problem.Tests) == 0 {
		return engine.ErrSkipped
	}
	boundaries, err := earlier.Boundaries(problem.ID)
	if err != nil {
		return err
	}
	bench, err := p.Bench(ctx, reading.Spec, boundaries)
	if err != nil {
		return err
	}
	for _, test := range problem.Tests {
		input := []byte(test.Input)
		verdict := bench.Validator.Check(input)
		outputs.OfficialTests.Add(rows, outputs.OfficialTest{
			ProblemID: problem.ID, TestID: test.ID, Kind: string(test.Kind), SHA256: outputs.Hash(input), Bytes: int64(len(input)),
			Validity: string(verdict.Validity), Reason: outputs.Nullable(verdict.Reason),
		})
	}
	for _, g := range generators {
		test, err := makeTest(ctx, bench, g, earlier.Dir.Inputs())
		if err != nil {
			return err
		}
		outputs.Tests.Add(rows, test)
	}
	return nil
}

func makeTest(ctx context.Context, bench generate.Bench, g outputs.Generator, inputs outputs.Store) (outputs.Test, error) {
	trial, cpu, err := bench.Try(ctx, g.Source)
	test := outputs.Test{
		ProblemID: g.ProblemID, TestID: g.TestID, Kind: g.Kind, GeneratorMs: outputs.Milliseconds(cpu),
		Validity: string(trial.Verdict.Validity), Reason: outputs.Nullable(trial.Verdict.Reason),
	}
	if err != nil || trial.Fault != "" {
		return test, err
	}
	if trial.Fill >= 0 {
		test.Fill = &trial.Fill
	}
	hash, err := inputs.Put(trial.Input)
	test.SHA256, test.Bytes = &hash, new(int64(len(trial.Input)))
	return test, err
}
