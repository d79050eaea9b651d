package saturate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/translate"
)

// planner fixes a problem's quantities in order of priority. It keeps only the optimal levels that
// a solver proves, never the solver's own assignment, so every engine gives the same boundary.
type planner struct {
	*translate.Problem
	model *model.Model
	opts  Options
	ctx   context.Context
	// err is the first failure. After it no goal is reached, so the remaining steps fall through.
	err error
	// bounded are the quantities that get settings, and nodes holds theirs by role.
	bounded []translate.Quantity
	nodes   [translate.Element + 1][]model.ID
	// totals are the problem's bounded ones; links are their nodes, and opposed those that
	// fall as a variable rises.
	totals         []translate.Total
	links, opposed []model.ID

	// largest holds some values of boundary 0.
	largest map[model.ID]interval.Int

	// capped and solvers are about the boundary in hand.
	capped  bool
	solvers []string
}

func newPlanner(ctx context.Context, problem *translate.Problem, opts Options) *planner {
	m := problem.Model
	p := &planner{Problem: problem, model: m, opts: opts, ctx: ctx}
	for _, q := range problem.Quantities {
		if !m.Range(q.Value).Hi.Finite() {
			continue
		}
		p.bounded = append(p.bounded, q)
		if !q.Value.IsConst() {
			if id := m.Intern(q.Value); !slices.Contains(p.nodes[q.Role], id) {
				p.nodes[q.Role] = append(p.nodes[q.Role], id)
			}
		}
	}
	p.links = slices.Clone(p.nodes[translate.Size])
	for _, total := range problem.Totals {
		if !m.Bounds(total.Whole).Hi.Finite() {
			continue
		}
		p.totals, p.links = append(p.totals, total), append(p.links, total.Whole, total.Case)
		for _, factor := range total.Factors {
			if m.Node(factor).Op == model.Linear {
				p.opposed = append(p.opposed, factor)
			}
		}
	}
	m.Propagate()
	return p
}

// grow fixes every bounded quantity.
func (p *planner) grow(s shape) error {
	for _, g := range p.model.Groups(p.opposed) {
		if len(g.Vars) == 1 && !slices.ContainsFunc(p.opposed, g.Has) {
			p.growByRule(g.Vars[0])
		}
	}
	for _, g := range p.model.Groups(p.links) {
		if p.growGroup(g, s); p.err != nil {
			break
		}
	}
	return p.err
}

// growByRule sends an independent variable to its upper bound, if it may take that value.
func (p *planner) growByRule(id model.ID) {
	r := p.model.Bounds(id)
	switch {
	case r.Hi.Finite():
		p.model.Try(id, interval.Point(r.Hi))
	case r.Lo.Finite():
		p.model.Try(id, interval.Point(r.Lo))
	default:
		p.model.Try(id, interval.Point(interval.Zero))
	}
}

func (p *planner) growGroup(g model.Group, s shape) {
	if p.takeCorner(g) {
		return
	}
	if _, solvable := p.maximize(g, anySolution); !solvable {
		p.fail(errInfeasible)
		return
	}
	p.lead(g, s)
	p.growSizes(g)
	// With the sizes fixed, the values fall apart into smaller groups.
	scalars, elements := p.nodes[translate.Scalar], p.nodes[translate.Element]
	for _, part := range p.model.Groups(nil) {
		if len(part.Vars) > 0 && g.Has(part.Vars[0]) && len(p.open(part, scalars, elements)) > 0 && !p.takeCorner(part) {
			p.fill(part, p.byBounds(part, scalars), exactly)
			p.fill(part, p.byBounds(part, elements), exactly)
		}
	}
}

// takeCorner fixes a group if all that should grow in it can be at its upper bound at once.
func (p *planner) takeCorner(g model.Group) bool {
	shares := p.byBounds(g, p.links, p.nodes[translate.Scalar], p.nodes[translate.Element])
	goal := model.Goal{Shares: shares, Scale: interval.One, Levels: interval.Point(interval.One)}
	level, reached := p.maximize(g, goal)
	if reached {
		p.hold(goal, level)
	}
	return reached
}

// open returns those of the nodes that belong to the group and are not fixed yet, each once.
func (p *planner) open(g model.Group, lists ...[]model.ID) []model.ID {
	var open []model.ID
	for _, list := range lists {
		for _, id := range list {
			if g.Has(id) && !p.model.Bounds(id).Fixed() && !slices.Contains(open, id) {
				open = append(open, id)
			}
		}
	}
	return open
}

// maximize returns the highest level of a goal, if any is reached.
func (p *planner) maximize(g model.Group, goal model.Goal) (level interval.Int, reached bool) {
	if p.err != nil {
		return interval.Zero, false
	}
	best, err := p.opts.Solver.maximize(p.ctx, p.model, g, goal)
	if p.err = err; err == nil && !slices.Contains(p.solvers, best.by) {
		p.solvers = append(p.solvers, best.by)
	}
	return best.level, best.reached && err == nil
}

// hold keeps a goal at a level that it is known to reach.
func (p *planner) hold(goal model.Goal, level interval.Int) {
	if p.model.Demand(goal, level); !p.model.Propagate() {
		p.fail(fmt.Errorf("the %s solver reached a level that the constraints refute", p.opts.Solver.Name()))
	}
}

func (p *planner) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *planner) solverName() string {
	if len(p.solvers) == 0 {
		return ruleName
	}
	slices.Sort(p.solvers)
	return strings.Join(p.solvers, "+")
}
