package centroids_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/internal/embed"
)

// letterCounts is an embedder that needs no fitting, and counts the texts that it is given.
type letterCounts struct{ texts int }

func (*letterCounts) Name() string { return "letters" }

func (l *letterCounts) Embed(_ context.Context, texts []string) (vectors [][]float32, _ error) {
	l.texts += len(texts)
	for _, text := range texts {
		vectors = append(vectors, embed.Normalize([]float32{float32(strings.Count(text, "e")), float32(strings.Count(text, "1")), 1}))
	}
	return vectors, nil
}

func TestStatementsOutsideTheSampleCountOnce(t *testing.T) {
	train, embedder := slices.Concat(trainSplit(), trainSplit()[:5]), &letterCounts{}
	whole := mustFit(t, train, centroids.Options{Embedder: &letterCounts{}})
	sampled, err := centroids.FitSampled(t.Context(), stream(train), centroids.Options{Catalog: smallCatalog(), Embedder: embedder}, 10)
	if err != nil {
		t.Fatal(err)
	}
	if want := len(train) + len(smallCatalog().Scenarios); embedder.texts != want {
		t.Errorf("%d texts were embedded, want %d", embedder.texts, want)
	}
	if diff := cmp.Diff(whole.Centroids(), sampled.Centroids(), cmpopts.EquateApprox(0, 1e-5)) + cmp.Diff(whole.Hashes, sampled.Hashes); diff != "" {
		t.Error(diff)
	}
}

func TestSplitThatChangesBetweenReadingsIsRefused(t *testing.T) {
	for _, second := range [][]dataset.Problem{trainSplit()[1:], trainSplit()[:20], append(trainSplit(), trainSplit()...)} {
		t.Run(fmt.Sprint(len(second)), func(t *testing.T) {
			next := trainSplit()
			train := func(yield func(dataset.Problem, error) bool) {
				stream(next)(yield)
				next = second
			}
			_, err := centroids.FitSampled(t.Context(), train, centroids.Options{Catalog: smallCatalog()}, 10)
			wantError(t, err, "changed while it was being read")
		})
	}
}
