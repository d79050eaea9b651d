package saturate

import (
	"context"
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
)

// precision says how close to its optimum a priority is held while the later ones are served.
type precision bool

const (
	exactly precision = true
	// roughly gives up a hundredth, and less than another in finding the optimum.
	roughly precision = false
)

// roughSteps is the number of levels into which a rough optimum is divided.
var roughSteps = interval.Of(256)

// byBounds weighs the open nodes by their upper bounds.
func (p *planner) byBounds(g model.Group, nodes []model.ID) []model.Share {
	var shares []model.Share
	for _, id := range p.open(g, nodes) {
		shares = append(shares, model.Share{Node: id, Weight: p.model.Bounds(id).Hi})
	}
	return shares
}

// fill raises nodes together, in proportion to their weights. Those that can go further
// then rise again, so that none is starved and none is left short.
func (p *planner) fill(ctx context.Context, g model.Group, shares []model.Share, how precision) error {
	for {
		shares = slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool { return p.model.Bounds(s.Node).Fixed() })
		if len(shares) == 0 {
			return nil
		}
		before := len(shares)
		if before > 1 {
			var err error
			if shares, err = p.raiseTogether(ctx, g, shares, how); err != nil {
				return err
			}
		}
		if len(shares) == before {
			if err := p.raise(ctx, g, shares[0].Node, how); err != nil {
				return err
			}
			shares = shares[1:]
		}
	}
}

// raise maximises one node.
func (p *planner) raise(ctx context.Context, g model.Group, id model.ID, how precision) error {
	r := p.model.Bounds(id)
	if how == roughly {
		_, err := p.raiseTogether(ctx, g, []model.Share{{Node: id, Weight: r.Hi}}, how)
		return err
	}
	goal := model.Goal{Shares: []model.Share{{Node: id, Weight: interval.One}}, Scale: interval.One, Levels: r}
	best, err := p.maximize(ctx, g, goal)
	if err != nil {
		return err
	}
	if !best.reached {
		return errInfeasible
	}
	p.model.Narrow(id, interval.AtMost(best.level))
	return p.hold(goal, best.level)
}

// raiseTogether holds the shares at their highest common level, and returns those with room left.
func (p *planner) raiseTogether(ctx context.Context, g model.Group, shares []model.Share, how precision) ([]model.Share, error) {
	goal := model.Goal{Shares: slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool { return s.Weight.Sign() <= 0 })}
	if len(goal.Shares) == 0 {
		return shares, nil
	}
	best, err := p.level(ctx, g, &goal, how)
	if err != nil || !best.reached {
		return shares, err
	}
	if how == exactly {
		return shares, p.hold(goal, best.level)
	}
	goal.Scale = goal.Scale.Mul(interval.Of(100))
	if err := p.hold(goal, best.level.Mul(interval.Of(99))); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool {
		r := p.model.Bounds(s.Node)
		return !r.Lo.Mul(interval.Of(105)).Less(r.Hi.Mul(interval.Of(100)))
	}), nil
}

// level finds the highest common level of a goal's shares, and sets the goal's scale to suit.
func (p *planner) level(ctx context.Context, g model.Group, goal *model.Goal, how precision) (optimum, error) {
	finest := interval.Zero
	for _, s := range goal.Shares {
		finest = interval.Max(finest, s.Weight)
	}
	// Bisecting numbers of thousands of digits would take as many steps.
	const maxExactBits = 256
	goal.Scale = finest
	if how == roughly || finest.BitLen() > maxExactBits {
		goal.Scale = interval.Min(finest, roughSteps)
	}
	for {
		goal.Levels = interval.Range{Hi: goal.Scale}
		for _, s := range goal.Shares {
			goal.Levels.Hi = interval.Min(goal.Levels.Hi, p.model.Bounds(s.Node).Hi.Mul(goal.Scale).FloorDiv(s.Weight))
		}
		if goal.Levels.Empty() {
			return optimum{}, nil
		}
		best, err := p.maximize(ctx, g, *goal)
		// A low level on a coarse scale says little, so the scale is refined around it.
		zoom := roughSteps.FloorDiv(best.level.Add(interval.One))
		if err != nil || !best.reached || zoom.Less(interval.Of(2)) || goal.Scale.Equal(finest) {
			return best, err
		}
		goal.Scale = interval.Min(finest, goal.Scale.Mul(zoom))
	}
}

// ceiling returns about the most that a node can be, without holding it there.
func (p *planner) ceiling(ctx context.Context, g model.Group, id model.ID) (interval.Int, error) {
	r := p.model.Bounds(id)
	if r.Fixed() || r.Hi.Sign() <= 0 || p.isCases(id) {
		return r.Hi, nil
	}
	goal := model.Goal{Shares: []model.Share{{Node: id, Weight: r.Hi}}}
	best, err := p.level(ctx, g, &goal, roughly)
	return best.level.Mul(r.Hi).CeilDiv(goal.Scale), err
}
