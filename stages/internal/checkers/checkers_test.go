package checkers_test

import (
	"strings"
	"testing"

	"stab/dataset"
	"stab/stages/internal/checkers"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

const accepted, wrong, undecided = checkers.Accepted, checkers.Wrong, checkers.Undecided

func TestComparer(t *testing.T) {
	var one spec.Task
	many, anyOrder := spec.Task{ManyAnswers: true}, spec.Task{ManyAnswers: true, AnyOrder: true}
	for _, c := range []struct {
		task      spec.Task
		call      bool
		want, got string
		status    checkers.Status
	}{
		{one, false, "1 2\n", "1\n2", accepted},
		{one, false, "1 2", "2 1", wrong},
		{spec.Task{Tolerance: 1e-3}, false, "0.5", "0.5004", accepted},
		{many, false, "1 2", "3 4", undecided},
		{many, false, "1 2", " \n", wrong},
		{many, false, "YES\n1 2", "no\n", wrong},
		{many, false, "NO", "YES 1", wrong},
		{anyOrder, false, "5 6 7", "7 5 6", accepted},
		{anyOrder, false, "5 6 7", "7 5 5", wrong},
		{anyOrder, false, "", "7", wrong},
		{anyOrder, false, "3\n5 6 7", "3\n7 6 5", accepted},
		{anyOrder, false, "3\n5 6 7", "5\n3 6 7", undecided},
		{anyOrder, false, "2 5 6", "2 6 5", accepted},
		{anyOrder, false, "2 5 6", "5 2 6", undecided},
		{anyOrder, false, "2\n1 2\n3 4", "2\n3 4\n1 2", accepted},
		{anyOrder, false, "2\n1 2\n3 4", "2\n2 1\n3 4", undecided},
		{anyOrder, false, "1 2\n3 4", "3 4\n1 2", accepted},
		{anyOrder, false, "1 2\n3 4", "1 4\n3 2", undecided},
		{anyOrder, false, "YES\nNO", "NO\nYES", undecided},
		{anyOrder, false, "3\n4 5 6\n2\n7 8", "3\n6 5 4\n2\n8 7", accepted},
		{anyOrder, false, "3\n4 5 6\n2\n7 8", "3\n7 5 4\n2\n8 6", undecided},
		{spec.Task{AnyOrder: true, Tolerance: 1e-3}, false, "9.9999 2.0", "2.0 10.0", accepted},
		{one, true, `[1, "a", null, {"k": 2}]`, `[1,"a",null,{"k":2.0}]`, accepted},
		{one, true, `"a b"`, `"A b"`, wrong},
		{one, true, `"1"`, `1`, wrong},
		{one, true, `1`, `[1]`, wrong},
		{one, true, `0.33333`, `0.3333333333`, accepted},
		{one, true, `0.333`, `0.3333333333`, wrong},
		{one, true, `1000000000`, `1000000001.0`, wrong},
		{one, true, `9007199254740993`, `9007199254740992`, wrong},
		{one, true, `true`, `1`, accepted},
		{one, true, `[1]`, `[1] 2`, wrong},
		{one, true, `Error: oops`, `1`, undecided},
		{many, true, `[1,2]`, `[3]`, undecided},
		{many, true, `[1,2]`, `null`, wrong},
		{many, true, `true`, `false`, wrong},
		{anyOrder, true, `[[1,2],[3,4]]`, `[[3,4],[1,2]]`, accepted},
		{anyOrder, true, `[[1,2],[3,4]]`, `[[4,3],[1,2]]`, undecided},
		{anyOrder, true, `[[1,2],[3,4]]`, `[[1,3],[2,4]]`, wrong},
		{anyOrder, true, `["ab","cd"]`, `["ba","cd"]`, wrong},
		{anyOrder, true, `"abc"`, `"cab"`, undecided},
	} {
		v := checkers.Comparer{Task: c.task, Call: c.call}.Compare([]byte(c.want), []byte(c.got))
		if v.Status != c.status || (v.Reason == "") != (c.status == accepted) {
			t.Errorf("%+v: got %v", c, v)
		}
	}
}

func TestDifferenceInAValueIsNamed(t *testing.T) {
	v := checkers.Comparer{Call: true}.Compare([]byte("[[1],[2,3]]"), []byte("[[1],[2,4]]"))
	if want := "the result[1][1] is 4, expected 3"; v.Reason != want {
		t.Errorf("got %q, want %q", v.Reason, want)
	}
}

func TestExternal(t *testing.T) {
	tools, err := toolchains.Open(t.Context(), toolchains.Options{})
	if err != nil {
		t.Skipf("programs cannot run here: %v", err)
	}
	defer tools.Close()
	open := func(c dataset.Checker) (checkers.Checker, string) {
		c.Name = "c"
		checker, fault, err := checkers.Open(t.Context(), tools, &c, checkers.Comparer{}, []spec.Example{{Input: "6", Output: "2"}})
		if err != nil {
			t.Fatal(err)
		}
		if fault != nil {
			return checker, fault.Reason
		}
		return checker, ""
	}
	expect := func(checker checkers.Checker, expected, actual string, status checkers.Status, reason string) {
		t.Helper()
		v, err := checker.Check(t.Context(), []byte("12"), []byte(expected), []byte(actual))
		if err != nil || v.Status != status || !strings.Contains(v.Reason, reason) {
			t.Errorf("%q for %q: %v, %v; want %s with %q", actual, expected, v, err, status, reason)
		}
	}
	// Any divisor of the input is right.
	const start = "import sys\nn = int(open(sys.argv[1]).read())\n"
	for protocol, source := range map[dataset.CheckerProtocol]string{
		dataset.ICPC: "assert sys.argv[4:] == ['flag']\nif n % int(input()):\n" +
			"    open(sys.argv[3] + 'judgemessage.txt', 'w').write('no divisor')\n    sys.exit(43)\nsys.exit(42)",
		dataset.Testlib: "if n % int(open(sys.argv[2]).read()): sys.exit('no divisor')",
		dataset.OpenR1:  "print('no divisor', file=sys.stderr)\nprint(0 if n % int(open(sys.argv[3]).read()) else 100)",
	} {
		checker, fault := open(dataset.Checker{Language: dataset.Python, Source: start + source, Protocol: protocol, Arguments: []string{"flag"}})
		if fault != "" {
			t.Fatal(protocol, fault)
		}
		expect(checker, "2", "3", accepted, "")
		expect(checker, "2", "5", wrong, "no divisor")
		expect(checker, "2", "", wrong, "empty")
		expect(checker, "2", "0", undecided, "ZeroDivisionError")
		expect(checker, "7", "5", undecided, "does not accept the expected output itself")
	}
	broken := map[string]dataset.Checker{
		"does not accept the output of example 1": {Language: dataset.Python, Source: "exit(0)", Protocol: dataset.ICPC},
		"does not compile":                        {Language: dataset.Python, Source: "(", Protocol: dataset.OpenR1},
		"language":                                {Language: dataset.UnknownLanguage},
	}
	for want, c := range broken {
		checker, fault := open(c)
		if !strings.Contains(fault, want) {
			t.Errorf("the fault is %q, want %q", fault, want)
		}
		expect(checker, "2", "5", undecided, "")
	}
}
