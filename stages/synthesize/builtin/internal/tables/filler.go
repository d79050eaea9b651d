package tables

import (
	"maps"
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	// leastFiller is the fewest tiny cases that are worth adding.
	leastFiller = 200
	// leastPercent is how far the large cases may shrink to make room for them.
	leastPercent = 80
)

// WithFiller shrinks the first boundary's few large cases to make room for as many tiny ones as are allowed.
// It returns nil unless the input is a number of cases that only sums of sizes tie together.
func WithFiller(p Problem, boundaries []spec.Boundary) (large, tiny *spec.Boundary) {
	if p.Spec.IsCall() {
		return nil, nil // a call is one case
	}
	if slices.ContainsFunc(boundaries, func(b spec.Boundary) bool { return b.Capped }) {
		return nil, nil // the lines of further cases could take the input over the limit
	}
	b := boundaries[0]
	m := newModel(p, recipe.Recipe{Boundary: b})
	if m.Err != nil || !m.hasSeparateCases() {
		return nil, nil
	}
	cases, sizes := m.Root.Table.Variables[0].Ref(), m.Sizes()
	m.Known.Narrow(m.Unknowns(m.Order), m.compares)
	given, least := m.settings(sizes), m.leastSizes(sizes)
	sums := slices.DeleteFunc(slices.Clone(m.totals), func(k spec.Total) bool { return m.scope(k.Per, m.variablesOf(k.Of), true) != m.Root })
	if given == nil || least == nil || len(sums) == 0 || m.Known[cases].High == nil {
		return nil, nil
	}
	var choices []bounds.Known
	for step := range int64(2 * (100 - leastPercent)) {
		choices = append(choices, m.shrink(given, sums, 100-step/2, step%2))
	}
	for count := Clamp(m.Known[cases].High) - Clamp(given[cases].Low); count >= leastFiller; count = count * 2 / 3 {
		least[cases] = bounds.Point(big.NewInt(count))
		for _, shrunk := range choices {
			if m.sumsHold(sums, shrunk, least) && m.holds(shrunk) {
				return withSettings(b, shrunk), withSettings(b, least)
			}
		}
	}
	return nil, nil
}

func (m *Model) hasSeparateCases() bool {
	body := m.Root.Body
	if len(body) != 2 || len(body[0].Body) != 1 || body[0].Body[0].Variable == nil || body[1].Loop == nil {
		return false
	}
	cases, t := body[0].Body[0].Variable.Ref(), body[1].Loop.Table
	return bounds.Same(t.Rows, cases) &&
		!slices.ContainsFunc(m.Pools, func(p *Pool) bool { return p.Scope == m.Root }) &&
		!slices.ContainsFunc(m.compares, func(k spec.Compare) bool {
			refs := spec.Refs(k.Left, k.Right)
			return slices.Contains(refs, cases) && (len(refs) > 1 || k.Relation != spec.AtMost) || slices.Contains(refs, t.Index) ||
				slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Prev && m.TableOf(r) == t })
		})
}

func (m *Model) variablesOf(e spec.Expr) []*Variable {
	var variables []*Variable
	for _, ref := range spec.Refs(e) {
		variables = append(variables, m.Variables[ref.Name])
	}
	return variables
}

// settings returns the boundary's sizes, or nil if it lacks one.
func (m *Model) settings(sizes []spec.Ref) bounds.Known {
	known := bounds.Known{}
	for _, ref := range sizes {
		value, ok := m.Boundary.Value(ref.SettingName())
		if !ok {
			return nil
		}
		known[ref] = bounds.Point(value)
	}
	return known
}

// leastSizes returns small positive sizes that fit together, or nil if it finds none.
func (m *Model) leastSizes(sizes []spec.Ref) bounds.Known {
	const tries = 4
	least := bounds.Known{}
	for _, ref := range sizes {
		if m.Known[ref].Low == nil {
			return nil
		}
		for try := int64(0); ; try++ {
			if least[ref] = bounds.Point(big.NewInt(max(1, Clamp(m.Known[ref].Low)) + try)); m.holds(least) {
				break
			}
			if try == tries {
				return nil
			}
		}
	}
	return least
}

// holds reports whether no rule is seen to fail with the given sizes.
func (m *Model) holds(sizes bounds.Known) bool {
	known := maps.Clone(m.Known)
	maps.Copy(known, sizes)
	return known.Allows(slices.DeleteFunc(m.Unknowns(m.Order), func(r spec.Ref) bool { return sizes[r].Fixed() }), nil, m.compares)
}

// shrink scales the sizes that are summed to a percentage, less a little to suit rules of parity.
func (m *Model) shrink(sizes bounds.Known, sums []spec.Total, percent, less int64) bounds.Known {
	shrunk := maps.Clone(sizes)
	for _, k := range sums {
		for _, ref := range spec.Refs(m.rewrite(k.Of)) {
			if size := Clamp(sizes[ref].Low); sizes[ref].Fixed() && size > 100 {
				shrunk[ref] = bounds.Point(big.NewInt(size - size/100*(100-percent) - less))
			}
		}
	}
	return shrunk
}

func (m *Model) sumsHold(sums []spec.Total, large, tiny bounds.Known) bool {
	return !slices.ContainsFunc(sums, func(k spec.Total) bool {
		inner := slices.MaxFunc(m.variablesOf(k.Of), byDepth).Loop
		total := bounds.Times(inner.Passes(m.Root), m.rewrite(k.Of))
		first, firstOK := large.Value(total)
		rest, restOK := tiny.Value(total)
		if !firstOK || !restOK || k.AtLeast {
			return true
		}
		return !bounds.Known{}.Always(spec.Compare{Left: bounds.Number(new(big.Int).Add(first, rest)), Relation: k.Relation, Right: k.Bound})
	})
}

func byDepth(a, b *Variable) int { return len(a.Loop.Path()) - len(b.Loop.Path()) }

func withSettings(b spec.Boundary, sizes bounds.Known) *spec.Boundary {
	b.Values = slices.Clone(b.Values)
	for ref, size := range sizes {
		b.Values[slices.IndexFunc(b.Values, func(s spec.Setting) bool { return s.Variable == ref.SettingName() })].Value = size.Low.Num()
	}
	return &b
}
