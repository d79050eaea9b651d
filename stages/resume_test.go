package stages

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages/synthesize"
)

func TestDeletedRowsAreMadeAgain(t *testing.T) {
	c := testConfig(t, Saturate)
	must(t, Run(t.Context(), c))
	want := len(allRows(t, outputs.Boundaries, c.Out))
	for lost, redone := range map[string]string{
		"formats":    "parse, saturate",
		"timings":    "load, parse, saturate",
		"boundaries": "saturate",
	} {
		must(t, os.RemoveAll(filepath.Join(c.Out, lost)))
		var said strings.Builder
		c.Progress = &said
		must(t, Run(t.Context(), c))
		if !strings.Contains(said.String(), lost+" has lost rows: redoing "+redone+"\n") {
			t.Errorf("without %s it said:\n%s", lost, &said)
		}
		if got := len(allRows(t, outputs.Boundaries, c.Out)); got != want || want == 0 {
			t.Errorf("without %s there are %d boundary rows, want %d", lost, got, want)
		}
	}
}

func TestLongWorkIsNotDiscardedUnasked(t *testing.T) {
	c := testConfig(t, Saturate)
	must(t, Run(t.Context(), c))
	dir, err := outputs.Open(c.Out)
	must(t, err)
	record := dir.Manifest.Stages[Saturate]
	record.WallSeconds = costlyAfter.Seconds()
	dir.Manifest.Stages[Saturate] = record
	must(t, dir.SaveManifest())

	c.MaxInputBytes /= 2
	if err := Run(t.Context(), c); !errors.Is(err, errCostly) {
		t.Errorf("got %v", err)
	}
	c.Overwrite = true
	must(t, Run(t.Context(), c))
}

func TestSummaryCountsMissingControls(t *testing.T) {
	c := testConfig(t, Load)
	must(t, runThen(t.Context(), c, func(r *runner) error {
		return r.once(Synthesize, func(rows *outputs.Batch) error {
			addSynthesis(rows, "D01", synthesize.Result{MissingControls: []string{"too tight", "too tight again"}})
			addSynthesis(rows, "D02", synthesize.Result{Specification: "{}"})
			return nil
		})
	}))
	if summary, err := Summary(c.Out); err != nil || !strings.Contains(summary, "lack a random control: 1.") {
		t.Errorf("got %q, %v", summary, err)
	}
}

func TestDeletedFilesAreMadeAgain(t *testing.T) {
	c := testConfig(t, Generate)
	c.Limit, c.Tests, c.MaxInputBytes = 1, 1, 10<<10
	must(t, Run(t.Context(), c))
	model, err := os.ReadFile(filepath.Join(c.Out, modelFile))
	must(t, err)
	timings := allRows(t, outputs.Timings, c.Out)
	must(t, errors.Join(os.Remove(filepath.Join(c.Out, modelFile)), os.RemoveAll(filepath.Join(c.Out, "inputs"))))
	must(t, Run(t.Context(), c))

	if again, err := os.ReadFile(filepath.Join(c.Out, modelFile)); err != nil || len(again) != len(model) {
		t.Errorf("the model has %d bytes, want %d: %v", len(again), len(model), err)
	}
	dir, err := outputs.Open(c.Out)
	must(t, err)
	tests := allRows(t, outputs.Tests, c.Out)
	for _, test := range tests {
		_, err := dir.Inputs().Get(*test.SHA256)
		must(t, err)
	}
	if diff := cmp.Diff(timings, allRows(t, outputs.Timings, c.Out)); diff != "" || len(tests) == 0 {
		t.Errorf("%d tests; stages were done again:\n%s", len(tests), diff)
	}
}
