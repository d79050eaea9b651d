package measure

import (
	"cmp"
	"slices"

	"stab/outputs"
	"stab/stages/internal/margin"
)

const (
	// firstBaselineRuns is the least number of official runs in the first round. With one or two
	// examples run once each, the baseline would be a single draw of start-up noise.
	firstBaselineRuns = 12
	// laterBaselineRuns accompany each round of repeats.
	laterBaselineRuns = 4
	// Runs under cheapMs are always repeated: they cost little, and noise is most of them.
	cheapMs = 40
)

// plan decides which runs one solution needs next.
type plan struct {
	timeLimit float64
	official  []*series
	// series are the generated, control and null series, which all start in the first round.
	series    []*series
	contrasts []contrast
	// once are the inputs that need only an answer, or proof that they can be passed.
	once []*series
}

// contrast sets a valid test, and a rerun of its control, against that control.
type contrast struct{ test, control, null *series }

// addContrast adds one contrast for each chance of a gain. A test that is its own control has none,
// and identical tests share their runs, and so one chance.
func (p *plan) addContrast(test, control *series, controlID string, slot int) {
	if test == control || slices.ContainsFunc(p.contrasts, func(c contrast) bool { return c.test == test && c.control == control }) {
		return
	}
	null := control.standIn(outputs.RunControlNull, slot)
	null.testID = controlID
	p.contrasts = append(p.contrasts, contrast{test: test, control: control, null: null})
}

// due returns the series that run in a round, once for each run.
func (p *plan) due(round int) []*series {
	if round == 0 {
		return slices.Concat(cycle(p.official, max(len(p.official), firstBaselineRuns)), p.series, p.once)
	}
	var due []*series
	if round < margin.Repeats {
		slowest := slices.SortedStableFunc(slices.Values(p.official), func(a, b *series) int { return cmp.Compare(b.times[0], a.times[0]) })
		due = cycle(slowest, laterBaselineRuns)
	}
	for _, s := range slices.Concat(p.unsettled(), p.unsettledContrasts()) {
		if s.failure == "" && len(s.times) < margin.Repeats && !slices.Contains(due, s) {
			due = append(due, s)
		}
	}
	return due
}

func cycle(all []*series, n int) []*series {
	runs := make([]*series, n)
	for i := range runs {
		runs[i] = all[i%len(all)]
	}
	return runs
}

// unsettled returns the series that are cheap, or in doubt against the baseline.
func (p *plan) unsettled() (unsettled []*series) {
	baseline := 0.0
	for _, s := range p.official {
		baseline = max(baseline, slices.Max(s.times))
	}
	for _, s := range p.series {
		if s.median() < cheapMs || s.confirmable && !settled(s.times, margin.Confirmed(baseline)) {
			unsettled = append(unsettled, s)
		}
	}
	return unsettled
}

// unsettledContrasts returns the series on which a structure gain, its null or a find still depends.
func (p *plan) unsettledContrasts() (unsettled []*series) {
	for _, c := range p.contrasts {
		if c.control.failure != "" {
			continue
		}
		control := c.control.median()
		compared := []*series{c.test}
		// Each test's chance of a gain is matched by a rerun. The costliest controls need none: a run is
		// stopped at the time limit, short of their margin, unless the test shows otherwise.
		if margin.Gain(control) <= max(p.timeLimit, c.test.median()) || len(c.null.times) > 0 {
			compared = append(compared, c.null)
		}
		for _, s := range compared {
			if !settled(s.times, margin.Gain(control)) {
				unsettled = append(unsettled, s)
			}
			if len(s.times) > 0 && near(s.median(), margin.Gain(control)) {
				unsettled = append(unsettled, c.control)
			}
		}
		if c.test.failure == outputs.VerdictTimeLimit && near(control, p.timeLimit/2) {
			unsettled = append(unsettled, c.control)
		}
	}
	return unsettled
}

// settled reports whether more runs could not move the median of three across threshold:
// one run is far from it, or two lie on the same side.
func settled(times []float64, threshold float64) bool {
	switch len(times) {
	case 0:
		return false
	case 1:
		return !near(times[0], threshold)
	}
	return times[0] >= threshold == (times[1] >= threshold)
}

// near reports whether noise could explain the distance between a time and a threshold.
// Noise only adds time, so it takes more to be sure of a time above than of one below.
func near(ms, threshold float64) bool {
	return ms > threshold/1.5 && ms < max(2*threshold, threshold+100)
}
