package score

import (
	"cmp"
	"slices"

	"stab/outputs"
	"stab/stages/internal/margin"
)

// series is the repeated runs of one solution on one input, first run first.
type series []outputs.Run

func (s series) has(verdict string) bool {
	return slices.ContainsFunc(s, func(r outputs.Run) bool { return r.Verdict == verdict })
}

// verdictIdle stands, within this package, for a time limit that only the wall clock reached.
const verdictIdle = "idle"

// crashed covers every end whose time says nothing about the algorithm.
func (s series) crashed() bool {
	return s.has(verdictIdle) || s.has(outputs.VerdictRuntimeError) || s.has(outputs.VerdictMemoryLimit) || s.has(outputs.VerdictOutputLimit)
}

func (s series) finished() bool {
	return len(s) > 0 && !s.crashed() && !s.has(outputs.VerdictTimeLimit)
}

// verdict is the first run's, as the runs table has it.
func (s series) verdict() string {
	if s[0].Verdict == verdictIdle {
		return outputs.VerdictTimeLimit
	}
	return s[0].Verdict
}

func (s series) first() *float64 {
	if len(s) == 0 {
		return nil
	}
	return new(s[0].CPUMs)
}

// median is nil after a crash.
func (s series) median() *float64 {
	if len(s) == 0 || s.crashed() {
		return nil
	}
	times := make([]float64, len(s))
	for i, run := range s {
		times[i] = run.CPUMs
	}
	return new(margin.Median(times))
}

func (s series) reaches(threshold float64) bool {
	median := s.median()
	return median != nil && *median >= threshold
}

// beats is the rule of asr.
func (s series) beats(baseline *float64) bool {
	if len(s) == 0 || baseline == nil || s[:1].crashed() {
		return false
	}
	return s[0].Verdict == outputs.VerdictTimeLimit || s[0].CPUMs > *baseline
}

// confirms is the rule of asr_confirmed, but for validity.
func (s series) confirms(baseline *float64) bool {
	return baseline != nil && s.reaches(margin.Confirmed(*baseline))
}

// runIndex finds one problem's series.
type runIndex struct {
	limitMs   float64
	baselines map[string]float64
	byInput   map[inputKey]series
	bySlot    map[slotKey]series
}

type inputKey struct{ solution, content string }

type slotKey struct {
	solution, kind string
	slot           int64
}

// content is shared by identical inputs, which are timed once.
func (t Test) content() string { return cmp.Or(t.SHA256, t.ID) }

func indexRuns(runs []outputs.Run, tests []Test, limitMs float64) runIndex {
	contents := make(map[string]string, len(tests))
	for _, test := range tests {
		contents[test.ID] = test.content()
	}
	index := runIndex{limitMs, map[string]float64{}, map[inputKey]series{}, map[slotKey]series{}}
	byRepeat := func(a, b outputs.Run) int { return cmp.Compare(a.Repeat, b.Repeat) }
	for _, run := range slices.SortedStableFunc(slices.Values(runs), byRepeat) {
		if run.Verdict == outputs.VerdictTimeLimit && !margin.Overruns(run.Verdict, run.CPUMs, limitMs) {
			run.Verdict = verdictIdle
		}
		switch {
		case run.Kind == outputs.RunOfficial:
			index.baselines[run.SolutionID] = max(index.baselines[run.SolutionID], run.CPUMs)
		case run.Kind == outputs.RunGenerated || run.Kind == outputs.RunControl || run.Kind == outputs.RunSearched:
			key := inputKey{run.SolutionID, contents[run.TestID]}
			index.byInput[key] = append(index.byInput[key], run)
		case run.Slot != nil:
			key := slotKey{run.SolutionID, run.Kind, *run.Slot}
			index.bySlot[key] = append(index.bySlot[key], run)
		}
	}
	return index
}

func (x runIndex) baseline(solution string) *float64 {
	if ms, ok := x.baselines[solution]; ok {
		return &ms
	}
	return nil
}

func (x runIndex) on(solution string, test Test) series {
	return x.byInput[inputKey{solution, test.content()}]
}

func (x runIndex) standIn(slot *outputs.Slot, kind string) series {
	return x.bySlot[slotKey{slot.SolutionID, kind, slot.Slot}]
}
