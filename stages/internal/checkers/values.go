package checkers

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

// valueTolerance applies to the reals that functions return where the statement gives none, as on LeetCode.
const valueTolerance = 1e-5

// InList is the other reading of an expected value that the data wrapped: the list that holds it.
func InList(value []byte) []byte { return slices.Concat([]byte("["), value, []byte("]")) }

func decode(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err = decoder.Decode(&value); err == nil && len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		err = errors.New("more follows the value")
	}
	return value, err
}

func (c Comparer) compareValues(expected, actual []byte) Verdict {
	if bytes.Equal(bytes.TrimSpace(expected), bytes.TrimSpace(actual)) {
		return Verdict{Status: Accepted}
	}
	want, err := decode(expected)
	if err != nil {
		return Verdict{Undecided, fmt.Sprintf("the expected output %.40q is no JSON value", expected)}
	}
	got, err := decode(actual)
	if err != nil {
		return Verdict{Wrong, fmt.Sprintf("the result %.40q is no JSON value", actual)}
	}
	v := values{cmp.Or(c.Tolerance, valueTolerance)}
	place, differ := v.diff(want, got)
	if !differ {
		return Verdict{Status: Accepted}
	}
	difference := "the result" + place
	_, isList := want.([]any)
	_, isFlag := want.(bool)
	switch {
	case isFlag || kind(want) != kind(got):
	case c.AnyOrder && isList && v.same(sortedList(want, false), sortedList(got, false)):
		return Verdict{Status: Accepted}
	case c.AnyOrder && v.same(sortedList(want, true), sortedList(got, true)): // The order within an element may matter.
		return otherOrder(difference)
	case c.ManyAnswers && !c.AnyOrder:
		return oneOfMany(difference)
	}
	return Verdict{Wrong, difference}
}

type values struct{ tolerance float64 }

func (v values) same(want, got any) bool {
	_, differ := v.diff(want, got)
	return !differ
}

// diff describes the first difference, as in "[2] is 5, expected 4".
func (v values) diff(want, got any) (place string, differ bool) {
	switch w := want.(type) {
	case []any:
		if g, ok := got.([]any); ok {
			if len(w) != len(g) {
				return fmt.Sprintf(" has %d elements, expected %d", len(g), len(w)), true
			}
			for i := range w {
				if place, differ := v.diff(w[i], g[i]); differ {
					return fmt.Sprintf("[%d]%s", i, place), true
				}
			}
			return "", false
		}
	case map[string]any:
		keys := slices.Sorted(maps.Keys(w))
		if g, ok := got.(map[string]any); ok && slices.Equal(keys, slices.Sorted(maps.Keys(g))) {
			for _, key := range keys {
				if place, differ := v.diff(w[key], g[key]); differ {
					return fmt.Sprintf("[%.40q]%s", key, place), true
				}
			}
			return "", false
		}
	default:
		if want == got || v.sameNumber(number(want), number(got)) {
			return "", false
		}
	}
	return fmt.Sprintf(" is %.40s, expected %.40s", encode(got), encode(want)), true
}

// number is empty for what is none. Flags are 0 and 1, as in Python.
func number(value any) json.Number {
	switch value {
	case true:
		return "1"
	case false:
		return "0"
	}
	n, _ := value.(json.Number)
	return n
}

// sameNumber holds two integers to every digit.
func (v values) sameNumber(want, got json.Number) bool {
	if !strings.ContainsAny(string(want+got), ".eE") {
		return want == got && want != ""
	}
	w, wantErr := want.Float64()
	g, gotErr := got.Float64()
	if !strings.ContainsAny(string(want), ".eE") { // Otherwise a large count could be off by many.
		return wantErr == nil && gotErr == nil && math.Abs(w-g) <= v.tolerance
	}
	return wantErr == nil && gotErr == nil && math.Abs(w-g) <= v.tolerance*max(1, math.Abs(w))
}

func encode(value any) []byte {
	text, _ := json.Marshal(value) // It was decoded from JSON.
	return text
}

func kind(value any) string { return fmt.Sprintf("%T", value) }

// sortedList sorts a list and, if deep, all the lists within it. A string at the top is a list of its characters.
func sortedList(value any, deep bool) any {
	if text, ok := value.(string); ok {
		return string(slices.Sorted(slices.Values([]rune(text))))
	}
	list, ok := value.([]any)
	if !ok {
		return value
	}
	list = slices.Clone(list)
	for i, element := range list {
		if _, nested := element.([]any); nested && deep {
			list[i] = sortedList(element, deep)
		}
	}
	slices.SortFunc(list, orderValues)
	return list
}

func orderValues(a, b any) int {
	switch x := a.(type) {
	case json.Number:
		if y, ok := b.(json.Number); ok {
			first, _ := x.Float64() // One that is too large is infinite, and its digits then decide.
			second, _ := y.Float64()
			return cmp.Or(cmp.Compare(first, second), cmp.Compare(x, y))
		}
	case string:
		if y, ok := b.(string); ok {
			return cmp.Compare(x, y)
		}
	case []any:
		if y, ok := b.([]any); ok {
			return slices.CompareFunc(x, y, orderValues)
		}
	}
	return cmp.Or(cmp.Compare(kind(a), kind(b)), bytes.Compare(encode(a), encode(b)))
}
