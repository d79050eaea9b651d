package reply_test

import (
	"testing"

	"stab/stages/internal/reply"
)

func TestALoneFenceClosesOrOpens(t *testing.T) {
	for text, want := range map[string]string{
		"print(1)\n```\nIt calls input() once.\n": "print(1)\n",
		"Let\nn = 1, like this:\n```\nprint(2)\n": "print(2)\n",
		"print(3)\n```\nRun:\n```\n$ a\n```\n":    "print(3)\n",
	} {
		if got := reply.Program(text, ""); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
