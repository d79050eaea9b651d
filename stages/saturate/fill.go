package saturate

import (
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
func (p *planner) byBounds(g model.Group, lists ...[]model.ID) []model.Share {
	var shares []model.Share
	for _, id := range p.open(g, lists...) {
		shares = append(shares, model.Share{Node: id, Weight: p.model.Bounds(id).Hi})
	}
	return shares
}

// fill raises nodes together, in proportion to their weights. Those that can go further
// then rise again, so that none is starved and none is left short.
func (p *planner) fill(g model.Group, shares []model.Share, how precision) {
	for p.err == nil {
		shares = slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool { return p.model.Bounds(s.Node).Fixed() })
		if len(shares) == 0 {
			return
		}
		before := len(shares)
		if before > 1 {
			shares = p.raiseTogether(g, shares, how)
		}
		if len(shares) == before {
			p.raise(g, shares[0].Node, how)
			shares = shares[1:]
		}
	}
}

// raise maximises one node.
func (p *planner) raise(g model.Group, id model.ID, how precision) {
	r := p.model.Bounds(id)
	if how == roughly {
		p.raiseTogether(g, []model.Share{{Node: id, Weight: r.Hi}}, how)
		return
	}
	goal := model.Goal{Shares: []model.Share{{Node: id, Weight: interval.One}}, Scale: interval.One, Levels: r}
	level, reached := p.maximize(g, goal)
	if !reached {
		p.fail(errInfeasible)
		return
	}
	p.model.Narrow(id, interval.AtMost(level))
	p.hold(goal, level)
}

// raiseTogether holds the shares at their highest common level, and returns those with room left.
func (p *planner) raiseTogether(g model.Group, shares []model.Share, how precision) []model.Share {
	goal := model.Goal{Shares: slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool { return s.Weight.Sign() <= 0 })}
	if len(goal.Shares) == 0 {
		return shares
	}
	level, reached := p.level(g, &goal, how)
	if !reached {
		return shares
	}
	if how == exactly {
		p.hold(goal, level)
		return shares
	}
	goal.Scale = goal.Scale.Mul(interval.Of(100))
	p.hold(goal, level.Mul(interval.Of(99)))
	return slices.DeleteFunc(slices.Clone(shares), func(s model.Share) bool {
		r := p.model.Bounds(s.Node)
		return !r.Lo.Mul(interval.Of(105)).Less(r.Hi.Mul(interval.Of(100)))
	})
}

// level finds the highest common level of a goal's shares, and sets the goal's scale to suit.
func (p *planner) level(g model.Group, goal *model.Goal, how precision) (interval.Int, bool) {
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
			return interval.Zero, false
		}
		level, reached := p.maximize(g, *goal)
		// A low level on a coarse scale says little, so the scale is refined around it.
		zoom := roughSteps.FloorDiv(level.Add(interval.One))
		if !reached || zoom.Less(interval.Of(2)) || goal.Scale.Equal(finest) {
			return level, reached
		}
		goal.Scale = interval.Min(finest, goal.Scale.Mul(zoom))
	}
}

// ceiling returns about the most that a node can be, without holding it there.
func (p *planner) ceiling(g model.Group, id model.ID) interval.Int {
	r := p.model.Bounds(id)
	if r.Fixed() || r.Hi.Sign() <= 0 || p.isCases(id) {
		return r.Hi
	}
	goal := model.Goal{Shares: []model.Share{{Node: id, Weight: r.Hi}}}
	level, _ := p.level(g, &goal, roughly)
	return level.Mul(r.Hi).CeilDiv(goal.Scale)
}
