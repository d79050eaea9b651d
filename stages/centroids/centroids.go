// Package centroids learns from a train split what the statements of each scenario look like:
// a centroid for each scenario and, where the split has tags, a classifier.
package centroids

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/internal/embed"
	"stab/stages/internal/topics"
)

// Model is a fitted model, for package retrieve. Its Centroids method gives the table's rows.
type Model = topics.Model

// Labels says what ties a train statement to a scenario.
type Labels string

// The sources of labels.
const (
	// Auto is Tags where the split has a tag that the catalog knows, and otherwise Keywords.
	Auto Labels = "auto"
	// Keywords labels a statement with the scenarios that it names, as the paper does.
	Keywords Labels = "keywords"
	// Tags uses the split's own tags. A scenario that lists no tags is still labelled by keywords.
	Tags Labels = "tags"
)

// ParseLabels reads the name of a source of labels. The empty name is Auto.
func ParseLabels(name string) (Labels, error) {
	switch labels := Labels(name); labels {
	case "":
		return Auto, nil
	case Auto, Keywords, Tags:
		return labels, nil
	}
	return "", fmt.Errorf("unknown labels %q: use auto, keywords or tags", name)
}

// Options say how to fit.
type Options struct {
	Catalog *catalog.Catalog
	Labels  Labels
	Seed    uint64
	// Embedder is nil for the embedded one, which is then fitted on the same statements.
	Embedder embed.Embedder
}

// sampleSize is the most statements that are in memory at once, and that the embedded embedder
// is fitted on. All of CodeContests is fewer.
const sampleSize = 15_000

// Fit learns from the statements and tags of train. It reads them once, or twice if there are more
// than 15,000. If train is nil or empty, the catalog's own text stands for each scenario.
func Fit(ctx context.Context, train iter.Seq2[dataset.Problem, error], options Options) (*Model, error) {
	return fit(ctx, train, options, sampleSize)
}

func fit(ctx context.Context, train iter.Seq2[dataset.Problem, error], options Options, sampleSize int) (*Model, error) {
	if options.Catalog == nil || len(options.Catalog.Scenarios) == 0 {
		return nil, errors.New("cannot fit centroids: the catalog has no scenarios")
	}
	scenarios := options.Catalog.Scenarios
	examples := readExamples(ctx, train, scenarios)
	seen, err := takeSurvey(examples, sampleSize)
	if err != nil {
		return nil, err
	}
	labels, err := chooseLabels(options.Labels, seen)
	if err != nil {
		return nil, err
	}
	embedder, vectors, err := embedAll(ctx, seen.sample, options)
	if err != nil {
		return nil, fmt.Errorf("embedding the train split: %w", err)
	}
	model := &Model{
		Embedder: embedder,
		Catalog:  topics.Fingerprint(scenarios),
		Labels:   string(labels),
		Space:    topics.NewSpace(vectors),
		Hashes:   slices.Sorted(slices.Values(seen.hashes)),
	}
	learner := &learner{
		scenarios: scenarios, lexicon: topics.NewLexicon(scenarios), labels: labels, space: model.Space,
	}
	for _, vector := range vectors[len(seen.sample):] {
		learner.described = append(learner.described, slices.Clone(vector)) // The copy lets go of all the others.
	}
	learner.learn(seen.sample, vectors)
	seen.sample = nil
	err = seen.eachOutside(examples, func(batch []example) error {
		vectors, err := embedder.Embed(ctx, proseOf(batch))
		if err != nil {
			return fmt.Errorf("embedding the train split: %w", err)
		}
		learner.learn(batch, vectors)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if model.Whole, model.Without, err = learner.views(); err != nil {
		return nil, err
	}
	return model, nil
}

func chooseLabels(asked Labels, seen survey) (Labels, error) {
	labels, err := ParseLabels(string(asked))
	switch {
	case err != nil || labels == Keywords:
		return labels, err
	case seen.hasTags:
		return Tags, nil
	case labels == Tags:
		return "", fmt.Errorf("cannot label by tags: none of the %d train statements has a tag that the catalog knows", len(seen.hashes))
	}
	return Keywords, nil
}

// embedAll returns the vectors of the examples, followed by those of the scenarios' own texts.
func embedAll(ctx context.Context, examples []example, options Options) (embed.Embedder, [][]float32, error) {
	texts := proseOf(examples)
	for _, scenario := range options.Catalog.Scenarios {
		texts = append(texts, describe(scenario))
	}
	if options.Embedder == nil {
		return embed.FitLocal(texts, embed.LocalOptions{Seed: options.Seed})
	}
	vectors, err := options.Embedder.Embed(ctx, texts)
	return options.Embedder, vectors, err
}

// describe is the catalog's own text on a scenario.
func describe(scenario catalog.Scenario) string {
	parts := slices.Concat([]string{scenario.Description}, scenario.Keywords, scenario.Cues)
	for _, implementation := range scenario.Implementations {
		parts = append(parts, implementation.Name)
	}
	return strings.Join(parts, ". ")
}
