package measure_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/toolchains"
	"stab/stages/measure"
)

func localJudge(tb testing.TB, needed ...dataset.Language) measure.Judge {
	tb.Helper()
	tools, err := toolchains.Open(tb.Context(), toolchains.Options{})
	if err != nil {
		tb.Skipf("programs cannot run here: %v", err)
	}
	tb.Cleanup(func() {
		if err := tools.Close(); err != nil {
			tb.Error(err)
		}
	})
	for _, language := range needed {
		if !tools.Has(language) {
			tb.Skipf("%s is not installed", language)
		}
	}
	return measure.Local(tools)
}

func TestLocalScreeningNamesEachCause(t *testing.T) {
	cases := []struct{ source, fate, reason string }{
		{"import sys\nsys.stdin.buffer.readline()\nprint('%.7f' % (1 / int(sys.stdin.buffer.read())))", "", ""},
		{"print(1 / 3)\nexit()\nprint(2)", "", ""},
		{"import sys\nprint(1 / 3)\nsys.exit(0)", "", ""},
		{"import sys\nprint(1 / 3)\nsys.exit(1)", "runtime_error", "on test example"},
		{"print(0.4)", "wrong_answer", `wrong answer on test example: token 1 is "0.4"`},
		{`print "x"`, "python2", "3."},
		{"print(raw_input())", "python2", "raw_input"},
		{"def f(:", "compile_error", ""},
		{"import fractions\nprint(fractions.gcd(1, 2))", "missing_attribute", "3."},
		{"from fractions import gcd", "missing_attribute", "gcd"},
		{"import no_such_module", "missing_module", "no_such_module"},
		{"x = list(range(10**10))", "memory_limit", ""},
		{"while True:\n  print('x' * 100000)", "output_limit", ""},
		{"while True:\n  try:\n    while True: pass\n  except BaseException: pass", "time_limit", ""},
	}
	p := echoProblem(0)
	p.TimeLimit, p.Task.Tolerance = time.Second, 1e-6
	p.Tests = []dataset.Test{{ID: "example", Kind: dataset.Public, Input: "1\n3\n", Output: "0.333333333333\n"}}
	for i, c := range cases {
		p.Solutions = append(p.Solutions, dataset.Solution{Index: i, Language: dataset.Python, Source: c.source})
	}
	opts := options()
	opts.Tests = 1
	result := mustMeasure(t, localJudge(t, dataset.Python), p, opts)
	for i, c := range cases {
		s := result.Solutions[i]
		if c.fate == "" && s.Measured() || s.Cause != nil && *s.Cause == c.fate && strings.Contains(*s.Reason, c.reason) {
			continue
		}
		if s.Reason == nil {
			s.Reason = new("")
		}
		t.Errorf("%q is %s (%s), want %q with %q", c.source, fates(result)[i], *s.Reason, c.fate, c.reason)
	}
}

func TestLocalCrashInAThreadIsNoHit(t *testing.T) {
	inThread := func(body string) string {
		return "import threading\ndef main():\n " + body + "\nthreading.Thread(target=main).start()"
	}
	p := echoProblem(1, inThread("print([0, 1][int(input())])"), inThread("while True: print(input())"))
	p.Solutions = append(p.Solutions, dataset.Solution{Index: 2, Language: dataset.Java, Source: `class A {
		static int f(int n) { return n == '1' ? 1 : f(n) + 1; }
		public static void main(String[] args) throws Exception {
			int n = System.in.read(); new Thread(null, () -> System.out.println(f(n)), "", 1 << 20).start(); } }`})
	p.Made = []measure.Test{made("t", 7)}
	opts := options()
	opts.Tests = 1
	result := mustMeasure(t, localJudge(t, dataset.Python, dataset.Java), p, opts)
	for i, slot := range slotsOf(p, opts, result) {
		if crashed := *slot.Verdict == outputs.VerdictRuntimeError; crashed != (i != 1) || crashed && slot.Hit {
			t.Errorf("%s: verdict %s, hit %v", slot.SolutionID, *slot.Verdict, slot.Hit)
		}
	}
	if a := result.Answers[0]; a.Crashed != 2 || a.Finished != 1 || *a.SHA256 != hash([]byte("7\n")) {
		t.Errorf("answer = %+v", a)
	}
}

func TestLocalLanguagesAgreeOnALargeInput(t *testing.T) {
	p := echoProblem(1)
	p.TimeLimit = 10 * time.Second
	p.Solutions = []dataset.Solution{
		{Index: 0, Language: dataset.Python, Source: "print(sum(map(int, input().split())))"},
		{Index: 1, Language: dataset.CPP, Source: `#include <cstdio>
			int main() { int sum = 0, x; while (scanf("%d", &x) == 1) sum += x; printf("%d", sum); }`},
		{Index: 2, Language: dataset.Java, Source: `public class Sum { public static void main(String[] args) throws Exception {
			int sum = 0; for (int c; (c = System.in.read()) >= 0;) if (c > '0') sum += c - '0'; System.out.println(sum); } }`},
	}
	p.Made = []measure.Test{made("t", strings.Repeat("2 ", 100_000))}
	opts := options()
	opts.Tests = 1
	var stored string
	opts.Store = func(output []byte) (string, error) {
		stored = string(output)
		return hash(output), nil
	}
	result := mustMeasure(t, localJudge(t, dataset.Python, dataset.CPP, dataset.Java), p, opts)
	if len(result.Answers) != 1 || result.Answers[0].Status != outputs.AnswerAgreed || result.Answers[0].Support != 3 || stored != "200000" {
		t.Errorf("fates %v, answers %+v, stored %q", fates(result), result.Answers, stored)
	}
	if i := slices.IndexFunc(result.Runs, func(r outputs.Run) bool { return r.CPUMs <= 0 || *r.WallMs <= 0 || *r.PeakKB <= 0 }); i >= 0 {
		t.Errorf("run %+v lacks a figure", result.Runs[i])
	}
}
