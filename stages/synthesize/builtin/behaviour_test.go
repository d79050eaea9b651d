package builtin_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

const (
	digitsSpec = "format:\nline n\nline a\nline b\nconstraints:\n2 <= n <= 20000\n10^(n - 1) <= a < 10^n\n10^(n - 1) <= b < 10^n"
	arraySpec  = "format:\nline n k\nline a[n]\nconstraints:\n1 <= k <= n <= 4000\n1 <= a <= 10^9"
	casesSpec  = "format:\nline t\nrepeat t:\n  line n\n  line a[n]\nconstraints:\n1 <= t <= 500\n1 <= n <= 10000\n1 <= a <= 10^9\nsum(n) <= 10000"
)

// numbers returns the integers on a line of an input, counted from 0.
func numbers(t *testing.T, o outcome, line int) []int {
	t.Helper()
	var found []int
	for _, token := range strings.Fields(strings.Split(o.Input, "\n")[line]) {
		n, err := strconv.Atoi(token)
		if err != nil {
			t.Fatal(err)
		}
		found = append(found, n)
	}
	return found
}

func constructions(generators []builtin.Generator) string {
	var names []string
	for _, g := range generators {
		names = append(names, g.Construction)
	}
	return strings.Join(names, " ")
}

func TestTestsAreFullSizeAndVaryTheirParameters(t *testing.T) {
	var parameters []int
	for _, o := range run(t, synthesize(t, request(t, parse(t, arraySpec)))...) {
		header := numbers(t, o, 0)
		if parameters = append(parameters, header[1]); header[0] != 4000 {
			t.Errorf("n = %d", header[0])
		}
	}
	for _, k := range []int{1, 2000, 4000} {
		if !slices.Contains(parameters, k) {
			t.Errorf("k takes %v, and never %d", parameters, k)
		}
	}
}

func TestOneTestPutsAHugeCaseAmongTinyOnes(t *testing.T) {
	if !slices.ContainsFunc(run(t, synthesize(t, request(t, parse(t, casesSpec)))...), func(o outcome) bool {
		return numbers(t, o, 0)[0] == 500 && numbers(t, o, 1)[0] > 9000
	}) {
		t.Error("no test has 500 cases of which one is huge")
	}
}

func TestSeedAloneDecidesTheSource(t *testing.T) {
	req := request(t, parse(t, casesSpec))
	first := synthesize(t, req)
	sameSource := func(a, b builtin.Generator) bool { return a.Source == b.Source }
	if !slices.EqualFunc(first, synthesize(t, req), sameSource) {
		t.Error("one seed gave different generators")
	}
	if req.Seed++; slices.EqualFunc(first, synthesize(t, req), sameSource) {
		t.Error("two seeds gave the same generators")
	}
}

func TestControlIsUniform(t *testing.T) {
	req := request(t, parse(t, "format:\nline n q\nrepeat q:\n  line l r x\nconstraints:\n1 <= l <= r <= n <= 1000\n1 <= q <= 20000\n0 <= x <= 1000"))
	o := run(t, controls(t, req)...)[0]
	var length, value float64
	for _, line := range strings.Split(strings.TrimSpace(o.Input), "\n")[1:] {
		row := numbers(t, outcome{Input: line}, 0)
		length, value = length+float64(row[1]-row[0])/20000, value+float64(row[2])/20000
	}
	if math.Abs(length-333) > 10 || math.Abs(value-500) > 10 {
		t.Errorf("ranges average %.0f, not 333, or values %.0f, not 500", length, value)
	}
}

