// Package search is the embedded exact solver: bisection over a goal's levels,
// and for each level a complete search that splits ranges and propagates.
package search

import (
	"context"
	"errors"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
)

// ErrBudget says that the work allowed for a model ran out before an answer was proved.
var ErrBudget = errors.New("the search budget ran out")

// horizonBits is how far an endless range is searched.
const horizonBits = 128

// errRestart unwinds a search that has failed too often under its first choices.
var errRestart = errors.New("restart")

// Maximize returns the highest level of the goal that the group can reach, or false if it reaches none.
// The model must be propagated, and is left as it was.
func Maximize(ctx context.Context, m *model.Model, group model.Group, goal model.Goal) (interval.Int, bool, error) {
	s := searcher{model: m, group: group, goal: goal, failures: make([]int, len(group.Vars))}
	open := goal.Levels
	if !open.Lo.Finite() {
		if solvable, err := s.reaches(ctx, open.Lo); !solvable {
			return interval.Zero, false, err
		}
	}
	var best interval.Int
	found := false
	// The answer is usually at or near the top, so the first steps down are short.
	for step := interval.Zero; !open.Empty(); {
		level := interval.Max(open.Hi.Sub(step), middle(open))
		reached, err := s.reaches(ctx, level)
		switch {
		case err != nil:
			return interval.Zero, false, err
		case reached:
			best, found, open.Lo = level, true, level.Add(interval.One)
		default:
			open.Hi = level.Sub(interval.One)
		}
		if step.Less(open.Hi.Sub(open.Lo)) {
			step = step.Mul(step).Add(interval.One)
		}
	}
	return best, found, nil
}

// middle rounds up, and is infinite where the lower end is.
func middle(r interval.Range) interval.Int { return r.Lo.Add(r.Hi).CeilDiv(interval.Of(2)) }

type searcher struct {
	model *model.Model
	group model.Group
	goal  model.Goal
	// failures counts the dead ends under each variable, and outlives restarts.
	failures []int
	// patience is the number of dead ends left before the next restart.
	patience int
}

func (s *searcher) reaches(ctx context.Context, level interval.Int) (bool, error) {
	defer s.model.Undo(s.model.Mark())
	if s.model.Spent() {
		return false, ErrBudget
	}
	if s.model.Demand(s.goal, level); !s.model.Propagate() {
		return false, nil
	}
	for patience := 32; ; patience *= 4 {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		s.patience = patience
		if solved, err := s.solve(); !errors.Is(err, errRestart) {
			return solved, err
		}
	}
}

// solve reports whether the propagated model has a solution.
func (s *searcher) solve() (bool, error) {
	if s.model.Spent() {
		return false, ErrBudget
	}
	chosen := s.choose()
	if chosen < 0 {
		return s.verify()
	}
	id, mark := s.group.Vars[chosen], s.model.Mark()
	for i, part := range split(s.model.Bounds(id)) {
		if part.Empty() {
			continue
		}
		if i > 0 && !part.Finite() && max(part.Lo.BitLen(), part.Hi.BitLen()) > horizonBits {
			return false, ErrBudget
		}
		if !s.model.Try(id, part) {
			s.failures[chosen]++
			if s.patience--; s.patience < 0 {
				return false, errRestart
			}
			continue
		}
		solved, err := s.solve()
		if s.model.Undo(mark); solved || err != nil {
			return solved, err
		}
	}
	return false, nil
}

// verify accepts a full assignment, unless it hangs on a power too large to work out.
func (s *searcher) verify() (bool, error) {
	for _, id := range s.group.Nodes {
		if s.model.Node(id).Op == model.Pow && s.model.Binding(id) {
			return false, ErrBudget
		}
	}
	return true, nil
}

// choose returns the position of the variable to split, or -1 if all are fixed.
// It prefers short ranges, and the variables at which the search has failed.
func (s *searcher) choose() int {
	const endlessBits = 1 << 24
	chosen, chosenBits := -1, 0
	for i, id := range s.group.Vars {
		r := s.model.Bounds(id)
		if r.Fixed() {
			continue
		}
		bits := endlessBits
		if r.Finite() {
			bits = r.Hi.Sub(r.Lo).BitLen()
		}
		if chosen < 0 || bits*(1+s.failures[chosen]) < chosenBits*(1+s.failures[i]) {
			chosen, chosenBits = i, bits
		}
	}
	return chosen
}

// split divides a range into a first guess and two halves of the rest.
func split(r interval.Range) [3]interval.Range {
	one := interval.One
	switch {
	case r.Hi.Finite():
		cut := middle(r)
		if !r.Lo.Finite() {
			cut = r.Hi.Sub(r.Hi.Abs().Mul(interval.Of(2))).Sub(one)
		}
		return [3]interval.Range{interval.Point(r.Hi), {Lo: cut, Hi: r.Hi.Sub(one)}, {Lo: r.Lo, Hi: cut.Sub(one)}}
	case r.Lo.Finite():
		parts := split(r.Neg())
		return [3]interval.Range{parts[0].Neg(), parts[1].Neg(), parts[2].Neg()}
	}
	return [3]interval.Range{interval.Point(interval.Zero), interval.AtLeast(one), interval.AtMost(one.Neg())}
}
