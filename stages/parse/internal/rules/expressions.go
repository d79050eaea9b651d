package rules

import (
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/spec"
)

func valueOf(v *layout.Variable) spec.Expr  { return spec.Ref{Name: v.Name} }
func lengthOf(v *layout.Variable) spec.Expr { return spec.Ref{Name: v.Name, Aspect: spec.Len} }

func compare(left spec.Expr, relation spec.Relation, right spec.Expr) spec.Compare {
	return spec.Compare{Left: left, Relation: relation, Right: right}
}

// relate writes a relation of the statement as a Compare.
func relate(left spec.Expr, relation string, right spec.Expr) spec.Compare {
	switch relation {
	case "<":
		return compare(left, spec.Less, right)
	case "≤":
		return compare(left, spec.AtMost, right)
	case ">":
		return compare(right, spec.Less, left)
	case "≥":
		return compare(right, spec.AtMost, left)
	case "≠":
		return compare(left, spec.NotEqual, right)
	}
	return compare(left, spec.Equal, right)
}

func plus(e spec.Expr, n int) spec.Expr {
	if num, ok := smallInteger(e); ok {
		return spec.Integer(int64(num + n))
	}
	if b, ok := e.(spec.Binary); ok && b.Op == '-' {
		if less, ok := smallInteger(b.Right); ok {
			return plus(b.Left, n-less)
		}
	}
	switch {
	case n > 0:
		return spec.Binary{Op: '+', Left: e, Right: spec.Integer(int64(n))}
	case n < 0:
		return spec.Binary{Op: '-', Left: e, Right: spec.Integer(int64(-n))}
	}
	return e
}

func smallInteger(e spec.Expr) (int, bool) {
	const bits = 31
	num, ok := e.(spec.Num)
	if !ok || !num.Value.IsInt() || num.Value.Num().BitLen() > bits {
		return 0, false
	}
	return int(num.Value.Num().Int64()), true
}

// same compares two expressions without printing them, which is slow for a bound such as 10^100000.
func same(a, b spec.Expr) bool {
	switch a := a.(type) {
	case spec.Num:
		b, ok := b.(spec.Num)
		return ok && a.Value.IsInt() == b.Value.IsInt() && a.Value.Num().Cmp(b.Value.Num()) == 0 && (a.Value.IsInt() || a.Value.Cmp(b.Value) == 0)
	case spec.Ref:
		b, ok := b.(spec.Ref)
		return ok && a == b
	case spec.Binary:
		b, ok := b.(spec.Binary)
		return ok && a.Op == b.Op && same(a.Left, b.Left) && same(a.Right, b.Right)
	case spec.Call:
		b, ok := b.(spec.Call)
		return ok && a.Func == b.Func && slices.EqualFunc(a.Args, b.Args, same)
	}
	return false
}

func sameConstraint(a, b spec.Constraint) bool {
	if x, ok := a.(spec.Compare); ok {
		y, ok := b.(spec.Compare)
		return ok && x.Relation == y.Relation && same(x.Left, y.Left) && same(x.Right, y.Right)
	}
	_, isCompare := b.(spec.Compare)
	return !isCompare && a.Kind() == b.Kind() && a.String() == b.String()
}
