package stages

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages/internal/llm"
)

func TestGeneratorsDependOnTheSeedAndProblemAlone(t *testing.T) {
	generators := func(change func(*Config)) map[string]string {
		c := testConfig(t, Synthesize)
		change(&c)
		must(t, Run(t.Context(), c))
		sources := map[string]string{}
		for _, g := range allRows(t, outputs.Generators, c.Out) {
			if g.ProblemID == "D07" {
				sources[g.TestID] = g.Source
			}
		}
		return sources
	}
	all := generators(func(c *Config) { c.Jobs = 4 })
	if diff := cmp.Diff(all, generators(func(c *Config) { c.Jobs, c.Only = 1, []string{"D07"} })); diff != "" || len(all) < 5 {
		t.Errorf("%d generators; alone and with the others they differ:\n%s", len(all), diff)
	}
	if cmp.Equal(all, generators(func(c *Config) { c.Seed++ })) {
		t.Error("another seed gave the same generators")
	}
}

func TestEveryDemoTestIsValid(t *testing.T) {
	c := testConfig(t, Generate)
	c.MaxInputBytes = 100 << 10
	must(t, Run(t.Context(), c))
	generated := 0
	for _, test := range allRows(t, outputs.Tests, c.Out) {
		if test.Kind == outputs.KindGenerated {
			generated++
		}
		if test.Validity != "valid" {
			t.Errorf("%s %s is %s: %s", test.ProblemID, test.TestID, test.Validity, outputs.OrZero(test.Reason))
		}
	}
	if generated != 50 {
		t.Errorf("%d generated tests, want 50", generated)
	}
}

// modelConfig points a run at a local server that knows one key and always writes the same generator.
func modelConfig(t *testing.T, key string) (Config, *atomic.Int32) {
	t.Helper()
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		reply := map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": map[string]any{
			"role": "assistant", "content": "```python\ndef generate():\n    return 'nonsense'\n```",
		}}}}
		if r.Header.Get("Authorization") != "Bearer sk-the-right-key" {
			w.WriteHeader(http.StatusUnauthorized)
			reply = map[string]any{"error": map[string]any{"message": "bad key"}}
		}
		calls.Add(1)
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			t.Error(err)
		}
	}))
	t.Cleanup(server.Close)
	t.Setenv("OPENAI_API_KEY", key)
	c := testConfig(t, Generate)
	c.Model, c.BaseURL, c.Limit, c.Tests, c.Repairs, c.MaxInputBytes = "scripted", server.URL+"/v1", 2, 1, 1, 10<<10
	return c, &calls
}

func TestModelRun(t *testing.T) {
	c, calls := modelConfig(t, "sk-the-right-key")
	estimate, err := Estimate(t.Context(), c)
	if err != nil || !strings.Contains(estimate, "scripted: 2,") || calls.Load() != 0 {
		t.Errorf("the dry run said %q, %v, after %d calls", estimate, err, calls.Load())
	}
	must(t, Run(t.Context(), c))
	if rows := allRows(t, outputs.LLMCalls, c.Out); len(rows) != 4 || calls.Load() != 4 {
		t.Errorf("%d rows for %d calls, want a call and a repair for each of 2 problems", len(rows), calls.Load())
	}
	for _, test := range allRows(t, outputs.Tests, c.Out) {
		if test.Kind == outputs.KindGenerated && test.Validity != "invalid" {
			t.Errorf("nonsense is %s", test.Validity)
		}
	}
	for _, folder := range []string{c.Out, c.CacheDir} {
		must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), "sk-the-right-key") {
				t.Errorf("%s holds the key", entry.Name())
			}
			return err
		}))
	}

	c.Out = t.TempDir()
	must(t, Run(t.Context(), c))
	if calls.Load() != 4 {
		t.Errorf("a rerun made %d more calls", calls.Load()-4)
	}
}

func TestBadKeyOrSpentBudgetStopsTheRun(t *testing.T) {
	for key, want := range map[string]error{"sk-a-wrong-key": llm.ErrFatal, "sk-the-right-key": llm.ErrBudget} {
		c, _ := modelConfig(t, key)
		if errors.Is(want, llm.ErrBudget) {
			c.TokenBudget = 10
		}
		if err := Run(t.Context(), c); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		for _, failure := range allRows(t, outputs.Failures, c.Out) {
			if failure.Stage == Synthesize {
				t.Errorf("%s is recorded as failed, so it would never be tried again", failure.ProblemID)
			}
		}
	}
}
