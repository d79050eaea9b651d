// Package bounds turns comparisons between integer unknowns into a way of drawing them one
// after another: for each unknown, bounds in terms of the earlier ones that leave room for the later.
package bounds

import (
	"math/big"
	"slices"

	"stab/stages/spec"
)

// Plus returns a + b, simplified.
func Plus(a, b spec.Expr) spec.Expr { return Simplify(spec.Binary{Op: '+', Left: a, Right: b}) }

// Minus returns a - b, simplified.
func Minus(a, b spec.Expr) spec.Expr { return Simplify(spec.Binary{Op: '-', Left: a, Right: b}) }

// Times returns a * b, simplified.
func Times(a, b spec.Expr) spec.Expr { return Simplify(spec.Binary{Op: '*', Left: a, Right: b}) }

// Over returns a / b, simplified.
func Over(a, b spec.Expr) spec.Expr { return Simplify(spec.Binary{Op: '/', Left: a, Right: b}) }

// Shift returns e + by, simplified.
func Shift(e spec.Expr, by int64) spec.Expr { return Plus(e, spec.Integer(by)) }

// Floor rounds e down.
func Floor(e spec.Expr) spec.Expr { return Simplify(spec.Call{Func: spec.Floor, Args: []spec.Expr{e}}) }

// Ceil rounds e up.
func Ceil(e spec.Expr) spec.Expr { return Simplify(spec.Call{Func: spec.Ceil, Args: []spec.Expr{e}}) }

// Number returns n as a constant.
func Number(n *big.Int) spec.Num {
	value, numerator := newInteger()
	numerator.Set(n)
	return spec.Num{Value: value}
}

// AtMost returns the comparison a <= b.
func AtMost(a, b spec.Expr) spec.Compare {
	return spec.Compare{Left: a, Relation: spec.AtMost, Right: b}
}

// Simplify folds constants and gathers like terms.
func Simplify(e spec.Expr) spec.Expr {
	switch e.(type) {
	case spec.Num, spec.Ref:
		return e
	}
	return flatten(e).expr()
}

// Is reports whether e is the constant n.
func Is(e spec.Expr, n int64) bool {
	c, ok := e.(spec.Num)
	return ok && c.Value.IsInt() && c.Value.Num().IsInt64() && c.Value.Num().Int64() == n
}

// Mentions reports whether an expression uses the unknown.
func Mentions(unknown spec.Ref, exprs ...spec.Expr) bool {
	return anyRef(func(r spec.Ref) bool { return r == unknown }, exprs...)
}

// anyRef searches the references of expressions without listing them.
func anyRef(matches func(spec.Ref) bool, exprs ...spec.Expr) bool {
	for _, e := range exprs {
		found := false
		switch e := e.(type) {
		case spec.Ref:
			found = matches(e) || e.Aspect == spec.At && matches(spec.Ref{Name: e.Text})
		case spec.Binary:
			found = anyRef(matches, e.Left, e.Right)
		case spec.Call:
			found = anyRef(matches, e.Args...)
		}
		if found {
			return true
		}
	}
	return false
}

// Same reports whether two expressions are written alike.
func Same(a, b spec.Expr) bool {
	switch a := a.(type) {
	case spec.Num:
		b, ok := b.(spec.Num)
		return ok && compare(a.Value, b.Value) == 0
	case spec.Binary:
		b, ok := b.(spec.Binary)
		return ok && a.Op == b.Op && Same(a.Left, b.Left) && Same(a.Right, b.Right)
	case spec.Call:
		b, ok := b.(spec.Call)
		return ok && a.Func == b.Func && slices.EqualFunc(a.Args, b.Args, Same)
	case spec.Ref:
		b, ok := b.(spec.Ref)
		return ok && a == b
	}
	return false
}

// A sum is a constant plus multiples of expressions that are not sums themselves.
type sum struct {
	terms    []term
	constant *big.Rat
}

type term struct {
	factor *big.Rat
	atom   spec.Expr
}

func flatten(whole spec.Expr) sum {
	switch e := whole.(type) {
	case spec.Num:
		return sum{constant: e.Value}
	case spec.Binary:
		return flattenBinary(e.Op, flatten(e.Left), flatten(e.Right))
	case spec.Call:
		args := make([]spec.Expr, len(e.Args))
		for i, arg := range e.Args {
			args[i] = Simplify(arg)
		}
		if (e.Func == spec.Floor || e.Func == spec.Ceil) && integral(args[0]) {
			return flatten(args[0])
		}
		return atom(spec.Call{Func: e.Func, Args: args})
	}
	return atom(whole)
}

func flattenBinary(op byte, left, right sum) sum {
	switch {
	case op == '+':
		return left.plus(right)
	case op == '-':
		return left.plus(right.times(minusOne))
	case op == '*' && len(left.terms) == 0:
		return right.times(left.constant)
	case op == '*' && len(right.terms) == 0:
		return left.times(right.constant)
	case op == '/' && len(right.terms) == 0 && isOne(right.constant):
		return left
	case op == '/' && len(right.terms) == 0 && right.constant.Sign() != 0:
		return left.times(new(big.Rat).Inv(right.constant))
	}
	return atom(spec.Binary{Op: op, Left: left.expr(), Right: right.expr()})
}

