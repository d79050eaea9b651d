package spec

import (
	"testing"
)

// Rounds of very different sizes show that a reset leaves nothing behind, whichever way it clears.
func TestSetsAgreeWithPlainMaps(t *testing.T) {
	random := Random(1)
	var (
		values valueSet
		trees  forest
	)
	for round := range 200 {
		values.reset(50)
		trees.reset(400)
		had, component := map[int64]bool{}, map[int64]int64{}
		for range 1 << random.IntN(9) {
			u, v := random.Int64N(500)-20, random.Int64N(500)-20
			if seen := values.add(u); seen != had[u] {
				t.Fatalf("round %d: add(%d) = %v", round, u, seen)
			}
			had[u] = true
			for _, label := range []int64{u, v} {
				if _, known := component[label]; !known {
					component[label] = label
				}
			}
			from, to := component[u], component[v]
			if apart := trees.join(trees.vertex(u), trees.vertex(v)); apart != (from != to) {
				t.Fatalf("round %d: join(%d, %d) = %v", round, u, v, apart)
			}
			for label, c := range component {
				if c == from {
					component[label] = to
				}
			}
		}
	}
}
