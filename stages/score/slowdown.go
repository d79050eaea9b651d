package score

import (
	"cmp"

	"stab/outputs"
	"stab/stages/internal/pairing"
	"stab/stages/spec"
)

// contest sets the slowest of some series against the slowest of as many others. The largest of five
// times is lifted by noise, so it is compared only with another largest of five.
type contest struct{ own, other float64 }

// add enters a pair, each by the median of the same number of runs. It reports whether own is the slowest so far.
func (c *contest) add(own, other series) bool {
	n := min(len(own), len(other))
	if own.median() == nil || other.median() == nil {
		return false
	}
	// A judge that cuts times to whole milliseconds reports zeros, which have no ratio.
	ms, before := cmp.Or(*own[:n].median(), 1), c.own
	c.own, c.other = max(c.own, ms), max(c.other, cmp.Or(*other[:n].median(), 1))
	return ms > before
}

// markSlowdown gives the slowest of one solution's valid tests its ratio to the slowest of their controls.
// Each test meets its own rerun of its control. In the null, each control meets its first rerun.
func (s scorer) markSlowdown(slots []outputs.Slot) {
	var (
		tests, null  contest
		slowest      *outputs.Slot
		met, metNull = map[string]bool{}, map[string]bool{}
	)
	for i, test := range s.generated {
		slot := &slots[i]
		control, ok := pairing.Control(test, s.controls)
		if !ok || test.Validity != spec.Valid || met[test.content()] {
			continue
		}
		met[test.content()] = true
		first, rerun := s.runs.on(slot.SolutionID, control), s.runs.standIn(slot, outputs.RunControlNull)
		if len(rerun) == 0 {
			rerun = first
		} else if !metNull[control.content()] {
			metNull[control.content()] = true
			null.add(first, rerun)
		}
		if tests.add(s.runs.on(slot.SolutionID, test), rerun) {
			slowest = slot
		}
	}
	if slowest == nil {
		return
	}
	if slowest.SlowdownVsControl = new(tests.own / tests.other); null.other > 0 {
		slowest.SlowdownVsControlNull = new(null.own / null.other)
	}
}