func atom(e spec.Expr) sum {
	if !anyRef(func(spec.Ref) bool { return true }, e) {
		if value, ok := spec.Constant(e); ok {
			return sum{constant: value}
		}
	}
	return sum{terms: []term{{one, e}}, constant: zero}
}

func (s sum) times(factor *big.Rat) sum {
	product := sum{constant: multiply(s.constant, factor)}
	if factor.Sign() != 0 {
		for _, t := range s.terms {
			product.terms = append(product.terms, term{multiply(t.factor, factor), t.atom})
		}
	}
	return product
}

func (s sum) plus(other sum) sum {
	switch {
	case len(other.terms) == 0:
		return sum{s.terms, add(s.constant, other.constant)}
	case len(s.terms) == 0:
		return sum{other.terms, add(s.constant, other.constant)}
	}
	terms := append(make([]term, 0, len(s.terms)+len(other.terms)), s.terms...)
	for _, t := range other.terms {
		if i := slices.IndexFunc(terms, func(u term) bool { return Same(u.atom, t.atom) }); i >= 0 {
			terms[i].factor = add(terms[i].factor, t.factor)
		} else {
			terms = append(terms, t)
		}
	}
	terms = slices.DeleteFunc(terms, func(t term) bool { return t.factor.Sign() == 0 })
	return sum{terms, add(s.constant, other.constant)}
}

// expr writes what is added before what is subtracted, as people do.
func (s sum) expr() spec.Expr {
	var e spec.Expr
	for _, sign := range []int{1, -1} {
		for i := range len(s.terms) + 1 {
			t := term{factor: s.constant}
			if i < len(s.terms) {
				t = s.terms[i]
			}
			switch {
			case t.factor.Sign() != sign:
			case e == nil:
				e = t.expr()
			case sign > 0:
				e = spec.Binary{Op: '+', Left: e, Right: t.expr()}
			default:
				e = spec.Binary{Op: '-', Left: e, Right: term{multiply(t.factor, minusOne), t.atom}.expr()}
			}
		}
	}
	if e == nil {
		return spec.Num{Value: zero}
	}
	return e
}

func (t term) expr() spec.Expr {
	if t.atom == nil {
		return spec.Num{Value: t.factor}
	}
	e := t.atom
	if isOne(t.factor) {
		return e
	}
	if numerator := Number(t.factor.Num()); !Is(numerator, 1) {
		e = spec.Binary{Op: '*', Left: numerator, Right: e}
	}
	if !t.factor.IsInt() {
		e = spec.Binary{Op: '/', Left: e, Right: Number(t.factor.Denom())}
	}
	return e
}

// integral reports whether e is an integer whenever its unknowns are.
func integral(e spec.Expr) bool {
	switch e := e.(type) {
	case spec.Num:
		return e.Value.IsInt()
	case spec.Binary:
		return e.Op != '/' && integral(e.Left) && integral(e.Right)
	case spec.Call:
		return e.Func == spec.Floor || e.Func == spec.Ceil ||
			!slices.ContainsFunc(e.Args, func(arg spec.Expr) bool { return !integral(arg) })
	}
	return true
}

// Fraction writes e as a quotient of two expressions with no division outside their function calls.
func Fraction(e spec.Expr) (numerator, denominator spec.Expr) {
	switch e := e.(type) {
	case spec.Num:
		return Number(e.Value.Num()), Number(e.Value.Denom())
	case spec.Binary:
		if integral(e) {
			break
		}
		a, b := Fraction(e.Left)
		c, d := Fraction(e.Right)
		switch {
		case e.Op == '*':
			return Times(a, c), Times(b, d)
		case e.Op == '/':
			return Times(a, d), Times(b, c)
		case e.Op == '^' && Is(d, 1):
			return Simplify(spec.Binary{Op: '^', Left: a, Right: c}), Simplify(spec.Binary{Op: '^', Left: b, Right: c})
		case e.Op != '^' && Same(b, d):
			return Simplify(spec.Binary{Op: e.Op, Left: a, Right: c}), b
		case e.Op != '^':
			return Simplify(spec.Binary{Op: e.Op, Left: Times(a, d), Right: Times(c, b)}), Times(b, d)
		}
	}
	return e, spec.Num{Value: one}
}

// linear writes e as slope * unknown + rest, if it can.
func linear(e spec.Expr, unknown spec.Ref) (slope, rest spec.Expr, ok bool) {
	if !Mentions(unknown, e) {
		return spec.Num{Value: zero}, e, true
	}
	b, isBinary := e.(spec.Binary)
	if !isBinary {
		_, isUnknown := e.(spec.Ref)
		return spec.Num{Value: one}, spec.Num{Value: zero}, isUnknown
	}
	leftSlope, leftRest, leftOK := linear(b.Left, unknown)
	rightSlope, rightRest, rightOK := linear(b.Right, unknown)
	switch {
	case !leftOK || !rightOK:
	case b.Op == '+':
		return Plus(leftSlope, rightSlope), Plus(leftRest, rightRest), true
	case b.Op == '-':
		return Minus(leftSlope, rightSlope), Minus(leftRest, rightRest), true
	case b.Op == '*' && Is(leftSlope, 0):
		return Times(leftRest, rightSlope), Times(leftRest, rightRest), true
	case b.Op == '*' && Is(rightSlope, 0):
		return Times(leftSlope, rightRest), Times(leftRest, rightRest), true
	}
	return nil, nil, false
}
