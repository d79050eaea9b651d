package bounds

import (
	"math/big"
	"slices"

	"stab/stages/spec"
)

// Interval is a closed range. A nil end is unbounded.
type Interval struct {
	Low, High *big.Rat
}

// Point returns the interval that holds n alone.
func Point(n *big.Int) Interval {
	value := Number(n).Value
	return Interval{value, value}
}

// Bounded reports whether both ends are known.
func (i Interval) Bounded() bool { return i.Low != nil && i.High != nil }

// Empty reports whether the ends have crossed.
func (i Interval) Empty() bool { return i.Bounded() && compare(i.Low, i.High) > 0 }

// Fixed reports whether the interval holds a single value.
func (i Interval) Fixed() bool { return i.Bounded() && compare(i.Low, i.High) == 0 }

// below reports whether no value of i exceeds any value of other.
func (i Interval) below(other Interval) bool {
	return i.High != nil && other.Low != nil && compare(i.High, other.Low) <= 0
}

func (i Interval) positive() bool    { return i.Low != nil && i.Low.Sign() > 0 }
func (i Interval) nonNegative() bool { return i.Low != nil && i.Low.Sign() >= 0 }

// Known holds the intervals of unknowns. The previous value of one shares its interval.
type Known map[spec.Ref]Interval

// Value returns the value of e if it is an integer that the intervals fix.
func (k Known) Value(e spec.Expr) (*big.Int, bool) {
	if i := k.Range(e); i.Fixed() && i.Low.IsInt() {
		return i.Low.Num(), true
	}
	return nil, false
}

// Range returns an interval that holds every value of e.
func (k Known) Range(e spec.Expr) Interval {
	switch e := e.(type) {
	case spec.Num:
		return Interval{e.Value, e.Value}
	case spec.Ref:
		if e.Aspect == spec.Prev || e.Aspect == spec.At {
			e = spec.Ref{Name: e.Name}
		}
		return k[e]
	case spec.Binary:
		return binaryRange(e.Op, k.Range(e.Left), k.Range(e.Right))
	case spec.Call:
		args := make([]Interval, len(e.Args))
		for i, arg := range e.Args {
			args[i] = k.Range(arg)
		}
		return callRange(e.Func, args)
	}
	return Interval{}
}

// Always reports whether a comparison holds for all values within the intervals.
func (k Known) Always(c spec.Compare) bool {
	return refutes(opposite[c.Relation], k.Range(Minus(c.Left, c.Right)))
}

// Never reports whether it holds for none.
func (k Known) Never(c spec.Compare) bool {
	return refutes(c.Relation, k.Range(Minus(c.Right, c.Left)))
}

// opposite negates a relation whose sides are swapped.
var opposite = map[spec.Relation]spec.Relation{spec.Less: spec.AtMost, spec.AtMost: spec.Less, spec.Equal: spec.NotEqual, spec.NotEqual: spec.Equal}

// refutes takes the range of a comparison's right side less its left.
func refutes(relation spec.Relation, gap Interval) bool {
	switch relation {
	case spec.Less:
		return gap.High != nil && gap.High.Sign() <= 0
	case spec.NotEqual:
		return gap.Fixed() && gap.Low.Sign() == 0
	}
	return gap.High != nil && gap.High.Sign() < 0 || relation == spec.Equal && gap.positive()
}

func binaryRange(op byte, a, b Interval) Interval {
	switch {
	case op == '+':
		return Interval{both(add, a.Low, b.Low), both(add, a.High, b.High)}
	case op == '-':
		return binaryRange('+', a, negated(b))
	case op == '*':
		return productRange(a, b)
	case op == '/' && b.positive():
		inverse := Interval{zero, new(big.Rat).Inv(b.Low)}
		if b.High != nil {
			inverse.Low = new(big.Rat).Inv(b.High)
		}
		return productRange(a, inverse)
	case a.Fixed() && b.Fixed():
		value := apply(op, a.Low, b.Low)
		return Interval{value, value}
	case op == '%' && b.positive():
		return Interval{zero, b.High}
	case op == '^':
		return powerRange(a, b)
	}
	return Interval{}
}

