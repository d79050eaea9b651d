// Package measure selects a problem's solutions, times them on its official, generated and
// random inputs, and takes each generated test's expected output from their agreement.
// It then runs the programs that are known to be too slow on the same inputs.
package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/checkers"
	"stab/stages/internal/pairing"
	"stab/stages/spec"
)

// Problem is a problem with its official tests and solutions, and the tests made for it.
type Problem struct {
	dataset.Problem
	Task spec.Task
	// Examples are the statement's.
	Examples []spec.Example
	// Answers judges outputs. If it is nil, they are compared as the Task says.
	Answers checkers.Checker
	// Audit holds the validity of official tests by id. A test that it lacks is unchecked.
	Audit map[string]spec.Validity
	// Made holds the generated tests, their controls and the searched tests.
	Made []Test
	// Searched holds the [SolutionID] of each program that the search saw.
	Searched []string
}

// Test is a generated test, a control or a searched test. Generated tests fill slots in the order of their ids.
type Test struct {
	ID string
	// Control is set for the uniformly random input at Boundary.
	Control bool
	// Searched tests get answers and may kill, but fill no slot.
	Searched bool
	Validity spec.Validity
	SHA256   string
	Boundary int
	Lines    int64
	// Load returns the input. It is not called for an invalid test, which is never run.
	Load func() ([]byte, error)
}

// Size pairs a test with its control.
func (t Test) Size() pairing.Size { return pairing.Size{Boundary: t.Boundary, Lines: t.Lines} }

// Result is the rows of one problem.
type Result struct {
	// Skipped says why the problem has no slots, and is empty when it has some.
	// Solutions and Runs may still have rows.
	Skipped   string
	Solutions []outputs.Solution
	Runs      []outputs.Run
	Answers   []outputs.Answer
	// ManyAnswers is the evidence that several outputs are right; empty when there is none.
	ManyAnswers string
	// CheckerFault is the first time that the problem's own checker gave no verdict.
	CheckerFault string
}

// Measure measures one problem, one program at a time. An error means that the judge
// or a store broke, or that ctx ended; it says nothing about the problem.
func Measure(ctx context.Context, judge Judge, p Problem, opts Options) (result Result, err error) {
	if err := opts.check(); err != nil {
		return Result{}, err
	}
	if p.Answers == nil {
		p.Answers = checkers.Comparer{Task: p.Task, Call: p.CallBased()}
	}
	m := &measurement{problem: p, opts: opts, passed: map[string]*series{}, slow: map[string]*candidate{}}
	m.official = chooseOfficial(p, opts, opts.MaxOfficialTests, m.random("official tests"))
	m.screening = chooseOfficial(p, opts, opts.screeningTests(), m.random("official tests"))
	if reason := m.exclusion(); reason != "" {
		return Result{Skipped: reason}, nil
	}
	if p.TimeLimit == 0 && p.LimitRule.Factor > 0 {
		if m.problem.TimeLimit, err = DeriveLimit(ctx, judge, p.Problem, opts); err != nil {
			return Result{}, err
		}
		p = m.problem
	}
	defer func() { result.Solutions = m.describeSolutions(result.Solutions) }()
	session, err := judge.Open(ctx, Rules{
		ProblemID:   p.ID,
		Problem:     p.Problem,
		TimeLimit:   opts.TimeLimit(p.Problem),
		MemoryLimit: cmp.Or(p.MemoryLimit, dataset.DefaultMemoryLimit),
		Tolerance:   p.Task.Tolerance,
	})
	if unusable, ok := errors.AsType[*Unusable](err); ok {
		return Result{Skipped: "excluded: " + unusable.Reason}, nil
	} else if err != nil {
		return Result{}, err
	}
	seen := newOutputVotes(p.Answers)
	defer func() { err = errors.Join(err, session.Close(), seen.close()) }()
	return m.measure(ctx, session, seen)
}

// measurement is the state of one call of Measure.
type measurement struct {
	problem Problem
	opts    Options
	// official sets the baselines, and screening selects the solutions.
	official, screening []officialTest
	// manyAnswers is screening's evidence that outputs which were called wrong are right.
	manyAnswers  string
	checkerFault string
	runs         []outputs.Run
	// differing holds the positions of the screening runs that are right if several answers are.
	differing []int
	// passed holds, by content, a series in which an accepted solution finished a made test.
	passed map[string]*series
	// slow holds, by id, the submissions that may be too slow.
	slow map[string]*candidate
}

func (m *measurement) exclusion() string {
	switch p := m.problem; {
	case p.Task.Interactive:
		return "excluded: the problem is interactive"
	case p.Task.FileIO || p.InputFile != "" || p.OutputFile != "":
		return "excluded: programs use named files, not the standard streams"
	case len(p.Tests) == 0:
		return "no baseline: the problem has no official tests"
	case len(m.official) == 0:
		return "no baseline: every official test is invalid"
	case len(p.Solutions) == 0:
		return "no solutions: the data has none"
	}
	return ""
}

func (m *measurement) measure(ctx context.Context, session Session, seen *outputVotes) (Result, error) {
	candidates, err := m.screen(ctx, session)
	if err != nil {
		return Result{}, err
	}
	selected := m.assignRoles(candidates)
	result := Result{ManyAnswers: cmp.Or(m.statedFreedom(), m.manyAnswers)}
	for _, c := range candidates {
		result.Solutions = append(result.Solutions, c.row(m.problem.ID))
	}
	for _, c := range selected {
		if err := m.time(ctx, c, seen); err != nil {
			return Result{}, fmt.Errorf("timing solution %s: %w", c.id, err)
		}
	}
	if len(selected) == 0 {
		result.Runs, result.Skipped = m.runs, "no usable solution: "+countCauses(candidates)
		return result, nil
	}
	if err := m.huntAll(ctx, session); err != nil {
		return Result{}, err
	}
	result.Runs, result.CheckerFault = m.runs, m.checkerFault
	result.Answers, err = m.answers(ctx, seen, result.ManyAnswers)
	return result, err
}

func (m *measurement) random(labels ...string) *rand.Rand {
	return spec.Random(m.opts.Seed, append([]string{"measure", m.problem.ID}, labels...)...)
}

// record completes a run's row and keeps it.
func (m *measurement) record(run outputs.Run, outcome Outcome) {
	run.ProblemID, run.Sequence = m.problem.ID, int64(len(m.runs))
	run.Verdict, run.CPUMs = outcome.Verdict, milliseconds(outcome.CPU)
	run.WallMs, run.PeakKB = optionalMilliseconds(outcome.Wall), outcome.PeakKB
	m.runs = append(m.runs, run)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func optionalMilliseconds(d *time.Duration) *float64 {
	if d == nil {
		return nil
	}
	return new(milliseconds(*d))
}
