package tables

import (
	"math/big"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// A cell is a rule for one row of a table, as in "index(a) != 1 or a = 0".
type cell struct {
	row  spec.Expr
	then []spec.Compare
}

// asCell recognises alternatives of which the first only excuses all rows but one.
func asCell(t *Table, alternatives [][]spec.Compare) (cell, bool) {
	for i, excuse := range alternatives {
		if len(alternatives) != 2 || len(excuse) != 1 || excuse[0].Relation != spec.NotEqual {
			continue
		}
		equation := excuse[0]
		equation.Relation = spec.Equal
		if row, _, ok := (bounds.Known{}).Isolate(equation, t.Index); ok && row != nil {
			return cell{row, alternatives[1-i]}, true
		}
	}
	return cell{}, false
}

// keepCell arranges for a cell's rule to hold. One given value is written into its column
// afterwards; anything else becomes a rule for all rows that is slack in the others.
func (m *Model) keepCell(t *Table, k cell) {
	// Without both ends of a value, no slack is large enough.
	own := slices.DeleteFunc(m.Unknowns(t.Variables), func(r spec.Ref) bool { return !slices.Contains(refsOf(k.then), r) })
	m.boundBySamples(m.Known, own, m.compares)
	if v, value, ok := m.givenValue(t, k); ok {
		v.Cells = append(v.Cells, givenCell{k.row, value})
		m.between(spec.Num{Value: m.Known[v.Ref()].Low}, value, spec.Num{Value: m.Known[v.Ref()].High})
		m.makeExtreme(v, k.row, value)
		return
	}
	m.requireWhere(k.then, spec.Call{Func: spec.Abs, Args: []spec.Expr{bounds.Minus(t.Index, k.row)}})
}

// requireWhere demands comparisons in the rows where a distance is 0, and leaves them slack where it is more.
func (m *Model) requireWhere(compares []spec.Compare, distance spec.Expr) {
	for _, then := range compares {
		gap := m.Known.Range(bounds.Minus(then.Left, then.Right))
		slack := bounds.Times(bounds.Shift(bounds.Ceil(spec.Num{Value: largestSize(gap)}), 1), distance)
		switch then.Relation {
		case spec.NotEqual:
			m.require(spec.Compare{Left: bounds.Plus(then.Left, slack), Relation: spec.NotEqual, Right: then.Right})
		case spec.Equal:
			m.between(bounds.Minus(then.Right, slack), then.Left, bounds.Plus(then.Right, slack))
		default:
			m.require(spec.Compare{Left: then.Left, Relation: then.Relation, Right: bounds.Plus(then.Right, slack)})
		}
	}
}

func largestSize(i bounds.Interval) *big.Rat {
	if !i.Bounded() {
		return big.NewRat(Clamp(nil), 1)
	}
	return slices.MaxFunc([]*big.Rat{new(big.Rat).Abs(i.Low), new(big.Rat).Abs(i.High)}, (*big.Rat).Cmp)
}

type givenCell struct{ Row, Value spec.Expr }

// givenValue recognises a cell that fixes one value of a column which no other column depends on.
func (m *Model) givenValue(t *Table, k cell) (*Variable, spec.Expr, bool) {
	if len(k.then) != 1 || k.then[0].Relation != spec.Equal || t.Spread {
		return nil, nil, false
	}
	for _, v := range t.Variables {
		value, _, ok := m.Known.Isolate(k.then[0], v.Ref())
		linked := slices.ContainsFunc(m.compares, func(other spec.Compare) bool {
			refs := spec.Refs(other.Left, other.Right)
			return slices.Contains(refs, v.Ref()) && (other.Relation != spec.AtMost ||
				m.Varies(t, slices.DeleteFunc(refs, func(r spec.Ref) bool { return r.Name == v.Name })))
		})
		if ok && !linked && !m.Varies(t, spec.Refs(value)) && m.Known[v.Ref()].Bounded() && len(v.Sums)+len(v.Quotas) == 0 && !m.isShaped(v) {
			return v, value, true
		}
	}
	return nil, nil, false
}

// makeExtreme keeps a sorted column on the right side of its given first or last value.
func (m *Model) makeExtreme(v *Variable, row, value spec.Expr) {
	before := spec.Ref{Name: v.Name, Aspect: spec.Prev}
	for _, k := range m.compares {
		if low, high, _ := m.Known.Isolate(k, v.Ref()); bounds.Mentions(before, low, high) {
			if (low != nil) == bounds.Is(row, 1) {
				m.require(bounds.AtMost(value, v.Ref()))
			} else {
				m.require(bounds.AtMost(v.Ref(), value))
			}
			return
		}
	}
}
