package inspect

import (
	"strings"
	"testing"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/runtest"
)

func TestSummaryCountsMissingControls(t *testing.T) {
	c := runtest.Config(t, outputs.StageLoad)
	runtest.Must(t, stages.New(c).Run(t.Context(), func(dir *outputs.Dir) error {
		var rows outputs.Batch
		outputs.Specifications.Add(&rows,
			outputs.Specification{ProblemID: "D01", MissingControls: []string{"too tight", "too tight again"}},
			outputs.Specification{ProblemID: "D02", Specification: "{}"})
		outputs.Timings.Add(&rows, outputs.Timing{Stage: outputs.StageSynthesize})
		return dir.Commit(outputs.StageSynthesize, rows)
	}))
	if text, err := Summary(c.Out); err != nil || !strings.Contains(text, "lack a random control: 1.") {
		t.Errorf("got %q, %v", text, err)
	}
}
