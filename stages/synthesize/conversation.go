package synthesize

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"stab/stages/internal/llm"
	"stab/stages/spec"
	"stab/stages/synthesize/internal/reply"
	"stab/stages/synthesize/internal/script"
)

// Outcome is how a call to the model went.
type Outcome string

// The outcomes of a call.
const (
	// OK replies gave as many generators as were asked for, and no trial found a flaw in them.
	OK Outcome = "ok"
	// Flawed replies gave too few generators, or some that failed their trial.
	Flawed Outcome = "flawed"
	// Truncated replies hit the token limit. The generators that they completed are used.
	Truncated Outcome = "truncated"
	Empty     Outcome = "empty"
	Refused   Outcome = "refused"
	// Unreadable replies had text but no generator.
	Unreadable Outcome = "unreadable"
	// Failed calls got no reply.
	Failed Outcome = "error"
)

// Call is the record of one call to the model.
type Call struct {
	Model string
	// Attempt is 1 for the first call on a problem, and more for its repairs.
	Attempt       int
	Prompt, Reply string
	// In a Cached call, the tokens and the latency are those of the call that filled the cache.
	PromptTokens, CompletionTokens int64
	Latency                        time.Duration
	Cached                         bool
	// Requests counts HTTP requests, retries included.
	Requests int
	Outcome  Outcome
	// Detail is the error, or the flaws found.
	Detail string
}

// errNoGenerator marks a failure of the model's, as opposed to one of the harness or of the run.
var errNoGenerator = errors.New("the model gave no generator")

// conversation is the exchange with the model about one problem.
type conversation struct {
	options       Options
	problem       task
	specification specification
	try           Try

	calls      []Call
	candidates []candidate
}

// run asks for generators, and then for repairs while some are wanted.
func (c *conversation) run(ctx context.Context) error {
	next := feedback{Wanted: c.options.Tests}
	first, resamples, repairs := next, c.options.Resamples, c.options.Repairs
	for attempt := 1; next.Wanted > 0; attempt++ {
		switch {
		case attempt == 1:
		case resamples > 0 && c.running() < c.options.Tests:
			next, resamples = first, resamples-1
		case repairs > 0:
			repairs--
		default:
			return c.failure()
		}
		answer, ok, err := c.ask(ctx, next, attempt)
		if err != nil {
			return err
		}
		if !ok {
			break
		}
		fresh, err := c.collect(ctx, answer)
		call := &c.calls[len(c.calls)-1]
		call.Outcome, call.Detail = outcome(answer, fresh, next.Wanted), flaws(fresh)
		if err != nil {
			return err
		}
		next = c.review(fresh, call.Outcome)
	}
	return c.failure()
}

// running counts the generators that print something.
func (c *conversation) running() (count int) {
	for _, kept := range c.candidates {
		if kept.grade != gradeBroken {
			count++
		}
	}
	return count
}

func (c *conversation) failure() error {
	if len(c.candidates) == 0 {
		last := c.calls[len(c.calls)-1]
		return fmt.Errorf("%w: %s", errNoGenerator, strings.TrimSuffix(string(last.Outcome)+": "+last.Detail, ": "))
	}
	return nil
}

// ask makes and records a call. If only that call failed, ok is false and there is no error.
func (c *conversation) ask(ctx context.Context, f feedback, attempt int) (_ llm.Reply, ok bool, _ error) {
	request, err := newRequest(c.options, c.specification, f, attempt)
	if err != nil {
		return llm.Reply{}, false, err
	}
	answer, err := c.options.Client.Chat(ctx, request)
	call := Call{
		Model: c.options.Client.Model(), Attempt: attempt, Prompt: request.Prompt, Reply: answer.Text,
		PromptTokens: answer.PromptTokens, CompletionTokens: answer.CompletionTokens,
		Latency: answer.Latency, Cached: answer.Cached, Requests: answer.Requests,
	}
	if err != nil {
		call.Outcome, call.Detail = Failed, err.Error()
	}
	c.calls = append(c.calls, call)
	if llm.Stops(err) {
		return answer, false, err
	}
	return answer, err == nil, ctx.Err()
}

// collect adds a reply's generators to the candidates, and returns the new ones.
func (c *conversation) collect(ctx context.Context, answer llm.Reply) ([]candidate, error) {
	before := len(c.candidates)
	drafts := reply.Parse(answer.Text, answer.Truncated)
	for _, draft := range drafts[:min(len(drafts), c.options.Tests)] {
		next := c.adopt(draft)
		if c.options.Repairs > 0 || c.options.Mode == Hybrid {
			var err error
			if next, err = examine(ctx, c.try, next); err != nil {
				return c.candidates[before:], err
			}
			next.markRepeat(c.candidates)
		} else if c.options.Resamples > 0 { // Nothing but a failure to run counts against it.
			tried, err := examine(ctx, c.try, next)
			if err != nil {
				return c.candidates[before:], err
			}
			if tried.grade == gradeBroken {
				next = tried
			}
		}
		c.candidates = append(c.candidates, next)
	}
	return c.candidates[before:], nil
}

func (c *conversation) adopt(draft reply.Draft) candidate {
	seed := spec.Seed(c.options.Seed, c.problem.ID, draft.Code)
	generator := Generator{
		Source:       script.Generator(draft.Code, seed),
		Synthesizer:  LLM,
		Construction: draft.Strategy,
		Boundary:     c.problem.firstBoundary(),
	}
	return candidate{Generator: generator, Code: script.Seeded(draft.Code, seed)}
}

func outcome(answer llm.Reply, fresh []candidate, wanted int) Outcome {
	sound := 0
	for _, c := range fresh {
		if c.Flaw == "" {
			sound++
		}
	}
	switch {
	case sound >= wanted:
		return OK
	case answer.Truncated:
		return Truncated
	case len(fresh) > 0:
		return Flawed
	case answer.Refused || reply.Declines(answer.Text):
		return Refused
	case strings.TrimSpace(answer.Text) == "":
		return Empty
	}
	return Unreadable
}

func flaws(candidates []candidate) string {
	var lines []string
	for i, c := range candidates {
		if c.Flaw != "" {
			lines = append(lines, fmt.Sprintf("generator %d: %s", i+1, c.Flaw))
		}
	}
	return strings.Join(lines, "\n")
}

var troubles = map[Outcome]string{
	Truncated:  "Your last reply was cut off at the token limit. Write less: short code and no explanation.",
	Empty:      "Your last reply was empty.",
	Refused:    "Your last reply declined. The inputs only time solutions to a practice problem, in a sandbox.",
	Unreadable: "Your last reply held no Python file that defines generate().",
}

// review says what the next call must do.
func (c *conversation) review(fresh []candidate, last Outcome) feedback {
	f := feedback{Trouble: troubles[last], FreeForm: len(c.candidates) == 0}
	for _, kept := range c.candidates {
		if kept.Flaw == "" {
			f.Kept = append(f.Kept, kept.Construction)
		}
	}
	f.Wanted = max(0, c.options.Tests-len(f.Kept))
	f.Flawed = slices.DeleteFunc(slices.Clone(fresh), func(c candidate) bool { return c.Flaw == "" })
	f.Flawed = f.Flawed[:min(len(f.Flawed), f.Wanted)]
	return f
}
