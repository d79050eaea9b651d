package shrink_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"stab/stages/check/internal/shrink"
	"stab/stages/spec"
)

func TestArgumentsOfOneLengthShrinkTogether(t *testing.T) {
	fails := func(input []byte) bool {
		var (
			n      int
			values []int
			text   string
		)
		decoder := json.NewDecoder(strings.NewReader(string(input)))
		return decoder.Decode(&n) == nil && decoder.Decode(&values) == nil && decoder.Decode(&text) == nil &&
			len(values) == n && len(text) == n && slices.ContainsFunc(values, func(v int) bool { return v > 40 })
	}
	got := shrink.Input(t.Context(), spec.Spec{Arguments: []spec.Argument{{}}}, []byte("5\n[3,8,97,2,5]\n\"ab<de\"\n"), fails)
	if want := "1\n[41]\n\"<\"\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
