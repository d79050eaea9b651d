package shrink_test

import (
	"bytes"
	"testing"

	"stab/stages/check/internal/shrink"
	"stab/stages/spec"
)

// Each input fails while it holds the mark.
var cases = []struct{ spec, input, mark, want string }{
	{"line n\nline a[n]\nconstraints:\n1 <= n\n1 <= a", "6\n5 9 77 3 8 2\n", "77", "1\n77\n"},
	{"line n\nline a[n]\nline b[n - 1]\nconstraints:\n2 <= n\n1 <= a, b", "4\n5 9 4 3\n8 77 2\n", "77", "2\n1 1\n77\n"},
	{"line t\nrepeat t:\n  line n\n  line s:word\nconstraints:\nlen(s) = n", "3\n2\nab\n5\nabxyc\n1\nz\n", "xy", "1\n2\nxy\n"},
	{"line n m\nrepeat n:\n  line s:word\nconstraints:\nlen(s) = m", "3 4\n....\n..#.\n....\n", "#", "1 1\n#\n"},
	{"line s:word\nconstraints:\n1 <= len(s)", "abcxyde\n", "xy", "xy\n"},
	{"line n k\nline a[n]\nconstraints:\n1 <= k <= n\n0 <= a", "4 4\n1 2 77 3\n", "77", "1 1\n77\n"},
}

func shrunk(tb testing.TB, text string, input, mark []byte) (got []byte, legal func([]byte) bool) {
	tb.Helper()
	s, err := spec.ParseText("status: confirmed\nformat:\n" + text)
	if err != nil {
		tb.Fatal(err)
	}
	validator, err := spec.NewValidator(s)
	if err != nil {
		tb.Fatal(err)
	}
	legal = func(input []byte) bool { return validator.Check(input).Validity != spec.Invalid }
	return shrink.Input(tb.Context(), s, input, func(input []byte) bool { return legal(input) && bytes.Contains(input, mark) }), legal
}

func TestRecordsGoAndTheirCountsFollow(t *testing.T) {
	for _, c := range cases {
		if got, _ := shrunk(t, c.spec, []byte(c.input), []byte(c.mark)); string(got) != c.want {
			t.Errorf("%q became %q, want %q", c.input, got, c.want)
		}
	}
}

func FuzzShrinkingKeepsTheFailure(f *testing.F) {
	for i, c := range cases {
		f.Add(uint8(i), []byte(c.input), []byte(c.mark))
	}
	f.Fuzz(func(t *testing.T, i uint8, input, mark []byte) {
		got, legal := shrunk(t, cases[int(i)%len(cases)].spec, input, mark)
		if !bytes.Equal(got, input) && (len(got) > len(input) || !legal(got) || !bytes.Contains(got, mark)) {
			t.Errorf("%q became %q", input, got)
		}
	})
}
