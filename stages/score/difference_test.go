package score

import (
	"fmt"
	"math"
	"testing"

	"stab/outputs"
)

func TestPairingRemovesWhatVariantsShare(t *testing.T) {
	// Problems differ widely, and the better variant wins one slot of ten on each.
	var worse, better Tally
	for problem := range 30 {
		for slot := range 10 {
			row := outputs.Slot{ProblemID: fmt.Sprint(problem), Language: "cpp", Hit: slot < problem%10}
			worse.Add(row)
			row.Hit = slot <= problem%10
			better.Add(row)
		}
	}
	better.Add(outputs.Slot{ProblemID: "unpaired", Language: "cpp"})
	for _, score := range better.Scores(1, "") {
		if score.Metric != ASR {
			continue
		}
		c := better.Compare(&worse, score, 1)
		for _, got := range []float64{*c.Difference, *c.DifferenceLow, *c.DifferenceHigh} {
			if math.Abs(got-0.1) > 1e-9 {
				t.Errorf("%s: a difference or its end is %v, want 0.1", score.Language, got)
			}
		}
		if width := *score.High - *score.Low; width < 0.1 {
			t.Errorf("the unpaired interval is only %v wide, so the case shows nothing", width)
		}
	}
}
