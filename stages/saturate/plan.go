package saturate

import (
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

func newPlanner(problem *translate.Problem, opts Options) *planner {
	m := problem.Model
	p := &planner{Problem: problem, model: m, opts: opts}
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
func (p *planner) grow(ctx context.Context, s shape) error {
	for _, g := range p.model.Groups(p.opposed) {
		if len(g.Vars) == 1 && !slices.ContainsFunc(p.opposed, g.Has) {
			p.growByRule(g.Vars[0])
		}
	}
	for _, g := range p.model.Groups(p.links) {
		if err := p.growGroup(ctx, g, s); err != nil {
			return err
		}
	}
	return nil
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

func (p *planner) growGroup(ctx context.Context, g model.Group, s shape) error {
	if done, err := p.takeCorner(ctx, g); done || err != nil {
		return err
	}
	if best, err := p.maximize(ctx, g, anySolution); err != nil {
		return err
	} else if !best.reached {
		return errInfeasible
	}
	if err := p.lead(ctx, g, s); err != nil {
		return err
	}
	if err := p.growSizes(ctx, g); err != nil {
		return err
	}
	// With the sizes fixed, the values fall apart into smaller groups.
	for _, part := range p.model.Groups(nil) {
		if len(part.Vars) > 0 && g.Has(part.Vars[0]) {
			if err := p.growValues(ctx, part); err != nil {
				return err
			}
		}
	}
	return nil
}

// takeCorner fixes a group if all that should grow in it can be at its upper bound at once.
func (p *planner) takeCorner(ctx context.Context, g model.Group) (bool, error) {
	goal := model.Goal{Scale: interval.One, Levels: interval.Point(interval.One)}
	for _, id := range p.open(g, p.links, p.nodes[translate.Scalar], p.nodes[translate.Element]) {
		goal.Shares = append(goal.Shares, model.Share{Node: id, Weight: p.model.Bounds(id).Hi})
	}
	best, err := p.maximize(ctx, g, goal)
	if err != nil || !best.reached {
		return false, err
	}
	return true, p.hold(goal, best.level)
}

func (p *planner) growValues(ctx context.Context, g model.Group) error {
	if len(p.open(g, p.nodes[translate.Scalar], p.nodes[translate.Element])) == 0 {
		return nil
	}
	if done, err := p.takeCorner(ctx, g); done || err != nil {
		return err
	}
	if err := p.fill(ctx, g, p.byBounds(g, p.nodes[translate.Scalar]), exactly); err != nil {
		return err
	}
	return p.fill(ctx, g, p.byBounds(g, p.nodes[translate.Element]), exactly)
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

func (p *planner) maximize(ctx context.Context, g model.Group, goal model.Goal) (optimum, error) {
	best, err := p.opts.Solver.maximize(ctx, p.model, g, goal)
	if err == nil && !slices.Contains(p.solvers, best.by) {
		p.solvers = append(p.solvers, best.by)
	}
	return best, err
}

// hold keeps a goal at a level that it is known to reach.
func (p *planner) hold(goal model.Goal, level interval.Int) error {
	if p.model.Demand(goal, level); !p.model.Propagate() {
		return fmt.Errorf("the %s solver reached a level that the constraints refute", p.opts.Solver.Name())
	}
	return nil
}

func (p *planner) solverName() string {
	if len(p.solvers) == 0 {
		return ruleName
	}
	slices.Sort(p.solvers)
	return strings.Join(p.solvers, "+")
}
