// Package synthesize writes a problem's generation specification and its Python generators:
// with the built-in synthesizer, with a language model, with both, or from the user's files.
package synthesize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"stab/catalog"
	"stab/stages/internal/llm"
	"stab/stages/spec"
)

// Mode says where generators come from.
type Mode string

// The modes.
const (
	Builtin Mode = "builtin"
	LLM     Mode = "llm"
	// Hybrid asks the model only where the built-in synthesizer has no valid test.
	Hybrid Mode = "hybrid"
	// Imported takes them from a Library.
	Imported Mode = "imported"
)

// ParseMode reads the name of a synthesizer. The empty name is Builtin.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case "":
		return Builtin, nil
	case Builtin, LLM, Hybrid, Imported:
		return mode, nil
	}
	return "", fmt.Errorf("unknown synthesizer %q: use builtin, llm or hybrid", name)
}

// NeedsModel says whether the mode may call a language model.
func (m Mode) NeedsModel() bool { return m == LLM || m == Hybrid }

// Defaults for the flags behind Options.
const (
	DefaultTests   = 5
	DefaultRepairs = 2
)

// Ablation takes parts of the method away. The zero value takes none.
type Ablation struct {
	// RetrievedOnly keeps the built-in synthesizer to the constructions of the retrieved scenarios.
	RetrievedOnly bool
	// NoSaturator withholds the constraint records and boundaries. Controls still use them.
	NoSaturator bool
	// NoInjector withholds the catalog, and leaves the built-in synthesizer only uniformly random choices.
	NoInjector bool
	// LargestOnly keeps the built-in synthesizer to boundary 0.
	LargestOnly bool
}

// Options hold for a whole run.
type Options struct {
	Mode    Mode
	Catalog *catalog.Catalog
	Seed    uint64
	// Tests is the most generators for a problem, controls aside; 0 means DefaultTests.
	Tests int
	Ablation

	// Client is needed when Mode.NeedsModel.
	Client *llm.Client
	// Repairs bounds the calls after the first. With 0, as in the paper, the model gets no feedback.
	Repairs int
	// Resamples bounds the calls that repeat the first prompt while too few generators print anything, as in the paper.
	Resamples int
	// MaxTokens bounds a reply; 0 means the client's default.
	MaxTokens int64
	// Temperature is nil for the server's own.
	Temperature *float64

	// Library is needed when Mode is Imported.
	Library *Library
}

// Problem is all that synthesis may know of a problem.
type Problem struct {
	ID        string
	Statement string
	// TimeLimit is 0 if it is not known.
	TimeLimit time.Duration
	// Spec may be Unknown and Boundaries empty; the built-in synthesizer then has nothing to offer.
	Spec       spec.Spec
	Examples   []spec.Example
	Boundaries []spec.Boundary
	// Scenarios are the ids of those retrieved, best first.
	Scenarios []string
}

// Try runs a generator confined and validates its input. An error means that the harness broke.
type Try func(ctx context.Context, source string) (spec.Trial, error)

// Kind tells tests from the random inputs that they are compared with.
type Kind string

// The kinds of generators.
const (
	Generated Kind = "generated"
	Control   Kind = "control"
)

// NoBoundary is a generator's Boundary when its problem has none.
const NoBoundary = -1

// Generator is a Python file that defines generate().
type Generator struct {
	// TestID is "t01" and so on in order of preference, or for a control "c" and its boundary,
	// with "-1" and so on for further sizes at it.
	TestID string
	Kind   Kind
	Source string
	// Synthesizer is Builtin, LLM or Imported.
	Synthesizer Mode
	// Construction is the catalog's id, the model's name for its strategy, or the file's name.
	Construction string
	// Scenario is empty when none is known.
	Scenario string
	// Boundary is the index of the one that sets its size.
	Boundary int
	// Recipe is the JSON from which the built-in synthesizer writes Source again; empty for the others.
	Recipe string
}

// Result is what synthesis made of a problem.
type Result struct {
	// Specification is the structured generation specification, as JSON.
	Specification string
	// Generators are the tests, then their controls.
	Generators []Generator
	// MissingControls says why a control could not be written. The tests stand without it.
	MissingControls []string
	Calls           []Call
}

// Synthesizer writes generators. It is safe for concurrent use.
type Synthesizer struct {
	options Options
}

// New checks the options.
func New(options Options) (*Synthesizer, error) {
	var err error
	switch options.Mode, err = ParseMode(string(options.Mode)); {
	case err != nil:
		return nil, err
	case options.Tests < 0 || options.Repairs < 0 || options.MaxTokens < 0:
		return nil, errors.New("the numbers of tests, repairs and tokens cannot be negative")
	case options.Mode.NeedsModel() && options.Client == nil:
		return nil, fmt.Errorf("the %s synthesizer needs a model", options.Mode)
	case options.Mode == Imported && options.Library == nil:
		return nil, errors.New("the imported synthesizer needs a path to generators")
	}
	if options.Tests = cmp.Or(options.Tests, DefaultTests); options.NoInjector {
		options.Catalog = nil
	}
	return &Synthesizer{options}, nil
}

// Synthesize returns at least one test, or an error. With an error, the result still holds the
// specification and the calls made; llm.Stops tells whether the whole run should end.
// try is used only in mode Hybrid, and in mode LLM with repairs.
func (s *Synthesizer) Synthesize(ctx context.Context, p Problem, try Try) (Result, error) {
	specification, task := s.specify(p), s.newTask(p)
	var (
		result Result
		tests  []Generator
		err    error
	)
	if result.Specification, err = specification.json(); err != nil {
		return result, err
	}
	switch s.options.Mode {
	case Builtin:
		tests, err = s.builtinTests(task)
	case Imported:
		tests, err = s.importedTests(p)
	case LLM, Hybrid:
		chat := &conversation{options: s.options, problem: task, specification: specification, try: try}
		tests, err = s.modelTests(ctx, chat)
		result.Calls = chat.calls
	}
	if err != nil {
		return result, err
	}
	tests = tests[:min(len(tests), s.options.Tests)]
	digits := max(2, len(strconv.Itoa(s.options.Tests)))
	for i := range tests {
		tests[i].TestID, tests[i].Kind = fmt.Sprintf("t%0*d", digits, i+1), Generated
	}
	controls, missing := task.controls(tests)
	result.Generators, result.MissingControls = slices.Concat(tests, controls), missing
	return result, nil
}

// firstBoundary is what a generator is recorded at, unless it was built for a boundary.
func (p Problem) firstBoundary() int {
	if len(p.Boundaries) == 0 {
		return NoBoundary
	}
	return p.Boundaries[0].Index
}
