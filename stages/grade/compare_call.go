package grade

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"stab/dataset"
)

// Rules for returned values.
const (
	ruleEqual        = "equal"
	ruleUnwrapped    = "unwrapped"
	ruleFirstElement = "first_element"
	ruleTuples       = "tuples_as_lists"
)

// callCheck is the default comparer for a call-based problem. APPS often wraps an answer in a list of one;
// an expected list of any other length shows that this problem's lists are the answers themselves.
func callCheck(tests []dataset.Test, statedTolerance float64) check {
	mayBeWrapped := !slices.ContainsFunc(tests, func(t dataset.Test) bool {
		items, isList := expectedValue(stored(t)).(list)
		return isList && len(items) != 1
	})
	exact, near := equality{asJSON: true}, equality{asJSON: true, tolerance: cmp.Or(statedTolerance, assumedTolerance)}
	return func(wantText, gotText []byte) (rule, difference string) {
		want, got := expectedValue(wantText), returnedValue(gotText)
		inner := want
		if items, isList := want.(list); isList && mayBeWrapped && len(items) == 1 {
			inner = items[0]
		}
		switch {
		case exact.holds(want, got):
			return ruleEqual, ""
		case exact.holds(inner, got):
			return ruleUnwrapped, ""
		case near.holds(want, got) || near.holds(inner, got):
			return ruleTolerance, ""
		}
		return "", callDifference(wantText, gotText)
	}
}

func checkCallAsAPPS(wantText, gotText []byte) (rule, difference string) {
	var python equality
	want, got := withIntegerKeys(expectedValue(wantText)), returnedValue(gotText)
	if items, isTuple := got.(tuple); isTuple {
		got = list(items)
	}
	wanted, _ := want.(list)
	if len(wanted) > 0 {
		wanted[0] = withIntegerKeys(wanted[0])
	}
	switch {
	case python.holds(want, got):
		return ruleEqual, ""
	case len(wanted) > 0 && python.holds(wanted[0], got):
		return ruleFirstElement, ""
	case len(wanted) > 0 && python.holds(wanted[0], tuplesAsLists(got)):
		return ruleTuples, ""
	}
	return "", callDifference(wantText, gotText)
}

// tuplesAsLists changes the items of a list that starts with a tuple.
func tuplesAsLists(value any) any {
	items, _ := value.(list)
	changed := slices.Clone(items)
	for i, item := range items {
		if t, isTuple := item.(tuple); isTuple {
			changed[i] = list(t)
		} else if i == 0 {
			return value
		}
	}
	if len(changed) == 0 {
		return value
	}
	return changed
}

func callDifference(want, got []byte) string {
	return fmt.Sprintf("returned %.80s, expected %.80s", bytes.TrimSpace(got), want)
}
