package stages_test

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
	"stab/stages"
	"stab/stages/ablate"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/internal/runtest"
)

func TestGeneratorsDependOnTheSeedAndProblemAlone(t *testing.T) {
	generators := func(change func(*stages.Config)) map[string]string {
		c := runtest.Config(t, outputs.StageSynthesize)
		change(&c)
		runtest.Must(t, stages.Run(t.Context(), c))
		sources := map[string]string{}
		for _, g := range runtest.Rows(t, outputs.Generators, c.Out) {
			if g.ProblemID == "D07" {
				sources[g.TestID] = g.Source
			}
		}
		return sources
	}
	all := generators(func(c *stages.Config) { c.Jobs = 4 })
	if diff := cmp.Diff(all, generators(func(c *stages.Config) { c.Jobs, c.Only = 1, []string{"D07"} })); diff != "" || len(all) < 5 {
		t.Errorf("%d generators; alone and with the others they differ:\n%s", len(all), diff)
	}
	if cmp.Equal(all, generators(func(c *stages.Config) { c.Seed++ })) {
		t.Error("another seed gave the same generators")
	}
}

func TestEveryDemoTestIsValid(t *testing.T) {
	c := runtest.Config(t, outputs.StageGenerate)
	c.MaxInputBytes = 100 << 10
	runtest.Must(t, stages.Run(t.Context(), c))
	generated := 0
	for _, test := range runtest.Rows(t, outputs.Tests, c.Out) {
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

func TestModelRun(t *testing.T) {
	c, calls := modelConfig(t, "sk-the-right-key")
	estimate, err := stages.Estimate(t.Context(), c)
	if err != nil || !strings.Contains(estimate, "scripted: 2,") || calls.Load() != 0 {
		t.Errorf("the dry run said %q, %v, after %d calls", estimate, err, calls.Load())
	}
	runtest.Must(t, stages.Run(t.Context(), c))
	if rows := runtest.Rows(t, outputs.LLMCalls, c.Out); len(rows) != 4 || calls.Load() != 4 {
		t.Errorf("%d rows for %d calls, want a call and a repair for each of 2 problems", len(rows), calls.Load())
	}
	for _, test := range runtest.Rows(t, outputs.Tests, c.Out) {
		if test.Kind == outputs.KindGenerated && test.Validity != "invalid" {
			t.Errorf("nonsense is %s", test.Validity)
		}
	}
	for _, folder := range []string{c.Out, c.CacheDir} {
		runtest.Must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if content, _ := os.ReadFile(path); strings.Contains(string(content), "sk-the-right-key") {
				t.Errorf("%s holds the key", entry.Name())
			}
			return err
		}))
	}

	c.Out = t.TempDir()
	runtest.Must(t, stages.Run(t.Context(), c))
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
		if err := stages.Run(t.Context(), c); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
		for _, failure := range runtest.Rows(t, outputs.Failures, c.Out) {
			if failure.Stage == outputs.StageSynthesize {
				t.Errorf("%s is recorded as failed, so it would never be tried again", failure.ProblemID)
			}
		}
	}
}

// modelConfig points a run at a local server that knows one key and always writes the same generator.
func modelConfig(t *testing.T, key string) (stages.Config, *atomic.Int32) {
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
	c := runtest.Config(t, outputs.StageGenerate)
	c.Model, c.BaseURL, c.Limit, c.Tests, c.Repairs, c.MaxInputBytes = "scripted", server.URL+"/v1", 2, 1, 1, 10<<10
	return c, &calls
}

func TestOverwriteMakesFailedCallsAgain(t *testing.T) {
	server := llmtest.Script(t, llmtest.Error(http.StatusBadRequest, "no"), llmtest.Error(http.StatusBadRequest, "no"), llmtest.Chat("def generate():\n    return '1'\n"))
	c := runtest.Config(t, outputs.StageSynthesize)
	c.Model, c.BaseURL, c.Limit, c.Repairs = "scripted", server.URL, 1, 0
	for _, step := range []struct {
		overwrite bool
		want      string
	}{{false, "error"}, {false, "error"}, {true, "flawed"}} {
		c.Overwrite = step.overwrite
		runtest.Must(t, stages.Run(t.Context(), c))
		if calls := runtest.Rows(t, outputs.LLMCalls, c.Out); len(calls) != 1 || calls[0].Outcome != step.want {
			t.Fatalf("with overwrite %v the calls are %+v, want one that is %s", step.overwrite, calls, step.want)
		}
	}
}

func TestRemovedModulesLeaveNoTraceInPrompts(t *testing.T) {
	c, _ := modelConfig(t, "sk-the-right-key")
	c.Until, c.Limit = outputs.StageSynthesize, 1
	sections := map[string][2]bool{"full": {true, true}, "no-saturator": {false, true}, "no-injector": {true, false}, "base": {false, false}}
	_, err := ablate.Run(t.Context(), c, []string{"full", "no-saturator", "no-injector", "base", "random"})
	runtest.Must(t, err)
	for name, want := range sections {
		calls := runtest.Rows(t, outputs.LLMCalls, outputs.VariantPath(c.Out, name))
		for _, call := range calls {
			prompt := strings.ToLower(call.Prompt)
			if got := [2]bool{strings.Contains(prompt, "boundary"), strings.Contains(prompt, "likely algorithms")}; got != want {
				t.Errorf("%s: boundary and scenarios in the prompt are %v, want %v", name, got, want)
			}
		}
		if len(calls) != 2 {
			t.Errorf("%s made %d calls, want a call and a repair", name, len(calls))
		}
	}
	if calls := runtest.Rows(t, outputs.LLMCalls, outputs.VariantPath(c.Out, "random")); len(calls) > 0 {
		t.Error("random asked the model")
	}
}
