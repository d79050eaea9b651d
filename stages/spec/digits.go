package spec

import (
	"math"
	"math/big"
	"strings"
	"sync/atomic"
)

// Statements allow numbers of a million digits, nearly always 10^k or 10^k - 1. math/big reads
// digits in quadratic time, which is seconds for each of those.

// longDigits is the length from which a number is worth special care.
const longDigits = 2000

type tenTo struct {
	exponent int
	value    *big.Int
}

// recentPowers remembers a few long powers of ten, since every rule and test of a problem asks for the same ones.
var recentPowers [13]atomic.Pointer[tenTo]

// PowerOfTen returns 10^exponent, which must not be modified.
func PowerOfTen(exponent int) *big.Int {
	if exponent < longDigits {
		return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(exponent)), nil)
	}
	slot := &recentPowers[exponent%len(recentPowers)]
	if known := slot.Load(); known != nil && known.exponent == exponent {
		return known.value
	}
	value := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(exponent)), nil)
	slot.Store(&tenTo{exponent, value.Lsh(value, uint(exponent))})
	return value
}

// Digits writes n in decimal.
func Digits(n *big.Int) string {
	if exponent := int(math.Round(float64(n.BitLen()) * math.Log10(2))); exponent >= longDigits {
		switch gap := new(big.Int).Sub(PowerOfTen(exponent), n); {
		case gap.Sign() == 0:
			return "1" + strings.Repeat("0", exponent)
		case gap.IsInt64() && gap.Int64() == 1:
			return strings.Repeat("9", exponent)
		}
	}
	return n.String()
}

// ParseDigits reads a decimal integer, with or without a sign.
func ParseDigits(text string) (*big.Int, bool) {
	if len(text) < longDigits {
		return new(big.Int).SetString(text, 10)
	}
	digits := text
	if text[0] == '-' || text[0] == '+' {
		digits = text[1:]
	}
	if strings.Trim(digits, "0123456789") != "" {
		return nil, false
	}
	n := parseHalves(digits)
	if text[0] == '-' {
		n.Neg(n)
	}
	return n, true
}

func parseHalves(digits string) *big.Int {
	n := new(big.Int)
	if len(digits) < longDigits {
		n.SetString(digits, 10)
		return n
	}
	if strings.TrimRight(digits, "9") == "" {
		return n.Sub(PowerOfTen(len(digits)), big.NewInt(1))
	}
	split := len(digits) / 2
	if strings.TrimRight(digits[1:], "0") == "" {
		split = 1
	}
	high := n.Mul(parseHalves(digits[:split]), PowerOfTen(len(digits)-split))
	if low := strings.TrimLeft(digits[split:], "0"); low != "" {
		high.Add(high, parseHalves(low))
	}
	return high
}
