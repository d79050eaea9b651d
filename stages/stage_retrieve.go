package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/centroids"
	"stab/stages/internal/engine"
	"stab/stages/retrieve"
)

var errNoScenario = errors.New("no scenario matches; its tests follow the input's structure alone")

// Retrieve finds the scenarios of one statement, the best first. Outside a run, it first gets the centroids.
func (p *Pipeline) Retrieve(ctx context.Context, statement string) ([]retrieve.Match, error) {
	if p.matcher == nil {
		source, err := p.modelSource(ctx)
		if err != nil {
			return nil, err
		}
		if err := p.matchWith(p.model(ctx, source)); err != nil {
			return nil, err
		}
	}
	return p.matcher.Match(ctx, statement)
}

// matchWith takes the error of getting the model too.
func (p *Pipeline) matchWith(model *centroids.Model, err error) error {
	scenarios, catalogErr := p.Scenarios()
	if err = cmp.Or(err, catalogErr); err == nil {
		p.matcher, err = retrieve.New(retrieve.Options{Method: retrieve.Method(p.Match), Catalog: scenarios, Model: model, Top: p.TopK})
	}
	return err
}

// storedModel is nil if the matching method needs none.
func (p *Pipeline) storedModel(dir *outputs.Dir) (*centroids.Model, error) {
	if !retrieve.Method(p.Match).NeedsModel() {
		return nil, nil
	}
	options, err := p.centroidOptions()
	if err != nil {
		return nil, err
	}
	return centroids.Load(filepath.Join(dir.Path, modelFile), options)
}

func (p *Pipeline) setUpRetrieve(context.Context) (engine.Work, error) {
	scenarios, err := p.Scenarios()
	if err != nil {
		return engine.Work{}, err
	}
	f := engine.FanOut{Stage: outputs.StageRetrieve, Task: p.retrieveTask}
	if p.EmbedModel != "" {
		f.Workers = max(p.Jobs, p.LLMConcurrency)
	}
	return engine.Work{
		Settings: engine.Settings{"--match": p.Match, "--top-k": fmt.Sprint(p.TopK), "--catalog": engine.Digest(scenarios.Digest())},
		Run: func(ctx context.Context, r *engine.Runner) error {
			if err := p.matchWith(p.storedModel(r.Dir)); err != nil {
				return err
			}
			return r.ForEach(ctx, f)
		},
	}, nil
}

func (p *Pipeline) retrieveTask(ctx context.Context, problem dataset.Problem, rows *outputs.Batch) error {
	if problem.Unreadable() {
		return engine.ErrSkipped
	}
	matches, err := p.Retrieve(ctx, problem.Statement)
	for _, m := range matches {
		outputs.Matches.Add(rows, outputs.Match{
			ProblemID: problem.ID, Scenario: m.Scenario, Rank: int64(m.Rank), Method: string(m.Method), Score: m.Score, Evidence: m.Evidence,
		})
	}
	if err == nil && len(matches) == 0 && p.Match != string(retrieve.None) {
		return engine.ProblemFault(errNoScenario)
	}
	return err
}