func TestScenariosAndCatalogDecideTheConstructions(t *testing.T) {
	req := request(t, parse(t, arraySpec))
	req.Scenarios = []string{"number_theory"}
	all := synthesize(t, req)
	if !slices.ContainsFunc(all, func(g builtin.Generator) bool { return g.Scenario == "number_theory" }) ||
		!strings.Contains(constructions(all), "collisions") {
		t.Errorf("want number theory and hashing among %s", constructions(all))
	}
	req.RetrievedOnly = true
	for _, g := range synthesize(t, req) {
		if g.Scenario != "" && g.Scenario != "number_theory" {
			t.Errorf("%s of %s was not retrieved", g.Construction, g.Scenario)
		}
	}
	req.Catalog = nil
	for _, g := range synthesize(t, req) {
		if g.Scenario != "" || !strings.Contains(g.Source, "a = uniform_values(") {
			t.Errorf("%s was used without a catalog", g.Construction)
		}
	}
}

func TestUnboundedValuesStayWithinTheExamples(t *testing.T) {
	req := request(t, parse(t, "format:\nline n\nline a[n]\nconstraints:\n1 <= n <= 100"))
	req.Examples = []spec.Example{{Input: "2\n-3 20\n"}, {Input: "1\n50\n"}}
	for _, o := range run(t, synthesize(t, req)...) {
		if a := numbers(t, o, 1); slices.Min(a) < -3 || slices.Max(a) > 50 {
			t.Errorf("values run from %d to %d", slices.Min(a), slices.Max(a))
		}
	}
}

func TestMostTestsFollowTheExamplesWhereARuleIsUnread(t *testing.T) {
	req := request(t, parse(t, arraySpec+"\nunread:\n- The heights rise."))
	req.Examples = []spec.Example{{Input: "7 1\n1 2 4 5 7 8 9\n"}}
	rising := 0
	for _, o := range run(t, synthesize(t, req)...) {
		if a := numbers(t, o, 1); slices.IsSorted(a) && len(slices.Compact(a)) == 4000 {
			rising++
		}
	}
	if rising < 3 {
		t.Errorf("only %d tests rise", rising)
	}
}

func TestFewInputsGiveFewTests(t *testing.T) {
	if got := len(synthesize(t, request(t, parse(t, "format:\nline n\nconstraints:\n1 <= n <= 2")))); got != 2 {
		t.Errorf("got %d tests, want 2", got)
	}
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*problem){
		"not understood":    func(r *problem) { r.Spec.Status = spec.Unknown },
		"no boundary":       func(r *problem) { r.Boundaries = nil },
		"no value of a":     func(r *problem) { r.Spec = parse(t, arraySpec+"\na < 0") },
		"fewer values than": func(r *problem) { r.Spec = parse(t, arraySpec+"\na < 9\ndistinct(a)") },
		"zz":                func(r *problem) { r.Spec = parse(t, arraySpec+"\nzz < 9") },
	} {
		req := request(t, parse(t, arraySpec))
		spoil(&req)
		_, err := req.write()
		faults := []error{err}
		if planner, err := builtin.NewPlanner(req.Request); err == nil && req.Boundaries != nil {
			_, err = planner.Control(req.Boundaries[0])
			faults = append(faults, err)
		}
		for _, err := range faults {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	}
}

func TestInputsKeepWithinASmallCap(t *testing.T) {
	const limit = 3000
	for name, text := range map[string]string{
		"huge integers":  "format:\nline low high\nconstraints:\n1 <= low <= high <= 10^20000",
		"counted digits": digitsSpec,
		"tiny cases": "format:\nline t\nrepeat t:\n  line n\n  line s:word\nconstraints:\n1 <= t <= 500\n1 <= n <= 2900\n" +
			"len(s) = n\nsum(n) <= 2900",
	} {
		req := request(t, parse(t, text))
		var err error
		if req.Boundaries, err = saturate.Saturate(t.Context(), req.Spec, saturate.Options{MaxInputBytes: limit}); err != nil {
			t.Fatal(err)
		}
		for _, o := range run(t, slices.Concat(synthesize(t, req), controls(t, req))...) {
			if why := fault(t, req.Spec, o); why != "" || len(o.Input) > limit {
				t.Errorf("%s: an input of %d bytes, under a cap of %d; its fault: %q", name, len(o.Input), limit, why)
			}
		}
	}
}

