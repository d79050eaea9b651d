package llm_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sourcegraph/conc"

	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
)

func TestRetriesWhatMayPass(t *testing.T) {
	server := llmtest.Script(t,
		llmtest.Error(http.StatusTooManyRequests, "Request too large for the tokens left this minute"),
		llmtest.Response{Status: http.StatusBadGateway, Body: "<html>Bad gateway</html>"},
		llmtest.Error(http.StatusOK, "upstream failed"),
		llmtest.Response{Body: `{"choices":[{"mess`},
		llmtest.Response{Body: `{"choices":[{"message":{"content":"half"},"error":{"message":"Lost"},"finish_reason":"error"}]}`},
		llmtest.Chat("hello"))
	if reply := chat(t, server.Client(t, llm.Options{}), llm.Request{}); reply.Text != "hello" || reply.Requests != 6 {
		t.Errorf("got %+v", reply)
	}
}

func TestLongPauseIsKeptAndCanBeCancelled(t *testing.T) {
	for _, header := range []map[string]string{{"Retry-After": "600", "Retry-After-Ms": ""}, {"Retry-After-Ms": "600000"}, {"Retry-After-Ms": ""}} {
		server := llmtest.Script(t, llmtest.Response{Status: http.StatusTooManyRequests, Header: header, Body: `[{"error":{"details":[{"retryDelay": "40s"}]}}]`}, llmtest.Chat("hello"))
		// The limit outlasts the first pause that the library would choose for itself.
		ctx, cancel := context.WithTimeout(t.Context(), 700*time.Millisecond)
		start := time.Now()
		_, err := server.Client(t, llm.Options{}).Chat(ctx, llm.Request{})
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || len(server.Requests()) > 1 || time.Since(start) > 30*time.Second {
			t.Errorf("%v: got %v after %d requests and %s", header, err, len(server.Requests()), time.Since(start))
		}
	}
}

func TestSilentServerTimesOut(t *testing.T) {
	server := llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
		<-r.Context().Done()
		return llmtest.Response{}
	})
	reply, err := server.Client(t, llm.Options{Timeout: 20 * time.Millisecond, Attempts: 2}).Chat(t.Context(), llm.Request{})
	if err == nil || llm.Stops(err) || !strings.Contains(err.Error(), "no reply within 20ms") || reply.Requests != 2 {
		t.Errorf("got %v after %d requests", err, reply.Requests)
	}
}

func TestFatalErrorsStopAtOnce(t *testing.T) {
	for advice, response := range map[string]llmtest.Response{
		"Incorrect API key; check OPENAI_API_KEY": llmtest.Error(http.StatusUnauthorized, "Incorrect API key"),
		"403 Forbidden: no message; check OPENAI": {Status: http.StatusForbidden},
		"no such model; check the model's name":   {Status: http.StatusNotFound, Body: `{"error":"no such model"}`},
		"not found; check the model's name":       llmtest.Error(http.StatusBadRequest, "model 'x' not found"),
		"check the account's credit":              {Status: http.StatusTooManyRequests, Body: `{"error":{"message":"Pay.","code":"insufficient_quota"}}`},
		"too low; check the account's credit":     llmtest.Error(http.StatusBadRequest, "The credit balance is too low"),
		"not that of an OpenAI-compatible server": {Body: "<html>Welcome</html>"},
	} {
		server := llmtest.Script(t, response, llmtest.Chat("hello"))
		client := server.Client(t, llm.Options{})
		for range 2 {
			if _, err := client.Chat(t.Context(), llm.Request{}); !errors.Is(err, llm.ErrFatal) || !strings.Contains(err.Error(), advice) {
				t.Errorf("got %v, want a fatal error with %q", err, advice)
			}
		}
		if len(server.Requests()) != 1 {
			t.Errorf("%s: %d requests", advice, len(server.Requests()))
		}
	}
}

