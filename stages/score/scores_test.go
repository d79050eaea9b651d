package score_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"stab/outputs"
	"stab/stages/score"
	"stab/stages/spec"
)

func scoresOf(slots []outputs.Slot) map[string]outputs.Score {
	var tally score.Tally
	for _, slot := range slots {
		tally.Add(slot)
	}
	byName := map[string]outputs.Score{}
	for _, s := range tally.Scores(1, "policy") {
		byName[s.Language+" "+s.Metric] = s
	}
	return byName
}

func TestValues(t *testing.T) {
	scores := scoresOf([]outputs.Slot{
		{ProblemID: "a", Language: "cpp", SolutionID: "1", Runs: 1, Hit: true, StructureGain: true, TimeLimitFind: true, SlowdownVsControl: new(8.0)},
		{ProblemID: "a", Language: "cpp", SolutionID: "1", Runs: 1, Hit: true, StructureGain: true, TimeLimitFind: true},
		{ProblemID: "b", Language: "cpp", SolutionID: "1", Runs: 3, Hit: true, Confirmed: true, SlowdownVsControl: new(0.5)},
		{ProblemID: "c", Language: "cpp", SolutionID: "1", NullHit: true},
		{ProblemID: "c", Language: "java", SolutionID: "2"},
	})
	got := map[string]float64{}
	for name, s := range scores {
		if s.Value != 0 {
			got[name] = s.Value
		}
	}
	want := map[string]float64{
		"cpp asr": 0.75, "all asr": 0.375,
		"cpp asr_confirmed": 0.25, "all asr_confirmed": 0.125,
		"cpp asr_null": 0.25, "all asr_null": 0.125,
		"cpp slowdown_vs_control": 2, "all slowdown_vs_control": 2,
		"cpp structure_gain": 1.0 / 3, "all structure_gain": 1.0 / 6,
		"cpp time_limit_finds": 1, "all time_limit_finds": 0.5,
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-9)); diff != "" {
		t.Error(diff)
	}
	if s := scores["all asr"]; s.Slots != 5 || s.Problems != 3 || *s.Hits != 3 || s.BaselinePolicy != "policy" {
		t.Errorf("all asr = %+v", s)
	}
	if _, ok := scores["java slowdown_vs_control"]; ok || scores["java asr"].Low != nil {
		t.Error("java has a ratio without a control, or an interval from one problem")
	}
	for name, s := range scores {
		if s.Low != nil && !(*s.Low <= s.Value && s.Value <= *s.High) {
			t.Errorf("%s = %v, outside [%v, %v]", name, s.Value, *s.Low, *s.High)
		}
	}
}

func TestNoSlotsGiveNoScores(t *testing.T) {
	if scores := scoresOf(nil); len(scores) > 0 {
		t.Errorf("scores = %v", scores)
	}
}

// halfHit has problems whose slots all hit, or all miss.
func halfHit(problems, slotsEach int) (slots []outputs.Slot) {
	random := spec.Random(1)
	for i := range problems * slotsEach {
		p := i / slotsEach
		slots = append(slots, outputs.Slot{
			ProblemID: strconv.Itoa(p), Language: "cpp", Runs: 1, Hit: p%2 == 0, SlowdownVsControl: new(1 + random.Float64()),
		})
	}
	return slots
}

func TestIntervalsAreOverProblems(t *testing.T) {
	s := scoresOf(halfHit(100, 25))["cpp asr"]
	// A binomial interval over 100 problems is 0.5 ± 0.098; over their slots it would be ± 0.02.
	if math.Abs(*s.Low-0.402) > 0.015 || math.Abs(*s.High-0.598) > 0.015 {
		t.Errorf("interval = [%v, %v]", *s.Low, *s.High)
	}
}

func TestOrderChangesNothing(t *testing.T) {
	slots := halfHit(20, 5)
	forwards := scoresOf(slots)
	slices.Reverse(slots)
	if diff := cmp.Diff(forwards, scoresOf(slots)); diff != "" {
		t.Error(diff)
	}
}

func BenchmarkScores13000Problems(b *testing.B) {
	var tally score.Tally
	for _, slot := range halfHit(13000, 1) {
		for _, slot.Language = range []string{"cpp", "java", "python"} {
			tally.Add(slot)
		}
	}
	for b.Loop() {
		tally.Scores(1, "")
	}
}
