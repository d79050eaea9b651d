package grade

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"

	"stab/dataset"
	"stab/stages/internal/compare"
)

// Comparer names a way to run programs and to compare their answers.
type Comparer string

// The comparers.
const (
	// Default keeps order and exact integers, and allows a tolerance only for reals.
	Default Comparer = "default"
	// APPS has the loose rules of the APPS benchmark, and wraps programs in a function as it does.
	APPS Comparer = "apps"
)

// The default comparer's rules for text.
const (
	ruleExact      = "exact"
	ruleTokens     = "tokens"
	ruleLetterCase = "letter_case"
	ruleTolerance  = "tolerance"
)

// assumedTolerance applies to reals where the statement names none.
const assumedTolerance = 1e-6

// check returns the rule that accepts an answer. If none does, it says how the answer differs.
type check func(want, got []byte) (rule, difference string)

// textRules are what a problem allows beyond equal tokens.
type textRules struct {
	tolerance float64
	// assumed is set when the statement names no tolerance.
	assumed bool
	anyCase bool
}

var (
	realToken     = regexp.MustCompile(`(^|\s)[-+]?\d*(\.\d+|\d[eE][-+]\d+)([eE][-+]?\d+)?(\s|$)`)
	allowsAnyCase = regexp.MustCompile(`(?i)\bin (any|arbitrary|either) (letter )?(case|register)\s*[(.)\n]|case[- ]insensitive`)
)

// textRulesOf gives no tolerance to a problem whose answers are all integers, or 1000000006.0 would pass for 1000000007.
func textRulesOf(p dataset.Problem, statedTolerance float64) textRules {
	r := textRules{tolerance: statedTolerance, anyCase: allowsAnyCase.MatchString(p.Statement)}
	if r.tolerance == 0 && slices.ContainsFunc(p.Tests, func(t dataset.Test) bool { return hasReal(t.Output) }) {
		r.tolerance, r.assumed = assumedTolerance, true
	}
	return r
}

func hasReal(output string) bool {
	const sample = 4 << 10
	return realToken.MatchString(output[:min(len(output), sample)])
}

func (r textRules) checkText(want, got []byte) (rule, difference string) {
	if bytes.Equal(bytes.TrimSpace(want), bytes.TrimSpace(got)) {
		return ruleExact, ""
	}
	if d, differ := compare.Diff(want, got, r.tolerance); differ {
		return "", d.String()
	}
	// The tokens now pair up, but Diff overlooks letter case.
	wanted, given := bytes.Fields(want), bytes.Fields(got)
	for i := range min(len(wanted), len(given)) {
		switch w, g := wanted[i], given[i]; {
		case bytes.Equal(w, g):
		case r.assumed && missesInteger(w, g):
			return "", fmt.Sprint(compare.Difference{Token: i + 1, Want: w, Got: g})
		case !bytes.EqualFold(w, g) || realToken.Match(w):
			rule = ruleTolerance
		case r.anyCase || bytes.EqualFold(w, []byte("yes")) || bytes.EqualFold(w, []byte("no")):
			rule = cmp.Or(rule, ruleLetterCase)
		default:
			return "", fmt.Sprint(compare.Difference{Token: i + 1, Want: w, Got: g})
		}
	}
	return cmp.Or(rule, ruleTokens), ""
}

// missesInteger reports whether want is an integer that got comes near only by a relative error.
func missesInteger(want, got []byte) bool {
	integer, isInteger := new(big.Int).SetString(string(want), 10)
	if !isInteger {
		return false
	}
	given, isNumber := new(big.Rat).SetString(string(got))
	if !isNumber {
		return false
	}
	distance, _ := given.Sub(given, new(big.Rat).SetInt(integer)).Float64()
	return math.Abs(distance) > assumedTolerance
}
