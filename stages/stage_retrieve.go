package stages

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/centroids"
	"stab/stages/retrieve"
)

const modelFile = "centroids.model"

var errNoScenario = errors.New("no scenario matches; its tests follow the input's structure alone")

// modelSource is where the centroids come from.
type modelSource struct {
	settings settings
	// train is the split to fit on, if any.
	train *outputs.Input
	// get loads or fits the model. It is nil if the matching method needs none.
	get func(context.Context) (*centroids.Model, error)
}

func (s *services) centroidOptions() (centroids.Options, error) {
	scenarios, err := s.catalog()
	if err != nil {
		return centroids.Options{}, err
	}
	options := centroids.Options{Catalog: scenarios, Labels: centroids.Labels(s.Labels), Seed: s.Seed}
	options.Embedder, err = s.embedder()
	return options, err
}

func (s *services) modelSource(ctx context.Context) (modelSource, error) {
	if !retrieve.Method(s.Match).NeedsModel() {
		return modelSource{}, nil
	}
	options, err := s.centroidOptions()
	if err != nil {
		return modelSource{}, err
	}
	if s.Centroids != "" {
		return savedModel(s.Centroids, options)
	}
	source := modelSource{settings: settings{
		"--catalog": digest(options.Catalog.Digest()), "--labels": s.Labels, "--embed-model": s.EmbedModel, "--seed": fmt.Sprint(s.Seed),
		"--embed-max-bytes": fmt.Sprint(s.EmbedMaxBytes),
	}}
	location, split, err := s.trainSplit(ctx)
	if err != nil {
		return modelSource{}, fmt.Errorf("the train split: %w", err)
	}
	if split != nil {
		source.train = new(describeInput(location, split))
		source.settings["--train"] = identify(*source.train)
	}
	source.get = func(ctx context.Context) (*centroids.Model, error) {
		var train iter.Seq2[dataset.Problem, error]
		if split != nil {
			train = split.Problems(ctx, dataset.StatementOnly)
		}
		return centroids.Fit(ctx, train, options)
	}
	return source, nil
}

func savedModel(path string, options centroids.Options) (modelSource, error) {
	model, err := centroids.Load(path, options)
	if err != nil {
		return modelSource{}, fmt.Errorf("--centroids: %w", err)
	}
	content, err := os.ReadFile(path)
	return modelSource{
		settings: settings{"--centroids": digest(string(content))},
		get:      func(context.Context) (*centroids.Model, error) { return model, nil },
	}, err
}

// trainSplit returns a nil split when there is nothing to train on.
func (s *services) trainSplit(ctx context.Context) (location string, split *dataset.Split, err error) {
	if location = s.Train; location == "" {
		location = s.Data
	}
	options := s.dataOptions()
	options.StatementsOnly = true
	data, err := openData(ctx, location, options)
	switch {
	case err != nil:
		return "", nil, err
	case slices.Contains(data.Splits(), "train") || s.Train != "" && len(data.Splits()) > 1:
		split, err = data.Split("train")
	case s.Train != "":
		split, err = data.Split("")
	}
	return location, split, err
}

func (r *runner) centroidsStage(ctx context.Context) (stage, error) {
	source, err := r.modelSource(ctx)
	if source.train != nil {
		r.inputs["train"] = *source.train
	}
	fit := func(ctx context.Context, rows *outputs.Batch) error {
		if source.get == nil {
			r.say("%-10s not needed by --match %s", Centroids, r.Match)
			return nil
		}
		start := time.Now()
		model, err := r.variation.common.model(ctx, source)
		if err != nil {
			return err
		}
		for _, c := range model.Centroids() {
			outputs.Centroids.Add(rows, outputs.Centroid{Scenario: c.Scenario, Vector: c.Vector, Anchors: int64(c.Anchors)})
		}
		r.say("%-10s %d from %s in %.1fs", Centroids, len(model.Centroids()), source.describe(), time.Since(start).Seconds())
		return centroids.Save(filepath.Join(r.dir.Path, modelFile), model)
	}
	return stage{settings: source.settings, run: func(ctx context.Context) error {
		return r.once(Centroids, func(rows *outputs.Batch) error { return fit(ctx, rows) })
	}}, err
}

func (m modelSource) describe() string {
	switch {
	case m.train != nil:
		return "the split " + m.train.Split
	case m.settings["--centroids"] != "":
		return "the saved model"
	}
	return "the catalog's own text, as there is no train split,"
}

func (s *services) matcher(model *centroids.Model) (*retrieve.Matcher, error) {
	scenarios, err := s.catalog()
	if err != nil {
		return nil, err
	}
	return retrieve.New(retrieve.Options{Method: retrieve.Method(s.Match), Catalog: scenarios, Model: model, Top: s.TopK})
}

func (r *runner) retrieveStage(context.Context) (stage, error) {
	scenarios, err := r.catalog()
	if err != nil {
		return stage{}, err
	}
	return stage{
		settings: settings{"--match": r.Match, "--top-k": fmt.Sprint(r.TopK), "--catalog": digest(scenarios.Digest())},
		run:      r.retrieveAll,
	}, nil
}

func (r *runner) retrieveAll(ctx context.Context) error {
	var model *centroids.Model
	if retrieve.Method(r.Match).NeedsModel() {
		options, err := r.centroidOptions()
		if err != nil {
			return err
		}
		if model, err = centroids.Load(filepath.Join(r.dir.Path, modelFile), options); err != nil {
			return err
		}
	}
	matcher, err := r.matcher(model)
	if err != nil {
		return err
	}
	f := fanOut{stage: Retrieve, task: func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
		matches, err := matcher.Match(ctx, p.Statement)
		for _, m := range matches {
			outputs.Matches.Add(rows, outputs.Match{
				ProblemID: p.ID, Scenario: m.Scenario, Rank: int64(m.Rank), Method: string(m.Method), Score: m.Score, Evidence: m.Evidence,
			})
		}
		if err == nil && len(matches) == 0 && r.Match != string(retrieve.None) {
			return giveUp(errNoScenario)
		}
		return err
	}}
	if r.EmbedModel != "" {
		f.workers = max(r.Jobs, r.LLMConcurrency)
	}
	return r.forEach(ctx, f)
}
