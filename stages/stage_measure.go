package stages

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/measure/domjudge"
	"stab/stages/spec"
)

func (c Config) measureOptions() measure.Options {
	options := measure.DefaultOptions()
	options.Seed, options.Tests, options.TimeMultiplier = c.Seed, c.Tests, c.TimeMultiplier
	options.MaxCandidates, options.MaxOfficialTests = c.MaxCandidates, c.MaxOfficialTests
	options.InvalidOfficialTests = c.InvalidOfficialTests
	options.TimeAll = c.variation.pooled != nil
	return options
}

func (r *runner) measureStage(ctx context.Context) (stage, error) {
	if r.variation.shared != "" {
		return r.borrowStage(Measure, r.borrowRuns)
	}
	s := stage{settings: settings{
		"--judge": r.Judge, "--seed": fmt.Sprint(r.Seed), "--time-multiplier": fmt.Sprint(r.TimeMultiplier),
		"--max-candidates": fmt.Sprint(r.MaxCandidates), "--max-official-tests": fmt.Sprint(r.MaxOfficialTests),
		"--invalid-official-tests": fmt.Sprint(r.InvalidOfficialTests),
	}}
	openJudge := r.localJudge
	if r.Judge == "domjudge" {
		openJudge = remoteJudge
	}
	judge, err := openJudge(ctx, &s)
	f := fanOut{stage: Measure, columns: dataset.PublicTests | dataset.HiddenTests | dataset.Solutions}
	s.run = r.withEarlier(f, func(ctx context.Context, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
		return r.measureProblem(ctx, judge, e, p, rows)
	})
	return s, err
}

// languagesSetting comes from the machine, and not from a flag.
const languagesSetting = "the set of languages"

// localJudge also notes in the stage what the judge runs programs with.
func (r *runner) localJudge(ctx context.Context, s *stage) (measure.Judge, error) {
	tools, err := r.toolchains(ctx)
	if err != nil {
		return nil, err
	}
	for _, tool := range tools.Tools() {
		if tool.Missing != "" {
			r.say("warning: %s solutions are skipped: %s", tool.Language, tool.Missing)
		}
	}
	s.tools = toolVersions(tools, dataset.Python, dataset.CPP, dataset.Java)
	s.settings["--python"], s.settings["--sandbox"] = r.Python, r.Sandbox
	s.settings[languagesSetting] = strings.Join(slices.Sorted(maps.Keys(s.tools)), ", ")
	return measure.Local(tools), nil
}

func remoteJudge(ctx context.Context, s *stage) (measure.Judge, error) {
	config, err := domjudge.FromEnv(os.Getenv)
	if err != nil {
		return nil, err
	}
	judge, err := domjudge.New(config)
	if err != nil {
		return nil, err
	}
	version, err := judge.Probe(ctx)
	s.tools = map[string]string{"domjudge": version}
	return judge, err
}

func (r *runner) measureProblem(ctx context.Context, judge measure.Judge, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
	if p.CallBased() { // parse has recorded why it is skipped.
		return errPassedOver
	}
	problem, err := r.problemToMeasure(e, p)
	if err != nil {
		return err
	}
	options := r.measureOptions()
	options.Store = r.dir.ExpectedOutputs().Put
	result, err := measure.Measure(ctx, judge, problem, options)
	if err != nil {
		return err
	}
	outputs.Solutions.Add(rows, result.Solutions...)
	outputs.Runs.Add(rows, result.Runs...)
	outputs.Answers.Add(rows, result.Answers...)
	if result.Skipped != "" {
		return giveUp(errors.New(result.Skipped))
	}
	return nil
}

// problemToMeasure also takes a problem that got no test, since its slots count as misses.
func (r *runner) problemToMeasure(e *earlier, p dataset.Problem) (measure.Problem, error) {
	reading, err := e.reading(p.ID)
	if err != nil && !isProblemFault(err) {
		return measure.Problem{}, err
	}
	problem := measure.Problem{Problem: withExamples(p, reading.Examples), Task: reading.Task, Audit: map[string]spec.Validity{}}
	audited, err := e.officialTests.Of(p.ID)
	if err != nil {
		return measure.Problem{}, err
	}
	for _, test := range audited {
		problem.Audit[test.TestID] = spec.Validity(test.Validity)
	}
	made, err := e.madeTests(p.ID)
	for _, t := range made {
		problem.Made = append(problem.Made, measure.Test{
			ID: t.TestID, Control: t.Kind == outputs.KindControl, Validity: spec.Validity(t.Validity),
			SHA256: t.hash(), Boundary: t.boundary(),
			Load: func() ([]byte, error) { return r.dir.Inputs().Get(t.hash()) },
		})
	}
	return problem, err
}

// withExamples lets the examples in a statement's text stand as its tests where the data has none.
func withExamples(p dataset.Problem, examples []spec.Example) dataset.Problem {
	if len(p.Tests) > 0 {
		return p
	}
	for i, example := range examples {
		p.Tests = append(p.Tests, dataset.Test{ID: fmt.Sprintf("example-%03d", i), Kind: dataset.Public, Input: example.Input, Output: example.Output})
	}
	return p
}
