package topics

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A problem's limits hint at its solution: n ≤ 20 at bitmasks, n ≤ 5000 at a quadratic table.
// bands are the decimal logarithms that part such limits.
var bands = [...]float64{1, 1.4, 2.05, 2.75, 3.8, 5.8, 7.1, 9.5, 13}

// limitFeatures has a flag for each band of any limit, one for each band of n, and one for a modulus.
const limitFeatures = 2*(len(bands)+1) + 1

var (
	// plainMath brings the notations of a limit to one: "2 \cdot 10^{5}" becomes "2*10^5".
	plainMath = strings.NewReplacer(
		`\left`, "", `\leqslant`, "≤", `\leq`, "≤", `\le`, "≤", "<=", "≤", "≦", "≤",
		`\cdot`, "*", `\times`, "*", "·", "*", "⋅", "*", "×", "*",
		`\,`, "", `\ `, "", "$", "", "{", "", "}", "", " ", "", "\u2009", "", "\u202f", "", "\u00a0", "",
	)
	upperLimit = regexp.MustCompile(`^(?:(\d)\*)?(\d+(?:,\d{3}\b)*)(?:\^(\d+))?`)
	// lostPower is a power of ten whose exponent was flattened by copying from a browser.
	lostPower = regexp.MustCompile(`^10([4-9]|1[0-8])$`)
	moduli    = []string{"998244353", "1000000007", "10^9+7", "109+7"}
)

// limits sketches the sizes that a text allows. It is a rough reading, good only as a hint.
func limits(prose string) (flags [limitFeatures]bool) {
	text := plainMath.Replace(prose)
	pieces := strings.Split(text, "≤")
	for i, piece := range pieces[1:] {
		magnitude, ok := leadingMagnitude(piece)
		if !ok {
			continue
		}
		band, _ := slices.BinarySearch(bands[:], magnitude)
		flags[band] = true
		if variable := strings.ToLower(pieces[i]); variable == "n" || strings.HasPrefix(variable, "n,") {
			flags[len(bands)+1+band] = true
		}
	}
	flags[limitFeatures-1] = slices.ContainsFunc(moduli, func(m string) bool { return strings.Contains(text, m) })
	return flags
}

// leadingMagnitude is the decimal logarithm of the number that text starts with.
func leadingMagnitude(text string) (float64, bool) {
	parts := upperLimit.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	factor, base, exponent := parts[1], strings.ReplaceAll(parts[2], ",", ""), parts[3]
	if exponent == "" && lostPower.MatchString(base) {
		base, exponent = "10", base[2:]
	}
	return math.Log10(atLeastOne(factor)) + atLeastOne(exponent)*math.Log10(atLeastOne(base)), true
}

// atLeastOne reads digits, with 1 for none and the largest float for too many.
func atLeastOne(digits string) float64 {
	value, _ := strconv.ParseFloat(digits, 64) // On failure it is 0 or +Inf, and both are clamped.
	return min(max(value, 1), math.MaxFloat64)
}
