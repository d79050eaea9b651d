package search

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"stab/outputs"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	// mostSize and mostValue are where the search for a ceiling ends.
	mostSize, mostValue = 2_000_000, 1_000_000_000_000_000_000
	// precision is how closely a ceiling that is no round number is approached: to one part in so many.
	precision = 500
)

// raiseCeilings takes values first, while inputs are small, and the number of cases last, as large cases matter more.
// A second round helps those that had to wait for a later one.
func (l *learner) raiseCeilings(ctx context.Context) {
	var open []quantity
	for _, isOfKind := range []func(quantity) bool{isValue, isInnerSize, func(q quantity) bool { return q.isCases }} {
		for _, q := range l.stated.quantities {
			if isOfKind(q) && l.ceilings[q.Ref] != nil {
				open = append(open, q)
			}
		}
	}
	for range 2 {
		open = slices.DeleteFunc(open, func(q quantity) bool { return l.raise(ctx, q) })
	}
}

// raise bisects among round numbers, where most limits lie, and then between two of them.
// It reports whether it was the validator that stopped it.
func (l *learner) raise(ctx context.Context, q quantity) (refused bool) {
	rungs := l.ladder(q)
	var above *big.Int
	try := func(high *big.Int) bool {
		reached, tried := l.reach(ctx, q, high, l.kept)
		// A guess that leaves no room for the size may have been needed only because it kept that small.
		for i, blocked := 0, q.isSize && !tried; blocked && !reached && i < len(l.kept); i++ {
			fewer := slices.Delete(slices.Clone(l.kept), i, i+1)
			if reached, _ = l.reach(ctx, q, high, fewer); reached {
				l.kept = fewer
			}
		}
		if reached {
			l.ceilings[q.Ref] = high
		} else {
			above, refused = high, tried
		}
		return reached
	}
	for len(rungs) > 0 {
		if middle := (len(rungs) - 1) / 2; try(rungs[middle]) {
			rungs = rungs[middle+1:]
		} else {
			rungs = rungs[:middle]
		}
	}
	if above == nil {
		return true
	}
	next := new(big.Int).Add(l.ceilings[q.Ref], big.NewInt(1))
	if next.Cmp(above) >= 0 || !try(next) {
		return refused
	}
	for middle := roundBetween(next, above); middle != nil; middle = roundBetween(l.ceilings[q.Ref], above) {
		try(middle)
	}
	return refused
}

// roundBetween returns the roundest number strictly between two, near their middle. It is nil if they are close.
func roundBetween(low, high *big.Int) *big.Int {
	middle := new(big.Int).Add(low, high)
	middle.Rsh(middle, 1)
	least := new(big.Int).Quo(low, big.NewInt(precision))
	for zeros := len(high.String()); zeros >= 0 && spec.PowerOfTen(zeros).CmpAbs(least) >= 0; zeros-- {
		unit := spec.PowerOfTen(zeros)
		below := new(big.Int).Sub(middle, new(big.Int).Mod(middle, unit))
		for _, n := range []*big.Int{below, new(big.Int).Add(below, unit)} {
			if low.Cmp(n) < 0 && n.Cmp(high) < 0 {
				return n
			}
		}
	}
	return nil
}

// ladder lists the round numbers above a quantity's ceiling, up to its stated bound.
func (l *learner) ladder(q quantity) (rungs []*big.Int) {
	_, top := constantBounds(l.stated.Spec.Rules, q.Ref)
	if top == nil {
		if top = big.NewInt(mostValue); q.isSize {
			top = big.NewInt(mostSize)
		}
	}
	for power := int64(1); power < mostValue; power *= 10 {
		for _, digit := range []int64{1, 2, 3, 5} {
			if rung := big.NewInt(digit * power); rung.Cmp(l.ceilings[q.Ref]) > 0 && rung.Cmp(top) < 0 {
				rungs = append(rungs, rung)
			}
		}
	}
	if top.Cmp(l.ceilings[q.Ref]) > 0 {
		rungs = append(rungs, top)
	}
	return rungs
}

// reach reports whether the validator accepts an input in which a quantity comes as near to a ceiling as the other
// rules let it, and whether there was such an input to ask about.
func (l *learner) reach(ctx context.Context, q quantity, high *big.Int, guesses []spec.Rule) (reached, tried bool) {
	ceilings := maps.Clone(l.ceilings)
	ceilings[q.Ref] = high
	top := pointOf(recipe.Recipe{Strategy: recipe.Strategy{Value: recipe.Top, Maximal: true}, Seed: l.stated.Seed})
	for _, share := range []float64{1, 0.9, 0.5} {
		space := l.space(append(slices.Clip(guesses), atLeast(q.Ref, times(high, share))), ceilings)
		g, err := space.write(ctx, top, nil)
		if !q.isSize {
			if small, smallErr := space.Reduced(ctx, top, sampleSize); smallErr == nil {
				g, err = small, nil
			}
		}
		if err != nil {
			continue
		}
		g.Narrowing = atMost(q.Ref, high).Constraint.String()
		made := l.make(ctx, g, outputs.TrialLearn, 0)
		if made == nil || share == 1 {
			return made != nil, true
		}
		most := extents(space.Spec, made.input)[q.Ref].high
		reached = most != nil && most.Cmp(l.ceilings[q.Ref]) > 0
		return reached, reached
	}
	return false, false
}

// isLearnable reports whether a validator could tell more than the statement did.
func isLearnable(s spec.Spec, refused bool) bool {
	return refused || s.Status != spec.Confirmed || len(s.Unread) > 0
}
