package search

import (
	"math"
	"math/big"
	"slices"

	"stab/stages/spec"
)

// quantity is a number of the input that a rule can bound: an integer, a string's length, or how often it has a letter.
type quantity struct {
	spec.Ref
	// isSize is set where it decides how much data there is, and isCases where other sizes are read that many times.
	isSize, isCases bool
	// isColumn is set where one case has many of it.
	isColumn bool
	// low is its constant lower bound, or nil.
	low *big.Int
}

// fewLetters is the largest alphabet whose letters are counted one by one.
const fewLetters = 4

// quantities lists those of a spec in reading order.
func quantities(s spec.Spec) []quantity {
	variables, sizes := spec.Variables(s.Format), sizeRefs(s)
	cases := caseCount(variables, sizes)
	var all []quantity
	for _, v := range variables {
		depth := len(v.Repeats)
		if depth > 0 && slices.Contains(spec.Refs(v.Repeats[0].Count), cases) {
			depth--
		}
		add := func(ref spec.Ref, isSize bool) {
			low, _ := constantBounds(s.Rules, ref)
			all = append(all, quantity{Ref: ref, isSize: isSize, isCases: ref == cases, isColumn: depth > 0, low: low})
		}
		switch value, length := (spec.Ref{Name: v.Name}), (spec.Ref{Name: v.Name, Aspect: spec.Len}); {
		case v.Type == spec.Int && mentions(s.Rules, length):
			add(length, true)
		case v.Type == spec.Int:
			add(value, slices.Contains(sizes, value))
		case v.Type != spec.Real && len(s.Types(v.Name)) == 0:
			add(length, true)
			if letters := alphabetOf(s.Rules, v.Name); len(letters) <= fewLetters {
				for _, letter := range letters {
					add(spec.Ref{Name: v.Name, Aspect: spec.Count, Text: string(letter)}, false)
				}
			}
		}
	}
	return all
}

// sizeRefs lists the integers that count repeats, characters or vertices.
func sizeRefs(s spec.Spec) []spec.Ref {
	var sizes []spec.Ref
	for _, v := range spec.Variables(s.Format) {
		for _, loop := range v.Repeats {
			sizes = append(sizes, spec.Refs(loop.Count)...)
		}
	}
	for _, rule := range s.Rules {
		switch c := rule.Constraint.(type) {
		case spec.Graph:
			sizes = append(sizes, spec.Refs(c.Vertices)...)
		case spec.Compare:
			if refs := spec.Refs(c.Left, c.Right); c.Relation == spec.Equal && slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Len }) {
				sizes = append(sizes, refs...)
			}
		}
	}
	return sizes
}

// caseCount is the first variable, if all the others lie in a repeat that it counts and some of them are sizes.
func caseCount(variables []spec.Variable, sizes []spec.Ref) spec.Ref {
	if len(variables) == 0 {
		return spec.Ref{}
	}
	first, rest := spec.Ref{Name: variables[0].Name}, variables[1:]
	outside := func(v spec.Variable) bool {
		return len(v.Repeats) == 0 || !slices.Contains(spec.Refs(v.Repeats[0].Count), first)
	}
	if slices.ContainsFunc(rest, outside) || !slices.ContainsFunc(rest, func(v spec.Variable) bool { return slices.Contains(sizes, spec.Ref{Name: v.Name}) }) {
		return spec.Ref{}
	}
	return first
}

func mentions(rules []spec.Rule, ref spec.Ref) bool {
	return slices.ContainsFunc(rules, func(r spec.Rule) bool {
		c, ok := r.Constraint.(spec.Compare)
		return ok && slices.Contains(spec.Refs(c.Left, c.Right), ref)
	})
}

func alphabetOf(rules []spec.Rule, name string) []rune {
	for _, rule := range rules {
		if a, ok := rule.Constraint.(spec.Alphabet); ok && a.Name == name {
			return []rune(a.Chars)
		}
	}
	return nil
}

// constantBounds gives the tightest constants that the rules compare a quantity with. Either may be nil.
func constantBounds(rules []spec.Rule, ref spec.Ref) (low, high *big.Int) {
	for _, rule := range rules {
		c, ok := rule.Constraint.(spec.Compare)
		if !ok || c.Relation == spec.NotEqual {
			continue
		}
		gap := new(big.Int)
		if c.Relation == spec.Less {
			gap.SetInt64(1)
		}
		if value, ok := spec.Constant(c.Left); ok && value.IsInt() && c.Right == spec.Expr(ref) {
			if bound := new(big.Int).Add(value.Num(), gap); low == nil || bound.Cmp(low) > 0 {
				low = bound
			}
		}
		if value, ok := spec.Constant(c.Right); ok && value.IsInt() && c.Left == spec.Expr(ref) {
			if bound := new(big.Int).Sub(value.Num(), gap); high == nil || bound.Cmp(high) < 0 {
				high = bound
			}
			if c.Relation == spec.Equal {
				low = high
			}
		}
	}
	return low, high
}

// at gives the most that the quantity is at a boundary.
func (q quantity) at(b spec.Boundary) (*big.Int, bool) {
	if q.Aspect == spec.Count {
		return b.Value(spec.LengthName(q.Name))
	}
	return b.Value(q.SettingName())
}

// floor is where its range starts, as far as is known.
func (q quantity) floor() *big.Int {
	switch {
	case q.low != nil:
		return q.low
	case q.Aspect == spec.Count:
		return new(big.Int)
	}
	return big.NewInt(1)
}

func atMost(ref spec.Ref, high *big.Int) spec.Rule {
	return spec.Rule{Constraint: spec.Compare{Left: ref, Relation: spec.AtMost, Right: number(high)}}
}

func atLeast(ref spec.Ref, low *big.Int) spec.Rule {
	return spec.Rule{Constraint: spec.Compare{Left: number(low), Relation: spec.AtMost, Right: ref}}
}

func number(n *big.Int) spec.Num { return spec.Num{Value: new(big.Rat).SetInt(n)} }

// times rounds n * share to the nearest integer.
func times(n *big.Int, share float64) *big.Int {
	product := new(big.Rat).Mul(new(big.Rat).SetInt(n), new(big.Rat).SetFloat64(share))
	product.Add(product, big.NewRat(1, 2))
	return new(big.Int).Div(product.Num(), product.Denom())
}

// toFloat stays finite, however large n is.
func toFloat(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(max(f, -math.MaxFloat64), math.MaxFloat64)
}

func larger(a, b *big.Int) *big.Int {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}
