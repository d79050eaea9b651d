package builtin_test

import (
	"testing"

	"stab/stages/synthesize/builtin"
)

func TestSizesLeaveRoomForDistinctRowsWithOrWithoutABoundary(t *testing.T) {
	const edges = "format:\nline n m\nrepeat m:\n  line u v\nconstraints:\n1 <= n <= 9\n1 <= m <= 200\n"
	for _, rules := range []string{
		"graph(u, v, n, first 1, no_multi_edges)\nu < v",
		"graph(u, v, n, first 1, no_multi_edges)\nu != v",
		"graph(u, v, n, first 1, directed, no_multi_edges)\nv < u",
		"graph(u, v, n, first 1, directed, no_multi_edges)\nu <= v",
		"graph(u, v, n, first 1)\nu != v",
		"1 <= u < v <= n\ndistinct((u, v))",
		"1 <= u <= v <= n\ndistinct((u, v))",
		"1 <= u, v <= n\nu != v\ndistinct((u, v))",
		"1 <= u, v <= n\ndistinct(u)",
	} {
		req := request(t, parse(t, edges+rules))
		unsaturated, err := req.planner(t).Tests(builtin.Unsaturated, 20)
		if err != nil {
			t.Errorf("%q: %v", rules, err)
		}
		for _, o := range run(t, append(unsaturated, synthesize(t, req)...)...) {
			if why := fault(t, req.Spec, o); why != "" {
				t.Errorf("%q: %s", rules, why)
				break
			}
		}
	}
}
