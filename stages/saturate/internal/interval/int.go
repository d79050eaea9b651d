// Package interval is exact integer and range arithmetic that allocates only beyond 64 bits.
package interval

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// Int is an immutable integer of any size, or an infinity. The zero value is 0.
type Int struct {
	// small is the value while large is nil, and its sign otherwise. It is never math.MinInt64.
	small int64
	large *big.Int
}

// endless marks the infinities by its address.
var endless = new(big.Int)

// Values that are needed often.
var (
	Zero     = Int{}
	One      = Int{small: 1}
	Infinity = Int{small: 1, large: endless}
)

// Of returns n as an Int.
func Of(n int64) Int {
	if n == math.MinInt64 {
		return Int{small: -1, large: big.NewInt(n)}
	}
	return Int{small: n}
}

// OfBig returns n as an Int. The caller must not modify n afterwards.
func OfBig(n *big.Int) Int {
	if n.BitLen() < 64 {
		return Int{small: n.Int64()}
	}
	return Int{small: int64(n.Sign()), large: n}
}

// Big returns a finite a as a new big.Int.
func (a Int) Big() *big.Int { return new(big.Int).Set(a.shared()) }

func (a Int) shared() *big.Int {
	if a.large != nil {
		return a.large
	}
	return big.NewInt(a.small)
}

// Int64 returns a and whether it fits.
func (a Int) Int64() (int64, bool) { return a.small, a.large == nil }

// Finite reports whether a is not an infinity.
func (a Int) Finite() bool { return a.large != endless }

// Sign returns -1, 0 or 1.
func (a Int) Sign() int { return cmp.Compare(a.small, 0) }

// BitLen returns the length of |a| in bits; that of an infinity is 0.
func (a Int) BitLen() int {
	if a.large != nil {
		return a.large.BitLen()
	}
	return bits.Len64(magnitude(a.small))
}

func magnitude(n int64) uint64 { return uint64(max(n, -n)) }

// String returns a in decimal.
func (a Int) String() string {
	switch a.large {
	case nil:
		return strconv.FormatInt(a.small, 10)
	case endless:
		if a.small < 0 {
			return "-inf"
		}
		return "inf"
	}
	return a.large.String()
}

// Less reports whether a < b.
func (a Int) Less(b Int) bool {
	if a.large == b.large {
		return a.small < b.small
	}
	return a.lessLarge(b)
}

func (a Int) lessLarge(b Int) bool {
	switch {
	case a.large == endless || b.large == nil:
		return a.small < 0
	case b.large == endless || a.large == nil:
		return b.small > 0
	}
	return a.large.Cmp(b.large) < 0
}

// Equal reports whether a = b.
func (a Int) Equal(b Int) bool {
	return a.small == b.small && (a.large == b.large || a.equalLarge(b))
}

func (a Int) equalLarge(b Int) bool {
	return a.large != nil && b.large != nil && a.large.Cmp(b.large) == 0
}

// Min returns the smaller of a and b.
func Min(a, b Int) Int {
	if b.Less(a) {
		return b
	}
	return a
}

// Max returns the larger of a and b.
func Max(a, b Int) Int {
	if a.Less(b) {
		return b
	}
	return a
}

// Neg returns -a.
func (a Int) Neg() Int {
	if a.large == nil || a.large == endless {
		return Int{small: -a.small, large: a.large}
	}
	return Int{small: -a.small, large: new(big.Int).Neg(a.large)}
}

// Abs returns |a|.
func (a Int) Abs() Int {
	if a.small < 0 {
		return a.Neg()
	}
	return a
}

// Add returns a + b, which must not be opposite infinities.
func (a Int) Add(b Int) Int {
	if a.large == nil && b.large == nil {
		if sum := a.small + b.small; (sum > a.small) == (b.small > 0) && sum != math.MinInt64 {
			return Int{small: sum}
		}
	}
	switch {
	case !a.Finite() || b.small == 0:
		return a
	case !b.Finite() || a.small == 0:
		return b
	}
	return OfBig(new(big.Int).Add(a.shared(), b.shared()))
}

// Sub returns a - b.
func (a Int) Sub(b Int) Int { return a.Add(b.Neg()) }

// Mul returns a * b. Zero times infinity is zero.
func (a Int) Mul(b Int) Int {
	if a.large == nil && b.large == nil {
		if high, low := bits.Mul64(magnitude(a.small), magnitude(b.small)); high == 0 && low <= math.MaxInt64 {
			return Int{small: a.small * b.small}
		}
	}
	switch {
	case a.small == 0 || b.small == 0:
		return Zero
	case a == One:
		return b
	case b == One:
		return a
	case !a.Finite() || !b.Finite():
		return Int{small: int64(a.Sign() * b.Sign()), large: endless}
	}
	return OfBig(new(big.Int).Mul(a.shared(), b.shared()))
}

// FloorDiv returns a / b rounded down, for b > 0. An infinite b stands for a very large one.
func (a Int) FloorDiv(b Int) Int {
	switch {
	case b == One || !a.Finite():
		return a
	case !b.Finite():
		return Of(min(int64(a.Sign()), 0))
	case a.large != nil || b.large != nil:
		return OfBig(new(big.Int).Div(a.shared(), b.shared()))
	case a.small%b.small < 0:
		return Int{small: a.small/b.small - 1}
	}
	return Int{small: a.small / b.small}
}

// CeilDiv returns a / b rounded up, for b > 0.
func (a Int) CeilDiv(b Int) Int {
	if b == One {
		return a
	}
	return a.Neg().FloorDiv(b).Neg()
}

// Mod returns the remainder, never negative, of a finite a by a finite b > 0.
func (a Int) Mod(b Int) Int { return a.Sub(a.FloorDiv(b).Mul(b)) }

// GCD returns the greatest common divisor of two finite numbers.
func GCD(a, b Int) Int {
	if a.large != nil || b.large != nil {
		return OfBig(new(big.Int).GCD(nil, nil, a.shared(), b.shared()))
	}
	x, y := a.small, b.small
	for y != 0 {
		x, y = y, x%y
	}
	return Int{small: x}.Abs()
}
