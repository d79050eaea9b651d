// Package topics is what fitting and retrieval share: how a statement is read, and the fitted
// model that relates it to the catalog's scenarios.
package topics

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/internal/embed"
)

// Folds is the number of parts into which statements' hashes divide the train split.
const Folds = 16

// Model is everything learnt from a train split. It is read-only, so safe for concurrent use.
type Model struct {
	Embedder embed.Embedder
	// Catalog is the Fingerprint of the scenarios, whose order all slices follow.
	Catalog string
	// Labels says what tied train statements to scenarios.
	Labels string
	Space  Space
	// Whole is built from every train statement.
	Whole View
	// Without[f] is built from the statements outside fold f.
	Without []View
	// Hashes are those of the train statements, sorted.
	Hashes []uint64
}

// View is what some of the train statements say of each scenario.
type View struct {
	Centroids []Centroid
	// Weights turn Features into a correction of Mentions.Strength, so that the sum estimates the
	// chance that the scenario applies. They are empty for a scenario not learnt from tags.
	Weights [][]float32
}

// Centroid is the mean direction of the statements that are labelled with a scenario.
type Centroid struct {
	Scenario string
	Vector   []float32
	// Anchors counts those statements. With none, Vector comes from the catalog's own text.
	Anchors int
}

// Centroids returns the rows of the centroids table.
func (m *Model) Centroids() []Centroid { return m.Whole.Centroids }

// ViewFor returns a view that owes nothing to the labels of the statement with this prose.
func (m *Model) ViewFor(prose string) View {
	hash := Hash(prose)
	if _, trained := slices.BinarySearch(m.Hashes, hash); trained {
		return m.Without[hash%Folds]
	}
	return m.Whole
}

// Embed returns the vector of one statement's prose.
func (m *Model) Embed(ctx context.Context, prose string) ([]float32, error) {
	vectors, err := m.Embedder.Embed(ctx, []string{prose})
	if err != nil {
		return nil, fmt.Errorf("embedding the statement: %w", err)
	}
	if got, want := len(vectors[0]), len(m.Space.Center); got != want {
		return nil, fmt.Errorf("%s gave %d dimensions, but the centroids have %d", m.Embedder.Name(), got, want)
	}
	return vectors[0], nil
}

// Fingerprint changes with whatever a model takes from the scenarios.
func Fingerprint(scenarios []catalog.Scenario) string {
	hash := sha256.New()
	for _, s := range scenarios {
		hash.Write(fmt.Appendf(nil, "%q %q %q %q\n", s.ID, s.Keywords, s.Cues, s.Tags))
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
