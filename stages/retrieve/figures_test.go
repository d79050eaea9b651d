package retrieve

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/catalog"
)

func TestFigures(t *testing.T) {
	scenarios, err := catalog.Load("")
	if err != nil {
		t.Fatal(err)
	}
	tags := map[string][]string{"first": {"trees"}, "second": {"dp", "greedy"}, "missed": {"geometry"}, "untagged": {"greedy"}}
	found := Retrieved{"first": {"tree_traversal"}, "second": {"sorting", "dp_recursion"}, "untagged": {"sorting"}}
	want := []Figure{{"coverage", 0.75, 4}, {"scenarios_per_problem", 1, 4}, {"hit_at_1", 1.0 / 3, 3}, {"hit_at_2", 2.0 / 3, 3}}
	if diff := cmp.Diff(want, found.Quality(scenarios, tags)); diff != "" {
		t.Error(diff)
	}
	other := Retrieved{"first": {"tree_traversal"}, "second": {"dp_recursion"}, "missed": {"geometry"}}
	if diff := cmp.Diff([]Figure{{"agreement_at_1", 0.5, 2}, {"overlap", 1, 2}}, found.Agreement(other)); diff != "" {
		t.Error(diff)
	}
}
