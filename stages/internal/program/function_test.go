package program_test

import (
	"strings"
	"testing"
	"time"

	"stab/dataset"
	"stab/stages/internal/program"
	"stab/stages/internal/toolchains"
)

func caller(t *testing.T) func(p dataset.Problem, source, input string) toolchains.Result {
	tools, err := toolchains.Open(t.Context(), toolchains.Options{Unconfined: toolchains.CheckSandbox() != nil})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = tools.Close() })
	return func(p dataset.Problem, source, input string) toolchains.Result {
		compiled, err := tools.Compile(t.Context(), dataset.Python, source)
		if err != nil {
			t.Fatal(err)
		}
		r, err := program.For(tools, compiled, p).RunOn(t.Context(), []byte(input), toolchains.Limits{CPU: time.Second / 2}, true)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
}

func TestFunctionsTakeAndGiveJSON(t *testing.T) {
	call := caller(t)
	for _, c := range []struct{ name, starter, source, input, want string }{
		{"method", "", "class Solution:\n def _h(self): pass\n def a(self, x, s): print(9); return (x, s)\n def b(self): pass", "[1, 2]\n\"a\"\n", `[[1,2],"a"]`},
		{"last function", "", "def a(x): return 1\ndef b(x): return pow(x, 3, 5) + gcd(4, 6) + len(deque())", "2\n", `5`},
		{"own annotations", "", "def f(h: Optional[ListNode]) -> Optional[ListNode]: return h.next", "[1,2,3]\n", `[2,3]`},
		{"no nodes left", "", "def f(h: Optional[ListNode]) -> Optional[ListNode]: return h.next", "[1]\n", `[]`},
		{"starter's annotations", "def f(ts: List[TreeNode]) -> TreeNode:", "def f(ts): return ts[1].right", "[[],[1,null,2,null,3]]\n", `[2,null,3]`},
		{"misprinted starter", "def f(t: Tree) -> int:", "def f(t: TreeNode): return t.val", "[4]\n", `4`},
		{"in place", "def f(a: List[int]) -> None:", "def f(a): a.sort()", "[2,1]\n", `[1,2]`},
		{"deep", "", "@cache\ndef f(n): return n and 1 + f(n - 1)", "100000\n", `100000`},
		{"preamble", "", "def f(n): return twice(n)", "4\n", `8`},
		{"harness", "", "def f(n): return n", dataset.HarnessMark + "assert f(1) == 1", `true`},
	} {
		r := call(dataset.Problem{Function: "*", StarterCode: c.starter, Preamble: "def twice(n): return 2 * n"}, c.source, c.input)
		if got := string(r.Stdout); r.Status != toolchains.OK || got != c.want+"\n" {
			t.Errorf("%s: got %q (%s), want %s", c.name, got, r.Reason, c.want)
		}
	}
}

func TestOnlyTheCallIsTimed(t *testing.T) {
	call, p := caller(t), dataset.Problem{Function: "f"}
	if r := call(p, "def f(a): return a[0]", "["+strings.Repeat("7,", 2_000_000)+"7]\n"); r.Status != toolchains.OK || r.CPU > 20*time.Millisecond {
		t.Errorf("decoding was timed: %v, %s", r.CPU, r.Reason)
	}
	for source, want := range map[string]toolchains.Status{
		"def f():\n while True: pass": toolchains.TimeLimit,
		"import signal\ndef f():\n signal.setitimer(signal.ITIMER_PROF, 0)\n while True: pass": toolchains.TimeLimit,
		"import os\ndef f(): os._exit(0)":                   toolchains.RuntimeError,
		"def f():\n a = ListNode()\n a.next = a\n return a": toolchains.RuntimeError,
	} {
		if r := call(p, source, ""); r.Status != want {
			t.Errorf("%q: got %s (%s), want %s", source, r.Status, r.Reason, want)
		}
	}
}
