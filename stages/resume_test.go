package stages_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
	"stab/stages/internal/runtest"
)

func TestDeletedRowsAreMadeAgain(t *testing.T) {
	c := runtest.Config(t, outputs.StageSaturate)
	runtest.Must(t, stages.Run(t.Context(), c))
	want := len(runtest.Rows(t, outputs.Boundaries, c.Out))
	for lost, redone := range map[string]string{
		"formats":    "parse, saturate",
		"timings":    "load, parse, saturate",
		"boundaries": "saturate",
	} {
		runtest.Must(t, os.RemoveAll(filepath.Join(c.Out, lost)))
		var said strings.Builder
		c.Progress = &said
		runtest.Must(t, stages.Run(t.Context(), c))
		if !strings.Contains(said.String(), lost+" has lost rows or a damaged part: redoing "+redone+"\n") {
			t.Errorf("without %s it said:\n%s", lost, &said)
		}
		if got := len(runtest.Rows(t, outputs.Boundaries, c.Out)); got != want || want == 0 {
			t.Errorf("without %s there are %d boundary rows, want %d", lost, got, want)
		}
	}
}

func TestLongWorkIsNotDiscardedUnasked(t *testing.T) {
	c := runtest.Config(t, outputs.StageSaturate)
	runtest.Must(t, stages.Run(t.Context(), c))
	dir, err := outputs.Open(c.Out)
	runtest.Must(t, err)
	record := dir.Manifest.Stages[outputs.StageSaturate]
	record.WallSeconds = engine.CostlyAfter.Seconds()
	dir.Manifest.Stages[outputs.StageSaturate] = record
	runtest.Must(t, dir.SaveManifest())

	c.MaxInputBytes /= 2
	if err := stages.Run(t.Context(), c); !errors.Is(err, engine.ErrCostly) {
		t.Errorf("got %v", err)
	}
	c.Overwrite = true
	runtest.Must(t, stages.Run(t.Context(), c))
}

func TestDeletedFilesAreMadeAgain(t *testing.T) {
	c := runtest.Config(t, outputs.StageGenerate)
	c.Limit, c.Tests, c.MaxInputBytes = 1, 1, 10<<10
	runtest.Must(t, stages.Run(t.Context(), c))
	model, err := os.ReadFile(filepath.Join(c.Out, "centroids.model"))
	runtest.Must(t, err)
	timings := runtest.Rows(t, outputs.Timings, c.Out)
	runtest.Must(t, errors.Join(os.Remove(filepath.Join(c.Out, "centroids.model")), os.RemoveAll(filepath.Join(c.Out, "inputs"))))
	runtest.Must(t, stages.Run(t.Context(), c))

	if again, err := os.ReadFile(filepath.Join(c.Out, "centroids.model")); err != nil || len(again) != len(model) {
		t.Errorf("the model has %d bytes, want %d: %v", len(again), len(model), err)
	}
	dir, err := outputs.Open(c.Out)
	runtest.Must(t, err)
	tests := runtest.Rows(t, outputs.Tests, c.Out)
	for _, test := range tests {
		_, err := dir.Inputs().Get(*test.SHA256)
		runtest.Must(t, err)
	}
	if diff := cmp.Diff(timings, runtest.Rows(t, outputs.Timings, c.Out)); diff != "" || len(tests) == 0 {
		t.Errorf("%d tests; stages were done again:\n%s", len(tests), diff)
	}
}
