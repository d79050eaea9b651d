package builtin_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/internal/corpus"
	reader "stab/stages/parse"
	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

var (
	stride     = flag.Int("stride", 5, "take every `n`th train problem")
	inputBytes = flag.Int64("input-bytes", 8000, "saturate train problems up to this size")
)

// trainRequest reads a problem as the pipeline does. It reports false if an earlier stage fails.
func trainRequest(tb testing.TB, p dataset.Problem) (problem, bool) {
	var examples []spec.Example
	for _, test := range p.Tests {
		examples = append(examples, spec.Example{Input: test.Input, Output: test.Output})
	}
	read, err := reader.Parse(p.Statement, examples)
	if err != nil || read.Spec.Status == spec.Unknown {
		return problem{}, false
	}
	boundaries, err := saturate.Saturate(tb.Context(), read.Spec, saturate.Options{MaxInputBytes: *inputBytes})
	return problem{builtin.Request{Spec: read.Spec, Examples: read.Examples, Catalog: catalog.Default(), Seed: spec.Seed(0, p.ID)}, boundaries}, err == nil
}

// BenchmarkTargetKeepsPace measures, over train problems that have a format and a boundary, the
// share of test slots that hold a different input which keeps the spec, and of controls that do.
// With -v it lists the misses.
func BenchmarkTargetKeepsPace(b *testing.B) {
	const batch = 100
	var problems, kept, controls float64
	for chunk := range slices.Chunk(corpus.Problems(b, "codecontests", "train", dataset.PublicTests), batch**stride) {
		var (
			generators []builtin.Generator
			names      []string
			specs      []spec.Spec
		)
		for i := 0; i < len(chunk); i += *stride {
			req, ok := trainRequest(b, chunk[i])
			if !ok {
				continue
			}
			problems++
			found, err := req.write()
			if err != nil {
				miss("%s: %v", chunk[i].ID, err)
			}
			for _, g := range found {
				generators, names, specs = append(generators, g), append(names, chunk[i].ID), append(specs, req.Spec)
			}
		}
		seen := map[[2]string]bool{}
		for i, o := range run(b, generators...) {
			key, construction := [2]string{names[i], o.Input}, generators[i].Construction
			switch why := fault(b, specs[i], o); {
			case why != "":
				miss("%s: %s: %q", names[i], construction, why)
			case int64(len(o.Input)) > *inputBytes:
				miss("%s: %s: has %d bytes", names[i], construction, len(o.Input))
			case construction == "control":
				controls++
			case seen[key]:
				miss("%s: %s: repeats a test", names[i], construction)
			default:
				kept, seen[key] = kept+1, true
			}
			if o.Seconds > 1 {
				miss("%s: %s: took %.1f s", names[i], construction, o.Seconds)
			}
		}
	}
	b.ReportMetric(problems, "problems")
	b.ReportMetric(kept/problems/tests, "tests_kept")
	b.ReportMetric(controls/problems, "controls_kept")
}

func miss(format string, args ...any) {
	if testing.Verbose() {
		fmt.Printf(format+"\n", args...)
	}
}
