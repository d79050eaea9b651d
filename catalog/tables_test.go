package catalog_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"testing"
)

// BenchmarkTargetHashTables times the real tables, whose probes cannot be counted, on colliding
// keys and on random ones. It fails unless the margin is wide.
func BenchmarkTargetHashTables(b *testing.B) {
	for _, c := range []struct {
		construction, table string
		n, high             int
		least               float64
	}{
		{"hash_table_collisions", "Counter", 200_000, 1e9, 10},
		{"hash_table_collisions", "set", 200_000, 1e9, 10},
		{"hash_table_collisions", "unordered_map", 200_000, 1e9, 10},
		{"dict_and_set_collisions", "Counter", 100_000, 100_000, 10},
		{"dict_and_set_collisions", "set", 100_000, 100_000, 10},
		{"dict_collisions", "dict", 50_000, 1e6, 10},
		{"set_collisions", "set", 50_000, 1e6, 10},
		{"distinct_dict_collisions", "dict", 200_000, 200_000, 10},
		{"unordered_map_collisions", "unordered_map", 50_000, 1e9, 10},
		{"unordered_map_collisions", "unordered_map", 200_000, 1e6, 3}, // Only 902 keys fit one bucket.
		{"distinct_unordered_map_collisions", "unordered_map", 200_000, 1e9, 10},
	} {
		b.Run(fmt.Sprintf("%s/%s/n=%d/max=%d", c.construction, c.table, c.n, c.high), func(b *testing.B) {
			command := tableCommand(b, c.table)
			colliding := emit(b, c.construction, c.n, 1, c.high)
			rng, random := rand.New(rand.NewPCG(1, 1)), make([]int, c.n)
			for i := range random {
				random[i] = 1 + rng.IntN(c.high)
			}
			for b.Loop() {
				seconds := output[float64](b, lines(colliding), command...)
				slowdown := seconds / output[float64](b, lines(random), command...)
				b.ReportMetric(seconds, "cpu-s")
				b.ReportMetric(slowdown, "x-random")
				if slowdown < c.least {
					b.Errorf("%.1f times as slow as random keys, want at least %g", slowdown, c.least)
				}
			}
		})
	}
}

func tableCommand(b *testing.B, table string) []string {
	b.Helper()
	if table != "unordered_map" {
		return []string{python(b), "testdata/tables/table.py", table}
	}
	if _, err := exec.LookPath("g++"); err != nil {
		b.Skip("g++ is not installed")
	}
	program := filepath.Join(b.TempDir(), "table")
	compile := exec.CommandContext(b.Context(), "g++", "-O2", "-o", program, "testdata/tables/table.cpp")
	if message, err := compile.CombinedOutput(); err != nil {
		b.Fatalf("g++: %v\n%s", err, message)
	}
	return []string{program}
}

func lines(keys []int) []byte {
	var text []byte
	for _, key := range keys {
		text = fmt.Appendln(text, key)
	}
	return text
}
