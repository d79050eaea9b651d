package centroids_test

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/internal/embed"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/internal/topics"
)

func smallCatalog() *catalog.Catalog {
	return &catalog.Catalog{Scenarios: []catalog.Scenario{
		{ID: "walks", Description: "Paths in graphs.", Keywords: []string{"graph"}, Tags: []string{"graphs"}},
		{ID: "words", Description: "Patterns in strings.", Keywords: []string{"string"}, Tags: []string{"strings"}},
		{ID: "flows", Description: "Flows in networks.", Keywords: []string{"pipe"}},
	}}
}

// trainSplit has 20 problems on roads, 20 on letters, and 3 without tags.
func trainSplit() []dataset.Problem {
	var problems []dataset.Problem
	for i := range 20 {
		problems = append(problems,
			dataset.Problem{Statement: fmt.Sprintf("Drive on %d roads between cities.", i), Tags: []string{"Graphs", "math"}},
			dataset.Problem{Statement: fmt.Sprintf("Erase %d letters of a string.", i), Tags: []string{"strings"}})
	}
	for i := range 3 {
		problems = append(problems, dataset.Problem{Statement: fmt.Sprintf("A graph of %d pipes.", i)})
	}
	return problems
}

func stream(problems []dataset.Problem) iter.Seq2[dataset.Problem, error] {
	return func(yield func(dataset.Problem, error) bool) {
		for i := 0; i < len(problems) && yield(problems[i], nil); {
			i++
		}
	}
}

func mustFit(t *testing.T, train []dataset.Problem, options centroids.Options) *centroids.Model {
	t.Helper()
	options.Catalog = smallCatalog()
	model, err := centroids.Fit(t.Context(), stream(train), options)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func TestAnchorsFollowTheLabels(t *testing.T) {
	for _, test := range []struct {
		train  []dataset.Problem
		labels centroids.Labels
		want   string
	}{
		{trainSplit(), centroids.Auto, "tags 20 20 3"},
		{trainSplit(), centroids.Keywords, "keywords 3 20 3"},
		{trainSplit()[40:], centroids.Auto, "keywords 3 0 3"},
		{nil, centroids.Auto, "keywords 0 0 0"},
	} {
		model := mustFit(t, test.train, centroids.Options{Labels: test.labels})
		got := model.Labels
		for _, centroid := range model.Centroids() {
			got += fmt.Sprint(" ", centroid.Anchors)
			if length := embed.Cosine(centroid.Vector, centroid.Vector); !(length > 0.999 && length < 1.001) {
				t.Errorf("%s: %s has squared length %f", test.want, centroid.Scenario, length)
			}
		}
		if got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestOwnTagsLeaveNoTrace(t *testing.T) {
	train := trainSplit()
	// The same statement again, spaced otherwise and with examples.
	train = append(train, dataset.Problem{Statement: " " + train[0].Statement + "\n\nExample\n1", Tags: train[0].Tags})
	before := mustFit(t, train, centroids.Options{})
	train[0].Tags, train[len(train)-1].Tags = []string{"strings"}, nil
	after := mustFit(t, train, centroids.Options{})

	prose := topics.Prose(train[0].Statement)
	if diff := cmp.Diff(before.ViewFor(prose), after.ViewFor(prose)); diff != "" {
		t.Error(diff)
	}
	if cmp.Equal(before.ViewFor("Another statement."), after.ViewFor("Another statement.")) {
		t.Error("the tags changed nothing for other statements")
	}
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestFitFailures(t *testing.T) {
	broken := func(yield func(dataset.Problem, error) bool) { yield(dataset.Problem{}, errors.New("bad page")) }
	_, err := centroids.Fit(t.Context(), broken, centroids.Options{Catalog: smallCatalog()})
	wantError(t, err, "reading the train split: bad page")
	_, err = centroids.Fit(t.Context(), nil, centroids.Options{Catalog: smallCatalog(), Labels: centroids.Tags})
	wantError(t, err, "cannot label by tags")
	_, err = centroids.Fit(t.Context(), nil, centroids.Options{Catalog: smallCatalog(), Labels: "guess"})
	wantError(t, err, "unknown labels")
	_, err = centroids.Fit(t.Context(), nil, centroids.Options{})
	wantError(t, err, "no scenarios")
}

func saved(t *testing.T, model *centroids.Model) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := centroids.Save(path, model); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSaveAndLoad(t *testing.T) {
	remote := embed.NewRemote(llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		vector := []int{len(r.JSON.Get("input.0").Str), 30}
		return llmtest.JSON(http.StatusOK, map[string]any{"data": []any{map[string]any{"embedding": vector}}})
	}).Client(t, llm.Options{}), embed.RemoteOptions{Batch: 1})
	embedders := []embed.Embedder{nil, remote}
	for i, embedder := range embedders {
		model := mustFit(t, trainSplit(), centroids.Options{Embedder: embedder})
		path := saved(t, model)
		loaded, err := centroids.Load(path, centroids.Options{Catalog: smallCatalog(), Embedder: embedder})
		if err != nil {
			t.Fatal(err)
		}
		sameVectors := cmp.Transformer("Embed", func(e embed.Embedder) [][]float32 {
			vectors, err := e.Embed(t.Context(), []string{"roads and letters"})
			if err != nil {
				t.Error(err)
			}
			return vectors
		})
		if diff := cmp.Diff(model, loaded, sameVectors); diff != "" {
			t.Error(diff)
		}
		_, err = centroids.Load(path, centroids.Options{Catalog: smallCatalog(), Embedder: embedders[1-i]})
		wantError(t, err, "was fitted with the embedder "+model.Embedder.Name())
		_, err = centroids.Load(path, centroids.Options{Catalog: catalog.Default(), Embedder: embedder})
		wantError(t, err, "another catalog")
	}
}

func TestLoadRefusesOtherFiles(t *testing.T) {
	path := saved(t, mustFit(t, nil, centroids.Options{}))
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for want, content := range map[string][]byte{
		"not a file of centroids": []byte("PAR1"),
		"has version 99":          bytes.Replace(data, []byte(" 1 "), []byte(" 99 "), 1),
		"damaged":                 data[:len(data)-1],
	} {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := centroids.Load(path, centroids.Options{Catalog: smallCatalog()})
		wantError(t, err, want)
	}
}
