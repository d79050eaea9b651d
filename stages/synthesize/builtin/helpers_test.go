package builtin_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"stab/catalog"
	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

const tests = 5

// An outcome is what running a generator gave.
type outcome struct {
	Input, Failure string
	Seconds        float64
}

// run runs generators in one interpreter, which is far quicker than one each.
func run(tb testing.TB, generators ...builtin.Generator) []outcome {
	tb.Helper()
	python := os.Getenv("STAB_TEST_PYTHON")
	if python == "" {
		tb.Skip("STAB_TEST_PYTHON is not set")
	}
	sources := make([]string, len(generators))
	for i, g := range generators {
		sources[i] = g.Source
	}
	list, err := json.Marshal(sources)
	if err != nil {
		tb.Fatal(err)
	}
	command := exec.CommandContext(tb.Context(), python, "-I", "testdata/run.py")
	command.Stdin, command.Stderr = bytes.NewReader(list), os.Stderr
	output, err := command.Output()
	if err != nil {
		tb.Fatal(err)
	}
	var outcomes []outcome
	if err := json.Unmarshal(output, &outcomes); err != nil {
		tb.Fatal(err)
	}
	return outcomes
}

func parse(tb testing.TB, text string) spec.Spec {
	tb.Helper()
	s, err := spec.ParseText("status: confirmed\n" + text)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

// A problem is a request and its boundaries.
type problem struct {
	builtin.Request
	Boundaries []spec.Boundary
}

func request(tb testing.TB, s spec.Spec) problem {
	tb.Helper()
	boundaries, err := saturate.Saturate(tb.Context(), s, saturate.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return problem{builtin.Request{Spec: s, Catalog: catalog.Default(), Seed: 1}, boundaries}
}

func (p problem) planner(tb testing.TB) *builtin.Planner {
	tb.Helper()
	planner, err := builtin.NewPlanner(p.Request)
	if err != nil {
		tb.Fatal(err)
	}
	return planner
}

// write returns the tests and then the first boundary's control.
func (p problem) write() ([]builtin.Generator, error) {
	planner, err := builtin.NewPlanner(p.Request)
	if err != nil {
		return nil, err
	}
	generators, err := planner.Tests(p.Boundaries, tests)
	if err != nil {
		return nil, err
	}
	control, err := planner.Control(p.Boundaries[0])
	if err != nil {
		return generators, err
	}
	control.Construction = "control"
	return append(generators, control), nil
}

func synthesize(tb testing.TB, p problem) []builtin.Generator {
	tb.Helper()
	generators, err := p.planner(tb).Tests(p.Boundaries, tests)
	if err != nil {
		tb.Fatal(err)
	}
	return generators
}

func controls(tb testing.TB, p problem) []builtin.Generator {
	tb.Helper()
	var generators []builtin.Generator
	for _, b := range p.Boundaries {
		g, err := p.planner(tb).Control(b)
		if err != nil {
			tb.Fatal(err)
		}
		generators = append(generators, g)
	}
	return generators
}

// fault says why an outcome is not an input that keeps the spec, or "" if it is one.
func fault(tb testing.TB, s spec.Spec, o outcome) string {
	tb.Helper()
	if o.Failure != "" {
		return o.Failure
	}
	validator, err := spec.NewValidator(s)
	if err != nil {
		tb.Fatal(err)
	}
	if verdict := validator.Check([]byte(o.Input)); verdict.Validity == spec.Invalid {
		return verdict.Reason
	}
	return ""
}
