package stages

import (
	"context"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/spec"
)

func (r *runner) generateStage(ctx context.Context) (stage, error) {
	if r.variation.shared != "" {
		return r.borrowStage(Generate, r.borrowTests)
	}
	tools, err := r.toolchains(ctx)
	if err != nil {
		return stage{}, err
	}
	f := fanOut{stage: Generate, columns: dataset.PublicTests | dataset.HiddenTests}
	return stage{tools: toolVersions(tools, dataset.Python), run: r.withEarlier(f, r.generateProblem)}, nil
}

func (s *services) bench(ctx context.Context, rules spec.Spec, boundaries []spec.Boundary) (generate.Bench, error) {
	tools, err := s.toolchains(ctx)
	if err != nil {
		return generate.Bench{}, err
	}
	validator, err := spec.NewValidator(rules)
	if err != nil {
		return generate.Bench{}, giveUp(fmt.Errorf("its format has no validator: %w", err))
	}
	return generate.Bench{Runner: tools, Validator: validator, Boundaries: boundaries, MaxInputBytes: s.MaxInputBytes}, nil
}

func (r *runner) generateProblem(ctx context.Context, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
	reading, err := e.reading(p.ID)
	if err != nil {
		return err
	}
	generators, err := e.generators.Of(p.ID)
	if err != nil {
		return err
	}
	if p = withExamples(p, reading.Examples); len(generators) == 0 && len(p.Tests) == 0 {
		return errPassedOver
	}
	boundaries, err := e.boundaries(p.ID)
	if err != nil {
		return err
	}
	bench, err := r.bench(ctx, reading.Spec, boundaries)
	if err != nil {
		return err
	}
	for _, test := range p.Tests {
		input := []byte(test.Input)
		verdict := bench.Validator.Check(input)
		outputs.OfficialTests.Add(rows, outputs.OfficialTest{
			ProblemID: p.ID, TestID: test.ID, Kind: string(test.Kind), SHA256: outputs.Hash(input), Bytes: int64(len(input)),
			Validity: string(verdict.Validity), Reason: outputs.Nullable(verdict.Reason),
		})
	}
	for _, g := range generators {
		test, err := r.makeTest(ctx, bench, g)
		if err != nil {
			return err
		}
		outputs.Tests.Add(rows, test)
	}
	return nil
}

func (r *runner) makeTest(ctx context.Context, bench generate.Bench, g outputs.Generator) (outputs.Test, error) {
	trial, cpu, err := bench.Try(ctx, g.Source)
	test := outputs.Test{
		ProblemID: g.ProblemID, TestID: g.TestID, Kind: g.Kind, GeneratorMs: milliseconds(cpu),
		Validity: string(trial.Verdict.Validity), Reason: outputs.Nullable(trial.Verdict.Reason),
	}
	if err != nil || trial.Fault != "" {
		return test, err
	}
	if trial.Fill >= 0 {
		test.Fill = &trial.Fill
	}
	hash, err := r.dir.Inputs().Put(trial.Input)
	test.SHA256, test.Bytes = &hash, new(int64(len(trial.Input)))
	return test, err
}
