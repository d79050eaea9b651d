package synthesize

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
	"stab/stages/synthesize/builtin/recipe"
)

// task is one problem on its way through synthesis.
type task struct {
	Problem
	// planner reads the problem once, for the tests and the controls alike.
	planner func() (*builtin.Planner, error)
}

func (s *Synthesizer) newTask(p Problem) task {
	return task{p, sync.OnceValues(func() (*builtin.Planner, error) {
		return builtin.NewPlanner(builtin.Request{
			Spec: p.Spec, Examples: p.Examples, Scenarios: p.Scenarios,
			Catalog: s.options.Catalog, RetrievedOnly: s.options.RetrievedOnly, Seed: spec.Seed(s.options.Seed, p.ID),
		})
	})}
}

func (s *Synthesizer) builtinTests(p task) ([]Generator, error) {
	planner, err := p.planner()
	if err != nil {
		return nil, err
	}
	write, boundaries := planner.Tests, p.Boundaries
	if s.options.NoInjector {
		write = planner.UniformTests
	}
	switch {
	case s.options.NoSaturator:
		boundaries = builtin.Unsaturated
	case s.options.LargestOnly:
		boundaries = boundaries[:min(1, len(boundaries))]
	}
	made, err := write(boundaries, s.options.Tests)
	tests := make([]Generator, len(made))
	for i, g := range made {
		if tests[i] = fromBuiltin(g); s.options.NoSaturator {
			tests[i].Boundary = p.firstBoundary()
		}
	}
	return tests, err
}

func fromBuiltin(g builtin.Generator) Generator {
	text, _ := json.Marshal(g.Recipe) // It holds only numbers, text and flags.
	return Generator{
		Source: g.Source, Synthesizer: Builtin, Construction: g.Construction, Scenario: g.Scenario,
		Boundary: g.Recipe.Boundary.Index, Recipe: string(text),
	}
}

// controls returns a random input for boundary 0 and for each set of sizes that a test uses, and
// the reasons for those that the spec does not allow.
func (p task) controls(tests []Generator) (controls []Generator, missing []string) {
	for _, b := range p.Boundaries {
		if b.Index != 0 && !slices.ContainsFunc(tests, func(g Generator) bool { return g.Boundary == b.Index }) {
			continue
		}
		for i, sizes := range sizesAt(b, tests) {
			var made builtin.Generator
			planner, err := p.planner()
			if err == nil {
				made, err = planner.ControlOf(sizes)
			}
			if err != nil {
				missing = append(missing, fmt.Sprintf("no control at boundary %d: %v", b.Index, err))
				continue
			}
			control := fromBuiltin(made)
			if control.TestID, control.Kind = "c"+strconv.Itoa(b.Index), Control; i > 0 {
				control.TestID += "-" + strconv.Itoa(i)
			}
			controls = append(controls, control)
		}
	}
	return controls, missing
}

// sizesAt returns a boundary's own sizes, and then the others that tests have at it, as with tiny cases added.
func sizesAt(b spec.Boundary, tests []Generator) []recipe.Recipe {
	key := func(r recipe.Recipe) string {
		text, _ := json.Marshal([]any{r.Boundary.Values, r.Filler})
		return string(text)
	}
	all := []recipe.Recipe{{Boundary: b}}
	for _, test := range tests {
		var r recipe.Recipe
		if json.Unmarshal([]byte(test.Recipe), &r) == nil && r.Boundary.Index == b.Index &&
			!slices.ContainsFunc(all, func(known recipe.Recipe) bool { return key(known) == key(r) }) {
			all = append(all, r)
		}
	}
	return all
}
