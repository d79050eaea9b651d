package builtin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/compile"
	"stab/stages/synthesize/builtin/internal/python"
)

// turnsPerRound is the number of tests over which boundaries and attacks are spread before they recur.
const turnsPerRound = 5

// A portfolio gives each turn its own boundary and constructions.
type portfolio struct {
	req      Request
	samples  compile.Samples
	arsenal  arsenal
	hints    []spec.Rule
	reserved []string
	// filled is the first boundary with room made for tiny cases, or nil if there is no room.
	filled func() (large, tiny *spec.Boundary)
}

func newPortfolio(req Request, samples compile.Samples) *portfolio {
	p := &portfolio{req: req, samples: samples, arsenal: newArsenal(req)}
	p.filled = sync.OnceValues(func() (_, _ *spec.Boundary) {
		if slices.ContainsFunc(req.Boundaries, func(b spec.Boundary) bool { return b.Capped }) {
			return nil, nil // the lines of further cases could take the input over the limit
		}
		first := req.Boundaries[slices.IndexFunc(req.Boundaries, func(b spec.Boundary) bool { return b.Index == 0 })]
		if large, tiny, ok := compile.WithFiller(req.Spec, samples, first); ok {
			return &large, &tiny
		}
		return nil, nil
	})
	if len(req.Spec.Unread) > 0 {
		p.hints = hints(req.Spec, samples)
	}
	if req.Catalog != nil {
		for _, c := range req.Catalog.Constructions {
			p.reserved = append(p.reserved, c.ID)
			for _, statement := range c.Imports {
				p.reserved = append(p.reserved, python.Imported(statement)...)
			}
		}
	}
	return p
}

// compile writes a turn's generator, giving up the filler and then the hints if they do not fit.
func (p *portfolio) compile(turn int) (compile.Plan, *compile.Program, error) {
	plan := compile.Plan{
		Boundary: p.boundary(turn), Turn: turn, Reserved: p.reserved,
		Seed: spec.Seed(p.req.Seed, "test", strconv.Itoa(turn)),
	}
	plan.Choose = func(part compile.Part) (catalog.Construction, bool) {
		// Very many arrays or strings are too short for a pattern to hurt, and a processor learns one that recurs.
		isSequence := part.Shape == catalog.Array || part.Shape == catalog.String
		if isSequence && plan.Boundary.Name == spec.MostCases && turn < turnsPerRound && !p.arsenal.cautious {
			return catalog.Construction{}, false
		}
		return p.arsenal.choose(part, turn)
	}
	s := p.req.Spec
	plan.Cautious = len(s.Unread) > 0
	// Sizes give way only after a whole spare round has left the tests too few.
	plan.Slack = int64(max(0, turn+1-p.req.Tests-turnsPerRound))
	if len(p.hints) > 0 && turn%turnsPerRound != 4 {
		hinted := s
		hinted.Rules = slices.Concat(s.Rules, p.hints)
		if program, err := compile.Compile(hinted, p.samples, plan); err == nil {
			return plan, program, nil
		}
	}
	if plan.Boundary.Index == 0 && slices.Contains(fillerTurns, turn%turnsPerRound) {
		if large, tiny := p.filled(); large != nil {
			filled := plan
			filled.Boundary, filled.Filler = *large, tiny
			if program, err := compile.Compile(s, p.samples, filled); err == nil {
				return filled, program, nil
			}
		}
	}
	program, err := compile.Compile(s, p.samples, plan)
	return plan, program, err
}

// fillerTurns put one huge case among many tiny ones.
var fillerTurns = []int{1, 2}

// boundary gives the last turns of each round to the other boundaries, and the rest to the first.
func (p *portfolio) boundary(turn int) spec.Boundary {
	const mostOthers = 2
	first, others := p.req.Boundaries[0], p.req.Boundaries[1:]
	if turn < turnsPerRound {
		others = slices.DeleteFunc(slices.Clone(others), p.isLight)
	}
	fromEnd := turnsPerRound - 1 - turn%turnsPerRound
	if fromEnd >= min(len(others), mostOthers) {
		return first
	}
	return others[(turn/turnsPerRound*mostOthers+fromEnd)%len(others)]
}

// isLight reports whether a boundary splits the data into cases that are too few to cost more than they save.
func (p *portfolio) isLight(b spec.Boundary) bool {
	const leastCases = 1000
	cases, ok := b.Value(spec.Variables(p.req.Spec.Format)[0].Name)
	return b.Name == spec.MostCases && ok && cases.IsInt64() && cases.Int64() < leastCases
}

func (p *portfolio) describe(plan compile.Plan, program *compile.Program) Generator {
	g := Generator{Source: source(plan, program), Boundary: plan.Boundary.Index}
	var ids []string
	for _, a := range program.Attacks {
		// The catalog's constructions lead the name, as they say the most.
		if scenario := p.arsenal.scenarios[a.ID]; scenario != "" && g.Scenario == "" {
			g.Scenario, ids = scenario, slices.Insert(ids, 0, a.ID)
		} else {
			ids = append(ids, a.ID)
		}
	}
	g.Construction = cmp.Or(strings.Join(ids, "+"), "uniform")
	return g
}
