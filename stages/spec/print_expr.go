package spec

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// How tightly the text of an expression holds together.
const (
	sumLevel = iota
	productLevel
	signLevel
	powerLevel
	atomLevel
)

func (e Num) String() string    { return exprText(e) }
func (e Binary) String() string { return exprText(e) }
func (e Call) String() string   { return exprText(e) }

func (e Ref) String() string {
	switch e.Aspect {
	case Value:
		return e.Name
	case At:
		return "at(" + e.Name + ", " + e.Text + ")"
	case Count:
		return fmt.Sprintf("count(%s, %q)", e.Name, e.Text)
	}
	return string(e.Aspect) + "(" + e.Name + ")"
}

func exprText(e Expr) string {
	e, _ = fold(e) // A part without a value is printed as it was written.
	return render(e, sumLevel)
}

// render writes e, in brackets if it holds together less tightly than its place needs.
func render(e Expr, need int) string {
	text, level := "?", atomLevel
	switch e := e.(type) {
	case Num:
		text, level = renderNumber(e.Value)
	case Ref:
		text = e.String()
	case Binary:
		text, level = renderBinary(e)
	case Call:
		args := make([]string, len(e.Args))
		for i, arg := range e.Args {
			args[i] = render(arg, sumLevel)
		}
		text = string(e.Func) + "(" + strings.Join(args, ", ") + ")"
	}
	if level < need {
		return "(" + text + ")"
	}
	return text
}

func renderBinary(e Binary) (string, int) {
	if e.Op == '^' {
		return render(e.Left, atomLevel) + "^" + render(e.Right, powerLevel), powerLevel
	}
	if zero, ok := e.Left.(Num); ok && e.Op == '-' && zero.Value.Sign() == 0 {
		return "-" + render(e.Right, powerLevel), signLevel
	}
	level := productLevel
	if e.Op == '+' || e.Op == '-' {
		level = sumLevel
	}
	return render(e.Left, level) + " " + string(e.Op) + " " + render(e.Right, level+1), level
}

func renderNumber(x *big.Rat) (string, int) {
	if x.Sign() < 0 {
		text, level := renderNumber(new(big.Rat).Neg(x))
		if level == sumLevel {
			return "-(" + text + ")", signLevel
		}
		return "-" + text, min(level, signLevel)
	}
	if !x.IsInt() {
		if decimals, exact := x.FloatPrec(); exact {
			return x.FloatString(decimals), atomLevel
		}
		return x.Num().String() + "/" + x.Denom().String(), productLevel
	}
	if text, level, ok := renderRound(x.Num()); ok {
		return text, level
	}
	if x.Num().BitLen() >= 30 {
		if text, _, ok := renderRound(new(big.Int).Add(x.Num(), big.NewInt(1))); ok {
			return text + " - 1", sumLevel
		}
	}
	return x.Num().String(), atomLevel
}

// renderRound writes numbers such as 2*10^5 and 2^60 as statements do.
func renderRound(n *big.Int) (text string, level int, ok bool) {
	if exponent := n.BitLen() - 1; exponent >= 20 && int(n.TrailingZeroBits()) == exponent {
		return "2^" + strconv.Itoa(exponent), powerLevel, true
	}
	// A factor below 100 has at most six twos, so the number's twos tell nearly how many zeros it has.
	// That spares writing out all the digits of a number such as 10^100000.
	const mostTwos = 6
	zeros := max(0, int(n.TrailingZeroBits())-mostTwos)
	rest, remainder := new(big.Int).QuoRem(n, PowerOfTen(zeros), new(big.Int))
	if remainder.Sign() != 0 || !rest.IsInt64() {
		return "", 0, false
	}
	digits := rest.String()
	factor := strings.TrimRight(digits, "0")
	zeros += len(digits) - len(factor)
	switch {
	case zeros < 4 || len(factor) > 2:
		return "", 0, false
	case factor == "1":
		return "10^" + strconv.Itoa(zeros), powerLevel, true
	}
	return factor + "*10^" + strconv.Itoa(zeros), productLevel, true
}
