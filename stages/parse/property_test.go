package parse_test

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stab/stages/parse"
	"stab/stages/spec"
)

func allCases(tb testing.TB) []*testCase {
	tb.Helper()
	var cases []*testCase
	all := archives(tb)
	for _, path := range slices.Sorted(maps.Keys(all)) {
		cases = append(cases, readCases(all[path])...)
	}
	return cases
}

func TestPresentationChangesNothing(t *testing.T) {
	headings := func(change func(string) string) func(string) string {
		return func(text string) string {
			lines := strings.Split(text, "\n")
			for i, line := range lines {
				if slices.Contains([]string{"Input", "Output", "Constraints", "Examples"}, strings.Trim(line, "#-: ")) {
					lines[i] = change(line)
				}
			}
			return strings.Join(lines, "\n")
		}
	}
	changes := map[string]func(string) string{
		"CRLF":                strings.NewReplacer("\n", "\r\n").Replace,
		"byte order mark":     func(text string) string { return "\ufeff" + text },
		"non-breaking spaces": strings.NewReplacer(" ", "\u00a0").Replace,
		"upper-case headings": headings(strings.ToUpper),
		"lower-case headings": headings(strings.ToLower),
	}
	for _, c := range allCases(t) {
		want := reading(mustParse(t, c.statement, c.examples))
		for name, change := range changes {
			if got := reading(mustParse(t, change(c.statement), c.examples)); got != want {
				t.Errorf("%s with %s: got\n%swant\n%s", c.name, name, got, want)
			}
		}
	}
}

func TestEveryNotationGivesTheSameBound(t *testing.T) {
	random := spec.Random(1, "notations")
	for range 200 {
		factor, exponent := 1+random.IntN(9), 3+3*random.IntN(3)
		plain := strconv.Itoa(factor) + strings.Repeat("0", exponent)
		bounds := []string{
			fmt.Sprintf("(1 ≤ n ≤ %s)", plain),
			fmt.Sprintf("(1 ≤ n ≤ %d ⋅ 10^%d)", factor, exponent),
			fmt.Sprintf(`($$$1 \le n \le %d \cdot {10}^{%d}$$$)`, factor, exponent),
			fmt.Sprintf("(1 <= n <= %d*10**%d)", factor, exponent),
			fmt.Sprintf("(1 &lt;= n &lt;= %de%d)", factor, exponent),
			fmt.Sprintf("(1 ≤ n ≤ %d%s)", factor, strings.Repeat(" 000", exponent/3)),
			fmt.Sprintf(`($1 \leq n \leq %d%s$)`, factor, strings.Repeat(`\,000`, exponent/3)),
			fmt.Sprintf("(1 ≤ n ≤ %d%s)", factor, strings.Repeat(",000", exponent/3)),
			fmt.Sprintf("(1\u2009≤\u2009n\u2009≤\u2009%d·10%d)", factor, exponent),
			fmt.Sprintf("(%s ≥ n ≥ 1)", plain),
			fmt.Sprintf("between 1 and %s, inclusive", plain),
			fmt.Sprintf("that is at least 1 and does not exceed %s", plain),
		}
		bound := bounds[random.IntN(len(bounds))]
		s := mustParse(t, "Input\nThe only line contains an integer n "+bound+".", []spec.Example{{Input: "7\n"}}).Spec
		validator, err := spec.NewValidator(s)
		if err != nil {
			t.Fatal(err)
		}
		for input, want := range map[string]spec.Validity{"0": spec.Invalid, "1": spec.Valid, plain: spec.Valid, plain[:len(plain)-1] + "1": spec.Invalid} {
			if got := validator.Check([]byte(input)); got.Validity != want {
				t.Fatalf("with %s, %s is %v, want %s", bound, input, got, want)
			}
		}
	}
}

// TestDamagedStatements splices and shuffles the words of real cases, which reaches far more of the reader than random bytes do.
func TestDamagedStatements(t *testing.T) {
	cases, random := allCases(t), spec.Random(1, "damage")
	for range 3000 {
		c := cases[random.IntN(len(cases))]
		words, others := strings.Split(c.statement, " "), strings.Split(cases[random.IntN(len(cases))].statement, " ")
		for range 1 + random.IntN(6) {
			at, from := random.IntN(len(words)), random.IntN(len(others))
			words = slices.Replace(words, at, min(len(words), at+random.IntN(3)), others[from:min(len(others), from+1+random.IntN(5))]...)
		}
		examples := c.examples[:random.IntN(len(c.examples)+1)]
		statement := strings.Join(words, " ")
		if result, err := parse.Parse(statement, examples); err == nil {
			checkPromises(t, result)
		}
		if t.Failed() {
			t.Fatalf("on the statement\n%s", statement)
		}
	}
}

// TestWorkIsLinear counts allocations, since times depend on the machine.
func TestWorkIsLinear(t *testing.T) {
	const start = "Input\nThe first line contains an integer n (1 ≤ n ≤ 5).\n"
	for _, piece := range []string{
		"The next line contains n integers a_1, ..., a_n (1 ≤ a_i ≤ n). ", "It is guaranteed that n is even. ",
		"1 ≤ n ≤ ", "n, ", "n + ", "(n) ", "|n ", `"`, "a_", "x y\n", "lowercase letters and ", "sequence of ",
	} {
		work := func(copies int) float64 {
			statement := start + strings.Repeat(piece, copies)
			return testing.AllocsPerRun(1, func() { mustParse(t, statement, nil) })
		}
		if small, large := work(500), work(2000); large > 5*small {
			t.Errorf("%q: %.0f allocations for 500 copies, but %.0f for 2,000", piece, small, large)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range allCases(f) {
		example := ""
		if len(c.examples) > 0 {
			example = c.examples[0].Input
		}
		f.Add(c.statement, example)
	}
	f.Fuzz(func(t *testing.T, statement, example string) {
		var examples []spec.Example
		if example != "" {
			examples = append(examples, spec.Example{Input: example})
		}
		if result, err := parse.Parse(statement, examples); err == nil {
			checkPromises(t, result)
		}
	})
}
