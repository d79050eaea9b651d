package interval

import (
	"math"
	"math/big"
)

// maxBits is the size of the largest power that is worked out: about 2.5 million digits.
const maxBits = 1 << 23

// Pow returns a^e for e >= 0, or an infinity of the right sign if that is too large to work out.
func (a Int) Pow(e Int) Int {
	if e.Sign() == 0 {
		return One
	}
	if a.Sign() < 0 {
		power := a.Neg().Pow(e)
		if e.Finite() && e.Mod(Of(2)) == One {
			return power.Neg()
		}
		return power
	}
	if a == Zero || a == One || e == One {
		return a
	}
	if !a.Finite() || e.large != nil || a.log2()*float64(e.small) > maxBits {
		return Infinity
	}
	if e.small > 64 {
		return OfBig(new(big.Int).Exp(a.shared(), e.shared(), nil))
	}
	power := One
	for bit := e.BitLen() - 1; bit >= 0; bit-- {
		if power = power.Mul(power); e.small>>bit&1 == 1 {
			power = power.Mul(a)
		}
	}
	return power
}

// log2 approximates the logarithm of a finite a > 0.
func (a Int) log2() float64 {
	if a.large == nil {
		return math.Log2(float64(a.small))
	}
	dropped := a.BitLen() - 62
	return math.Log2(float64(new(big.Int).Rsh(a.large, uint(dropped)).Int64())) + float64(dropped)
}

// FloorRoot returns the largest r with r^e <= a, for a finite e >= 1. A negative a needs an odd e.
func (a Int) FloorRoot(e Int) Int {
	switch {
	case !a.Finite() || a == Zero || e == One:
		return a
	case a.Sign() < 0:
		return a.Neg().CeilRoot(e).Neg()
	case !e.Less(Of(int64(a.BitLen()))):
		return One
	}
	// Newton's method falls to the root from any start above it.
	size := a.log2() / float64(e.small)
	shift := max(0, int64(size)-40)
	root := Of(int64(math.Exp2(size-float64(shift))*(1+1e-6)) + 1).Mul(Of(2).Pow(Of(shift)))
	for {
		less := e.Sub(One)
		next := root.Mul(less).Add(a.FloorDiv(root.Pow(less))).FloorDiv(e)
		if !next.Less(root) {
			return root
		}
		root = next
	}
}

// CeilRoot returns the smallest r with r^e >= a, on the terms of FloorRoot.
func (a Int) CeilRoot(e Int) Int {
	if a.Sign() <= 0 {
		return a.Neg().FloorRoot(e).Neg()
	}
	return a.Sub(One).FloorRoot(e).Add(One)
}

// FloorLog returns the largest e with base^e <= a, for a >= 1 and a finite base >= 2.
func (a Int) FloorLog(base Int) Int {
	if !a.Finite() {
		return a
	}
	e := Of(int64(a.log2()/base.log2()) + 1)
	for a.Less(base.Pow(e)) {
		e = e.Sub(One)
	}
	return e
}

// Width returns the number of characters in a finite a; beyond 64 bits it may be one too many.
func (a Int) Width() int64 {
	width := int64(1)
	if a.Sign() < 0 {
		width++
	}
	if a.large != nil {
		return width + int64(a.Abs().log2()*math.Log10(2)+1e-6)
	}
	for rest := magnitude(a.small); rest >= 10; rest /= 10 {
		width++
	}
	return width
}

// IsPrime reports whether a finite a is prime, by the Baillie-PSW test, which is exact up to 64 bits.
func (a Int) IsPrime() bool { return a.shared().ProbablyPrime(0) }
