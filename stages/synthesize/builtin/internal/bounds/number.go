package bounds

import "math/big"

// Nearly all numbers here are small integers, and big.Rat spends most of its time allocating and
// normalising. No number is ever modified, so a result may be one of the operands.

var (
	zero     = new(big.Rat)
	one      = big.NewRat(1, 1)
	minusOne = big.NewRat(-1, 1)
)

// newInteger returns a zero that has room for a word in the same allocation, and its numerator to set.
func newInteger() (*big.Rat, *big.Int) {
	n := new(struct {
		value big.Rat
		words [2]big.Word
	})
	return &n.value, n.value.Num().SetBits(n.words[:0])
}

func isOne(a *big.Rat) bool { return a.IsInt() && a.Num().IsInt64() && a.Num().Int64() == 1 }

func add(a, b *big.Rat) *big.Rat {
	switch {
	case a.Sign() == 0:
		return b
	case b.Sign() == 0:
		return a
	case !a.IsInt() || !b.IsInt():
		return new(big.Rat).Add(a, b)
	}
	sum, numerator := newInteger()
	numerator.Add(a.Num(), b.Num())
	return sum
}

func multiply(a, b *big.Rat) *big.Rat {
	switch {
	case a.Sign() == 0 || isOne(b):
		return a
	case b.Sign() == 0 || isOne(a):
		return b
	case a == minusOne && b == minusOne:
		return one
	case !a.IsInt() || !b.IsInt():
		return new(big.Rat).Mul(a, b)
	}
	product, numerator := newInteger()
	numerator.Mul(a.Num(), b.Num())
	return product
}

func compare(a, b *big.Rat) int {
	if a.IsInt() && b.IsInt() {
		return a.Num().Cmp(b.Num())
	}
	return a.Cmp(b)
}
