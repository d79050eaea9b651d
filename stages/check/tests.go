package check

import (
	"cmp"
	"context"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/results"
	"stab/stages/search"
	"stab/stages/spec"
)

// The kinds of tests.
const (
	example   = "example"
	small     = "small"
	generated = outputs.KindGenerated
	secret    = "secret"
	searched  = outputs.KindSearched
	shrunk    = "shrunk"
)

const (
	// smallCount small inputs are tried where answers can be compared, and smallCountAlone where they can only show a crash.
	smallCount, smallCountAlone = 60, 15
	// spareFactor is how many generators are written for each large test, in case validators refuse some.
	spareFactor = 4
)

// test is an input that is not known to be invalid.
type test struct {
	name, kind string
	input      []byte
	// answer is nil unless the problem's authors gave one.
	answer []byte
	// wrapped is set where the list that holds the answer is right too.
	wrapped bool
	spec.Verdict
	// beatsAccepted is set once it is known that no accepted program passes it.
	beatsAccepted bool
	// generator and the space that it lies in are nil for an input that was not generated.
	generator *search.Generator
	space     *search.Space
}

// doubt is the higher, the weaker the input is as evidence.
func (t *test) doubt() int {
	switch {
	case t.Validity != spec.Valid:
		return 2
	case t.beatsAccepted:
		return 1
	}
	return 0
}

// officialTests are valid on their authors' word.
func (c *checking) officialTests() (examples, secrets []*test) {
	for _, official := range results.WithExamples(c.problem, c.reading.Examples).Tests {
		t := &test{name: official.Name, kind: secret, wrapped: official.Wrapped, input: []byte(official.Input), Verdict: spec.Verdict{Validity: spec.Valid}}
		if !official.Unanswered && (official.Output != "" || c.problem.JuryTests) {
			t.answer = append([]byte{}, official.Output...)
		}
		if official.Kind == dataset.Public {
			t.name, t.kind = cmp.Or(t.name, fmt.Sprint("example ", len(examples)+1)), example
			examples = append(examples, t)
		} else {
			secrets = append(secrets, t)
		}
	}
	return examples, secrets
}

// make runs a generator. The test's input is nil if that failed.
func (c *checking) make(ctx context.Context, space *search.Space, g search.Generator, kind string) (*test, error) {
	trial, _, err := c.sought.Bench.Try(ctx, g.Source)
	return &test{kind: kind, input: trial.Input, Verdict: trial.Verdict, generator: &g, space: space}, err
}

func (c *checking) smallTests(ctx context.Context) (tests []*test, err error) {
	count, seen := smallCount, map[string]bool{}
	if c.answerSource() == byNothing || c.answerSource() == byExamples {
		count = smallCountAlone
	}
	for number := range count {
		g, err := c.space.Small(ctx, number)
		if err != nil { // The statement allows no input that small.
			continue
		}
		t, err := c.make(ctx, c.space, g, small)
		if err != nil {
			return nil, err
		}
		if t.Validity != spec.Invalid && !seen[string(t.input)] {
			t.name, seen[string(t.input)] = fmt.Sprint("small ", len(tests)+1), true
			tests = append(tests, t)
		}
	}
	return tests, nil
}

func (c *checking) largeTests(ctx context.Context) (tests []*test, err error) {
	generators, why := c.space.Tests(ctx, c.Tests)
	if c.sought.Bench.Validators.Decides() {
		generators, why = c.space.Tests(ctx, spareFactor*c.Tests)
	}
	for _, g := range generators {
		if len(tests) == c.Tests {
			break
		}
		t, err := c.make(ctx, c.space, g, generated)
		if err != nil {
			return nil, err
		}
		if c.sought.Made[outputs.Hash(t.input)] = t.Validity; t.Validity == spec.Invalid {
			why = fmt.Errorf("they were invalid: %s", t.Reason)
			continue
		}
		t.name = fmt.Sprintf("t%02d", len(tests)+1)
		tests = append(tests, t)
	}
	if len(tests) == 0 {
		c.note("no large test could be generated: %v. stab gen shows how the statement was read, and --overrides corrects that", why)
	}
	if len(tests) > 0 && tests[0].Validity != spec.Valid {
		c.note("the generated tests are unchecked: %s", tests[0].Reason)
	}
	if c.report.SizesAssumed = len(tests) > 0 && c.space.IsOpen(ctx); c.report.SizesAssumed {
		c.note("no limit on the input's size was found, so the generated tests may be far too small; give it with --overrides, or use --validator and --search")
	}
	return tests, ctx.Err()
}
