package builtin_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"stab/catalog"
	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

// A fragment is lines of a format over the sizes n and m, and rules of which a random few apply.
// The mark $ makes its names unique. Rules in one group exclude each other.
type fragment struct {
	format, always string
	groups         [][]string
}

var (
	lows      = []string{"1 <= a$", "0 <= a$", "-1000 <= a$"}
	highs     = []string{"a$ <= 10^9", "a$ <= 10^18", "a$ <= 20 * n", "a$ <= 10^30"}
	fragments = []fragment{
		{"line a$[n]", "", [][]string{lows, highs, {"", "distinct(a$)", "sum(a$) <= 15 * n", "a$ != 7"},
			{"", "prev(a$) <= a$", "a$ < prev(a$)"}, {"", "", "a$ % 2 = 0"}}},
		{"line a$[n]\nline b$[n]", "-5 <= b$ <= 10^9", [][]string{lows, highs, {"", "a$ <= b$", "b$ < a$", "a$ + b$ <= 10^9", "a$ != b$", "distinct(a$, b$)"}}},
		{"repeat m:\n  line l$ r$ x$", "1 <= l$, r$ <= n + 1\n0 <= x$ <= 10^6", [][]string{
			{"", "l$ <= r$", "l$ < r$", "l$ != r$", "r$ <= l$"}, {"", "x$ <= r$", "prev(x$) < x$", "x$ <= abs(r$ - l$)", "prime(x$)"}}},
		{"repeat n:\n  line a$[m]", "", [][]string{lows, highs, {"", "sum(a$) <= 9 * n * m per n", "prev(a$) <= a$"}}},
		{"line k$ x$", "1 <= k$ <= n\n0 <= x$ <= 10^9", [][]string{{"", "k$ <= x$", "k$ * x$ <= 10^9", "x$ % k$ = 0", "x$ <= k$^2"}}},
		{"line s$:word", "len(s$) = n", [][]string{{`alphabet(s$, "01")`, `alphabet(s$, "0123456789")`},
			{"", `1 <= count(s$, "1")`, "palindrome(s$)", `count(s$, "0") <= m`}, {"", "no_leading_zero(s$)"}}},
		{"repeat n:\n  line s$:word", "len(s$) = m\nalphabet(s$, \"#.@\")", [][]string{{"", `sum(count(s$, "@")) = 1`, `sum(count(s$, "#")) <= n`}}},
		{"repeat n - 1:\n  line u$ v$ w$", "tree(u$, v$, n, first 1)\n1 <= w$ <= 100", [][]string{{"", "u$ < v$", "v$ < u$", "u$ != v$"}, {"", "w$ <= u$"}}},
		{"repeat m:\n  line u$ v$", "", [][]string{{
			"graph(u$, v$, n, first 1, no_loops, no_multi_edges)", "graph(u$, v$, n, first 0, connected)",
			"graph(u$, v$, n, first 1, directed, acyclic)", "graph(u$, v$, n, first 1, acyclic)"}, {"", "u$ < v$"}}},
		{"line p$[n - 1]", "parents(p$, n, first 1)", [][]string{{"", "p$ <= index(p$)"}}},
		{"repeat m:\n  line kind${\"1\" x$ | \"2\" x$ y$ | \"?\"}", "1 <= x$ <= 10^9\n1 <= y$ <= n", [][]string{
			{"", `when kind$ in {"2"}: x$ <= y$`, `when kind$ in {"1"}: x$ <= n`}, {"", `1 <= sum(count(kind$, "?"))`}}},
	}
)

const randomSpecs = 120

func randomSpec(rng *rand.Rand) string {
	pick := func(options ...string) string { return options[rng.IntN(len(options))] }
	format := []string{"line n m"}
	rules := []string{"2 <= n <= " + pick("2", "7", "60"), "1 <= m <= " + pick("1", "9", "50"), pick("", "m <= n", "n * m <= 300", "n % 2 = 0")}
	for i := range 1 + rng.IntN(3) {
		f, unique := fragments[rng.IntN(len(fragments))], strings.NewReplacer("$", strconv.Itoa(i))
		format, rules = append(format, unique.Replace(f.format)), append(rules, unique.Replace(f.always))
		for _, group := range f.groups {
			rules = append(rules, unique.Replace(pick(group...)))
		}
	}
	body := strings.Join(format, "\n")
	if rng.IntN(3) == 0 {
		body = "line t\nrepeat t:\n  " + strings.ReplaceAll(body, "\n", "\n  ")
		rules = append(rules, "1 <= t <= 20", "sum(n) <= 100", "sum(m) <= 100")
	}
	return fmt.Sprintf("format:\n%s\nconstraints:\n%s\n", body, strings.Join(rules, "\n"))
}

func TestRandomSpecsGetValidTests(t *testing.T) {
	t.Parallel()
	var (
		texts      []string
		generators []builtin.Generator
	)
	for seed := range uint64(randomSpecs) {
		text := randomSpec(spec.Random(seed, "spec"))
		req := problem{Request: builtin.Request{Spec: parse(t, text), Catalog: catalog.Default(), Seed: seed}}
		req.Scenarios = []string{req.Catalog.Scenarios[int(seed)%len(req.Catalog.Scenarios)].ID}
		var err error
		if req.Boundaries, err = saturate.Saturate(t.Context(), req.Spec, saturate.Options{}); err != nil {
			continue // the rules contradict each other
		}
		found, err := req.write()
		if err != nil {
			t.Errorf("seed %d: %v\n%s", seed, err, text)
			continue
		}
		checkRecipes(t, req, found)
		for _, g := range found {
			texts, generators = append(texts, text), append(generators, g)
		}
	}
	if len(generators) < randomSpecs*tests/2 {
		t.Fatalf("only %d generators", len(generators))
	}
	reported := ""
	for i, o := range run(t, generators...) {
		if why := fault(t, parse(t, texts[i]), o); why != "" && texts[i] != reported {
			_, body, _ := strings.Cut(generators[i].Source, "def generate")
			t.Errorf("%s\n%s%s", why, texts[i], body)
			reported = texts[i]
		}
	}
}
