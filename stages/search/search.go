// Package search looks for the valid inputs on which given programs are slowest. It varies the recipes of the built-in
// synthesizer and narrows the statement's rules, tries each idea at a small size, and runs at full size only what promises.
package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/generate"
	"stab/stages/internal/program"
	"stab/stages/spec"
)

// Program is one whose cost is raised.
type Program struct {
	ID string
	*program.Program
	// Startup is its CPU time on the least of inputs.
	Startup time.Duration
}

// Problem is what a search may see. That is never the secret tests.
type Problem struct {
	ID string
	Statement
	Bench generate.Bench
	// Made gives the validity of the inputs that were made from the statement alone, by their hashes.
	Made map[string]spec.Validity

	Programs []Program
	// Reference, unless nil, is an accepted program that must finish an input in time for it to count.
	Reference *Program
	// TimeLimit is 0 where it follows from the Reference's time, by LimitRule.
	TimeLimit   time.Duration
	LimitRule   dataset.LimitRule
	MemoryLimit int64
}

// Options say how long to search, and how much to keep.
type Options struct {
	Budget time.Duration
	Tests  int
}

// Test is an input that the search kept.
type Test struct {
	Generator
	Input []byte
	Row   outputs.Test
}

// GeneratorRow is the test's row of the generators table. It has no boundary, as the search makes its own.
func (t Test) GeneratorRow() outputs.Generator {
	return outputs.Generator{
		ProblemID: t.Row.ProblemID, TestID: t.Row.TestID, Kind: outputs.KindSearched, Source: t.Source, Synthesizer: "builtin",
		Construction: &t.Construction, Scenario: outputs.Nullable(t.Scenario),
	}
}

// Result is what a search found.
type Result struct {
	// Tests has the most harmful first.
	Tests  []Test
	Trials []outputs.Trial
	// Space is where the tests lie. It differs from the statement's where a validator taught more.
	Space *Space
	// Skipped says why there was nothing to search, if so.
	Skipped string
}

// The parts of the budget that may go to finding out what a validator accepts, and to the plain tests that this allows.
const learningShare, fillingShare = 0.5, 0.1

// Search stops at the end of its budget, or sooner if every program is far past the limit.
// An error means that the context ended or the sandbox broke.
func Search(ctx context.Context, p Problem, o Options) (Result, error) {
	result := Result{Space: NewSpace(p.Statement), Skipped: p.obstacle()}
	if result.Skipped != "" {
		return result, nil
	}
	budget, cancel := context.WithTimeout(ctx, o.Budget)
	defer cancel()
	p.Bench.Boundaries = nil // No trial needs to know how full it is.
	t := &trials{bench: p.Bench, memory: cmp.Or(p.MemoryLimit, dataset.DefaultMemoryLimit), accepted: map[string]bool{}}
	if p.Bench.Validators.Decides() && isLearnable(p.Spec, p.hasRefusals()) {
		learning, cancel := context.WithTimeout(budget, time.Duration(learningShare*float64(o.Budget)))
		result.Space = learn(learning, t, result.Space)
		cancel()
	}
	c, err := newClimb(budget, t, result.Space, p)
	if err == nil {
		widened := describe(result.Space.Spec.Rules) != describe(p.Spec.Rules)
		end, _ := budget.Deadline()
		if widened {
			end = end.Add(-time.Duration(fillingShare * float64(o.Budget)))
		}
		climbing, cancel := context.WithDeadline(budget, end)
		c.run(climbing)
		cancel()
		result.Tests = c.keep(budget, o.Tests, widened)
	} else if budget.Err() == nil {
		result.Skipped = "no generator can be written: " + err.Error()
	}
	if result.Trials = t.rows; result.Skipped == "" && !slices.ContainsFunc(t.rows, func(r outputs.Trial) bool { return r.Validity == string(spec.Valid) }) {
		result.Skipped = fmt.Sprintf("none of the %d inputs that were made in %v is valid", t.count, o.Budget)
	}
	for i := range result.Trials {
		result.Trials[i].ProblemID = p.ID
	}
	for i := range result.Tests {
		result.Tests[i].Row.ProblemID = p.ID
	}
	return result, errors.Join(ctx.Err(), t.broken)
}

func (p Problem) hasRefusals() bool {
	for _, validity := range p.Made {
		if validity == spec.Invalid {
			return true
		}
	}
	return len(p.Made) == 0
}

// obstacle says why no search is possible, if none is.
func (p Problem) obstacle() string {
	switch hasValidator := p.Bench.Validators.Decides(); {
	case hasValidator:
		return ""
	case p.Spec.Status == spec.Unknown:
		return "the input format is unknown, and there is no validator to learn it from"
	case p.Bench.Doubt != "":
		return "no input can be shown valid, as there is no validator and " + p.Bench.Doubt
	case len(p.Spec.Unread) > 0:
		return "no input can be shown valid, as there is no validator and this was not understood: " + p.Spec.Unread[0]
	case p.Spec.Status != spec.Confirmed:
		return "no input can be shown valid, as there is no validator and the examples do not confirm the format"
	case len(p.Programs) == 0:
		return "there is no program that runs the examples"
	}
	return ""
}
