package stages

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/centroids"
	"stab/stages/internal/engine"
	"stab/stages/retrieve"
)

const modelFile = "centroids.model"

// modelSource is where the centroids come from.
type modelSource struct {
	settings engine.Settings
	// train is the split to fit on, if any.
	train *outputs.Input
	// get loads or fits the model. It is nil if the matching method needs none.
	get func(context.Context) (*centroids.Model, error)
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

func (p *Pipeline) centroidOptions() (centroids.Options, error) {
	scenarios, err := p.Scenarios()
	if err != nil {
		return centroids.Options{}, err
	}
	options := centroids.Options{Catalog: scenarios, Labels: centroids.Labels(p.Labels), Seed: p.Seed}
	options.Embedder, err = p.embedder()
	return options, err
}

func (p *Pipeline) modelSource(ctx context.Context) (modelSource, error) {
	if !retrieve.Method(p.Match).NeedsModel() {
		return modelSource{}, nil
	}
	options, err := p.centroidOptions()
	if err != nil {
		return modelSource{}, err
	}
	if p.Centroids != "" {
		return savedModel(p.Centroids, options)
	}
	source := modelSource{settings: engine.Settings{
		"--catalog": engine.Digest(options.Catalog.Digest()), "--labels": p.Labels, "--embed-model": p.EmbedModel, "--seed": fmt.Sprint(p.Seed),
		"--embed-max-bytes": fmt.Sprint(p.EmbedMaxBytes),
	}}
	location, split, err := p.trainSplit(ctx)
	if err != nil {
		return modelSource{}, fmt.Errorf("the train split: %w", err)
	}
	if split != nil {
		source.train = new(engine.DescribeInput(location, split))
		source.settings["--train"] = engine.Identify(*source.train)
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
		settings: engine.Settings{"--centroids": engine.Digest(string(content))},
		get:      func(context.Context) (*centroids.Model, error) { return model, nil },
	}, err
}

// trainSplit returns a nil split when there is nothing to train on.
func (p *Pipeline) trainSplit(ctx context.Context) (location string, split *dataset.Split, err error) {
	if location = p.Train; location == "" {
		location = p.Data
	}
	options := p.DataOptions()
	options.StatementsOnly = true
	data, err := engine.OpenData(ctx, location, options)
	switch {
	case err != nil:
		return "", nil, err
	case slices.Contains(data.Splits(), "train") || p.Train != "" && len(data.Splits()) > 1:
		split, err = data.Split("train")
	case p.Train != "":
		split, err = data.Split("")
	}
	return location, split, err
}

// model loads or fits the centroids, unless Fitted has them. It is nil if the matching method needs none.
func (p *Pipeline) model(ctx context.Context, source modelSource) (_ *centroids.Model, err error) {
	key := fmt.Sprint(source.settings)
	if source.get != nil && p.Fitted[key] == nil {
		p.Fitted[key], err = source.get(ctx)
	}
	return p.Fitted[key], err
}

func (p *Pipeline) setUpCentroids(ctx context.Context) (engine.Work, error) {
	source, err := p.modelSource(ctx)
	work := engine.Work{
		Settings: source.settings,
		Run: func(ctx context.Context, r *engine.Runner) error {
			return r.Once(outputs.StageCentroids, func(rows *outputs.Batch) error { return p.saveModel(ctx, source, r.Dir, rows) })
		},
		Repair: func(ctx context.Context, r *engine.Runner) error { return p.repairModel(ctx, source, r.Dir) },
	}
	if source.train != nil {
		work.Data = map[string]outputs.Input{"train": *source.train}
	}
	return work, err
}

func (p *Pipeline) saveModel(ctx context.Context, source modelSource, dir *outputs.Dir, rows *outputs.Batch) error {
	if source.get == nil {
		p.Say("%-10s not needed by --match %s", outputs.StageCentroids, p.Match)
		return nil
	}
	start := time.Now()
	model, err := p.model(ctx, source)
	if err != nil {
		return err
	}
	for _, c := range model.Centroids() {
		outputs.Centroids.Add(rows, outputs.Centroid{Scenario: c.Scenario, Vector: c.Vector, Anchors: int64(c.Anchors)})
	}
	p.Say("%-10s %d from %s in %.1fs", outputs.StageCentroids, len(model.Centroids()), source.describe(), time.Since(start).Seconds())
	return centroids.Save(filepath.Join(dir.Path, modelFile), model)
}

// repairModel fits the centroids again if their file is gone. The same settings give the same model, so the tables stay.
func (p *Pipeline) repairModel(ctx context.Context, source modelSource, dir *outputs.Dir) error {
	path := filepath.Join(dir.Path, modelFile)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if source.get == nil {
		return nil
	}
	p.Say("%s is missing: making it again", path)
	return p.saveModel(ctx, source, dir, new(outputs.Batch))
}
