package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"stab/stages/spec"
)

func TestOneTestHasItsOnlyWitnessLast(t *testing.T) {
	s := parse(t, "format:\nline n\nline a[n]\nconstraints:\n1 <= n <= 100\n0 <= a <= 9\nsome(5 <= a)")
	if !slices.ContainsFunc(run(t, synthesize(t, request(t, s))...), func(o outcome) bool {
		return slices.IndexFunc(numbers(t, o, 1), func(a int) bool { return a >= 5 }) == 99
	}) {
		t.Error("every test has an earlier witness")
	}
}

func TestOneTestGrowsItsSet(t *testing.T) {
	s := parse(t, "format:\nline q\nrepeat q:\n  line t x\nconstraints:\n1 <= q <= 1000\n1 <= t <= 2\n1 <= x <= 10^9\nset(t, (x), add 1, remove 2)")
	if !slices.ContainsFunc(run(t, synthesize(t, request(t, s))...), func(o outcome) bool { return strings.Count(o.Input, "\n1 ") > 900 }) {
		t.Error("no test mostly adds")
	}
}

func TestRulesThatNoHelperKeepsTogetherAreNamed(t *testing.T) {
	const points, graph = "line n (x y)[n]\nconstraints:\n1 <= n <= 50\n0 <= x, y <= 1000\n", "line n m (u v)[m]\nconstraints:\n1 <= n, m <= 50\n"
	for text, want := range map[string]string{
		points + "convex(x, y)\nsum(x) <= 9000":                   "convex(x, y) together with the other rules on x",
		points + "at(x, x) = index(x)":                            "an array that is not drawn yet",
		graph + "graph(u, v, n, bipartite)\noccurs(u, v, most 3)": "the degrees, the sides and the source",
	} {
		if _, err := request(t, parse(t, "format:\n"+text)).write(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestLongNumbersAvoidZerosWhereTheExamplesDo(t *testing.T) {
	p := request(t, parse(t, "format:\nline k\nline n\nconstraints:\n1 <= k <= 200\n10^(k - 1) <= n < 10^k\nunread:\n- Something of the digits."))
	p.Examples = []spec.Example{{Input: "30\n" + strings.Repeat("123", 10) + "\n"}}
	for i, o := range run(t, synthesize(t, p)...) {
		if _, number, _ := strings.Cut(o.Input, "\n"); len(number) != 201 || strings.Contains(number, "0") {
			t.Errorf("test %d is %q", i+1, o.Input)
		}
	}
}

func TestColumnsFromZeroAreASimpleGraphWhereASentenceIsUnread(t *testing.T) {
	const text = "format:\nline n m\nrepeat m:\n  line u v\nconstraints:\n1 <= n <= 30\n1 <= m <= 200\n0 <= u, v < n\n"
	simple := parse(t, text+"graph(u, v, n, first 0, connected, no_loops, no_multi_edges)")
	for i, o := range run(t, synthesize(t, request(t, parse(t, text+"unread:\n- Something of the roads.")))...) {
		if why := fault(t, simple, o); why != "" {
			t.Errorf("test %d: %s", i+1, why)
		}
	}
}