func TestStoppedServerIsFatal(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	client, err := llm.New(llm.Options{BaseURL: server.URL + "/v1?key=key-in-the-url", Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	reply, err := client.Chat(t.Context(), llm.Request{})
	if !errors.Is(err, llm.ErrFatal) || reply.Requests != 1 || strings.Contains(err.Error(), "key-in-the-url") {
		t.Errorf("got %v after %d requests", err, reply.Requests)
	}
}

func TestEndlessFailuresBecomeFatal(t *testing.T) {
	client := llmtest.Script(t, llmtest.Error(http.StatusInternalServerError, "broken")).Client(t, llm.Options{Attempts: 2})
	for call := 1; call <= 5; call++ {
		if _, err := client.Chat(t.Context(), llm.Request{}); err == nil || llm.Stops(err) != (call == 5) {
			t.Errorf("call %d: %v", call, err)
		}
	}
}

func TestConcurrencyIsBounded(t *testing.T) {
	var inFlight, over atomic.Int64
	server := llmtest.Serve(t, func(int, llmtest.Request) llmtest.Response {
		if inFlight.Add(1) > 3 {
			over.Add(1)
		}
		time.Sleep(5 * time.Millisecond)
		inFlight.Add(-1)
		return llmtest.Chat("hello")
	})
	client := server.Client(t, llm.Options{Concurrency: 3})
	var group conc.WaitGroup
	for range 20 {
		group.Go(func() {
			if _, err := client.Chat(t.Context(), llm.Request{}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if over.Load() > 0 {
		t.Errorf("%d requests were over the bound", over.Load())
	}
}

func TestKeysNeverComeOut(t *testing.T) {
	keys := []string{"sk-header/secret", "password-secret", "query+secret"}
	for _, status := range []int{http.StatusOK, http.StatusBadRequest, http.StatusUnauthorized, http.StatusInternalServerError} {
		server := llmtest.Serve(t, func(_ int, r llmtest.Request) llmtest.Response {
			echo := r.URL.String() + " " + r.Header.Get("Authorization") + " " + strings.Join(keys, " ")
			if status == http.StatusOK {
				return llmtest.Chat(echo)
			}
			return llmtest.Error(status, echo)
		})
		dir := t.TempDir()
		url := strings.Replace(server.URL, "//", "//user:password-secret@", 1) + "?key=query%2Bsecret"
		client := server.Client(t, llm.Options{BaseURL: url, Key: keys[0], CacheDir: dir, Attempts: 1})
		reply, err := client.Chat(t.Context(), llm.Request{})
		shown := fmt.Sprintf("%+v %v %+v %s", reply, err, client, client.Endpoint())
		if status == http.StatusOK {
			stored, err := os.ReadFile(cacheFiles(t, dir)[0])
			shown += fmt.Sprint(string(stored), err)
		}
		if strings.Contains(shown, "secret") || !strings.Contains(shown, "[redacted]") {
			t.Errorf("status %d: %s", status, shown)
		}
		if got := server.Requests()[0].URL.Query().Get("key"); got != keys[2] {
			t.Errorf("the URL's query arrived as %q", got)
		}
	}
}

func TestPlaceholderKeyLeavesCodeAlone(t *testing.T) {
	client := llmtest.Script(t, llmtest.Chat("x = None")).Client(t, llm.Options{Key: "None"})
	if reply := chat(t, client, llm.Request{}); reply.Text != "x = None" {
		t.Errorf("got %q", reply.Text)
	}
}

func TestBadOptions(t *testing.T) {
	for _, options := range []llm.Options{
		{Model: "m"},
		{Model: "m", BaseURL: "localhost:8080/v1?key=secret"},
		{Model: "m", BaseURL: "http://user:secret@bad host/"},
		{BaseURL: "http://localhost/v1"},
		{Model: "m", BaseURL: "http://localhost/v1", Key: "secret\nsecret"},
		{Model: "m", BaseURL: "http://localhost/v1", Budget: -1},
	} {
		if _, err := llm.New(options); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: got %v", options, err)
		}
	}
}

func TestEnvironmentYieldsToOptions(t *testing.T) {
	getenv := func(name string) string { return "from " + name }
	if got := (llm.Options{}).WithEnvironment(getenv); got.Key != "from OPENAI_API_KEY" || got.BaseURL != "from OPENAI_BASE_URL" {
		t.Errorf("got %+v", got)
	}
	if got := (llm.Options{BaseURL: "given"}).WithEnvironment(getenv); got.BaseURL != "given" {
		t.Errorf("got %+v", got)
	}
}