func TestIntegersBetweenPowersOfTenHaveTheMostDigits(t *testing.T) {
	req := request(t, parse(t, digitsSpec))
	for _, o := range run(t, synthesize(t, req)...) {
		if why := fault(t, req.Spec, o); why != "" || numbers(t, o, 0)[0] != 20000 {
			t.Errorf("n = %d; the fault: %q", numbers(t, o, 0)[0], why)
		}
	}
}

func TestAGivenFirstValueLeavesTheOthersNearTheExamples(t *testing.T) {
	req := request(t, parse(t, "format:\nline n\nline p[n]\nconstraints:\n1 <= n <= 100\nindex(p) != 1 or p = -1\np < index(p)"))
	req.Examples = []spec.Example{{Input: "3\n-1 1 2\n"}}
	for _, o := range run(t, slices.Concat(synthesize(t, req), controls(t, req))...) {
		if p := numbers(t, o, 1); p[0] != -1 || slices.Min(p) < -1 {
			t.Errorf("p starts with %d and goes down to %d", p[0], slices.Min(p))
		}
	}
}

func TestTheMostCasesDifferInTheirOrder(t *testing.T) {
	req := request(t, parse(t, strings.Replace(casesSpec, "t <= 500", "t <= 2000", 1)))
	o := run(t, synthesize(t, req)[tests-1])[0]
	orders := map[bool]bool{}
	for line := 2; line < 100; line += 2 {
		a := numbers(t, o, line)
		orders[a[0] < a[1]] = true
	}
	if cases := numbers(t, o, 0)[0]; cases != 2000 || len(orders) < 2 {
		t.Errorf("the last test has %d cases, which start in %d ways", cases, len(orders))
	}
}

func TestValuesWithoutALowerBoundMakeRoomForTheirSum(t *testing.T) {
	req := request(t, parse(t, "format:\nline n\nline p:real[n]\nconstraints:\n1 <= n <= 100\ndecimals(p) <= 6\nsum(p) = 1"))
	req.Examples = []spec.Example{{Input: "2\n0.25 0.75\n"}}
	for _, o := range run(t, synthesize(t, req)...) {
		if why := fault(t, req.Spec, o); why != "" {
			t.Error(why)
		}
	}
}

func TestOneTreeNamesItsVerticesInACollidingOrder(t *testing.T) {
	const labelTest = 3
	tree := request(t, parse(t, "format:\nline n\nrepeat n - 1:\n  line u v\nconstraints:\n2 <= n <= 6001\ntree(u, v, n, first 1)"))
	keys := request(t, parse(t, "format:\nline a[6000]\nconstraints:\n2 <= a <= 6001\ndistinct(a)"))
	outcomes := run(t, synthesize(t, tree)[labelTest], synthesize(t, keys)[0])
	if why := fault(t, tree.Spec, outcomes[0]); why != "" {
		t.Fatal(why)
	}
	place := map[int]int{}
	for i, key := range numbers(t, outcomes[1], 0) {
		place[key] = i
	}
	// An edge brings at most two new vertices.
	seen := map[int]bool{1: true}
	for _, line := range strings.Split(strings.TrimSpace(outcomes[0].Input), "\n")[1:] {
		for _, vertex := range numbers(t, outcome{Input: line}, 0) {
			if seen[vertex] = true; place[vertex] >= len(seen) {
				t.Fatalf("vertex %d is key %d of the collisions, but comes after only %d", vertex, place[vertex], len(seen))
			}
		}
	}
}

func TestValuesOnOneLineAreAnArrayWhateverTheirCountIsCalled(t *testing.T) {
	attacks := func(count string) string {
		text := strings.ReplaceAll("format:\nline $\nline a[$]\nconstraints:\n1 <= $ <= 4000\n1 <= a <= 10^9", "$", count)
		return constructions(synthesize(t, request(t, parse(t, text))))
	}
	for _, count := range []string{"t", "tc", "Q"} {
		if got, want := attacks(count), attacks("n"); got != want {
			t.Errorf("%s values get %s, want %s", count, got, want)
		}
	}
}
