//go:build unix

package parse_test

import (
	"crypto/sha256"
	"runtime"
	"syscall"
	"testing"
	"time"

	"stab/dataset"
	"stab/stages/internal/corpus"
	"stab/stages/spec"
)

func examplesOf(p dataset.Problem) []spec.Example {
	var examples []spec.Example
	for _, test := range p.Tests {
		examples = append(examples, spec.Example{Input: test.Input, Output: test.Output})
	}
	return examples
}

func TestCorpusKeepsThePromises(t *testing.T) {
	for _, folder := range []string{"codecontests", "labelled", "java"} {
		for _, p := range corpus.Problems(t, folder, "valid", dataset.PublicTests) {
			checkPromises(t, mustParse(t, p.Statement, examplesOf(p)))
		}
	}
}

// isHeldOut picks the fifth of the statements that the reader is not developed on.
func isHeldOut(p dataset.Problem) bool { return sha256.Sum256([]byte(p.Name))[0]%5 == 0 }

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkTargetRead reports, of the train statements that have examples, the share whose format
// is confirmed and the share that also has nothing unread. CPU time is over all train statements.
func BenchmarkTargetRead(b *testing.B) {
	problems := corpus.Problems(b, "codecontests", "train", dataset.PublicTests)
	type tally struct{ withExamples, confirmed, complete float64 }
	var studied, heldOut tally
	runtime.GC()
	start := cpuTime(b)
	for b.Loop() {
		for _, p := range problems {
			result, t := mustParse(b, p.Statement, examplesOf(p)), &studied
			if isHeldOut(p) {
				t = &heldOut
			}
			if len(result.Examples) > 0 {
				t.withExamples++
			}
			if result.Spec.Status == spec.Confirmed {
				if t.confirmed++; len(result.Spec.Unread) == 0 {
					t.complete++
				}
			}
		}
	}
	b.ReportMetric((cpuTime(b)-start).Seconds()*1000/float64(b.N*len(problems)), "cpu-ms/problem")
	for name, t := range map[string]tally{"studied": studied, "held-out": heldOut} {
		b.ReportMetric(t.confirmed/t.withExamples, "confirmed-"+name)
		b.ReportMetric(t.complete/t.withExamples, "fully-read-"+name)
	}
}
