package checkers

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"stab/stages/internal/compare"
)

// line is the tokens of a line that is not blank.
type line [][]byte

func splitLines(text []byte) (lines []line) {
	for row := range bytes.Lines(bytes.ToLower(text)) {
		if tokens := bytes.Fields(row); len(tokens) > 0 {
			lines = append(lines, tokens)
		}
	}
	return lines
}

// compareUnordered judges a differing output whose items may come in any order. The statement does not say what
// the items are, so it accepts only where the expected output shows it.
func compareUnordered(expected, actual []byte, tolerance float64, difference string) Verdict {
	u := unordered{tolerance}
	want, got := splitLines(expected), splitLines(actual)
	switch {
	case len(want) == 0 || !u.sameItems(slices.Concat(want...), slices.Concat(got...)):
		return Verdict{Wrong, difference + ", and no reordering makes them equal"}
	case u.isOneList(want, got) || u.areCountedLists(want, got):
		return Verdict{Status: Accepted}
	}
	return otherOrder(difference)
}

type unordered struct{ tolerance float64 }

func (u unordered) same(want, got []byte) bool { return compare.Equal(want, got, u.tolerance) }

func (u unordered) sameItems(want, got line) bool {
	return slices.EqualFunc(u.sorted(want), u.sorted(got), u.same)
}

func (u unordered) sameLines(want, got []line) bool {
	sorted := func(lines []line) []line {
		return slices.SortedFunc(slices.Values(lines), func(a, b line) int { return slices.CompareFunc(a, b, u.order) })
	}
	return slices.EqualFunc(sorted(want), sorted(got), func(a, b line) bool { return slices.EqualFunc(a, b, u.same) })
}

func (u unordered) sorted(tokens line) line { return slices.SortedFunc(slices.Values(tokens), u.order) }

// order puts reals by value where there is a tolerance, so that those within it meet.
func (u unordered) order(a, b []byte) int {
	if u.tolerance > 0 {
		x, _ := strconv.ParseFloat(string(a), 64) // A word counts as 0.
		y, _ := strconv.ParseFloat(string(b), 64)
		return cmp.Or(cmp.Compare(x, y), bytes.Compare(a, b))
	}
	return bytes.Compare(a, b)
}

// isOneList accepts an output that has no count, and is a single line of items, or lines that are all alike.
func (u unordered) isOneList(want, got []line) bool {
	if length, _ := u.countedList(want, want); length == len(want) {
		return false
	}
	isOdd := func(l line) bool {
		return len(l) != len(want[0]) || isAmong(l[0], "yes", "no", "possible", "impossible")
	}
	return !slices.ContainsFunc(want, isOdd) && (len(want) == 1 && len(got) == 1 || u.sameLines(want, got))
}

// areCountedLists accepts outputs that differ only within lists that follow their own length.
func (u unordered) areCountedLists(want, got []line) bool {
	if len(want) != len(got) {
		return false
	}
	for len(want) > 0 {
		length, same := u.countedList(want, got)
		if length == 0 {
			length, same = 1, slices.EqualFunc(want[0], got[0], u.same)
		}
		if !same {
			return false
		}
		want, got = want[length:], got[length:]
	}
	return true
}

// countedList returns how many lines at the start of want are a count and so many items, and whether got, which is
// as long, has the same items there.
func (u unordered) countedList(want, got []line) (length int, same bool) {
	head := want[0]
	count, _ := strconv.Atoi(string(head[0])) // What is no number counts nothing.
	sameCount := u.same(head[0], got[0][0])
	switch {
	case count < 1:
	case len(head) > 1:
		if len(head) == count+1 {
			return 1, sameCount && u.sameItems(head[1:], got[0][1:])
		}
	case count < len(want) && !slices.ContainsFunc(want[1:count+1], func(l line) bool { return len(l) != len(want[1]) }):
		return count + 1, sameCount && len(got[0]) == 1 && u.sameLines(want[1:count+1], got[1:count+1])
	case len(want) > 1 && len(want[1]) == count:
		return 2, sameCount && len(got[0]) == 1 && u.sameItems(want[1], got[1])
	}
	return 0, false
}
