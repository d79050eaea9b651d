package llm_test

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sourcegraph/conc"

	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
)

func chat(t *testing.T, client *llm.Client, request llm.Request) llm.Reply {
	t.Helper()
	reply, err := client.Chat(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func TestRequestAndReply(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat("hello"))
	reply := chat(t, server.Client(t, llm.Options{Key: "the-key"}),
		llm.Request{Prompt: "hi", MaxTokens: 9, Temperature: new(0.0), Seed: 1<<40 + 7, Schema: []byte(`{"type":"object"}`)})
	reply.Latency = 0
	if want := (llm.Reply{Text: "hello", PromptTokens: 100, CompletionTokens: 50, Requests: 1}); reply != want {
		t.Errorf("got %+v, want %+v", reply, want)
	}
	got := server.Requests()[0]
	if got.URL.Path != "/v1/chat/completions" || got.Header.Get("Authorization") != "Bearer the-key" {
		t.Errorf("went to %s with %v", got.URL, got.Header)
	}
	sent := got.JSON.Get("[model,messages.0.content,max_tokens,temperature,seed,response_format.json_schema.schema]").Raw
	if want := `["scripted","hi",9,0,7,{"type":"object"}]`; sent != want {
		t.Errorf("sent %s, want %s", sent, want)
	}
}

func TestFormsOfReply(t *testing.T) {
	for choice, want := range map[string]llm.Reply{
		`{"message":{"content":"cut"},"finish_reason":"length"}`:      {Text: "cut", Truncated: true},
		`{"message":{"content":null,"refusal":"no"}}`:                 {Text: "no", Refused: true},
		`{"message":{},"finish_reason":"content_filter"}`:             {Refused: true},
		`{"message":{"content":null,"reasoning_content":"thinking"}}`: {},
		``: {},
		`{"message":{"content":[{"type":"thinking","text":"x"},{"type":"text","text":"a"},{"type":"text","text":"b"}]}}`: {Text: "ab"},
	} {
		server := llmtest.Script(t, llmtest.Response{Body: `{"choices":[` + choice + `]}`})
		got := chat(t, server.Client(t, llm.Options{}), llm.Request{Prompt: "hi"})
		if got.Text != want.Text || got.Truncated != want.Truncated || got.Refused != want.Refused || got.PromptTokens == 0 {
			t.Errorf("%s: got %+v, want %+v with estimated tokens", choice, got, want)
		}
	}
}

func TestRerunIsFree(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat("first"), llmtest.Chat("later"))
	options, request := llm.Options{CacheDir: t.TempDir()}, llm.Request{Prompt: "hi"}
	if cost := server.Client(t, options).Estimate(request); cost.Calls != 1 || cost.MaxReplyTokens != llm.DefaultMaxTokens {
		t.Errorf("before: %+v", cost)
	}
	chat(t, server.Client(t, options), request)

	options.Budget = 1
	rerun := server.Client(t, options)
	if reply := chat(t, rerun, request); reply.Text != "first" || !reply.Cached || rerun.Spent() != 0 || len(server.Requests()) != 1 {
		t.Errorf("got %+v for %d tokens", reply, rerun.Spent())
	}
	if cost := rerun.Estimate(request); cost != (llm.Cost{Cached: 1}) {
		t.Errorf("after: %+v", cost)
	}
	for _, other := range []llm.Request{{Prompt: "ho"}, {Prompt: "hi", Seed: 1}, {Prompt: "hi", MaxTokens: 5}, {Prompt: "hi", Temperature: new(0.0)}} {
		if rerun.Estimate(other).Cached != 0 {
			t.Errorf("%+v shares the reply", other)
		}
	}
	if options.Model = "another"; server.Client(t, options).Estimate(request).Cached != 0 {
		t.Error("another model shares the reply")
	}
}

func cacheFiles(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*", "*"))
	if err != nil || len(files) == 0 {
		t.Fatalf("no cache files: %v", err)
	}
	return files
}

func TestDamagedCacheEntryIsAskedAgain(t *testing.T) {
	dir := t.TempDir()
	client := llmtest.Script(t, llmtest.Chat("first"), llmtest.Chat("second")).Client(t, llm.Options{CacheDir: dir})
	chat(t, client, llm.Request{})
	if err := os.Truncate(cacheFiles(t, dir)[0], 10); err != nil {
		t.Fatal(err)
	}
	if reply := chat(t, client, llm.Request{}); reply.Text != "second" {
		t.Errorf("got %+v", reply)
	}
}

