package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// DefaultMaxTokens bounds a reply. A reasoning model gets four times that, as its thoughts count.
	DefaultMaxTokens = 8192
	// fewestTokens is the least to which the bound is lowered to fit a model's context.
	fewestTokens = 512
)

// Request is one question. Equal requests share a cached reply.
type Request struct {
	Prompt string
	// MaxTokens bounds the reply; 0 means the default.
	MaxTokens int64
	// Temperature is nil for the server's own.
	Temperature *float64
	// Seed tells apart several samples of one prompt.
	Seed uint64
	// Schema is a JSON Schema for the reply, or nil. It is dropped for a server that refuses it,
	// so the prompt must also say what to write without it.
	Schema json.RawMessage
}

// Reply is a model's answer.
type Reply struct {
	// Text is the answer, or the words of a refusal.
	Text string `json:"text"`
	// Truncated is set when the reply hit its bound, and Refused when the server marks it as refused.
	Truncated bool `json:"truncated"`
	Refused   bool `json:"refused"`
	// The tokens are estimates where the server gives no count. In a cached reply they, and the
	// latency, are those of the first call.
	PromptTokens     int64         `json:"prompt_tokens"`
	CompletionTokens int64         `json:"completion_tokens"`
	Latency          time.Duration `json:"latency_ns"`
	// Requests counts the HTTP requests made, also when Chat fails.
	Requests int  `json:"-"`
	Cached   bool `json:"-"`
}

// Cost is what requests would take.
type Cost struct {
	// Calls would be sent, while Cached ones cost nothing.
	Calls, Cached int
	// PromptTokens is an estimate, and MaxReplyTokens a bound.
	PromptTokens, MaxReplyTokens int64
}

// Add adds another cost to c.
func (c *Cost) Add(other Cost) {
	c.Calls += other.Calls
	c.Cached += other.Cached
	c.PromptTokens += other.PromptTokens
	c.MaxReplyTokens += other.MaxReplyTokens
}

// Estimate gives the cost of a request without sending it.
func (c *Client) Estimate(request Request) Cost {
	request = c.withDefaults(request)
	if c.cache.get(request.key(), new(Reply)) {
		return Cost{Cached: 1}
	}
	return Cost{Calls: 1, PromptTokens: request.promptTokens(), MaxReplyTokens: request.MaxTokens}
}

// Chat answers a request, from the cache if it can. An empty or refused reply is not an error.
func (c *Client) Chat(ctx context.Context, request Request) (Reply, error) {
	request = c.withDefaults(request)
	var reply Reply
	if c.cache.get(request.key(), &reply) {
		reply.Cached = true
		return reply, nil
	}
	most := request.promptTokens() + request.MaxTokens
	if err := c.budget.reserve(ctx, most); err != nil {
		return Reply{}, err
	}
	var e exchange
	body, err := c.negotiate(ctx, request, &e)
	if err == nil {
		reply = c.readReply(body, request)
	}
	c.budget.settle(most, reply.PromptTokens+reply.CompletionTokens)
	reply.Requests, reply.Latency = e.attempts, e.latency
	if err != nil {
		return reply, c.explain(err)
	}
	return reply, c.remember(request.key(), reply)
}

func (c *Client) withDefaults(request Request) Request {
	if request.MaxTokens <= 0 {
		request.MaxTokens = DefaultMaxTokens
		if reasoningModel.MatchString(c.options.Model) {
			request.MaxTokens *= 4
		}
	}
	return request
}

func (r Request) promptTokens() int64 { return EstimateTokens(r.Prompt + string(r.Schema)) }

func (r Request) key() string {
	temperature := "default"
	if r.Temperature != nil {
		temperature = fmt.Sprint(*r.Temperature)
	}
	return fmt.Sprintf("chat %d %s %d %q %s", r.MaxTokens, temperature, r.Seed, r.Schema, r.Prompt)
}

// negotiate sends a request, giving up whatever the server objects to. A dialect is kept for
// later requests only once it has worked.
func (c *Client) negotiate(ctx context.Context, request Request, e *exchange) ([]byte, error) {
	known := c.dialect.Load()
	d := *known
	for {
		body, err := c.post(ctx, "chat/completions", d.params(c.options.Model, request), "choices", e)
		if err == nil && d != *known {
			c.dialect.CompareAndSwap(known, &d)
		}
		r, refused := errors.AsType[*refusal](err)
		if !refused {
			return body, err
		}
		if simpler, ok := d.without(r, request); ok {
			d = simpler
		} else if (r.tooLong() || r.mentions("max_tokens")) && request.MaxTokens/2 >= fewestTokens {
			request.MaxTokens /= 2
		} else {
			return nil, err
		}
	}
}

// readReply is lenient, as servers differ in what they leave out.
func (c *Client) readReply(body []byte, request Request) Reply {
	choice := gjson.GetBytes(body, "choices.0")
	refusal, finish := choice.Get("message.refusal").String(), choice.Get("finish_reason").String()
	text := c.secrets.inReply(cmp.Or(contentText(choice.Get("message.content")), refusal))
	usage := gjson.GetBytes(body, "usage")
	prompt := cmp.Or(max(usage.Get("prompt_tokens").Int(), 0), request.promptTokens())
	completion := cmp.Or(max(usage.Get("completion_tokens").Int(), 0), min(EstimateTokens(text), request.MaxTokens))
	return Reply{
		Text:         strings.ToValidUTF8(text, "\uFFFD"),
		Truncated:    finish == "length",
		Refused:      refusal != "" || finish == "content_filter",
		PromptTokens: prompt,
		// Some servers count a model's thoughts only in the total.
		CompletionTokens: max(completion, usage.Get("total_tokens").Int()-prompt),
	}
}

// contentText reads a message's content, which is a string or a list of parts.
func contentText(content gjson.Result) string {
	if !content.IsArray() {
		return content.String()
	}
	var text strings.Builder
	for _, part := range content.Get(`#(type=="text")#.text`).Array() {
		text.WriteString(part.String())
	}
	return text.String()
}
