package spec

import (
	"errors"
	"fmt"
	"math/big"
)

// maxBits bounds every intermediate result, a little above 10^(10^6).
const maxBits = 1 << 22

// ErrTooLarge is the error for a number, such as 10^10^10, that is too large to hold.
var ErrTooLarge = errors.New("the number is too large")

// Eval computes e exactly, asking value for each reference. The result must not be modified.
func Eval(e Expr, value func(Ref) (*big.Rat, bool)) (*big.Rat, error) {
	switch e := e.(type) {
	case Num:
		return e.Value, nil
	case Ref:
		if v, ok := value(e); ok {
			return v, nil
		}
		return nil, noValueError{e}
	case Binary:
		left, err := Eval(e.Left, value)
		if err != nil {
			return nil, err
		}
		right, err := Eval(e.Right, value)
		if err != nil {
			return nil, err
		}
		return applyOperator(e.Op, left, right)
	case Call:
		args := make([]*big.Rat, len(e.Args))
		for i, arg := range e.Args {
			var err error
			if args[i], err = Eval(arg, value); err != nil {
				return nil, err
			}
		}
		return applyFunc(e.Func, args)
	}
	return nil, errors.New("an expression is missing")
}

type noValueError struct{ ref Ref }

func (e noValueError) Error() string { return e.ref.String() + " has no value" }

func noValues(Ref) (*big.Rat, bool) { return nil, false }

// Constant returns the value of an expression that has no variables.
func Constant(e Expr) (*big.Rat, bool) {
	v, err := Eval(e, noValues)
	return v, err == nil
}

// Holds reports whether left and right stand in the relation.
func (r Relation) Holds(left, right *big.Rat) bool { return r.accepts(left.Cmp(right)) }

func (r Relation) accepts(order int) bool {
	switch r {
	case Less:
		return order < 0
	case AtMost:
		return order <= 0
	case Equal:
		return order == 0
	}
	return order != 0
}

func applyOperator(op byte, left, right *big.Rat) (*big.Rat, error) {
	if (op == '/' || op == '%') && right.Sign() == 0 {
		return nil, errors.New("division by zero")
	}
	switch op {
	case '+':
		return new(big.Rat).Add(left, right), nil
	case '-':
		return new(big.Rat).Sub(left, right), nil
	case '*':
		if bitLen(left)+bitLen(right) > maxBits {
			return nil, ErrTooLarge
		}
		return new(big.Rat).Mul(left, right), nil
	case '/':
		return new(big.Rat).Quo(left, right), nil
	case '%':
		modulus := new(big.Rat).Abs(right)
		whole := floor(new(big.Rat).Quo(left, modulus))
		return whole.Sub(left, whole.Mul(whole, modulus)), nil
	case '^':
		return power(left, right)
	}
	return nil, fmt.Errorf("unknown operator %q", op)
}

func bitLen(x *big.Rat) int {
	if x.IsInt() {
		return x.Num().BitLen()
	}
	return max(x.Num().BitLen(), x.Denom().BitLen())
}

func power(base, exponent *big.Rat) (*big.Rat, error) {
	if !exponent.IsInt() {
		return nil, errors.New("an exponent is not an integer")
	}
	times := new(big.Int).Abs(exponent.Num())
	if bits := int64(bitLen(base)); bits > 1 && (times.BitLen() > 31 || times.Int64()*bits > maxBits) {
		return nil, ErrTooLarge
	}
	result := new(big.Rat)
	if n := base.Num(); n.IsInt64() && n.Int64() == 10 {
		result.SetInt(PowerOfTen(int(times.Int64())))
	} else {
		result.SetInt(new(big.Int).Exp(n, times, nil))
	}
	if !base.IsInt() {
		result.SetFrac(result.Num(), new(big.Int).Exp(base.Denom(), times, nil))
	}
	if exponent.Sign() >= 0 {
		return result, nil
	}
	if result.Sign() == 0 {
		return nil, errors.New("division by zero")
	}
	return result.Inv(result), nil
}

func floor(x *big.Rat) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom()))
}

// takes reports whether f is a function of that many arguments.
func (f Func) takes(args int) bool {
	switch f {
	case Min, Max, GCD:
		return args >= 2
	case Abs, Floor, Ceil:
		return args == 1
	}
	return false
}

func applyFunc(f Func, args []*big.Rat) (*big.Rat, error) {
	if !f.takes(len(args)) {
		return nil, fmt.Errorf("there is no function %s of %d arguments", f, len(args))
	}
	result := args[0]
	switch f {
	case Abs:
		return new(big.Rat).Abs(result), nil
	case Floor:
		return floor(result), nil
	case Ceil:
		result = floor(new(big.Rat).Neg(result))
		return result.Neg(result), nil
	case GCD:
		return gcd(args)
	}
	for _, arg := range args[1:] {
		if order := arg.Cmp(result); f == Min && order < 0 || f == Max && order > 0 {
			result = arg
		}
	}
	return result, nil
}

func gcd(args []*big.Rat) (*big.Rat, error) {
	divisor := new(big.Int)
	for _, arg := range args {
		if !arg.IsInt() {
			return nil, errors.New("gcd of a fraction")
		}
		divisor.GCD(nil, nil, divisor, arg.Num())
	}
	return new(big.Rat).SetInt(divisor), nil
}

// fold replaces each part of e that has no variables with its value.
// A part that has no value, such as 1/0, stays as it is, and its error is returned.
func fold(e Expr) (Expr, error) {
	var (
		faults   error
		constant = true
	)
	part := func(e Expr) Expr {
		e, err := fold(e)
		_, isNum := e.(Num)
		constant = constant && isNum
		if faults == nil {
			faults = err
		}
		return e
	}
	switch whole := e.(type) {
	case Binary:
		e = Binary{Op: whole.Op, Left: part(whole.Left), Right: part(whole.Right)}
	case Call:
		args := make([]Expr, len(whole.Args))
		for i, arg := range whole.Args {
			args[i] = part(arg)
		}
		e = Call{Func: whole.Func, Args: args}
	default:
		return e, nil
	}
	if !constant {
		return e, faults
	}
	value, err := Eval(e, noValues)
	if err != nil {
		return e, err
	}
	return Num{Value: value}, nil
}