func productRange(a, b Interval) Interval {
	switch {
	case a.Bounded() && a.Low == a.High && b.Bounded():
		low, high := multiply(a.Low, b.Low), multiply(a.Low, b.High)
		return Interval{smaller(low, high), larger(low, high)}
	case a.Bounded() && b.Bounded():
		corners := []*big.Rat{multiply(a.Low, b.Low), multiply(a.Low, b.High), multiply(a.High, b.Low), multiply(a.High, b.High)}
		return Interval{slices.MinFunc(corners, compare), slices.MaxFunc(corners, compare)}
	case b.Fixed():
		return productRange(b, a)
	case a.Fixed() && a.Low.Sign() < 0:
		return negated(productRange(negated(a), b))
	case a.Fixed(), a.nonNegative() && b.nonNegative():
		return Interval{both(multiply, a.Low, b.Low), both(multiply, a.High, b.High)}
	}
	return Interval{}
}

func powerRange(base, exponent Interval) Interval {
	power := func(a, b *big.Rat) *big.Rat { return apply('^', a, b) }
	switch {
	case exponent.Fixed() && Is(spec.Num{Value: exponent.Low}, 2):
		size := callRange(spec.Abs, []Interval{base})
		return productRange(size, size)
	case exponent.Fixed() && exponent.positive() && base.nonNegative(),
		exponent.nonNegative() && base.Low != nil && compare(base.Low, one) >= 0:
		return Interval{power(base.Low, exponent.Low), both(power, base.High, exponent.High)}
	}
	return Interval{}
}

func callRange(f spec.Func, args []Interval) Interval {
	first := args[0]
	switch f {
	case spec.Floor, spec.Ceil:
		return Interval{call(f, first.Low), call(f, first.High)}
	case spec.Max:
		for _, arg := range args[1:] {
			first = Interval{either(larger, first.Low, arg.Low), both(larger, first.High, arg.High)}
		}
		return first
	case spec.Min:
		for _, arg := range args[1:] {
			first = Interval{both(smaller, first.Low, arg.Low), either(smaller, first.High, arg.High)}
		}
		return first
	case spec.Abs:
		return callRange(spec.Max, []Interval{first, negated(first), {zero, zero}})
	}
	values := make([]*big.Rat, len(args))
	for i, arg := range args {
		if !arg.Fixed() {
			return Interval{Low: zero}
		}
		values[i] = arg.Low
	}
	value := call(f, values...)
	return Interval{value, value}
}

func negated(i Interval) Interval {
	return Interval{both(multiply, i.High, minusOne), both(multiply, i.Low, minusOne)}
}

// apply and call give nil, which reads as unbounded, for what cannot be computed.

func apply(op byte, a, b *big.Rat) *big.Rat {
	if value, ok := spec.Constant(spec.Binary{Op: op, Left: spec.Num{Value: a}, Right: spec.Num{Value: b}}); ok {
		return value
	}
	return nil
}

func call(f spec.Func, values ...*big.Rat) *big.Rat {
	args := make([]spec.Expr, len(values))
	for i, value := range values {
		if value == nil {
			return nil
		}
		args[i] = spec.Num{Value: value}
	}
	if value, ok := spec.Constant(spec.Call{Func: f, Args: args}); ok {
		return value
	}
	return nil
}

type operation func(a, b *big.Rat) *big.Rat

func both(op operation, a, b *big.Rat) *big.Rat {
	if a == nil || b == nil {
		return nil
	}
	return op(a, b)
}

func either(op operation, a, b *big.Rat) *big.Rat {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return op(a, b)
}

func larger(a, b *big.Rat) *big.Rat  { return slices.MaxFunc([]*big.Rat{a, b}, compare) }
func smaller(a, b *big.Rat) *big.Rat { return slices.MinFunc([]*big.Rat{a, b}, compare) }

// Union returns the least interval that holds two bounded ones. The zero Interval counts as none.
func (i Interval) Union(other Interval) Interval {
	return Interval{either(smaller, i.Low, other.Low), either(larger, i.High, other.High)}
}
