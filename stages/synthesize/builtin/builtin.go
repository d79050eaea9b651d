// Package builtin writes efficiency tests without a model: it compiles a spec, its boundaries and
// the catalog's constructions into Python generators.
package builtin

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/compile"
)

// spareTurns is how many more plans than tests are tried, since some fail and some repeat another.
const spareTurns = 25

// Request is a problem as the statement alone describes it.
type Request struct {
	Spec       spec.Spec
	Examples   []spec.Example
	Boundaries []spec.Boundary
	// Scenarios are the ids of those retrieved, best first.
	Scenarios []string
	// Catalog supplies the constructions. With nil, arrays, strings and graphs are random.
	Catalog *catalog.Catalog
	// RetrievedOnly leaves out constructions that belong to none of Scenarios.
	RetrievedOnly bool
	// Seed is already mixed with the problem's id.
	Seed  uint64
	Tests int
}

// Generator is a self-contained Python file whose generate() returns one input.
type Generator struct {
	Source string
	// Construction names what was done to the input, its parts joined by "+"; "uniform" if nothing was.
	Construction string
	// Scenario is that of the first catalog construction used, if any was.
	Scenario string
	// Boundary is the Index of the boundary that sets the input's size.
	Boundary int
}

// Synthesize returns up to req.Tests different generators, best first. There are fewer only where
// the constraints leave few inputs. It fails if it cannot write any.
func Synthesize(req Request) ([]Generator, error) {
	samples, err := req.samples()
	if err != nil {
		return nil, err
	}
	p := newPortfolio(req, samples)
	var (
		generators []Generator
		bodies     []string
		firstErr   error
	)
	for turn := 0; len(generators) < req.Tests && turn < req.Tests+spareTurns; turn++ {
		plan, program, err := p.compile(turn)
		if err != nil {
			if firstErr == nil {
				firstErr = err
			}
			if len(generators) == 0 && turn >= len(req.Boundaries)+turnsPerRound {
				break
			}
			continue
		}
		if body := program.File.Body(); program.Random || !slices.Contains(bodies, body) {
			bodies, generators = append(bodies, body), append(generators, p.describe(plan, program))
		}
	}
	if len(generators) == 0 {
		return nil, firstErr
	}
	return generators, nil
}

// Control returns a generator of a uniformly random valid input at the boundary with that Index.
func Control(req Request, boundary int) (Generator, error) {
	samples, err := req.samples()
	if err != nil {
		return Generator{}, err
	}
	i := slices.IndexFunc(req.Boundaries, func(b spec.Boundary) bool { return b.Index == boundary })
	if i < 0 {
		return Generator{}, fmt.Errorf("there is no boundary %d", boundary)
	}
	plan := compile.Plan{Boundary: req.Boundaries[i], Uniform: true, Seed: spec.Seed(req.Seed, "control", strconv.Itoa(boundary))}
	program, err := compile.Compile(req.Spec, samples, plan)
	if err != nil {
		return Generator{}, err
	}
	return Generator{Source: source(plan, program), Construction: "uniform", Boundary: boundary}, nil
}

func (req Request) samples() (compile.Samples, error) {
	switch {
	case req.Spec.Status == spec.Unknown || len(spec.Variables(req.Spec.Format)) == 0:
		return nil, errors.New("the input format was not understood")
	case len(req.Boundaries) == 0:
		return nil, errors.New("there is no boundary")
	}
	return compile.ReadSamples(req.Spec, req.Examples)
}

func source(plan compile.Plan, program *compile.Program) string {
	var comments []string
	if b := plan.Boundary; b.Index >= 0 {
		comments = append(comments, strings.TrimSuffix(fmt.Sprintf("Boundary %d, %s", b.Index, b.Name), ", ")+".")
	}
	if plan.Boundary.Name == spec.MostCases && !plan.Uniform {
		comments = append(comments, "The most cases: slows work that is repeated for every case.")
	}
	for _, a := range program.Attacks {
		comments = append(comments, fmt.Sprintf("%s (%s) slows %s.", a.ID, a.Variables, a.Slows))
	}
	if len(program.Attacks) == 0 {
		comments = append(comments, "Uniformly random values: slows by size alone.")
	}
	return program.File.Source(comments, plan.Seed%1e9)
}
