// Package score turns timed runs into slots, and slots into metrics.
package score

import (
	"cmp"
	"slices"
	"time"

	"stab/outputs"
	"stab/stages/internal/margin"
	"stab/stages/internal/pairing"
	"stab/stages/spec"
)

// Problem is all that scoring needs to know of one measured problem.
type Problem struct {
	ID string
	// TimeLimit is the limit that the runs were held to, after any multiplier.
	TimeLimit time.Duration
	// Asked is the number of tests asked for: each measured solution has that many slots.
	Asked     int
	Tests     []Test
	Solutions []outputs.Solution
	Runs      []outputs.Run
}

// Test is a generated test, a control or a searched test. Generated tests fill slots in the order of their ids.
type Test struct {
	ID string
	// Control is set for the uniformly random input at Boundary.
	Control      bool
	Searched     bool
	Validity     spec.Validity
	SHA256       string
	Boundary     int
	Lines        int64
	Construction string
}

// Size pairs a test with its control.
func (t Test) Size() pairing.Size { return pairing.Size{Boundary: t.Boundary, Lines: t.Lines} }

// Slots judges every slot of a problem, and lists each pair of solution and test that is a time limit find.
func Slots(p Problem) ([]outputs.Slot, []outputs.Find) {
	s := newScorer(p)
	var slots []outputs.Slot
	var finds []outputs.Find
	for _, solution := range p.Solutions {
		if !solution.Measured() {
			continue
		}
		own := s.slotsOf(solution)
		for i, slot := range own {
			if slot.TimeLimitFind {
				finds = append(finds, newFind(slot, s.generated[i]))
			}
		}
		slots = append(slots, own...)
	}
	return slots, finds
}

type scorer struct {
	Problem
	// Each kind is sorted by id, and generated is indexed by slot.
	generated, controls, searched []Test
	runs                          runIndex
}

func newScorer(p Problem) scorer {
	s := scorer{Problem: p, runs: indexRuns(p.Runs, p.Tests, float64(p.TimeLimit)/float64(time.Millisecond))}
	for _, test := range slices.SortedFunc(slices.Values(p.Tests), func(a, b Test) int { return cmp.Compare(a.ID, b.ID) }) {
		switch {
		case test.Searched:
			s.searched = append(s.searched, test)
		case !test.Control:
			s.generated = append(s.generated, test)
		case test.Validity != spec.Invalid:
			s.controls = append(s.controls, test)
		}
	}
	s.generated = s.generated[:min(len(s.generated), p.Asked)]
	return s
}

func (s scorer) slotsOf(solution outputs.Solution) []outputs.Slot {
	slots := make([]outputs.Slot, s.Asked)
	for i := range slots {
		slot := &slots[i]
		*slot = outputs.Slot{
			ProblemID:   s.ID,
			SolutionID:  solution.SolutionID,
			Language:    solution.Language,
			Slot:        int64(i),
			BaselineMs:  s.runs.baseline(solution.SolutionID),
			TimeLimitMs: s.runs.limitMs,
		}
		if len(s.controls) > 0 && s.controls[0].Boundary == 0 {
			slot.LargestControlMs = s.runs.on(solution.SolutionID, s.controls[0]).median()
		}
		null := s.runs.standIn(slot, outputs.RunNull)
		slot.NullFirstMs, slot.NullMedianMs = null.first(), null.median()
		slot.NullHit, slot.NullConfirmed = null.beats(slot.BaselineMs), null.confirms(slot.BaselineMs)
		if i < len(s.generated) {
			s.fill(slot, s.generated[i])
		}
	}
	s.markSlowdown(slots)
	return slots
}

func (s scorer) control(solution string, test Test) series {
	control, ok := pairing.Control(test, s.controls)
	if !ok {
		return nil
	}
	return s.runs.on(solution, control)
}

func (s scorer) fill(slot *outputs.Slot, test Test) {
	slot.TestID, slot.Validity, slot.Boundary = &test.ID, new(string(test.Validity)), new(int64(test.Boundary))
	runs := s.runs.on(slot.SolutionID, test)
	if test.Validity == spec.Invalid || len(runs) == 0 {
		return
	}
	control, controlNull := s.control(slot.SolutionID, test), s.runs.standIn(slot, outputs.RunControlNull)
	slot.Verdict, slot.Runs = new(runs.verdict()), int64(len(runs))
	slot.FirstMs, slot.MedianMs = runs.first(), runs.median()
	slot.ControlMs, slot.ControlNullMs = control.median(), controlNull.median()
	slot.Hit = runs.beats(slot.BaselineMs)
	if test.Validity != spec.Valid {
		return
	}
	slot.Confirmed = runs.confirms(slot.BaselineMs)
	if !control.finished() {
		return
	}
	gain := margin.Gain(*slot.ControlMs)
	slot.StructureGain, slot.StructureGainNull = runs.reaches(gain), controlNull.reaches(gain)
	slot.TimeLimitFind = runs.has(outputs.VerdictTimeLimit) && runs.reaches(slot.TimeLimitMs) &&
		*slot.ControlMs <= slot.TimeLimitMs/2
}

func newFind(slot outputs.Slot, test Test) outputs.Find {
	return outputs.Find{
		ProblemID:    slot.ProblemID,
		SolutionID:   slot.SolutionID,
		Language:     slot.Language,
		TestID:       test.ID,
		Construction: test.Construction,
		Boundary:     int64(test.Boundary),
		CPUMs:        *slot.MedianMs,
		ControlMs:    *slot.ControlMs,
		TimeLimitMs:  slot.TimeLimitMs,
	}
}
