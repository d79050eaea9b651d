package translate

import (
	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// fraction is an exact quotient. Its denominator is positive.
type fraction struct {
	over, under model.Sum
}

func whole(s model.Sum) fraction { return fraction{over: s, under: model.Number(1)} }

func (f fraction) isWhole() bool { return f.under.IsConst() && f.under.Const == interval.One }

func (t *translator) times(a, b model.Sum) model.Sum { return t.Model.Apply(model.Mul, a, b) }

// common puts two fractions over one denominator.
func (t *translator) common(a, b fraction) (overA, overB, under model.Sum) {
	return t.times(a.over, b.under), t.times(b.over, a.under), t.times(a.under, b.under)
}

// integer lowers an expression that must come out whole, such as a count.
func (t *translator) integer(r *reading, e spec.Expr) model.Sum {
	f := t.lower(r, e)
	if !f.isWhole() {
		t.Model.Require(t.Model.Apply(model.Mod, f.over, f.under), interval.Point(interval.Zero))
	}
	return t.Model.Apply(model.Div, f.over, f.under)
}

func (t *translator) lower(r *reading, e spec.Expr) fraction {
	switch e := e.(type) {
	case spec.Num:
		f := whole(model.Sum{Const: interval.OfBig(e.Value.Num())})
		if !e.Value.IsInt() {
			f.under.Const = interval.OfBig(e.Value.Denom())
		}
		return f
	case spec.Ref:
		return whole(t.variable(r, e))
	case spec.Binary:
		return t.binary(e.Op, t.lower(r, e.Left), t.lower(r, e.Right))
	case spec.Call:
		if len(e.Args) > 0 {
			return t.call(r, e)
		}
	}
	t.fail("%v is not an expression", e)
	return whole(model.Sum{})
}

func (t *translator) binary(op byte, a, b fraction) fraction {
	switch op {
	case '*':
		return fraction{t.times(a.over, b.over), t.times(a.under, b.under)}
	case '/':
		return t.binary('*', a, t.reciprocal(b))
	case '^':
		return t.power(a, b)
	}
	x, y, under := t.common(a, b)
	switch op {
	case '+':
		return fraction{x.Plus(y), under}
	case '-':
		return fraction{x.Minus(y), under}
	case '%':
		return fraction{t.Model.Apply(model.Mod, x, t.Model.Abs(y)), under}
	}
	t.fail("%c is not an operator", op)
	return a
}

// reciprocal takes a divisor that is not a constant to be positive.
func (t *translator) reciprocal(f fraction) fraction {
	if f.over.IsConst() && f.over.Const.Sign() < 0 {
		return fraction{over: model.Sum{}.Minus(f.under), under: model.Sum{}.Minus(f.over)}
	}
	t.Model.RequireOrder(model.Number(1), f.over)
	return fraction{over: f.under, under: f.over}
}

func (t *translator) power(base, exponent fraction) fraction {
	m, e := t.Model, exponent.over
	if !exponent.isWhole() {
		if e.IsConst() && exponent.under.IsConst() && e.Const.Mod(exponent.under.Const) != interval.Zero {
			t.fail("an exponent is not an integer")
		}
		m.Require(m.Apply(model.Mod, e, exponent.under), interval.Point(interval.Zero))
		e = m.Apply(model.Div, e, exponent.under)
	}
	if e.IsConst() && e.Const.Sign() < 0 {
		base, e = t.reciprocal(base), model.Sum{}.Minus(e)
	}
	if !e.IsConst() && base.over.IsConst() && base.over.Const.Sign() < 0 {
		t.fail("a negative number has a variable exponent")
	}
	power := whole(m.Apply(model.Pow, base.over, e))
	if !base.isWhole() {
		power.under = m.Apply(model.Pow, base.under, e)
	}
	if base.over.IsConst() && e.IsConst() && !power.over.IsConst() {
		t.fail("a power is too large to work out")
	}
	return power
}

func (t *translator) call(r *reading, c spec.Call) fraction {
	m, first := t.Model, t.lower(r, c.Args[0])
	var op model.Op
	switch c.Func {
	case spec.Abs:
		return fraction{m.Abs(first.over), first.under}
	case spec.Floor:
		return whole(m.Apply(model.Div, first.over, first.under))
	case spec.Ceil:
		return whole(m.Apply(model.Div, first.over.Plus(first.under).Offset(-1), first.under))
	case spec.Min:
		op = model.Min
	case spec.Max:
		op = model.Max
	case spec.GCD:
		op = model.GCD
	default:
		t.fail("%s is not a function", c.Func)
		return first
	}
	for _, arg := range c.Args[1:] {
		x, y, under := t.common(first, t.lower(r, arg))
		first = fraction{m.Apply(op, x, y), under}
	}
	return first
}

// difference returns a sum with the sign of c.Right - c.Left.
func (t *translator) difference(r *reading, c spec.Compare) model.Sum {
	left, right, _ := t.common(t.lower(r, c.Left), t.lower(r, c.Right))
	return right.Minus(left)
}

// slack returns a sum that is negative just when "0 relation difference" is false.
func (t *translator) slack(relation spec.Relation, difference model.Sum) model.Sum {
	switch relation {
	case spec.Less:
		return difference.Offset(-1)
	case spec.Equal:
		return model.Sum{}.Minus(t.Model.Abs(difference))
	case spec.NotEqual:
		return t.Model.Abs(difference).Offset(-1)
	default:
		return difference
	}
}

// require demands "0 relation difference".
func (t *translator) require(relation spec.Relation, difference model.Sum) {
	if relation == spec.Equal {
		t.Model.Require(difference, interval.Point(interval.Zero))
		return
	}
	t.Model.Require(t.slack(relation, difference), interval.AtLeast(interval.Zero))
}

func (t *translator) requireAmong(s model.Sum, values []model.Sum) {
	slacks := make([]model.Sum, len(values))
	for i, value := range values {
		slacks[i] = t.slack(spec.Equal, s.Minus(value))
	}
	t.Model.RequireAny(slacks)
}