func TestBudgetHoldsUnderConcurrency(t *testing.T) {
	const perCall, budget = llmtest.PromptTokens + llmtest.CompletionTokens, 2000
	client := llmtest.Script(t, llmtest.Chat("hello")).Client(t, llm.Options{Budget: budget})
	request := llm.Request{MaxTokens: 500}
	var stopped atomic.Int64
	var group conc.WaitGroup
	for range 40 {
		group.Go(func() {
			if _, err := client.Chat(t.Context(), request); errors.Is(err, llm.ErrBudget) && llm.Stops(err) {
				stopped.Add(1)
			}
		})
	}
	group.Wait()
	// Calls go on for as long as the dearest reply would fit.
	calls := (budget-request.MaxTokens-llm.EstimateTokens(""))/perCall + 1
	if client.Spent() != calls*perCall || stopped.Load() != 40-calls {
		t.Errorf("spent %d and stopped %d, want %d calls", client.Spent(), stopped.Load(), calls)
	}
}

func TestLearnsWhatTheServerRefuses(t *testing.T) {
	complaints := []struct{ parameter, message string }{
		{"max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."},
		{"temperature", "Unsupported value: 'temperature' does not support 0.5."},
		{"seed", `Unknown name "seed"`},
		{"response_format", "bad request"},
	}
	server := llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		for _, c := range complaints {
			if r.JSON.Get(c.parameter).Exists() {
				return llmtest.Error(http.StatusBadRequest, c.message)
			}
		}
		return llmtest.Chat(r.JSON.Get("max_completion_tokens").Raw)
	})
	client := server.Client(t, llm.Options{})
	for _, want := range []int{len(complaints) + 1, 1} {
		reply := chat(t, client, llm.Request{MaxTokens: 77, Temperature: new(0.5), Schema: []byte(`{}`)})
		if reply.Text != "77" || reply.Requests != want {
			t.Errorf("got %+v, want it after %d requests", reply, want)
		}
	}
}

func TestOneBadRequestTeachesNothing(t *testing.T) {
	bad := llmtest.Error(http.StatusBadRequest, "the prompt was flagged")
	server := llmtest.Script(t, bad, bad, llmtest.Chat("hello"))
	client, request := server.Client(t, llm.Options{}), llm.Request{Schema: []byte(`{}`)}
	if _, err := client.Chat(t.Context(), request); err == nil || llm.Stops(err) {
		t.Fatalf("got %v, want an error of this request alone", err)
	}
	chat(t, client, request)
	if !server.Requests()[2].JSON.Get("response_format").Exists() {
		t.Error("the schema was dropped for good")
	}
}

func TestReasoningModelsAreKnownByName(t *testing.T) {
	for model, reasons := range map[string]bool{"o3": true, "openai/o4-mini": true, "gpt-5.1": true, "gpt-4o": false, "olmo2": false} {
		server := llmtest.Script(t, llmtest.Chat("hello"))
		chat(t, server.Client(t, llm.Options{Model: model}), llm.Request{Temperature: new(0.5)})
		want := `{"max_tokens":8192,"temperature":0.5}`
		if reasons {
			want = `{"max_completion_tokens":32768,"temperature":0.5}`
		}
		if got := server.Requests()[0].JSON.Get("{max_tokens,max_completion_tokens,temperature}").Raw; got != want {
			t.Errorf("%s: sent %s, want %s", model, got, want)
		}
	}
}

func TestThoughtsCountWhereOnlyTheTotalHasThem(t *testing.T) {
	server := llmtest.Script(t, llmtest.Response{Body: `{"choices":[{"message":{"content":"a"}}],"usage":{"prompt_tokens":7,"completion_tokens":1,"total_tokens":90}}`})
	client := server.Client(t, llm.Options{})
	if reply := chat(t, client, llm.Request{}); reply.CompletionTokens != 83 || client.Spent() != 90 {
		t.Errorf("got %+v, and %d were spent", reply, client.Spent())
	}
}

func TestHugeReplyIsRefusedAtOnce(t *testing.T) {
	server := llmtest.Script(t, llmtest.Response{Body: strings.Repeat(" ", 65<<20)})
	if reply, err := server.Client(t, llm.Options{}).Chat(t.Context(), llm.Request{}); err == nil || !strings.Contains(err.Error(), "over 64 MiB") || reply.Requests != 1 {
		t.Errorf("got %v after %d requests", err, reply.Requests)
	}
}

func TestReplyIsShortenedToFitTheContext(t *testing.T) {
	server := llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		if int64(len(r.Prompt()))+r.JSON.Get("max_tokens").Int() > 3000 {
			return llmtest.Error(http.StatusBadRequest, "This model's maximum context length is 3000 tokens.")
		}
		return llmtest.Chat(r.JSON.Get("max_tokens").Raw)
	})
	client := server.Client(t, llm.Options{})
	if reply := chat(t, client, llm.Request{Prompt: "short"}); reply.Text != "2048" {
		t.Errorf("got %+v", reply)
	}
	if _, err := client.Chat(t.Context(), llm.Request{Prompt: string(make([]byte, 2900))}); !errors.Is(err, llm.ErrTooLong) || llm.Stops(err) {
		t.Errorf("got %v, want ErrTooLong", err)
	}
}
