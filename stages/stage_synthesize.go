package stages

import (
	"context"
	"errors"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/engine"
	"stab/stages/internal/llm"
	"stab/stages/internal/results"
	"stab/stages/internal/validators"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

// synthesis is the synthesizer that the settings ask for.
type synthesis struct {
	*synthesize.Synthesizer
	options  synthesize.Options
	settings engine.Settings
	// cores keeps trials to --jobs at a time, though more problems than that wait on the model.
	cores chan struct{}
}

// OpenSynthesizer names what Synthesize would lack, such as a model's server or a file of generators.
func (p *Pipeline) OpenSynthesizer(ctx context.Context) error {
	scenarios, err := p.Scenarios()
	if err != nil || p.synthesis != nil {
		return err
	}
	s := &synthesis{
		cores:    make(chan struct{}, p.Jobs),
		options:  synthesize.Options{Mode: synthesize.Mode(p.synth()), Catalog: scenarios, Seed: p.Seed, Tests: p.Tests, Ablation: p.Ablation},
		settings: engine.Settings{"--synth": p.synth(), "--seed": fmt.Sprint(p.Seed), "--tests": fmt.Sprint(p.Tests)},
	}
	if p.Ablation != (synthesize.Ablation{}) {
		s.settings["the variant"] = fmt.Sprintf("%+v", p.Ablation)
	}
	switch {
	case p.Generators != "":
		err = s.useLibrary(p.Generators)
	case p.UsesModel():
		err = s.useModel(ctx, p)
	}
	if err == nil {
		s.Synthesizer, err = synthesize.New(s.options)
	}
	if err == nil {
		p.synthesis = s
	}
	return err
}

func (s *synthesis) useLibrary(path string) error {
	library, err := synthesize.LoadLibrary(path)
	if err != nil {
		return fmt.Errorf("--generators: %w", err)
	}
	s.options.Mode, s.options.Library = synthesize.Imported, library
	s.settings["--generators"] = engine.Digest(library.Digest())
	return nil
}

func (s *synthesis) useModel(ctx context.Context, p *Pipeline) error {
	client, err := p.Client(p.Model, p.BaseURL)
	if err != nil {
		return fmt.Errorf("--model: %w", err)
	}
	s.options.Client, s.options.Repairs, s.options.MaxTokens = client, p.Repairs, p.MaxTokens
	if p.Temperature >= 0 {
		s.options.Temperature = new(p.Temperature)
	}
	s.settings["--model"], s.settings["--repairs"] = p.Model, fmt.Sprint(p.Repairs)
	if s.options.Resamples = p.Resamples; p.Resamples > 0 {
		s.settings["--resamples"] = fmt.Sprint(p.Resamples)
	}
	s.settings["--max-tokens"], s.settings["--temperature"] = fmt.Sprint(p.MaxTokens), fmt.Sprint(p.Temperature)
	_, err = p.Toolchains(ctx)
	return err
}

// TokensSpent counts what the chat model has used so far.
func (p *Pipeline) TokensSpent() int64 {
	if p.synthesis == nil || p.synthesis.options.Client == nil {
		return 0
	}
	return p.synthesis.options.Client.Spent()
}

// Synthesize writes the generators of one problem, with the help of its validators unless set is nil.
// A failure that concerns it alone is an engine.ProblemFault.
func (p *Pipeline) Synthesize(ctx context.Context, problem synthesize.Problem, set *validators.Set) (synthesize.Result, error) {
	if err := p.OpenSynthesizer(ctx); err != nil {
		return synthesize.Result{}, err
	}
	result, err := p.synthesis.Synthesize(ctx, problem, p.tryFor(problem, set))
	if err == nil && set != nil {
		err = p.synthesis.ReplaceRefused(ctx, problem, p.tryFor(problem, set), &result)
	}
	if err == nil || llm.Stops(err) || errors.As(err, new(brokenSandbox)) {
		return result, err
	}
	return result, engine.ProblemFault(err)
}

// brokenSandbox marks an error that passes through the synthesizer but is not the problem's fault.
type brokenSandbox struct{ error }

// tryFor runs generators where a model needs to hear of its mistakes, or validators may refuse an input.
func (p *Pipeline) tryFor(problem synthesize.Problem, set *validators.Set) synthesize.Try {
	if p.Ablation.NoSaturator {
		problem.Boundaries = nil // No repair may speak of the size that it found.
	}
	return func(ctx context.Context, source string) (spec.Trial, error) {
		checker, err := generate.NewChecker(problem.Spec, set, dataset.Problem{})
		if err != nil {
			return spec.Trial{}, err
		}
		bench, err := p.Bench(ctx, checker, problem.Boundaries)
		if err != nil {
			return spec.Trial{}, brokenSandbox{err}
		}
		p.synthesis.cores <- struct{}{}
		defer func() { <-p.synthesis.cores }()
		trial, _, err := bench.Try(ctx, source)
		if err != nil {
			return trial, brokenSandbox{err}
		}
		return trial, nil
	}
}

// gatherInputs reads what the earlier stages found. Where the built-in synthesizer has no
// boundary to work from, saturate has already recorded why.
func (p *Pipeline) gatherInputs(earlier *results.Results, problem dataset.Problem) (synthesize.Problem, error) {
	reading, err := earlier.Reading(problem.ID)
	if err != nil {
		return synthesize.Problem{}, err
	}
	boundaries, boundariesErr := earlier.Boundaries(problem.ID)
	scenarios, scenariosErr := earlier.Scenarios(problem.ID)
	needsBoundary := p.synthesis.options.Mode == synthesize.Builtin && !p.Ablation.NoSaturator
	if err = errors.Join(boundariesErr, scenariosErr); err == nil && (reading.Task.Interactive || needsBoundary && len(boundaries) == 0) {
		err = engine.ErrSkipped
	}
	return synthesize.Problem{
		ID: problem.ID, Statement: problem.Statement, TimeLimit: problem.TimeLimit,
		Spec: reading.Spec, Examples: reading.Examples, Boundaries: boundaries, Scenarios: scenarios,
	}, err
}

func (p *Pipeline) setUpSynthesize(ctx context.Context) (engine.Work, error) {
	if err := p.OpenSynthesizer(ctx); err != nil {
		return engine.Work{}, err
	}
	work, f := engine.Work{Settings: p.synthesis.settings}, engine.FanOut{Stage: outputs.StageSynthesize, Columns: dataset.Validators, RunsPrograms: !p.UsesModel()}
	if err := p.readValidators(ctx); err != nil {
		return engine.Work{}, err
	} else if p.validators != nil {
		work.Settings["--validator"] = p.validators.Digest()
	}
	if client := p.synthesis.options.Client; client != nil {
		work.Tools, f.Workers = map[string]string{"server": client.Endpoint()}, max(p.Jobs, p.LLMConcurrency)
	}
	work.Retry = p.retryCalls(false)
	work.Run = func(ctx context.Context, r *engine.Runner) error {
		return ExplainBudget(ForEach(f, p.synthesizeTask)(ctx, r))
	}
	return work, p.checkLibrary(ctx, p.synthesis.options.Library)
}

func (p *Pipeline) synthesizeTask(ctx context.Context, earlier *results.Results, problem dataset.Problem, rows *outputs.Batch) error {
	inputs, err := p.gatherInputs(earlier, problem)
	if err != nil {
		return err
	}
	set, err := p.Validators(ctx, problem, inputs.Examples)
	if err != nil {
		return err
	}
	result, err := p.Synthesize(ctx, inputs, set)
	results.AddSynthesis(rows, problem.ID, result)
	return err
}

// checkLibrary catches generators that are filed under another kind of id, before anything is discarded for them.
func (p *Pipeline) checkLibrary(ctx context.Context, library *synthesize.Library) error {
	if library == nil {
		return nil
	}
	ids := library.ProblemIDs()
	unused, err := p.Problems.Lacks(ctx, ids)
	switch some := unused[:min(3, len(unused))]; {
	case err != nil:
		return err
	case len(unused) == len(ids):
		return fmt.Errorf("--generators: none of its ids, such as %q, is a problem of this run; see problem_id in the problems table of a run", some)
	case len(unused) > 0 && p.Limit == 0 && len(p.Only) == 0:
		p.Say("warning: --generators: %d of its %d ids, such as %q, are not problems of this run", len(unused), len(ids), some)
	}
	return nil
}
