// Package llmtest gives tests a scripted OpenAI-compatible server on loopback, or a real one.
package llmtest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"stab/stages/internal/llm"
)

// The usage that Chat reports.
const (
	PromptTokens     = 100
	CompletionTokens = 50
)

// Request is what the server received.
type Request struct {
	*http.Request
	JSON gjson.Result
}

// Prompt is the text of a chat's first message.
func (r Request) Prompt() string { return r.JSON.Get("messages.0.content").String() }

// Response is what the server sends. Status 0 means 200.
type Response struct {
	Status int
	Header map[string]string
	Body   string
}

// Server records requests and answers them.
type Server struct {
	// URL is the base URL.
	URL string

	mutex    sync.Mutex
	requests []Request
}

// Serve answers each request, numbered from 0, until the test ends.
func Serve(tb testing.TB, answer func(number int, r Request) Response) *Server {
	tb.Helper()
	s := &Server{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // The client has gone.
		}
		request := Request{r, gjson.ParseBytes(body)}
		s.mutex.Lock()
		number := len(s.requests)
		s.requests = append(s.requests, request)
		s.mutex.Unlock()
		response := answer(number, request)
		w.Header().Set("Retry-After-Ms", "1") // so that tests hardly wait between attempts
		for name, value := range response.Header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(cmp.Or(response.Status, http.StatusOK))
		if _, err := io.WriteString(w, response.Body); err != nil {
			tb.Log("the client has gone:", err)
		}
	}))
	tb.Cleanup(server.Close)
	s.URL = server.URL + "/v1"
	return s
}

// Script sends the responses in order, and the last one ever after.
func Script(tb testing.TB, responses ...Response) *Server {
	tb.Helper()
	return Serve(tb, func(number int, _ Request) Response { return responses[min(number, len(responses)-1)] })
}

// Requests returns those received so far.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// Client returns a client of this server.
func (s *Server) Client(tb testing.TB, options llm.Options) *llm.Client {
	tb.Helper()
	options.BaseURL = cmp.Or(options.BaseURL, s.URL)
	options.Model = cmp.Or(options.Model, "scripted")
	return newClient(tb, options)
}

func newClient(tb testing.TB, options llm.Options) *llm.Client {
	tb.Helper()
	client, err := llm.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return client
}

type object = map[string]any

// JSON is a response whose body is value.
func JSON(status int, value any) Response {
	body, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Response{Status: status, Body: string(body)}
}

// Chat is a complete reply.
func Chat(text string) Response { return Finished(text, "stop") }

// Finished is a reply with this finish_reason.
func Finished(text, reason string) Response {
	return JSON(http.StatusOK, object{
		"choices": []object{{"message": object{"role": "assistant", "content": text}, "finish_reason": reason}},
		"usage":   object{"prompt_tokens": PromptTokens, "completion_tokens": CompletionTokens},
	})
}

// Error is a failure in OpenAI's form.
func Error(status int, message string) Response {
	return JSON(status, object{"error": object{"message": message}})
}

// Live returns a client of the real server that scripts/test-live.sh starts, or skips the test.
func Live(tb testing.TB, options llm.Options) *llm.Client {
	tb.Helper()
	options.BaseURL, options.Model = os.Getenv("STAB_LIVE_URL"), os.Getenv("STAB_LIVE_MODEL")
	if options.BaseURL == "" {
		tb.Skip("needs a real server: run make test-live")
	}
	options.Key = cmp.Or(options.Key, os.Getenv("STAB_LIVE_KEY"))
	options.Concurrency = 1
	return newClient(tb, options)
}

// Setting reads a whole number from the environment, or returns fallback if it is not set.
func Setting(tb testing.TB, name string, fallback int) int {
	tb.Helper()
	value, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(fallback)))
	if err != nil {
		tb.Fatalf("%s: %v", name, err)
	}
	return value
}
