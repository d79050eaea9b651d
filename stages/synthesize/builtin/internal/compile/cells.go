package compile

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
func asCell(t *table, alternatives [][]spec.Compare) (cell, bool) {
	for i, excuse := range alternatives {
		if len(alternatives) != 2 || len(excuse) != 1 || excuse[0].Relation != spec.NotEqual {
			continue
		}
		equation := excuse[0]
		equation.Relation = spec.Equal
		if row, _, ok := (bounds.Known{}).Isolate(equation, t.index); ok && row != nil {
			return cell{row, alternatives[1-i]}, true
		}
	}
	return cell{}, false
}

// keepCell arranges for a cell's rule to hold. One given value is written into its column
// afterwards; anything else becomes a rule for all rows that is slack in the others.
func (c *compiler) keepCell(t *table, k cell) {
	// Without both ends of a value, no slack is large enough.
	own := slices.DeleteFunc(c.unknowns(t.variables), func(r spec.Ref) bool { return !slices.Contains(refsOf(k.then), r) })
	c.boundBySamples(c.known, own, c.compares)
	if v, value, ok := c.givenValue(t, k); ok {
		v.cells = append(v.cells, givenCell{k.row, value})
		c.between(spec.Num{Value: c.known[v.ref()].Low}, value, spec.Num{Value: c.known[v.ref()].High})
		c.makeExtreme(v, k.row, value)
		return
	}
	distance := spec.Call{Func: spec.Abs, Args: []spec.Expr{bounds.Minus(t.index, k.row)}}
	for _, then := range k.then {
		gap := c.known.Range(bounds.Minus(then.Left, then.Right))
		slack := bounds.Times(bounds.Shift(bounds.Ceil(spec.Num{Value: largestSize(gap)}), 1), distance)
		switch then.Relation {
		case spec.NotEqual:
			c.require(spec.Compare{Left: bounds.Plus(then.Left, slack), Relation: spec.NotEqual, Right: then.Right})
		case spec.Equal:
			c.between(bounds.Minus(then.Right, slack), then.Left, bounds.Plus(then.Right, slack))
		default:
			c.require(spec.Compare{Left: then.Left, Relation: then.Relation, Right: bounds.Plus(then.Right, slack)})
		}
	}
}

func largestSize(i bounds.Interval) *big.Rat {
	if !i.Bounded() {
		return big.NewRat(clamp(nil), 1)
	}
	return slices.MaxFunc([]*big.Rat{new(big.Rat).Abs(i.Low), new(big.Rat).Abs(i.High)}, (*big.Rat).Cmp)
}

type givenCell struct{ row, value spec.Expr }

// givenValue recognises a cell that fixes one value of a column which no other column depends on.
func (c *compiler) givenValue(t *table, k cell) (*variable, spec.Expr, bool) {
	if len(k.then) != 1 || k.then[0].Relation != spec.Equal || t.spread {
		return nil, nil, false
	}
	for _, v := range t.variables {
		value, _, ok := c.known.Isolate(k.then[0], v.ref())
		linked := slices.ContainsFunc(c.compares, func(other spec.Compare) bool {
			refs := spec.Refs(other.Left, other.Right)
			return slices.Contains(refs, v.ref()) && (other.Relation != spec.AtMost ||
				c.varies(t, slices.DeleteFunc(refs, func(r spec.Ref) bool { return r.Name == v.Name })))
		})
		if ok && !linked && !c.varies(t, spec.Refs(value)) && c.known[v.ref()].Bounded() && len(v.sums)+len(v.quotas) == 0 && !c.inGraph(v) {
			return v, value, true
		}
	}
	return nil, nil, false
}

// makeExtreme keeps a sorted column on the right side of its given first or last value.
func (c *compiler) makeExtreme(v *variable, row, value spec.Expr) {
	before := spec.Ref{Name: v.Name, Aspect: spec.Prev}
	for _, k := range c.compares {
		if low, high, _ := c.known.Isolate(k, v.ref()); bounds.Mentions(before, low, high) {
			if (low != nil) == bounds.Is(row, 1) {
				c.require(bounds.AtMost(value, v.ref()))
			} else {
				c.require(bounds.AtMost(v.ref(), value))
			}
			return
		}
	}
}

func (c *compiler) writeCells(v *variable) {
	for _, given := range v.cells {
		name, place, value := c.all[v.ref()], c.expr(bounds.Shift(given.row, -1)), c.expr(given.value)
		if c.poolOf(v) != nil {
			c.file.Line("%s = with_swapped_in(%s, %s, %s)", name, name, place, value)
		} else {
			c.file.Block("if len("+name+") > "+place, func() { c.file.Line("%s[%s] = %s", name, place, value) })
		}
	}
}
