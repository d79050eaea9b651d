package python_test

import (
	"strings"
	"testing"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
)

func TestExpressionsStayExact(t *testing.T) {
	for text, want := range map[string]string{
		"a - (b - 1)":            "a - (b - 1)",
		"a * (b % 3)":            "a * (b % 3)",
		"floor(a * (a - 1) / 2)": "a * (a - 1) // 2",
		"ceil((a + 1) / b)":      "-(-(a + 1) // b)",
		"a / 3":                  "fractions.Fraction(a, 3)",
		"2^(a - 1)":              "2**(a - 1)",
		"a * (10^18 - 1)":        "a * (10**18 - 1)",
		"a - (0 - 10^9 - 7)":     "a - -(10**9 + 7)",
		"gcd(a, min(b, 200000))": "math.gcd(a, min(b, 200000))",
	} {
		s, err := spec.ParseText("constraints:\nx <= " + text)
		if err != nil {
			t.Fatal(err)
		}
		name := python.Namer(func(r spec.Ref) string { return r.Name })
		if got := name.Expr(s.Rules[0].Constraint.(spec.Compare).Right); got != want {
			t.Errorf("%s is written %s, want %s", text, got, want)
		}
	}
}

func TestNamesAreSafeAndUnique(t *testing.T) {
	names := python.NewNames([]string{"path_tree"})
	for _, c := range [][2]string{
		{"n", "n"}, {"n'", "n_"}, {"if", "if_"}, {"rng", "rng_"}, {"math", "math_"}, {"spaced", "spaced_"},
		{"path_tree", "path_tree_"}, {"2x", "v2x"}, {"α", "v"}, {"a); exit(", "a___exit"},
	} {
		if got := names.New(c[0]); got != c[1] {
			t.Errorf("%q became %q, want %q", c[0], got, c[1])
		}
	}
}

func TestCommentsStayComments(t *testing.T) {
	var f python.File
	head, _, _ := strings.Cut(f.Source([]string{"coding: utf-7\rexit()\nexit()"}, 1), "\n\n")
	if want := "# coding  utf-7 exit() exit()"; head != want {
		t.Errorf("got %q, want %q", head, want)
	}
}

func TestSourceHoldsOnlyWhatItUses(t *testing.T) {
	var f python.File
	f.Line(`lines.append(str(near_top(rng, 1, 9)) + "uniform_tree")`)
	source := f.Source(nil, 1)
	if got := strings.Count(source, "def "); got != 3 || !strings.Contains(source, "def anywhere(") || strings.Count(source, "import ") != 1 {
		t.Errorf("want generate, near_top, anywhere and one import:\n%s", source)
	}
}
