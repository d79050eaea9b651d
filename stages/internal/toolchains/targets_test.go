package toolchains

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"stab/dataset"
)

type timing struct{ cpu, elapsed time.Duration }

// compare runs a C++ program bare and confined by turns, and returns the medians and the peak memory when confined.
func compare(b *testing.B, source string, pairs int) (bare, confined timing, peakKB int64) {
	b.Helper()
	if err := CheckSandbox(); err != nil {
		b.Skip(err)
	}
	tc := open(b, dataset.CPP)
	p, err := tc.Compile(b.Context(), dataset.CPP, source)
	must(b, err)
	var bares, confineds []timing
	for b.Loop() {
		for range pairs {
			start := time.Now()
			command := exec.CommandContext(b.Context(), filepath.Join(p.dir, cppBinary))
			must(b, command.Run())
			bares = append(bares, timing{command.ProcessState.UserTime() + command.ProcessState.SystemTime(), time.Since(start)})

			start = time.Now()
			r, err := tc.Run(b.Context(), p, nil, Limits{})
			confineds = append(confineds, timing{r.CPU, time.Since(start)})
			if err != nil || r.Status != OK {
				b.Fatal(err, r.Reason)
			}
			peakKB = max(peakKB, r.PeakKB)
		}
	}
	return median(bares), median(confineds), peakKB
}

func median(timings []timing) timing {
	var cpu, elapsed []time.Duration
	for _, t := range timings {
		cpu, elapsed = append(cpu, t.cpu), append(elapsed, t.elapsed)
	}
	slices.Sort(cpu)
	slices.Sort(elapsed)
	return timing{cpu[len(cpu)/2], elapsed[len(elapsed)/2]}
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// The target is at most 5 ms of wall time more than a bare run.
func BenchmarkTargetRunOverhead(b *testing.B) {
	bare, confined, peakKB := compare(b, "int main() {}", 500)
	b.ReportMetric(milliseconds(confined.elapsed-bare.elapsed), "overhead-ms")
	b.ReportMetric(milliseconds(bare.cpu), "bare-cpu-ms")
	b.ReportMetric(milliseconds(confined.cpu), "confined-cpu-ms")
	b.ReportMetric(float64(peakKB), "peak-KB")
}

// The target is a CPU time within 5% of a bare run's, for a fixed amount of work that takes about 200 ms.
func BenchmarkTargetCPUTimeAccuracy(b *testing.B) {
	const source = `int main() {
  unsigned long long x = 1;
  for (int i = 0; i < 100000000; i++) x = (x ^ x >> 7) * 6364136223846793005ULL + 1;
  return x == 0;
}`
	bare, confined, _ := compare(b, source, 15)
	b.ReportMetric(100*(confined.cpu.Seconds()/bare.cpu.Seconds()-1), "cpu-error-%")
	b.ReportMetric(milliseconds(bare.cpu), "bare-cpu-ms")
}

func BenchmarkLargeStreams(b *testing.B) {
	const size = 64 << 20
	tc := open(b, dataset.Python)
	p, err := tc.Compile(b.Context(), dataset.Python, fmt.Sprintf("import os; os.write(1, os.read(0, %d))", size))
	must(b, err)
	in, err := NewInput(bytes.Repeat([]byte("x"), size))
	must(b, err)
	b.SetBytes(size)
	for b.Loop() {
		if r, err := tc.Run(b.Context(), p, in, Limits{}); err != nil || len(r.Stdout) != size {
			b.Fatal(err, r.Reason)
		}
	}
	must(b, in.Close())
}
