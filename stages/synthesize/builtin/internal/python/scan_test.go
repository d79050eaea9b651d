package python

import (
	"slices"
	"strings"
	"testing"
)

func TestIdentifiersSkipWhatIsNotCode(t *testing.T) {
	for code, want := range map[string]string{
		`x1 = math.gcd(_a, 2)  # rng`:      "x1 math _a",
		`a("b # \" c", d)`:                 "a d",
		`f"{low} {rng.random()}"`:          "low rng",
		`elif"b" c`:                        "elif c",
		`"""Says "a" and b.""" c`:          "c",
		"a \"b\nc # d\ne":                  "a b c e",
		`"ends in a backslash \`:           "ends in a backslash",
		"from collections import deque\n ": "from collections import deque",
	} {
		if got := strings.Join(slices.Collect(identifiers(code)), " "); got != want {
			t.Errorf("%q has %q, want %q", code, got, want)
		}
	}
}
