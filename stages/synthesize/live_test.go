package synthesize_test

import (
	"context"
	"errors"
	"testing"

	"stab/dataset"
	"stab/stages/generate"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/internal/toolchains"
	"stab/stages/parse"
	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

func TestLiveWrongKeyIsFatal(t *testing.T) {
	_, err := llmtest.Live(t, llm.Options{Key: "a-wrong-key"}).Chat(t.Context(), llm.Request{Prompt: "Hello.", MaxTokens: 1})
	if t.Log(err); !errors.Is(err, llm.ErrFatal) {
		t.Error("the error is not fatal")
	}
}

// TestLiveSynthesis checks the exchange with a real server, and logs what the model's generators
// are worth: a model small enough for a test may write no valid one.
func TestLiveSynthesis(t *testing.T) {
	client := llmtest.Live(t, llm.Options{CacheDir: t.TempDir(), Attempts: 1, Timeout: 3 * llm.DefaultTimeout})
	s := newSynthesizer(t, synthesize.Options{
		Mode: synthesize.LLM, Client: client, Tests: 2, Repairs: synthesize.DefaultRepairs, MaxTokens: int64(llmtest.Setting(t, "STAB_LIVE_TOKENS", 600)),
	})
	sandbox, err := toolchains.Open(t.Context(), toolchains.Options{CacheDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer sandbox.Close()
	for _, p := range demoProblems(t, llmtest.Setting(t, "STAB_LIVE_PROBLEMS", 2)) {
		try := tryIn(t, sandbox, p)
		result, err := s.Synthesize(t.Context(), p, try)
		t.Logf("%s: %s (error: %v)", p.ID, summary(result), err)
		logLiveResult(t, result, try)

		spent := client.Spent()
		again, err := s.Synthesize(t.Context(), p, try)
		if summary(again) != summary(result) || client.Spent() != spent {
			t.Errorf("the rerun gave %s, %v for %d more tokens", summary(again), err, client.Spent()-spent)
		}
	}
}

func logLiveResult(t *testing.T, result synthesize.Result, try synthesize.Try) {
	t.Helper()
	for _, c := range result.Calls {
		t.Logf("call %d: %s, %d prompt tokens (estimated %d), %d reply tokens, %d requests, %s\n%s\n%s", c.Attempt, c.Outcome,
			c.PromptTokens, llm.EstimateTokens(c.Prompt), c.CompletionTokens, c.Requests, c.Latency, c.Reply, c.Detail)
		if c.Outcome == synthesize.Failed || c.Reply == "" {
			t.Error("the server gave no reply")
		}
	}
	for _, g := range result.Generators {
		trial, err := try(t.Context(), g.Source)
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s (%s): %d bytes, %s %s", g.TestID, g.Synthesizer, len(trial.Input), trial.Verdict.Validity, trial.Verdict.Reason)
	}
}

func tryIn(t *testing.T, sandbox *toolchains.Toolchains, p synthesize.Problem) synthesize.Try {
	t.Helper()
	validator, err := spec.NewValidator(p.Spec)
	if err != nil {
		t.Fatal(err)
	}
	bench := generate.Bench{Runner: sandbox, Checker: generate.Checker{Reading: validator}, Boundaries: p.Boundaries, MaxInputBytes: saturate.DefaultMaxInputBytes}
	return func(ctx context.Context, source string) (spec.Trial, error) {
		trial, _, err := bench.Try(ctx, source)
		return trial, err
	}
}

// demoProblems reads the first few, each with the scenario two_pointers, whose text is short.
func demoProblems(t *testing.T, count int) []synthesize.Problem {
	t.Helper()
	split, err := dataset.Demo().Split("demo")
	if err != nil {
		t.Fatal(err)
	}
	var problems []synthesize.Problem
	for p, err := range split.Problems(t.Context(), dataset.PublicTests) {
		if err != nil {
			t.Fatal(err)
		}
		examples := []spec.Example{{Input: p.Tests[0].Input, Output: p.Tests[0].Output}}
		reading, err := parse.Parse(p.Statement, examples)
		if err != nil {
			t.Fatal(err)
		}
		boundaries, err := saturate.Saturate(t.Context(), reading.Spec, saturate.Options{})
		if err != nil {
			t.Fatal(err)
		}
		problems = append(problems, synthesize.Problem{
			ID: p.ID, Statement: p.Statement, Spec: reading.Spec, Examples: examples, Boundaries: boundaries,
			Scenarios: []string{"two_pointers"},
		})
	}
	return problems[:min(count, len(problems))]
}
