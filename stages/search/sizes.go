package search

import (
	"context"
	"math"
	"math/big"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	// leastScaled is the smallest size that a probe reduces. Below it, a size is more of a parameter.
	leastScaled = 48
	// leastDriver is the smallest number by which the growth of a cost can be told.
	leastDriver = 8
)

// capped keeps every size at most as it is at the boundary, so that none grows into the room that others leave.
// The chosen quantities get the bound that limit gives.
func (s *Space) capped(full spec.Boundary, chosen []quantity, limit func(*big.Int) *big.Int) (rules []spec.Rule) {
	for _, q := range s.quantities {
		switch value, ok := q.at(full); {
		case ok && slices.Contains(chosen, q):
			rules = append(rules, atMost(q.Ref, larger(q.floor(), limit(value))))
		case ok && q.isSize:
			rules = append(rules, atMost(q.Ref, value))
		}
	}
	return rules
}

// reaching lists the quantities that are at least so large at a boundary, of the first kind that has any.
func (s *Space) reaching(b spec.Boundary, least float64, kinds ...func(quantity) bool) (found []quantity) {
	for _, isOfKind := range kinds {
		for _, q := range s.quantities {
			if value, ok := q.at(b); ok && isOfKind(q) && toFloat(value) >= least {
				found = append(found, q)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func isInnerSize(q quantity) bool { return q.isSize && !q.isCases }
func isSize(q quantity) bool      { return q.isSize }
func isValue(q quantity) bool     { return !q.isSize && q.Aspect == spec.Value }

// scaled writes a point's generator with its large sizes at a share of their most.
func (s *Space) scaled(ctx context.Context, p Point, share float64) (Generator, error) {
	if share >= 1 {
		return s.write(ctx, p, nil)
	}
	return s.write(ctx, p, func(full spec.Boundary) []spec.Rule {
		chosen := s.reaching(full, leastScaled, isInnerSize, isSize)
		if chosen == nil {
			return nil
		}
		return s.capped(full, chosen, func(n *big.Int) *big.Int { return larger(times(n, share), big.NewInt(leastScaled/4)) })
	})
}

// IsOpen reports whether the statement, as it was read, leaves the size of an input or else its values without a limit.
func (s *Space) IsOpen(ctx context.Context) bool {
	if all, _ := s.boundaries(ctx, nil); slices.ContainsFunc(all, func(b spec.Boundary) bool { return b.Name == spec.AsExamples }) {
		return true
	}
	return !slices.ContainsFunc(s.quantities, isSize) && slices.ContainsFunc(s.quantities, func(q quantity) bool { return isValue(q) && !isBounded(s.Spec, q.Ref) })
}

// Axis is the number by which an input's growth is told: its largest size or, without sizes, its largest value.
type Axis struct {
	// Name is as in the statement, or len(s) for a length.
	Name string
	// Full is its value in the generator at hand.
	Full float64
	// Along are the quantities that grow in step with it.
	along []quantity
	point Point
}

// Axis reports false for an input that has no large number.
func (s *Space) Axis(g Generator) (axis Axis, ok bool) {
	b := g.Recipe.Boundary
	all := s.reaching(b, leastDriver, isInnerSize, isSize, isValue)
	for _, q := range all {
		if value, _ := q.at(b); toFloat(value) > axis.Full {
			axis.Name, axis.Full = q.String(), toFloat(value)
		}
	}
	axis.point = g.Point
	axis.along = slices.DeleteFunc(all, func(q quantity) bool {
		value, _ := q.at(b)
		return toFloat(value) < math.Sqrt(axis.Full)
	})
	return axis, len(all) > 0
}

// Resized writes the generator of an axis at a smaller value.
func (s *Space) Resized(ctx context.Context, axis Axis, value float64) (Generator, error) {
	return s.write(ctx, axis.point, func(full spec.Boundary) []spec.Rule {
		return s.capped(full, axis.along, func(n *big.Int) *big.Int { return times(n, value/axis.Full) })
	})
}

// Reduced writes a point's generator with no size above most, unless the statement demands more.
func (s *Space) Reduced(ctx context.Context, p Point, most int64) (Generator, error) {
	return s.write(ctx, p, func(full spec.Boundary) []spec.Rule {
		return s.capped(full, s.reaching(full, float64(most), isSize), func(*big.Int) *big.Int { return big.NewInt(most) })
	})
}

// Small writes the generator of a small random input, where wrong answers show. They grow with number, which counts from 0.
// Two in three have small values, which makes ties and zeros likely.
func (s *Space) Small(ctx context.Context, number int) (Generator, error) {
	p := pointOf(recipe.Recipe{Strategy: recipe.Strategy{Uniform: true}, Seed: spec.Seed(s.Seed, "small", strconv.Itoa(number))})
	most := int64(1 + number/3 + number*number/200)
	if letters := 2 + number%2; number%3 != 2 {
		for _, v := range spec.Variables(s.Spec.Format) {
			if all := alphabetOf(s.Spec.Rules, v.Name); len(all) > 2*fewLetters {
				p.rules[v.Name] = spec.Alphabet{Name: v.Name, Chars: string(all[:letters])}
			}
		}
	}
	return s.write(ctx, p, func(full spec.Boundary) (rules []spec.Rule) {
		reach := big.NewInt([]int64{1 + most/2, 3 * most, 0}[number%3])
		for _, q := range s.quantities {
			switch _, known := q.at(full); {
			case !known && q.isSize:
			case q.isSize:
				rules = append(rules, atMost(q.Ref, larger(q.floor(), big.NewInt(most))))
			case isValue(q) && reach.Sign() > 0 && q.floor().CmpAbs(reach) > 0 && q.floor().Sign() < 0:
				rules = append(rules, atLeast(q.Ref, new(big.Int).Neg(reach)), atMost(q.Ref, reach))
			case isValue(q) && reach.Sign() > 0:
				rules = append(rules, atMost(q.Ref, new(big.Int).Add(q.floor(), reach)))
			}
		}
		return rules
	})
}
