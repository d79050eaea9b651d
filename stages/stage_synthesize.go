package stages

import (
	"context"
	"errors"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/llm"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

// author writes generators, and tries them where a model needs to hear of its mistakes.
type author struct {
	*services
	synthesizer *synthesize.Synthesizer
	options     synthesize.Options
	settings    settings
	// cores keeps trials to --jobs at a time, though more problems than that wait on the model.
	cores chan struct{}
}

func (s *services) author(ctx context.Context) (*author, error) {
	scenarios, err := s.catalog()
	if err != nil {
		return nil, err
	}
	a := &author{
		services: s, cores: make(chan struct{}, s.Jobs),
		options:  synthesize.Options{Mode: synthesize.Mode(s.synth()), Catalog: scenarios, Seed: s.Seed, Tests: s.Tests},
		settings: settings{"--synth": s.synth(), "--seed": fmt.Sprint(s.Seed), "--tests": fmt.Sprint(s.Tests)},
	}
	if a.options.Ablation = s.variation.Ablation; a.options.Ablation != (synthesize.Ablation{}) {
		a.settings["the variant"] = fmt.Sprintf("%+v", a.options.Ablation)
	}
	switch {
	case s.Generators != "":
		err = a.useLibrary()
	case s.usesModel():
		err = a.useModel(ctx)
	}
	if err != nil {
		return nil, err
	}
	a.synthesizer, err = synthesize.New(a.options)
	return a, err
}

func (a *author) useLibrary() error {
	library, err := synthesize.LoadLibrary(a.Generators)
	if err != nil {
		return fmt.Errorf("--generators: %w", err)
	}
	a.options.Mode, a.options.Library = synthesize.Imported, library
	a.settings["--generators"] = digest(library.Digest())
	return nil
}

func (a *author) useModel(ctx context.Context) error {
	client, err := a.client(a.Model, a.BaseURL)
	if err != nil {
		return fmt.Errorf("--model: %w", err)
	}
	if common := a.variation.common; common != nil {
		a.onClose(func() error {
			common.spent += client.Spent()
			return nil
		})
	}
	a.options.Client, a.options.Repairs, a.options.MaxTokens = client, a.Repairs, a.MaxTokens
	if a.Temperature >= 0 {
		a.options.Temperature = new(a.Temperature)
	}
	a.settings["--model"], a.settings["--repairs"] = a.Model, fmt.Sprint(a.Repairs)
	a.settings["--max-tokens"], a.settings["--temperature"] = fmt.Sprint(a.MaxTokens), fmt.Sprint(a.Temperature)
	_, err = a.toolchains(ctx)
	return err
}

// brokenSandbox marks an error that passes through the synthesizer but is not the problem's fault.
type brokenSandbox struct{ error }

func (a *author) tryFor(p synthesize.Problem) synthesize.Try {
	if a.options.NoSaturator {
		p.Boundaries = nil // No repair may speak of the size that it found.
	}
	return func(ctx context.Context, source string) (spec.Trial, error) {
		bench, err := a.bench(ctx, p.Spec, p.Boundaries)
		if err != nil {
			return spec.Trial{}, err
		}
		a.cores <- struct{}{}
		defer func() { <-a.cores }()
		trial, _, err := bench.Try(ctx, source)
		if err != nil {
			return trial, brokenSandbox{err}
		}
		return trial, nil
	}
}

// classify tells one problem's failure from what must stop the run.
func classify(err error) error {
	if err == nil || llm.Stops(err) || errors.As(err, new(brokenSandbox)) {
		return err
	}
	return giveUp(err)
}

func (a *author) write(ctx context.Context, p synthesize.Problem) (synthesize.Result, error) {
	result, err := a.synthesizer.Synthesize(ctx, p, a.tryFor(p))
	return result, classify(err)
}

// recall gathers what the earlier stages found. Where the built-in synthesizer has no
// boundary to work from, saturate has already recorded why.
func (a *author) recall(e *earlier, p dataset.Problem) (synthesize.Problem, error) {
	reading, err := e.reading(p.ID)
	if err != nil {
		return synthesize.Problem{}, err
	}
	boundaries, boundariesErr := e.boundaries(p.ID)
	scenarios, scenariosErr := e.scenarios(p.ID)
	if err = errors.Join(boundariesErr, scenariosErr); err == nil &&
		(reading.Task.Interactive || len(boundaries) == 0 && a.options.Mode == synthesize.Builtin && !a.options.NoSaturator) {
		err = errPassedOver
	}
	return synthesize.Problem{
		ID: p.ID, Statement: p.Statement, Spec: reading.Spec, Examples: reading.Examples, Boundaries: boundaries, Scenarios: scenarios,
	}, err
}

func (r *runner) synthesizeStage(ctx context.Context) (stage, error) {
	if r.variation.pooled != nil {
		return r.poolStage(), nil
	}
	a, err := r.author(ctx)
	if err != nil {
		return stage{}, err
	}
	if err := r.checkLibrary(ctx, a.options.Library); err != nil {
		return stage{}, err
	}
	s, f := stage{settings: a.settings}, fanOut{stage: Synthesize}
	if client := a.options.Client; client != nil {
		s.tools, f.workers = map[string]string{"server": client.Endpoint()}, max(r.Jobs, r.LLMConcurrency)
	}
	writeAll := r.withEarlier(f, func(ctx context.Context, e *earlier, p dataset.Problem, rows *outputs.Batch) error {
		problem, err := a.recall(e, p)
		if err != nil {
			return err
		}
		result, err := a.write(ctx, problem)
		addSynthesis(rows, p.ID, result)
		return err
	})
	s.run = func(ctx context.Context) error {
		err := writeAll(ctx)
		if errors.Is(err, llm.ErrBudget) {
			return fmt.Errorf("%w; what is finished is kept, and the same command goes on with a fresh budget", err)
		}
		return err
	}
	return s, nil
}

// checkLibrary catches generators that are filed under another kind of id, before anything is discarded for them.
func (r *runner) checkLibrary(ctx context.Context, library *synthesize.Library) error {
	if library == nil {
		return nil
	}
	ids := library.ProblemIDs()
	unused, err := r.problems.lacks(ctx, ids)
	switch some := unused[:min(3, len(unused))]; {
	case err != nil:
		return err
	case len(unused) == len(ids):
		return fmt.Errorf("--generators: none of its ids, such as %q, is a problem of this run; see problem_id in the problems table of a run", some)
	case len(unused) > 0 && r.Limit == 0 && len(r.Only) == 0:
		r.say("warning: --generators: %d of its %d ids, such as %q, are not problems of this run", len(unused), len(ids), some)
	}
	return nil
}

func addSynthesis(rows *outputs.Batch, id string, result synthesize.Result) {
	if result.Specification != "" || len(result.MissingControls) > 0 {
		outputs.Specifications.Add(rows, outputs.Specification{
			ProblemID: id, Specification: result.Specification, MissingControls: result.MissingControls,
		})
	}
	for _, g := range result.Generators {
		row := outputs.Generator{
			ProblemID: id, TestID: g.TestID, Kind: string(g.Kind), Source: g.Source, Synthesizer: string(g.Synthesizer),
			Construction: outputs.Nullable(g.Construction), Scenario: outputs.Nullable(g.Scenario),
		}
		if g.Boundary != synthesize.NoBoundary {
			row.Boundary = new(int64(g.Boundary))
		}
		outputs.Generators.Add(rows, row)
	}
	for _, call := range result.Calls {
		outputs.LLMCalls.Add(rows, outputs.LLMCall{
			ProblemID: id, Model: call.Model, Attempt: int64(call.Attempt), Prompt: call.Prompt, Reply: call.Reply,
			PromptTokens: call.PromptTokens, CompletionTokens: call.CompletionTokens, LatencyMs: milliseconds(call.Latency),
			Cached: call.Cached, Outcome: string(call.Outcome), Detail: outputs.Nullable(call.Detail), Requests: int64(call.Requests),
		})
	}
}
