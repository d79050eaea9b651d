package dataset_test

import (
	"path/filepath"
	"runtime/metrics"
	"strconv"
	"strings"
	"testing"

	"stab/dataset"
)

// BenchmarkTargetReadHubFile reads every column of a 2 GB file, or of a tenth of that with -short.
// pyarrow reads the same file for comparison.
func BenchmarkTargetReadHubFile(b *testing.B) {
	size := "2000000000"
	if testing.Short() {
		size = "200000000"
	}
	path := filepath.Join(b.TempDir(), "test.parquet")
	must(b, python(b, "testdata/hub_file.py", "write", path, size).Run())
	printed, err := python(b, "testdata/hub_file.py", "read", path).Output()
	must(b, err)
	baseline, err := strconv.ParseFloat(strings.TrimSpace(string(printed)), 64)
	must(b, err)

	var peak uint64
	for b.Loop() {
		split, err := open(path, "")
		must(b, err)
		b.SetBytes(split.Files()[0].Bytes)
		for _, err := range split.Problems(b.Context(), dataset.Everything) {
			must(b, err)
			peak = max(peak, heldBytes())
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "stab-s")
	b.ReportMetric(baseline, "pyarrow-s")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// heldBytes returns the memory that the Go runtime holds from the system.
func heldBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() - samples[1].Value.Uint64()
}
