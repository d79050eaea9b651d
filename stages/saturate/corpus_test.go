package saturate

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"stab/dataset"
	"stab/stages/internal/corpus"
	"stab/stages/parse"
	"stab/stages/spec"
)

type namedSpec struct {
	id string
	spec.Spec
}

// readSpecs returns the specs of the problems whose format could be read.
func readSpecs(problems []dataset.Problem) []namedSpec {
	var specs []namedSpec
	for _, p := range problems {
		var samples []spec.Example
		for _, test := range p.Tests {
			samples = append(samples, spec.Example{Input: test.Input, Output: test.Output})
		}
		if result, err := parse.Parse(p.Statement, samples); err == nil && result.Spec.Status != spec.Unknown {
			specs = append(specs, namedSpec{p.ID, result.Spec})
		}
	}
	return specs
}

func corpusSpecs(tb testing.TB) []namedSpec {
	tb.Helper()
	return readSpecs(slices.Concat(
		corpus.Problems(tb, "codecontests", "valid", dataset.PublicTests),
		corpus.Problems(tb, "codecontests", "train", dataset.PublicTests),
		corpus.Problems(tb, "labelled", "valid", dataset.PublicTests),
		corpus.Problems(tb, "java", "valid", dataset.PublicTests)))
}

func TestCorpusIsSolvedWithinTheBudget(t *testing.T) {
	for _, s := range corpusSpecs(t) {
		_, err := Saturate(t.Context(), s.Spec, Options{})
		// A confirmed format has examples that satisfy its rules, so they cannot be contradictory.
		excused := errors.Is(err, ErrContradiction) && s.Status != spec.Confirmed
		if err != nil && !excused {
			t.Errorf("%s: %v", s.id, err)
		}
	}
}

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkTargetParseAndSaturate reports CPU time, the garbage collector's included, over all train problems.
func BenchmarkTargetParseAndSaturate(b *testing.B) {
	problems := corpus.Problems(b, "codecontests", "train", dataset.PublicTests)
	each := func(d time.Duration) float64 { return d.Seconds() * 1000 / float64(len(problems)) }
	for b.Loop() {
		runtime.GC()
		start, saturated := cpuTime(b), 0
		specs := readSpecs(problems)
		parsed := cpuTime(b)
		for _, s := range specs {
			if _, err := Saturate(b.Context(), s.Spec, Options{}); err == nil {
				saturated++
			}
		}
		end := cpuTime(b)
		b.ReportMetric(each(end-start), "cpu-ms/problem")
		b.ReportMetric(each(end-parsed), "saturate-cpu-ms/problem")
		b.ReportMetric(float64(saturated)/float64(len(problems)), "saturated-share")
	}
}

// BenchmarkTargetEngineAgreement solves every corpus spec that has a coupled group with both engines.
func BenchmarkTargetEngineAgreement(b *testing.B) {
	specs, solver := corpusSpecs(b), startCPSAT(b)
	for b.Loop() {
		var coupled, agreed, handedOver float64
		for _, s := range specs {
			ours, err := Saturate(b.Context(), s.Spec, Options{})
			if !usedEmbedded(ours) {
				continue
			}
			theirs, theirErr := Saturate(b.Context(), s.Spec, Options{Solver: solver})
			if coupled++; usedEmbedded(theirs) {
				handedOver++
			}
			if want, got := anonymous(ours, err), anonymous(theirs, theirErr); got == want {
				agreed++
			} else {
				b.Errorf("%s:\nembedded:\n%scpsat:\n%s", s.id, want, got)
			}
		}
		b.ReportMetric(coupled, "coupled-specs")
		b.ReportMetric(agreed/coupled, "agreement")
		b.ReportMetric(handedOver/coupled, "handed-over-share")
	}
}

func usedEmbedded(boundaries []spec.Boundary) bool {
	return slices.ContainsFunc(boundaries, func(b spec.Boundary) bool { return strings.Contains(b.Solver, embeddedName) })
}
