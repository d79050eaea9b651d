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
	"stab/stages/internal/checkers"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/measure"
	"stab/stages/measure/domjudge"
)

// LanguagesSetting is the one setting of measure that comes from the machine, and not from a flag.
const LanguagesSetting = "the set of languages"

// Measure times the solutions of one problem. It hands each expected output to store, which returns its hash.
func (p *Pipeline) Measure(ctx context.Context, problem measure.Problem, store func([]byte) (string, error)) (measure.Result, error) {
	if p.judge == nil {
		if _, err := p.setUpMeasure(ctx); err != nil {
			return measure.Result{}, err
		}
	}
	options := p.measureOptions()
	options.Store = store
	checker, fault, err := p.AnswerChecker(ctx, problem.Problem, checkers.Comparer{Task: problem.Task, Call: problem.CallBased()}, problem.Examples)
	if err != nil {
		return measure.Result{}, err
	}
	problem.Answers = checker
	result, err := measure.Measure(ctx, p.judge, problem, options)
	if fault != nil {
		result.CheckerFault = fault.Reason
	}
	if result.CheckerFault != "" {
		p.Say("warning: %s: %s; outputs that differ are not called wrong", problem.ID, result.CheckerFault)
	}
	return result, err
}

func (c Config) measureOptions() measure.Options {
	options := measure.DefaultOptions()
	options.Seed, options.Tests, options.TimeMultiplier = c.Seed, c.Tests, c.TimeMultiplier
	options.MaxCandidates, options.MaxOfficialTests = c.MaxCandidates, c.MaxOfficialTests
	options.InvalidOfficialTests = c.InvalidOfficialTests
	options.TimeAll = c.TimeAll
	return options
}

func (p *Pipeline) setUpMeasure(ctx context.Context) (_ engine.Work, err error) {
	f := engine.FanOut{Stage: outputs.StageMeasure, Columns: dataset.PublicTests | dataset.HiddenTests | dataset.Solutions | dataset.Validators, RunsPrograms: true}
	if p.Problems != nil && p.Problems.Split.HasPackages() {
		f.Columns |= dataset.IncorrectSolutions
	}
	work := engine.Work{Run: ForEach(f, p.measureTask), Repair: p.WarnOfLostAnswers, Settings: engine.Settings{
		"--judge": p.Judge, "--seed": fmt.Sprint(p.Seed), "--time-multiplier": fmt.Sprint(p.TimeMultiplier),
		"--max-candidates": fmt.Sprint(p.MaxCandidates), "--max-official-tests": fmt.Sprint(p.MaxOfficialTests),
		"--invalid-official-tests": fmt.Sprint(p.InvalidOfficialTests),
	}}
	if err := p.readCheckers(ctx); err != nil {
		return work, err
	} else if p.checkers != nil {
		work.Settings["--checker"] = p.checkers.Digest()
	}
	openJudge := p.localJudge
	if p.Judge == "domjudge" {
		openJudge = remoteJudge
	}
	p.judge, err = openJudge(ctx, &work)
	return work, err
}

// localJudge also notes in the work what the judge runs programs with.
func (p *Pipeline) localJudge(ctx context.Context, work *engine.Work) (measure.Judge, error) {
	tools, err := p.Toolchains(ctx)
	if err != nil {
		return nil, err
	}
	for _, tool := range tools.Tools() {
		if tool.Missing != "" {
			p.Say("warning: %s solutions are skipped: %s", tool.Language, tool.Missing)
		}
	}
	work.Tools = ToolVersions(tools, dataset.Python, dataset.CPP, dataset.Java)
	work.Settings["--python"], work.Settings["--sandbox"] = p.Python, p.Sandbox
	work.Settings[LanguagesSetting] = strings.Join(slices.Sorted(maps.Keys(work.Tools)), ", ")
	return measure.Local(tools), nil
}

func remoteJudge(ctx context.Context, work *engine.Work) (measure.Judge, error) {
	config, err := domjudge.FromEnv(os.Getenv)
	if err != nil {
		return nil, err
	}
	judge, err := domjudge.New(config)
	if err != nil {
		return nil, err
	}
	version, err := judge.Probe(ctx)
	work.Tools = map[string]string{"domjudge": version}
	return judge, err
}

func (p *Pipeline) measureTask(ctx context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	if problem.Unreadable() { // An earlier stage has recorded why it is skipped.
		return engine.ErrSkipped
	}
	inputs, err := earlier.ToMeasure(problem)
	if err != nil {
		return err
	}
	result, err := p.Measure(ctx, inputs, earlier.Dir.ExpectedOutputs().Put)
	if err != nil {
		return err
	}
	outputs.Solutions.Add(rows, result.Solutions...)
	outputs.Runs.Add(rows, result.Runs...)
	outputs.Answers.Add(rows, result.Answers...)
	if result.Skipped != "" {
		return engine.ProblemFault(errors.New(result.Skipped))
	}
	return nil
}
