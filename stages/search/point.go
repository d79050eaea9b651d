package search

import (
	"maps"
	"math"
	"math/big"
	"reflect"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

// Point is one kind of input, at whatever size: a recipe, and rules that narrow the problem's own.
type Point struct {
	recipe recipe.Recipe
	bands  map[spec.Ref]band
	// rules are indexed by what they decide, so that a later one takes the place of its rival.
	rules map[string]spec.Constraint
}

func pointOf(r recipe.Recipe) Point { return Point{recipe: r}.clone() }

func (p Point) clone() Point {
	own := Point{recipe: p.recipe, bands: map[spec.Ref]band{}, rules: map[string]spec.Constraint{}}
	own.recipe.Constructions = map[string]string{}
	maps.Copy(own.recipe.Constructions, p.recipe.Constructions)
	maps.Copy(own.bands, p.bands)
	maps.Copy(own.rules, p.rules)
	return own
}

// band is a part of a quantity's range. Its ends are shares of that range, so it means the same at every size.
type band struct {
	from, to float64
	// logarithmic takes the ends as exponents: 0.5 is the square root.
	logarithmic bool
}

// rules bound a quantity, whose range ends at high, to the band.
func (b band) rules(q quantity, high *big.Int) (rules []spec.Rule) {
	low := q.floor()
	if b.logarithmic && low.Sign() < 0 && high.Sign() > 0 {
		low = new(big.Int)
	}
	span := new(big.Int).Sub(high, low)
	if span.Sign() <= 0 {
		return nil
	}
	at := func(share float64) *big.Int {
		if b.logarithmic && share < 1 {
			return new(big.Int).Add(low, times(big.NewInt(1), math.Pow(toFloat(span)+1, share)-1))
		}
		return new(big.Int).Add(low, times(span, share))
	}
	if from := at(b.from); from.Cmp(q.floor()) > 0 {
		rules = append(rules, atLeast(q.Ref, from))
	}
	if to := at(b.to); to.Cmp(high) < 0 {
		rules = append(rules, atMost(q.Ref, to))
	}
	return rules
}

// with returns a spec that also has the rules. An alphabet or a list of tokens takes the place of the one before it.
func with(s spec.Spec, rules ...spec.Rule) spec.Spec {
	s.Rules = slices.Clone(s.Rules)
	for _, rule := range rules {
		switch added := rule.Constraint; added.(type) {
		case spec.Alphabet, spec.OneOf:
			s.Rules = slices.DeleteFunc(s.Rules, func(r spec.Rule) bool {
				return reflect.TypeOf(r.Constraint) == reflect.TypeOf(added) && slices.Equal(spec.Names(r.Constraint), spec.Names(added))
			})
		}
		s.Rules = append(s.Rules, rule)
	}
	return s
}
