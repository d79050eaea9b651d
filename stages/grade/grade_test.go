package grade

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

func openTools(t *testing.T) *toolchains.Toolchains {
	tools, err := toolchains.Open(t.Context(), toolchains.Options{Unconfined: toolchains.CheckSandbox() != nil})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := tools.Close(); err != nil {
			t.Error(err)
		}
	})
	return tools
}

// problemWith takes each test's input and then its output.
func problemWith(function string, tests ...string) Problem {
	p := Problem{Problem: dataset.Problem{ID: "p", Benchmark: dataset.APPS, Function: function, ImplicitImports: true}}
	for i := 0; i < len(tests); i += 2 {
		p.Tests = append(p.Tests, dataset.Test{ID: "t", Input: tests[i], Output: tests[i+1]})
	}
	return p
}

func gradeSources(t *testing.T, g Grader, p Problem, sources ...string) Result {
	t.Helper()
	for i, source := range sources {
		p.Candidates = append(p.Candidates, Candidate{Index: i, Language: dataset.Python, Source: source})
	}
	result, err := g.Grade(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVerdicts(t *testing.T) {
	tools := openTools(t)
	sum, add := problemWith("", "2\n1 2\n", "3\n"), problemWith("f", "1\n2\n", "[3]")
	huge := strings.Repeat("7", 9131)
	for _, c := range []struct {
		name              string
		problem           Problem
		source            string
		byDefault, byAPPS string
		reason            string
	}{
		{"buffer", sum, "import sys\nsys.stdin.buffer.readline()\nprint(sum(map(int, sys.stdin.buffer.read().split())))", "ok", "ok", ""},
		{"descriptor", sum, "print(sum(map(int, open(0).read().split()[1:])))", "ok", "ok", ""},
		{"named file", sum, "print(sum(map(int, open('input.txt').read().split()[1:])))", "runtime_error", "ok", ""},
		{"preamble", sum, "def f():\n    return gcd(6, 9) * len(deque([sys]))\nprint(f())", "ok", "ok", ""},
		{"main guard and exit", sum, "if __name__ == '__main__':\n    print(3)\n    exit()\nprint(4)", "ok", "ok", ""},
		{"bare stdin", sum, "stdin.readline()\nprint(len(stdin.readline()))", "wrong_answer", "ok", ""},
		{"status 1", sum, "print(3)\nsys.exit(1)", "runtime_error", "ok", ""},
		{"top-level return", sum, "print(3)\nreturn", "syntax_error", "ok", ""},
		{"global", sum, "n = 2\ndef f():\n    global n\n    n += 1\nf()\nprint(n)", "ok", "runtime_error", ""},
		{"late star import", sum, "n = 9\nfrom math import *\nprint(isqrt(n))", "ok", "load_error", ""},
		{"python 2", sum, `print "3"`, "syntax_error", "syntax_error", "line 1: Python 2"},
		{"old library", sum, "print(fractions.gcd(3, 6))", "runtime_error", "runtime_error", "no attribute 'gcd'"},
		{"missing module", sum, "import no_such_module", "load_error", "load_error", "no_such_module"},
		{"empty", sum, "", "wrong_answer", "wrong_answer", ""},
		{"huge list", sum, "list(range(10**10))", "memory_limit", "memory_limit", ""},
		{"endless output", sum, "while True: print('x' * 99999)", "output_limit", "output_limit", ""},

		{"function", add, "def f(a, b):\n    print('noise')\n    return a + b\nif __name__ == '__main__':\n    input()", "ok", "ok", ""},
		{"method", add, "class Solution:\n    def f(self, a: List[int], b):\n        return a + b", "ok", "ok", ""},
		{"missing function", add, "def g(a, b): return a + b", "load_error", "load_error", "no function f"},
		{"crash", add, "def f(a, b): return a // 0", "runtime_error", "runtime_error", "ZeroDivisionError"},
		{"exit in a call", add, "def f(a, b): sys.exit(0)", "runtime_error", "runtime_error", "exited before"},
		{"equal to all", add, "class A:\n    def __eq__(s, o): return True\ndef f(a, b): return A()", "wrong_answer", "wrong_answer", ""},
		{"integer keys", problemWith("f", `{"1": 2}`, `[{"2": 1}]`), "def f(d): return {d[1]: 1}", "ok", "ok", ""},
		{"huge integers", problemWith("f", huge, huge, "9007199254740993", "9007199254740993"), "def f(n): return n", "ok", "ok", ""},
	} {
		for comparer, want := range map[Comparer]string{Default: c.byDefault, APPS: c.byAPPS} {
			g := gradeSources(t, Grader{Tools: tools, Comparer: comparer}, c.problem, c.source).Grades[0]
			reason := outputs.OrZero(g.Reason)
			if g.Verdict != want || g.Solved != (want == "ok") || g.SyntaxError != (want == "syntax_error") || !strings.Contains(reason, c.reason) {
				t.Errorf("%s, %s: %s (%s), want %s (%s)", c.name, comparer, g.Verdict, reason, want, c.reason)
			}
		}
	}
}

func TestTimeoutsAndResultCodes(t *testing.T) {
	g := Grader{Tools: openTools(t), Comparer: Default, TimeLimit: 300 * time.Millisecond, MaxTimeouts: 1}
	p := problemWith("", "1", "1", "2", "0", "3", "3", "4", "4")
	stubborn := "n = input()\nwhile n == '3':\n    try: pass\n    except BaseException: pass\nprint(n)"
	result := gradeSources(t, g, p, stubborn, "(", stubborn)
	codes, err := json.Marshal(ResultCodes(result.Grades, result.Tests))
	if want := "[[true,false,-1,-1],[-2],[true,false,-1,-1]]"; err != nil || string(codes) != want {
		t.Errorf("codes %s (%v), want %s", codes, err, want)
	}
	if first := result.Grades[0]; !first.Timeout || first.RuntimeError || first.Passed != 1 || first.Total != 4 {
		t.Errorf("the first grade is %+v", first)
	}
	if last := result.Tests[3]; last.Verdict != outputs.VerdictNotRun {
		t.Errorf("the test after the timeout is %s", last.Verdict)
	}
	if loading := gradeSources(t, g, problemWith("f", "", "1"), "while True: pass").Grades[0]; loading.Loaded() || !loading.Timeout {
		t.Errorf("a timeout while loading gives %+v", loading)
	}
}

func TestNoFreePass(t *testing.T) {
	g := Grader{Tools: openTools(t), Comparer: Default}
	interactive := problemWith("", "1", "1")
	interactive.Task = spec.Task{Interactive: true}
	for status, p := range map[string]Problem{outputs.ProblemNoTests: problemWith(""), outputs.ProblemExcluded: interactive} {
		result := gradeSources(t, g, p, "print(1)", "(")
		if result.Problem.Status != status || result.Grades[0].Solved || !result.Grades[1].SyntaxError {
			t.Errorf("want %s and nothing solved: %+v", status, result)
		}
	}
}

func TestEfficiency(t *testing.T) {
	text := func(s string) func() ([]byte, error) { return func() ([]byte, error) { return []byte(s), nil } }
	p := problemWith("", "3", "3")
	p.Efficiency = Efficiency{TimeLimit: 300 * time.Millisecond, Tests: []EfficiencyTest{
		{ID: "01", Input: text("1000000000000"), Answer: text("1000000000000"), AcceptedMs: map[dataset.Language]float64{dataset.Python: 10}},
	}}
	result := gradeSources(t, Grader{Tools: openTools(t), Comparer: Default}, p,
		"print(input())", "print(sum(1 for _ in range(int(input()))))", "print(3)", "print(4)")
	for i, want := range []string{"ok", "time_limit", "wrong_answer", ""} {
		g := result.Grades[i]
		timed := want == "ok" || want == "time_limit"
		if outputs.OrZero(g.EfficiencyVerdict) != want || g.Solved != (want != "") || *g.SolvedInTime != (want == "ok") || (g.TimeVsAccepted != nil) != timed {
			t.Errorf("candidate %d: %+v, want %q", i, g, want)
		}
	}
}

func TestACrashedThreadFailsATestWithNoAnswer(t *testing.T) {
	p := problemWith("", "3", "3")
	p.Efficiency = Efficiency{TimeLimit: time.Second, Tests: []EfficiencyTest{
		{ID: "01", Input: func() ([]byte, error) { return []byte("100000"), nil }},
	}}
	const threaded = "import threading\ndef depth(n): return n and 1 + depth(n - 1)\nthreading.Thread(target=lambda: print(depth(int(input())))).start()"
	const alwaysTraces = "import traceback\ntry:\n    while True: print(input())\nexcept EOFError:\n    traceback.print_exc()"
	result := gradeSources(t, Grader{Tools: openTools(t), Comparer: Default}, p, threaded, alwaysTraces)
	for i, want := range []string{"runtime_error", "ok"} {
		if g := result.Grades[i]; !g.Solved || outputs.OrZero(g.EfficiencyVerdict) != want {
			t.Errorf("candidate %d is solved: %v, with the verdict %q; want %q", i, g.Solved, outputs.OrZero(g.EfficiencyVerdict), want)
		}
	}
}

func TestAcceptedMs(t *testing.T) {
	run := func(solution, test, verdict string, ms float64) outputs.Run {
		return outputs.Run{SolutionID: solution, TestID: test, Kind: outputs.RunGenerated, Verdict: verdict, CPUMs: ms}
	}
	solutions := []outputs.Solution{{SolutionID: "a", Language: "python"}, {SolutionID: "b", Language: "python"}, {SolutionID: "c", Language: "cpp"}}
	got := AcceptedMs("01", solutions, []outputs.Run{
		run("a", "01", "ok", 10), run("a", "01", "ok", 90), run("a", "01", "ok", 20), run("a", "02", "ok", 500),
		run("b", "01", "time_limit", 40), run("c", "01", "runtime_error", 1),
	})
	if len(got) != 1 || got[dataset.Python] != 30 {
		t.Errorf("got %v, want 30 for Python alone", got)
	}
}
