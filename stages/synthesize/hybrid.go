package synthesize

import (
	"context"
	"errors"
	"fmt"

	"stab/stages/internal/llm"
)

// modelTests serves the modes LLM and Hybrid.
func (s *Synthesizer) modelTests(ctx context.Context, chat *conversation) ([]Generator, error) {
	own, err := s.tryBuiltin(ctx, chat.problem, chat.try)
	if err != nil || own.suffices {
		return own.tests, err
	}
	err = chat.run(ctx)
	switch {
	case err == nil:
	case !errors.Is(err, errNoGenerator):
		return nil, err
	case len(own.tests) == 0 && own.failure != nil:
		return nil, fmt.Errorf("%w, and %w", own.failure, err)
	case len(own.tests) == 0:
		return nil, err
	}
	// On equal grades the model's come first: it has read the rules that the parser could not.
	candidates := chat.candidates
	for _, c := range own.tried {
		c.markRepeat(candidates)
		candidates = append(candidates, c)
	}
	return best(candidates), nil
}

// builtinAttempt is what the built-in synthesizer made of a problem in mode Hybrid.
type builtinAttempt struct {
	tests []Generator
	// failure is why there are no tests.
	failure error
	// suffices is set when a test is valid. Otherwise tried holds them all.
	suffices bool
	tried    []candidate
}

// tryBuiltin runs the built-in tests until one is valid. In mode LLM it does nothing.
func (s *Synthesizer) tryBuiltin(ctx context.Context, p task, try Try) (builtinAttempt, error) {
	var own builtinAttempt
	if s.options.Mode != Hybrid {
		return own, nil
	}
	own.tests, own.failure = s.builtinTests(p)
	for _, test := range own.tests {
		c, err := examine(ctx, try, candidate{Generator: test})
		if err != nil {
			return builtinAttempt{}, err
		}
		if own.suffices = c.valid; own.suffices {
			break
		}
		own.tried = append(own.tried, c)
	}
	return own, nil
}

// Estimate gives the cost of a problem's first call, without making it. Each repair may cost about
// as much again. In mode Hybrid it runs the built-in tests, to see whether a call is needed.
func (s *Synthesizer) Estimate(ctx context.Context, p Problem, try Try) (llm.Cost, error) {
	if !s.options.Mode.NeedsModel() {
		return llm.Cost{}, nil
	}
	if own, err := s.tryBuiltin(ctx, s.newTask(p), try); err != nil || own.suffices {
		return llm.Cost{}, err
	}
	request, err := newRequest(s.options, s.specify(p), feedback{Wanted: s.options.Tests}, 1)
	if err != nil {
		return llm.Cost{}, err
	}
	return s.options.Client.Estimate(request), nil
}
