package retrieve_test

import (
	"slices"
	"strings"
	"testing"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/internal/corpus"
	"stab/stages/internal/embed"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/retrieve"
	"stab/stages/spec"
)

// TestLiveEmbedder compares a real embedding model with the embedded one, on the same train problems.
func TestLiveEmbedder(t *testing.T) {
	remote := embed.NewRemote(llmtest.Live(t, llm.Options{CacheDir: t.TempDir()}), embed.RemoteOptions{
		MaxBytes: llmtest.Setting(t, "STAB_LIVE_BYTES", 0),
	})
	valid := corpus.Problems(t, "codecontests", "valid", dataset.StatementOnly)
	train := slices.DeleteFunc(corpus.Problems(t, "codecontests", "train", dataset.StatementOnly),
		func(p dataset.Problem) bool { return len(trueScenarios(p)) == 0 })
	spec.Random(0).Shuffle(len(train), func(i, j int) { train[i], train[j] = train[j], train[i] })
	train = train[:min(len(train), llmtest.Setting(t, "STAB_LIVE_TRAIN", len(train)))]

	// Far beyond a small model's context, so the server refuses it until it is cut.
	uncut := embed.NewRemote(llmtest.Live(t, llm.Options{}), embed.RemoteOptions{})
	if _, err := uncut.Embed(t.Context(), []string{"a tree", strings.Repeat("a tree with n vertices ", 300)}); err != nil {
		t.Fatal(err)
	}
	for _, embedder := range []embed.Embedder{remote, nil} {
		model := fit(t, train, centroids.Options{Catalog: catalog.Default(), Embedder: embedder})
		for _, method := range []retrieve.Method{retrieve.KNN, retrieve.Paper, retrieve.Hybrid} {
			matcher := newMatcher(t, retrieve.Options{Method: method, Catalog: catalog.Default(), Model: model})
			onValid, validCount := hitAt2(t, matcher, valid)
			heldOut, trainCount := hitAt2(t, matcher, train)
			t.Logf("%s, %s: hit_at_2 %.3f on %d valid problems, %.3f on %d held-out train problems",
				model.Embedder.Name(), method, onValid, validCount, heldOut, trainCount)
			const chance = 0.3 // Two scenarios drawn at random score about 0.26.
			if heldOut < chance {
				t.Errorf("%s is no better than chance", method)
			}
		}
	}
}
