// Package solve asks a model for candidate programs, with the prompt of the APPS benchmark.
package solve

import (
	"context"
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"stab/dataset"
	"stab/stages/internal/llm"
	"stab/stages/internal/reply"
)

// Outcome says what became of one request.
type Outcome string

// The outcomes. Only OK and Truncated candidates have a source.
const (
	OK        Outcome = "ok"
	Truncated Outcome = "truncated"
	Empty     Outcome = "empty"
	Refused   Outcome = "refused"
	Failed    Outcome = "error"
)

// Candidate is one attempt at a problem.
type Candidate struct {
	Source  string
	Outcome Outcome
	Prompt  string
	Reply   llm.Reply
	// Err is why the request failed.
	Err error
}

// Solver writes candidates. It is safe for concurrent use.
type Solver struct {
	Client *llm.Client
	// Candidates is how many each problem gets, and Parallel how many of them are asked for at a time.
	Candidates, Parallel int
	Seed                 uint64
	// MaxTokens and Temperature are those of llm.Request.
	MaxTokens   int64
	Temperature *float64
}

// Prompt is APPS' prompt for a problem.
func Prompt(p dataset.Problem) string {
	text, format := p.Statement, "Standard Input"
	if p.StarterCode != "" && p.StarterCode != p.Statement {
		text += "\n" + p.StarterCode
	}
	if p.CallBased() {
		format = "Call-Based"
	}
	return "\nQUESTION:\n" + text + "\nUse " + format + " format\nANSWER:\n"
}

// request does not depend on the number of candidates, so asking for more reuses the cached ones.
func (s Solver) request(p dataset.Problem, candidate int) llm.Request {
	hash := fnv.New64a()
	fmt.Fprintln(hash, s.Seed, p.ID)
	return llm.Request{Prompt: Prompt(p), MaxTokens: s.MaxTokens, Temperature: s.Temperature, Seed: hash.Sum64() + uint64(candidate)}
}

// Estimate gives the cost of a problem without asking anything.
func (s Solver) Estimate(p dataset.Problem) (cost llm.Cost) {
	for i := range s.Candidates {
		cost.Add(s.Client.Estimate(s.request(p, i)))
	}
	return cost
}

// Solve returns all of a problem's candidates, failed requests included. An error ends the whole run.
func (s Solver) Solve(ctx context.Context, p dataset.Problem) ([]Candidate, error) {
	candidates := make([]Candidate, s.Candidates)
	workers := pool.New().WithMaxGoroutines(max(1, s.Parallel)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for i := range candidates {
		workers.Go(func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			request := s.request(p, i)
			reply, err := s.Client.Chat(ctx, request)
			if err != nil && (llm.Stops(err) || ctx.Err() != nil) {
				return err
			}
			candidates[i] = Candidate{Prompt: request.Prompt, Reply: reply, Err: err}
			candidates[i].read(p)
			return nil
		})
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	return candidates, nil
}

func (c *Candidate) read(p dataset.Problem) {
	source := reply.Program(c.Reply.Text, p.Function)
	switch {
	case c.Err != nil:
		c.Outcome = Failed
	case c.Reply.Refused:
		c.Outcome = Refused
	case c.Reply.Truncated:
		c.Outcome, c.Source = Truncated, source
	case strings.TrimSpace(source) == "":
		c.Outcome = Empty
	default:
		c.Outcome, c.Source = OK, source
	}
}
