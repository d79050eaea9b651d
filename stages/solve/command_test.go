package solve

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/internal/runtest"
)

const solveRows = `{"problem_id": 10, "question": "Say ten.", "difficulty": "interview"}
{"problem_id": 2, "question": "Return two.", "starter_code": "def f():", "input_output": "{\"fn_name\": \"f\"}"}
{"problem_id": 7, "question": "Say seven."}
`

func solveConfig(t *testing.T, server *llmtest.Server) Config {
	t.Helper()
	c := Config{Config: stages.DefaultConfig(), Candidates: 2}
	root := t.TempDir()
	c.Data, c.Out, c.CacheDir = filepath.Join(root, "test.jsonl"), filepath.Join(root, "out"), filepath.Join(root, "cache")
	c.Model, c.BaseURL = "scripted", server.URL
	runtest.Must(t, os.WriteFile(c.Data, []byte(solveRows), 0o600))
	return c
}

func solvedCodes(t *testing.T, c Config) (codes map[string][]string) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(c.Out, outputs.CodesFile))
	runtest.Must(t, err)
	runtest.Must(t, json.Unmarshal(data, &codes))
	return codes
}

func echoSeed(_ int, r llmtest.Request) llmtest.Response {
	return llmtest.Chat(fmt.Sprintf("Sure:\n```python\nprint(%s < 1)\n```", r.JSON.Get("seed")))
}

func TestSolveWritesCodesAndRows(t *testing.T) {
	server := llmtest.Serve(t, echoSeed)
	c := solveConfig(t, server)
	solveOK := func(wantRequests int) string {
		t.Helper()
		summary, err := Run(t.Context(), c)
		runtest.Must(t, err)
		if got := len(server.Requests()); got != wantRequests {
			t.Fatalf("%d requests so far, want %d", got, wantRequests)
		}
		return summary
	}
	c.DryRun = true
	if estimate := solveOK(0); !strings.Contains(estimate, "Calls to scripted: 6,") {
		t.Error(estimate)
	}
	c.DryRun = false
	solveOK(6)
	codes := solvedCodes(t, c)
	for _, row := range runtest.Rows(t, outputs.Candidates, c.Out) {
		sources := codes[row.ProblemID]
		if sources[row.Candidate] != row.Source || sources[0] == sources[1] || !strings.HasPrefix(row.Source, "print(") ||
			strings.Contains(row.Prompt, "def f():\nUse Call-Based format") != (row.ProblemID == "2") {
			t.Errorf("the row %+v, beside the codes %q", row, sources)
		}
	}
	runtest.Must(t, os.Remove(filepath.Join(c.Out, outputs.CodesFile)))
	solveOK(6)
	if diff := cmp.Diff(codes, solvedCodes(t, c)); diff != "" || len(codes) != 3 {
		t.Errorf("%d problems, and after a second run:\n%s", len(codes), diff)
	}
	c.Candidates = 3
	if _, err := Run(t.Context(), c); err == nil || !strings.Contains(err.Error(), `--candidates was "2" and is now "3"`) {
		t.Errorf("other settings gave %v", err)
	}
	c.Overwrite = true
	solveOK(9)
	if diff := cmp.Diff(codes["7"], solvedCodes(t, c)["7"][:2]); diff != "" {
		t.Error(diff)
	}
}

func TestSolveGoesOnAfterItsBudget(t *testing.T) {
	server := llmtest.Serve(t, echoSeed)
	c := solveConfig(t, server)
	c.CacheDir, c.LLMConcurrency, c.MaxTokens, c.TokenBudget = "", 1, 100, 2*(llmtest.PromptTokens+llmtest.CompletionTokens)
	for finished := 1; finished <= 3; finished++ {
		_, err := Run(t.Context(), c)
		if got := len(solvedCodes(t, c)); errors.Is(err, llm.ErrBudget) != (finished < 3) || got != finished || len(server.Requests()) != 2*finished {
			t.Fatalf("invocation %d: %d problems after %d requests, and the error %v", finished, got, len(server.Requests()), err)
		}
	}
}

func TestSolveKeepsAPlaceForEveryBadReply(t *testing.T) {
	var fixed atomic.Bool
	c := solveConfig(t, llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		switch {
		case strings.Contains(r.Prompt(), "ten"):
			return llmtest.Finished("I will not.", "content_filter")
		case strings.Contains(r.Prompt(), "two"):
			return llmtest.Finished("```python\ndef f(", "length")
		case fixed.Load():
			return llmtest.Chat("print(7)")
		}
		return llmtest.Error(400, "this prompt is unwelcome")
	}))
	c.Candidates = 1
	summary, err := Run(t.Context(), c)
	runtest.Must(t, err)
	if diff := cmp.Diff(map[string][]string{"10": {""}, "2": {"def f("}, "7": {""}}, solvedCodes(t, c)); diff != "" {
		t.Error(diff)
	}
	if failures := runtest.Rows(t, outputs.Failures, c.Out); len(failures) != 1 || !strings.Contains(failures[0].Reason, "unwelcome") ||
		!strings.Contains(summary, "1 truncated, 1 refused, 1 error") {
		t.Errorf("failures %v, and the summary:\n%s", failures, summary)
	}
	fixed.Store(true)
	c.Overwrite = true
	_, err = Run(t.Context(), c)
	if got := solvedCodes(t, c)["7"]; err != nil || got[0] != "print(7)" {
		t.Errorf("asked again: %q, %v", got, err)
	}
}

func TestSolveStopsAtABadKey(t *testing.T) {
	c := solveConfig(t, llmtest.Script(t, llmtest.Error(401, "bad key")))
	if _, err := Run(t.Context(), c); !errors.Is(err, llm.ErrFatal) || len(solvedCodes(t, c)) > 0 {
		t.Errorf("got %v and the codes %v", err, solvedCodes(t, c))
	}
}
