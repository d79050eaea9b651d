package builtin_test

import (
	"slices"
	"strings"
	"testing"

	"stab/catalog"
)

const (
	wordsSpec = "format:\nline s:word\nline w:word\nconstraints:\n1 <= len(s) <= 9000\n1 <= len(w) <= 100\nalphabet(s, \"abcdef\")\nalphabet(w, \"abcdef\")"
	graphSpec = "format:\nline n m\nrepeat m:\n  line u v\nconstraints:\n2 <= n <= 300\n1 <= m <= 600\ngraph(u, v, n, first 1, no_loops, no_multi_edges)"
	treeSpec  = "format:\nline n\nrepeat n - 1:\n  line u v\nline q\nrepeat q:\n  line a b\nconstraints:\n2 <= n <= 320\n1 <= q <= 50\n" +
		"tree(u, v, n, first 1)\n1 <= a <= n\n1 <= b <= n\na != b"
	mazeSpec = "format:\nline n m\nrepeat n:\n  line row:word\nconstraints:\n2 <= n <= 40\n2 <= m <= 40\nlen(row) = m\nalphabet(row, \".#ST\")\n" +
		"sum(count(row, \"S\")) = 1\nsum(count(row, \"T\")) = 1"
)

// someTest fails unless all five tests are valid and one has a property.
func someTest(t *testing.T, text, property string, has func(outcome) bool) {
	t.Helper()
	req := request(t, parse(t, text))
	outcomes := run(t, synthesize(t, req)...)
	for _, o := range outcomes {
		if why := fault(t, req.Spec, o); why != "" {
			t.Fatal(why)
		}
	}
	if !slices.ContainsFunc(outcomes, has) {
		t.Errorf("in no test %s", property)
	}
}

// distances searches from a vertex along the edges on the lines after the first.
func distances(t *testing.T, o outcome, edges, from int) map[int]int {
	t.Helper()
	near := map[int][]int{}
	for _, line := range strings.Split(o.Input, "\n")[1 : 1+edges] {
		ends := numbers(t, outcome{Input: line}, 0)
		near[ends[0]], near[ends[1]] = append(near[ends[0]], ends[1]), append(near[ends[1]], ends[0])
	}
	found := map[int]int{from: 0}
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, v := range near[queue[0]] {
			if _, seen := found[v]; !seen {
				found[v], queue = found[queue[0]]+1, append(queue, v)
			}
		}
	}
	return found
}

func TestAPatternNearlyMatchesEverywhere(t *testing.T) {
	someTest(t, wordsSpec, "does the pattern fail only at its last letter", func(o outcome) bool {
		words := strings.Fields(o.Input)
		return !strings.Contains(words[0], words[1]) && strings.Count(words[0], words[1][:99]) > 80
	})
}

func TestQueriesJoinTheEndsOfALongPath(t *testing.T) {
	someTest(t, treeSpec, "are all queries and the last vertex far away", func(o outcome) bool {
		for line := 321; line < 371; line++ {
			if pair := numbers(t, o, line); distances(t, o, 319, pair[0])[pair[1]] < 280 {
				return false
			}
		}
		return distances(t, o, 319, 1)[320] == 319
	})
}

func TestATargetCannotBeReached(t *testing.T) {
	someTest(t, graphSpec, "is the last vertex cut off from a dense part", func(o outcome) bool {
		found := distances(t, o, 600, 1)
		return found[300] == 0 && len(found) > 30
	})
}

func TestStartAndGoalLieInOppositeCorners(t *testing.T) {
	someTest(t, mazeSpec, "do walls lie between the far corners", func(o outcome) bool {
		rows := strings.Fields(o.Input)[2:]
		return rows[0][0] == 'S' && rows[39][39] == 'T' && strings.Contains(o.Input, "#")
	})
}

func TestSmallNumbersMeetLargeOnes(t *testing.T) {
	const numbersSpec = "format:\nline a b c\nconstraints:\n1 <= a <= 10^18\n1 <= b <= 10^18\n1 <= c <= 10^18"
	for _, large := range []int{0, 2} {
		someTest(t, numbersSpec, "is just one number large", func(o outcome) bool {
			row := numbers(t, o, 0)
			return row[large] > 1e17 && row[1] == 1 && row[2-large] == 1
		})
	}
	someTest(t, "format:\nline n w\nline a[n]\nconstraints:\n1 <= n <= 50\n1 <= w <= 10^6\n1 <= a <= 10^6", "do any ten items fit the budget",
		func(o outcome) bool { return 10*slices.Max(numbers(t, o, 1)) <= numbers(t, o, 0)[1] })
}

func TestTheRetrievedScenarioChangesTheTests(t *testing.T) {
	for text, least := range map[string]int{
		arraySpec: 9, arraySpec + "\nunread:\n- The array is nice.": 7, wordsSpec: 5, graphSpec: 3, treeSpec: 4, mazeSpec: 3,
	} {
		req, suites := request(t, parse(t, text)), map[string]bool{}
		for _, scenario := range catalog.Default().Scenarios {
			req.Scenarios = []string{scenario.ID}
			suites[constructions(synthesize(t, req))] = true
		}
		if len(suites) < least {
			t.Errorf("the scenarios give %d different suites, want %d, for\n%s", len(suites), least, text)
		}
	}
}
