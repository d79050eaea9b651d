package spec

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"math/bits"
)

// quickFunc computes in int64, and reports false on overflow or a fraction.
type quickFunc func() (int64, bool)

// formula is a compiled Expr: fast where int64 will do, exact where it will not.
type formula struct {
	expr  Expr
	slots map[string]*slot
	quick quickFunc
	// lookingBack are the variables whose previous values it needs.
	lookingBack []*slot
}

func newFormula(e Expr, slots map[string]*slot) *formula {
	e, err := fold(e)
	if err != nil {
		reject("%w", err)
	}
	f := &formula{expr: e, slots: slots, quick: compileQuick(e, slots)}
	for _, ref := range Refs(e) {
		if ref.Aspect == Prev {
			f.lookingBack = append(f.lookingBack, slots[ref.Name])
		}
	}
	return f
}

// lacksPrev reports whether the formula needs the value before a first one.
func (f *formula) lacksPrev() bool {
	for _, s := range f.lookingBack {
		if !s.hasBefore {
			return true
		}
	}
	return false
}

func (f *formula) exact() (*big.Rat, error) {
	value, err := Eval(f.expr, func(ref Ref) (*big.Rat, bool) { return f.slots[ref.Name].exact(ref) })
	if err != nil {
		return nil, fmt.Errorf("%s %w: %w", f.expr, errUndecided, err)
	}
	return value, nil
}

// describe gives the formula and its present value, as in "n - 1 = 4".
func (f *formula) describe() string {
	if ref, ok := f.expr.(Ref); ok && ref.Aspect == Value {
		return ref.Name + " = " + numberExcerpt(string(f.slots[ref.Name].now.token))
	}
	value, err := f.exact()
	if _, constant := f.expr.(Num); constant || err != nil {
		return numberExcerpt(f.expr.String())
	}
	return f.expr.String() + " = " + numberExcerpt(value.RatString())
}

func numberExcerpt(digits string) string {
	const most = 40
	if len(digits) > most {
		return fmt.Sprintf("%s... (%d digits)", digits[:most/2], len(digits))
	}
	return digits
}

// compareTo returns the sign of f - other.
func (f *formula) compareTo(other *formula) (int, error) {
	if left, ok := f.quick(); ok {
		if right, ok := other.quick(); ok {
			return cmp.Compare(left, right), nil
		}
	}
	if order, ok := f.dwarfs(other); ok {
		return order, nil
	}
	if order, ok := other.dwarfs(f); ok {
		return -order, nil
	}
	left, err := f.exact()
	if err != nil {
		return 0, err
	}
	right, err := other.exact()
	if err != nil {
		return 0, err
	}
	return left.Cmp(right), nil
}

// dwarfs settles a huge integer token against an int64 by its sign, without converting it.
func (f *formula) dwarfs(other *formula) (order int, ok bool) {
	ref, isRef := f.expr.(Ref)
	if !isRef || ref.Aspect != Value {
		return 0, false
	}
	s := f.slots[ref.Name]
	if _, small := other.quick(); !small || s.Type != Int || len(s.now.token) <= len("-9223372036854775808") {
		return 0, false
	}
	if s.now.token[0] == '-' {
		return -1, true
	}
	return 1, true
}

func compileQuick(e Expr, slots map[string]*slot) quickFunc {
	switch e := e.(type) {
	case Num:
		n, ok := e.Value.Num().Int64(), e.Value.IsInt() && e.Value.Num().IsInt64()
		return func() (int64, bool) { return n, ok }
	case Ref:
		return slots[e.Name].quick(e)
	case Binary:
		return combine(compileQuick(e.Left, slots), compileQuick(e.Right, slots), quickOperators[e.Op])
	case Call:
		if !e.Func.takes(len(e.Args)) {
			break
		}
		result := compileQuick(e.Args[0], slots)
		if e.Func == Abs {
			return func() (int64, bool) {
				n, ok := result()
				return max(n, -n), ok && n != math.MinInt64
			}
		}
		for _, arg := range e.Args[1:] {
			result = combine(result, compileQuick(arg, slots), quickFuncs[e.Func])
		}
		return result
	}
	return func() (int64, bool) { return 0, false }
}

type quickOperator func(a, b int64) (int64, bool)

func combine(left, right quickFunc, operator quickOperator) quickFunc {
	return func() (int64, bool) {
		a, okA := left()
		b, okB := right()
		if !okA || !okB || operator == nil {
			return 0, false
		}
		return operator(a, b)
	}
}

var quickOperators = map[byte]quickOperator{
	'+': add,
	'-': func(a, b int64) (int64, bool) { return a - b, (a-b < a) == (b > 0) },
	'*': multiply,
	'/': func(a, b int64) (int64, bool) {
		if b <= 0 || a%b != 0 {
			return 0, false
		}
		return a / b, true
	},
	'%': func(a, b int64) (int64, bool) {
		if b <= 0 {
			return 0, false
		}
		if a%b < 0 {
			return a%b + b, true
		}
		return a % b, true
	},
	'^': func(base, exponent int64) (int64, bool) {
		result, ok := int64(1), 0 <= exponent && exponent < 64
		for ; ok && exponent > 0; exponent-- {
			result, ok = multiply(result, base)
		}
		return result, ok
	},
}

var quickFuncs = map[Func]quickOperator{
	Min: func(a, b int64) (int64, bool) { return min(a, b), true },
	Max: func(a, b int64) (int64, bool) { return max(a, b), true },
	GCD: func(a, b int64) (int64, bool) {
		for b != 0 {
			a, b = b, a%b
		}
		return max(a, -a), a != math.MinInt64
	},
}

func add(a, b int64) (int64, bool) { return a + b, (a+b > a) == (b > 0) }

func multiply(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(max(a, -a)), uint64(max(b, -b)))
	return a * b, high == 0 && low < 1<<63
}
