package bounds

import (
	"fmt"
	"math"
	"math/big"
	"testing"

	"stab/stages/spec"
)

func TestArithmeticAgreesWithMathBig(t *testing.T) {
	numbers := []*big.Rat{zero, one, minusOne, big.NewRat(-7, 1), big.NewRat(1, 2), big.NewRat(math.MaxInt64, 1), Number(spec.PowerOfTen(50)).Value}
	before := fmt.Sprint(numbers)
	for _, a := range numbers {
		for _, b := range numbers {
			if add(a, b).Cmp(new(big.Rat).Add(a, b)) != 0 || multiply(a, b).Cmp(new(big.Rat).Mul(a, b)) != 0 {
				t.Errorf("%s and %s have the sum %s and the product %s", a, b, add(a, b), multiply(a, b))
			}
		}
	}
	if after := fmt.Sprint(numbers); after != before {
		t.Errorf("the operands changed from %s to %s", before, after)
	}
}

func TestPlainBoundsNeedNoRearranging(t *testing.T) {
	x := spec.Ref{Name: "x"}
	sides := []spec.Expr{x, spec.Ref{Name: "y"}, spec.Ref{Name: "x", Aspect: spec.Prev}, spec.Integer(-3), spec.Integer(0), spec.Num{Value: big.NewRat(5, 2)}}
	for _, left := range sides {
		for _, right := range sides {
			c := AtMost(left, right)
			if got, want := fmt.Sprint(Known{}.Isolate(c, x)), fmt.Sprint(Known{}.rearrange(c, x)); got != want {
				t.Errorf("%s gives %s, want %s", c, got, want)
			}
		}
	}
}
