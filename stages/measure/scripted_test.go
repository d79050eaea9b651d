package measure_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"testing"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/compare"
	"stab/stages/measure"
	"stab/stages/score"
	"stab/stages/spec"
)

// scripted is a judge whose programs are functions of a number, found by their source.
// It lets tests choose every time, so that none depends on a clock.
type scripted map[string]func(n int) measure.Outcome

func (s scripted) Open(context.Context, measure.Rules) (measure.Session, error) { return s, nil }
func (scripted) Close() error                                                   { return nil }

func (s scripted) Compile(_ context.Context, solution dataset.Solution) (measure.Program, error) {
	program, ok := s[solution.Source]
	if !ok {
		return measure.Program{}, &measure.Unusable{Cause: solution.Source, Reason: "not scripted \xff"}
	}
	run := func(_ context.Context, inputs []measure.Input) iter.Seq2[measure.Outcome, error] {
		return func(yield func(measure.Outcome, error) bool) {
			for _, input := range inputs {
				data, err := input.Load()
				n, _ := strconv.Atoi(strings.TrimSpace(string(data)))
				if !yield(program(n), err) || err != nil {
					return
				}
			}
		}
	}
	return measure.Program{Tool: "script 1.0", CompileCPU: new(7 * time.Millisecond), Run: run}, nil
}

func prints(output any, ms float64) measure.Outcome {
	text := fmt.Appendln(nil, output)
	return measure.Outcome{
		Verdict: outputs.VerdictOK, CPU: time.Duration(ms * float64(time.Millisecond)), Output: text, Silent: compare.Blank(text),
	}
}

// echo is right, and takes a millisecond for each unit of its input.
func echo(n int) measure.Outcome { return prints(n, float64(n)) }

// echoProblem has official tests 1 to officials, the first one public.
func echoProblem(officials int, sources ...string) measure.Problem {
	p := measure.Problem{Problem: dataset.Problem{ID: "echo"}, Audit: map[string]spec.Validity{}}
	for n := 1; n <= officials; n++ {
		text := strconv.Itoa(n)
		p.Tests = append(p.Tests, dataset.Test{ID: "o" + text, Kind: dataset.Mutated, Input: text, Output: text})
		p.Tests[0].Kind = dataset.Public
	}
	for i, source := range sources {
		p.Solutions = append(p.Solutions, dataset.Solution{Index: i, Language: dataset.Python, Source: source})
	}
	return p
}

func hash(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// made returns a valid test, which is a control if its id starts with "c", and searched if with "s0".
func made(id string, input any) measure.Test {
	data := fmt.Appendln(nil, input)
	return measure.Test{
		ID: id, Control: id[0] == 'c', Searched: strings.HasPrefix(id, "s0"), Validity: spec.Valid, SHA256: hash(data),
		Load: func() ([]byte, error) { return data, nil },
	}
}

func options() measure.Options {
	opts := measure.DefaultOptions()
	opts.Store = func(output []byte) (string, error) { return hash(output), nil }
	return opts
}

func mustMeasure(tb testing.TB, judge measure.Judge, p measure.Problem, opts measure.Options) measure.Result {
	tb.Helper()
	result, err := measure.Measure(tb.Context(), judge, p, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func slotsOf(p measure.Problem, opts measure.Options, result measure.Result) []outputs.Slot {
	slots, _ := score.Slots(toScore(p, opts, result))
	return slots
}

func toScore(p measure.Problem, opts measure.Options, result measure.Result) score.Problem {
	scored := score.Problem{ID: p.ID, TimeLimit: opts.TimeLimit(p.Problem), Asked: opts.Tests, Solutions: result.Solutions, Runs: result.Runs}
	for _, t := range p.Made {
		scored.Tests = append(scored.Tests, score.Test{ID: t.ID, Control: t.Control, Searched: t.Searched, Validity: t.Validity, SHA256: t.SHA256, Boundary: t.Boundary})
	}
	return scored
}

// fates returns each solution's cause, or else its role.
func fates(result measure.Result) (list []string) {
	for _, s := range result.Solutions {
		if s.Cause != nil {
			s.Role = *s.Cause
		}
		list = append(list, s.Role)
	}
	return list
}

func counts(list []string) map[string]int {
	n := map[string]int{}
	for _, item := range list {
		n[item]++
	}
	return n
}

// runsByTest counts the runs of a kind.
func runsByTest(result measure.Result, kind string) map[string]int {
	var tests []string
	for _, run := range result.Runs {
		if run.Kind == kind {
			tests = append(tests, run.TestID)
		}
	}
	return counts(tests)
}
