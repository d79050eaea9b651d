package grade

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"stab/dataset"
)

const ruleDecimals = "decimals"

// benchmarkCheck is the comparison that the dataset's own harness makes; nil if it has none.
func benchmarkCheck(p Problem) check {
	switch p.Benchmark {
	case dataset.APPS, dataset.TACO:
		return appsCheck(p)
	case dataset.LiveCodeBench:
		if !p.CallBased() {
			return checkLines
		}
		return equalCheck(equality{}, true)
	case dataset.LeetCode:
		return equalCheck(equality{}, false)
	case dataset.HumanEval, dataset.MBPP:
		return equalCheck(equality{tolerance: cmp.Or(p.Tolerance, assumedTolerance)}, false)
	}
	return nil
}

func appsCheck(p Problem) check {
	if p.CallBased() {
		return checkCallAsAPPS
	}
	return checkTextAsAPPS
}

// equalCheck is Python's ==. With listing, a returned tuple is first made a list.
func equalCheck(e equality, listing bool) check {
	return func(wantText, gotText []byte) (rule, difference string) {
		got := returnedValue(gotText)
		if items, isTuple := got.(tuple); isTuple && listing {
			got = list(items)
		}
		if e.holds(expectedValue(wantText), got) {
			return ruleEqual, ""
		}
		return "", callDifference(wantText, gotText)
	}
}

// referenceCheck compares with what a reference solution returned.
func referenceCheck(tolerance float64) check {
	return func(want, got []byte) (rule, difference string) {
		switch {
		case bytes.Equal(want, got), equality{}.holds(returnedValue(want), returnedValue(got)):
			return ruleEqual, ""
		case equality{tolerance: tolerance}.holds(returnedValue(want), returnedValue(got)):
			return ruleTolerance, ""
		}
		return "", callDifference(want, got)
	}
}

// checkLines is LiveCodeBench's rule: as many lines, each the same once stripped, or the same exact decimals.
func checkLines(wantText, gotText []byte) (rule, difference string) {
	lines := func(text []byte) []string { return trimmed(strings.Split(trim(string(text)), "\n")) }
	want, got := lines(wantText), lines(gotText)
	if len(want) != len(got) {
		return "", fmt.Sprintf("%d lines, expected %d", len(got), len(want))
	}
	for i := range want {
		if want[i] == got[i] {
			continue
		}
		if rule = ruleDecimals; !slices.EqualFunc(strings.Fields(want[i]), strings.Fields(got[i]), sameDecimal) {
			return "", fmt.Sprintf("line %d is %.40q, expected %.40q", i+1, got[i], want[i])
		}
	}
	return cmp.Or(rule, ruleExact), ""
}

// decimal has a short exponent, since a long one would take long to expand.
var decimal = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?$`)

func sameDecimal(want, got string) bool {
	if !decimal.MatchString(want) || !decimal.MatchString(got) {
		return false
	}
	w, wantOK := new(big.Rat).SetString(want)
	g, gotOK := new(big.Rat).SetString(got)
	return wantOK && gotOK && w.Cmp(g) == 0
}
