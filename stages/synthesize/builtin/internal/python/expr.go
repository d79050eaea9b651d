package python

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// How tightly Python's operators bind.
const (
	additive = iota
	multiplicative
	signed
	power
	atomic
)

// Namer gives the Python for a reference.
type Namer func(spec.Ref) string

// Expr writes an expression in exact arithmetic.
func (name Namer) Expr(e spec.Expr) string { return name.atLeast(additive, e) }

// Operand writes an expression so that it can stand beside any operator but **.
func (name Namer) Operand(e spec.Expr) string { return name.atLeast(signed, e) }

// Compare writes a comparison.
func (name Namer) Compare(c spec.Compare) string {
	relation := string(c.Relation)
	if c.Relation == spec.Equal {
		relation = "=="
	}
	return name.Expr(c.Left) + " " + relation + " " + name.Expr(c.Right)
}

func (name Namer) atLeast(binding int, e spec.Expr) string {
	text, actual := name.write(e)
	if actual < binding {
		return "(" + text + ")"
	}
	return text
}

func (name Namer) write(e spec.Expr) (text string, binding int) {
	switch e := e.(type) {
	case spec.Num:
		if e.Value.IsInt() {
			return integer(e.Value.Num())
		}
		return name.write(spec.Binary{Op: '/', Left: bounds.Number(e.Value.Num()), Right: bounds.Number(e.Value.Denom())})
	case spec.Binary:
		return name.binary(e)
	case spec.Call:
		return name.call(e)
	case spec.Ref:
		return name(e), atomic
	}
	panic(fmt.Sprintf("unknown expression %T", e))
}

func (name Namer) binary(e spec.Binary) (string, int) {
	switch e.Op {
	case '+', '-':
		return fmt.Sprintf("%s %c %s", name.Expr(e.Left), e.Op, name.atLeast(multiplicative, e.Right)), additive
	case '/':
		return Call("fractions.Fraction", name.Expr(e.Left), name.Expr(e.Right)), atomic
	case '^':
		return name.atLeast(atomic, e.Left) + "**" + name.atLeast(atomic, e.Right), power
	}
	if e.Op == '*' && bounds.Is(e.Left, -1) {
		return "-" + name.Operand(e.Right), signed
	}
	return fmt.Sprintf("%s %c %s", name.atLeast(multiplicative, e.Left), e.Op, name.Operand(e.Right)), multiplicative
}

func (name Namer) call(e spec.Call) (string, int) {
	if e.Func == spec.Floor || e.Func == spec.Ceil {
		numerator, denominator := bounds.Fraction(e.Args[0])
		if e.Func == spec.Ceil {
			return fmt.Sprintf("-(-%s // %s)", name.Operand(numerator), name.Operand(denominator)), signed
		}
		return name.atLeast(multiplicative, numerator) + " // " + name.Operand(denominator), multiplicative
	}
	args := make([]string, len(e.Args))
	for i, arg := range e.Args {
		args[i] = name.Expr(arg)
	}
	if e.Func == spec.GCD {
		return Call("math.gcd", args...), atomic
	}
	return Call(string(e.Func), args...), atomic
}

// Integer writes n, as a power of ten where that reads better.
func Integer(n *big.Int) string {
	text, _ := integer(n)
	return text
}

func integer(n *big.Int) (string, int) {
	const plainBits, decimalBits, smallOffset = 19, 8000, 10
	if n.Sign() < 0 {
		text, binding := integer(new(big.Int).Neg(n))
		if binding == additive {
			return "-(" + text + ")", signed
		}
		return "-" + text, signed
	}
	if n.BitLen() > plainBits {
		exponent := int(math.Round(float64(n.BitLen()) * math.Log10(2)))
		switch offset := new(big.Int).Sub(n, spec.PowerOfTen(exponent)); {
		case offset.Sign() == 0:
			return fmt.Sprintf("10**%d", exponent), power
		case offset.CmpAbs(big.NewInt(smallOffset)) < 0:
			return fmt.Sprintf("10**%d %c %d", exponent, "- +"[offset.Sign()+1], offset.Abs(offset)), additive
		}
	}
	if n.BitLen() > decimalBits { // Python refuses long decimal literals
		return "0x" + n.Text(16), atomic
	}
	return n.String(), atomic
}

// Call writes a call of a function.
func Call(function string, args ...string) string {
	return function + "(" + strings.Join(args, ", ") + ")"
}

// List writes a list of items that are Python already.
func List(items ...string) string { return "[" + strings.Join(items, ", ") + "]" }

// Quote writes a string literal. Go's escapes for ASCII output are all Python's too.
func Quote(s string) string { return strconv.QuoteToASCII(s) }

// Strings writes a list of string literals.
func Strings(items []string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = Quote(item)
	}
	return List(quoted...)
}
