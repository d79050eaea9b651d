package stages

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/parse"
	"stab/stages/spec"
)

// Checker decides the validity of one problem's inputs. It starts the sandbox only for validators.
func (p *Pipeline) Checker(ctx context.Context, problem dataset.Problem, reading parse.Result) (generate.Checker, error) {
	set, err := p.Validators(ctx, problem, reading.Examples)
	if err != nil {
		return generate.Checker{}, err
	}
	checker, err := generate.NewChecker(reading.Spec, set, problem)
	if err != nil {
		return checker, engine.ProblemFault(fmt.Errorf("its format has no validator: %w", err))
	}
	return checker, nil
}

// Bench runs and validates the generators of one problem.
func (p *Pipeline) Bench(ctx context.Context, checker generate.Checker, boundaries []spec.Boundary) (generate.Bench, error) {
	tools, err := p.Toolchains(ctx)
	return generate.Bench{Runner: tools, Checker: checker, Boundaries: boundaries, MaxInputBytes: p.MaxInputBytes}, err
}

func (p *Pipeline) setUpGenerate(ctx context.Context) (engine.Work, error) {
	tools, err := p.Toolchains(ctx)
	if err = cmp.Or(err, p.readValidators(ctx)); err != nil {
		return engine.Work{}, err
	}
	f := engine.FanOut{Stage: outputs.StageGenerate, Columns: dataset.PublicTests | dataset.HiddenTests | dataset.Validators, RunsPrograms: true}
	work := engine.Work{Tools: ToolVersions(tools, dataset.Python), Run: ForEach(f, p.generateTask), Repair: p.RepairInputs}
	if p.validators != nil {
		work.Settings = engine.Settings{"--validator": p.validators.Digest()}
	}
	return work, nil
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
	checker, err := p.Checker(ctx, problem, reading)
	if err != nil {
		return err
	}
	for _, note := range checker.Notes() {
		p.Say("warning: %s: %s", problem.ID, note)
	}
	bench, err := p.Bench(ctx, checker, boundaries)
	if err != nil {
		return err
	}
	for _, test := range problem.Tests {
		input := []byte(test.Input)
		verdict, by, err := checker.Check(ctx, input)
		if err != nil {
			return err
		}
		outputs.OfficialTests.Add(rows, outputs.OfficialTest{
			ProblemID: problem.ID, TestID: test.ID, Kind: string(test.Kind), SHA256: outputs.Hash(input), Bytes: int64(len(input)),
			Validity: string(verdict.Validity), Reason: outputs.Nullable(verdict.Reason), ValidatedBy: &by,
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
		Validity: string(trial.Verdict.Validity), Reason: outputs.Nullable(trial.Verdict.Reason), ValidatedBy: outputs.Nullable(trial.By),
	}
	if err != nil || trial.Fault != "" {
		return test, err
	}
	if trial.Fill >= 0 {
		test.Fill = &trial.Fill
	}
	hash, err := inputs.Put(trial.Input)
	test.SHA256, test.Bytes, test.Lines = &hash, new(int64(len(trial.Input))), new(int64(bytes.Count(trial.Input, []byte("\n"))))
	return test, err
}
