package builtin_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stab/catalog"
)

func TestAUsersConstructionOfAnyShapeIsAmongTheFirstTests(t *testing.T) {
	const entry = `{constructions: [{id: mine, shape: %s, attacks: a, implementations: [heavy_light], python: "def mine(*all): pass"}]}`
	for shape, text := range map[catalog.Shape]string{
		catalog.Array:   "line a[50]\nconstraints:\n1 <= a <= 5",
		catalog.String:  "line s:word\nconstraints:\nlen(s) = 50",
		catalog.Tree:    "repeat 49:\n  line u v\nconstraints:\ntree(u, v, 50, first 1)",
		catalog.Graph:   "repeat 70:\n  line u v\nconstraints:\ngraph(u, v, 50, first 1)",
		catalog.Grid:    "repeat 50:\n  line s:word\nconstraints:\nlen(s) = 50\nalphabet(s, \"#.\")",
		catalog.Ranges:  "repeat 50:\n  line l r\nconstraints:\n1 <= l <= r <= 1000",
		catalog.Points:  "repeat 50:\n  line x y\nconstraints:\n1 <= x, y <= 1000",
		catalog.Scalars: "line n\nconstraints:\n1 <= n <= 10^9",
	} {
		path := filepath.Join(t.TempDir(), "mine.yaml")
		if err := os.WriteFile(path, fmt.Appendf(nil, entry, shape), 0o600); err != nil {
			t.Fatal(err)
		}
		extended, err := catalog.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, unread := range []string{"", "\nunread:\n- There is an answer."} {
			req := request(t, parse(t, "format:\n"+text+unread))
			req.Catalog, req.Scenarios = extended, []string{"sorting", "string_matching", "number_theory", "tree_traversal"}
			if got := constructions(synthesize(t, req)); strings.Count(got, "mine") != 1 {
				t.Errorf("%s%q: want mine once among %s", shape, unread, got)
			}
		}
	}
}
