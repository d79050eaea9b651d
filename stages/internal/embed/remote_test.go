package embed

import (
	"errors"
	"math"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
)

// lengthServer embeds a text as (its length, 1), answers in reverse order, and refuses long texts.
func lengthServer(t *testing.T, longest int) *llmtest.Server {
	t.Helper()
	return llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		var data []map[string]any
		for i, text := range r.JSON.Get("input").Array() {
			if len(text.Str) > longest {
				return llmtest.Error(http.StatusInternalServerError, "input is too large to process")
			}
			data = append(data, map[string]any{"index": i, "embedding": []int{len(text.Str), 1}})
		}
		slices.Reverse(data)
		return llmtest.JSON(http.StatusOK, map[string]any{"data": data})
	})
}

func lengths(vectors [][]float32) []int {
	var sent []int
	for _, v := range vectors {
		sent = append(sent, int(math.Round(float64(v[0]/v[1]))))
	}
	return sent
}

func TestRemoteBatchesAndCaches(t *testing.T) {
	server, options := lengthServer(t, 100), llm.Options{CacheDir: t.TempDir()}
	texts := []string{"ccc", "", "eeeee", "bb", "dddd"}
	first := embedAll(t, NewRemote(server.Client(t, options), RemoteOptions{Batch: 2}), texts...)
	if got := lengths(first); !slices.Equal(got, []int{3, 1, 5, 2, 4}) || math.Abs(Cosine(first[0], first[0])-1) > 1e-6 {
		t.Errorf("got lengths %v from %v", got, first)
	}
	second := embedAll(t, NewRemote(server.Client(t, options), RemoteOptions{}), texts...)
	if diff := cmp.Diff(first, second); diff != "" || len(server.Requests()) != 3 {
		t.Errorf("%d requests, want 3\n%s", len(server.Requests()), diff)
	}
}

func TestRemoteCutsOnlyWhatIsTooLong(t *testing.T) {
	remote := NewRemote(lengthServer(t, 200).Client(t, llm.Options{}), RemoteOptions{MaxBytes: 1001})
	long := strings.Repeat("é", 5000)
	together := lengths(embedAll(t, remote, "short", long, strings.Repeat("x", 200)))
	alone := lengths(embedAll(t, remote, long))[0]
	if !slices.Equal(together, []int{5, alone, 200}) || alone < 140 || alone%2 != 0 {
		t.Errorf("got %v together and %d alone", together, alone)
	}
}

func TestRemoteFailures(t *testing.T) {
	texts := []string{"a", strings.Repeat("b", 500)}
	if _, err := NewRemote(lengthServer(t, 10).Client(t, llm.Options{}), RemoteOptions{}).Embed(t.Context(), texts); !errors.Is(err, llm.ErrTooLong) {
		t.Errorf("got %v, want ErrTooLong", err)
	}
	for data, want := range map[string]string{
		`{"embedding":[1]}`:                                       "1 embeddings for 2 texts",
		`{"embedding":[1]},{"embedding":[1,2]}`:                   "both 1 and 2 dimensions",
		`{"embedding":[1]},{"embedding":"AAAA"}`:                  "reading its embeddings",
		`{"index":0,"embedding":[1]},{"index":0,"embedding":[1]}`: "repeated",
	} {
		client := llmtest.Script(t, llmtest.Response{Body: `{"data":[` + data + `]}`}).Client(t, llm.Options{})
		if _, err := NewRemote(client, RemoteOptions{}).Embed(t.Context(), texts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
