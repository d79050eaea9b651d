package stages_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/runtest"
)

func TestAModelsFormatNeedsTheExamplesAndIsNeverValid(t *testing.T) {
	const problem = `{"name": "riddle", "description": "Guess what comes in.", "public_tests": {"input": ["2\n5 6\n"], "output": ["1\n"]}}`
	for format, outcome := range map[string]string{"  line n\n  line a[n]\n": "format_confirmed", "  line n a\n": "format_refused"} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			message := map[string]any{"role": "assistant", "content": "```\nformat:\n" + format + "constraints:\n  1 <= n, a <= 9\n```"}
			if err := json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"finish_reason": "stop", "message": message}}}); err != nil {
				t.Error(err)
			}
		}))
		t.Cleanup(server.Close)
		c := runtest.Config(t, outputs.StageGenerate)
		c.Data, c.Synth, c.Model, c.BaseURL, c.Tests, c.Repairs = filepath.Join(t.TempDir(), "p.jsonl"), "hybrid", "scripted", server.URL+"/v1", 2, 0
		runtest.Must(t, os.WriteFile(c.Data, []byte(problem), 0o600))
		runtest.Must(t, stages.Run(t.Context(), c))
		if calls := runtest.Rows(t, outputs.LLMCalls, c.Out); len(calls) == 0 || calls[0].Outcome != outcome {
			t.Errorf("the calls are %+v, want %s first", calls, outcome)
		}
		tests := runtest.Rows(t, outputs.Tests, c.Out)
		if (len(tests) > 0) != (outcome == "format_confirmed") {
			t.Errorf("%s: there are %d tests", outcome, len(tests))
		}
		for _, test := range tests {
			if test.Validity != "unchecked" {
				t.Errorf("%s is %s", test.TestID, test.Validity)
			}
		}
	}
}
