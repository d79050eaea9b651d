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

// Fit learns from the statements and tags of train, which it reads once. If train is nil or
// empty, the catalog's own text stands for each scenario.
func Fit(ctx context.Context, train iter.Seq2[dataset.Problem, error], options Options) (*Model, error) {
	if options.Catalog == nil || len(options.Catalog.Scenarios) == 0 {
		return nil, errors.New("cannot fit centroids: the catalog has no scenarios")
	}
	scenarios := options.Catalog.Scenarios
	examples, err := readExamples(ctx, train, scenarios)
	if err != nil {
		return nil, fmt.Errorf("reading the train split: %w", err)
	}
	labels, err := chooseLabels(options.Labels, examples)
	if err != nil {
		return nil, err
	}
	embedder, vectors, err := embedAll(ctx, examples, options)
	if err != nil {
		return nil, fmt.Errorf("embedding the train split: %w", err)
	}
	model := &Model{
		Embedder: embedder,
		Catalog:  topics.Fingerprint(scenarios),
		Labels:   string(labels),
		Space:    topics.NewSpace(vectors),
	}
	for i := range examples {
		examples[i].vector = vectors[i]
		model.Hashes = append(model.Hashes, examples[i].hash)
	}
	slices.Sort(model.Hashes)
	learner := learner{scenarios, labels, model.Space, vectors[len(examples):]}
	if model.Whole, model.Without, err = learner.views(examples); err != nil {
		return nil, err
	}
	return model, nil
}

// example is a train statement. Its slices follow the order of the scenarios.
type example struct {
	prose    string
	hash     uint64
	mentions []topics.Mentions
	tagged   []bool
	vector   []float32
}

func (e example) hasTag() bool { return slices.Contains(e.tagged, true) }

func readExamples(ctx context.Context, train iter.Seq2[dataset.Problem, error], scenarios []catalog.Scenario) ([]example, error) {
	if train == nil {
		return nil, nil
	}
	lexicon := topics.NewLexicon(scenarios)
	var examples []example
	for problem, err := range train {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		// The copy lets go of the rest of the statement, and of the batch that it came in.
		if prose := strings.Clone(topics.Prose(problem.Statement)); prose != "" {
			examples = append(examples, example{
				prose:    prose,
				hash:     topics.Hash(prose),
				mentions: lexicon.Find(prose),
				tagged:   taggedScenarios(problem.Tags, scenarios),
			})
		}
	}
	return examples, nil
}

func taggedScenarios(tags []string, scenarios []catalog.Scenario) []bool {
	tagged := make([]bool, len(scenarios))
	for i, scenario := range scenarios {
		tagged[i] = slices.ContainsFunc(tags, func(tag string) bool {
			return tag == scenario.ID || slices.Contains(scenario.Tags, strings.ToLower(tag))
		})
	}
	return tagged
}

func chooseLabels(asked Labels, examples []example) (Labels, error) {
	labels, err := ParseLabels(string(asked))
	switch {
	case err != nil || labels == Keywords:
		return labels, err
	case slices.ContainsFunc(examples, example.hasTag):
		return Tags, nil
	case labels == Tags:
		return "", fmt.Errorf("cannot label by tags: none of the %d train statements has a tag that the catalog knows", len(examples))
	}
	return Keywords, nil
}

// embedAll returns the vectors of the examples, followed by those of the scenarios' own texts.
func embedAll(ctx context.Context, examples []example, options Options) (embed.Embedder, [][]float32, error) {
	var texts []string
	for _, e := range examples {
		texts = append(texts, e.prose)
	}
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
