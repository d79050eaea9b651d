package builtin

import (
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/compile"
)

// Unsaturated returns the request with no boundary. Each size is then drawn, in the order read,
// from the range that the sizes before it leave.
func (req Request) Unsaturated() Request {
	req.Boundaries = []spec.Boundary{{Index: -1}}
	return req
}

// Unshaped is Synthesize with every choice uniformly random. Its tests use the same boundaries.
func Unshaped(req Request) ([]Generator, error) {
	samples, err := req.samples()
	if err != nil {
		return nil, err
	}
	p := &portfolio{req: req}
	var generators []Generator
	for turn := 0; len(generators) < req.Tests && turn < req.Tests+turnsPerRound; turn++ {
		plan := compile.Plan{Boundary: p.boundary(turn), Uniform: true, Seed: spec.Seed(req.Seed, "test", strconv.Itoa(turn))}
		var program *compile.Program
		if program, err = compile.Compile(req.Spec, samples, plan); err == nil {
			generators = append(generators, Generator{Source: source(plan, program), Construction: "uniform", Boundary: plan.Boundary.Index})
		}
	}
	if len(generators) == 0 {
		return nil, err
	}
	return generators, nil
}
