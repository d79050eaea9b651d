package dataset_test

import (
	"os"
	"testing"

	"stab/dataset"
)

// BenchmarkReadFile reads every column of the file that STAB_BENCH_FILE names, for scripts/bench_reading.py.
func BenchmarkReadFile(b *testing.B) {
	path := os.Getenv("STAB_BENCH_FILE")
	if path == "" {
		b.Skip("run `make bench PARTS=reading`, or set STAB_BENCH_FILE")
	}
	solutions := 0
	for b.Loop() {
		split, err := open(path, "")
		must(b, err)
		for p, err := range split.Problems(b.Context(), dataset.Everything) {
			must(b, err)
			solutions += len(p.Solutions) + len(p.IncorrectSolutions)
		}
	}
	b.ReportMetric(float64(solutions)/float64(b.N), "solutions")
}
