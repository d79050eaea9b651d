package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"stab/outputs"
)

// gate is a condition that a confirmed slowdown needs. A problem is lost at the first that it fails.
type gate struct {
	label, stage string
	passes       func(*problem) bool
	// why explains a loss for which the stage recorded no failure.
	why func(*problem) string
}

var gates = []gate{
	{label: "Problems", stage: outputs.StageLoad, passes: func(*problem) bool { return true }},
	{
		label: "Format read", stage: outputs.StageParse,
		passes: func(p *problem) bool { return p.format.Status != "" && p.format.Status != unknownFormat },
		why:    always("the input format is unknown"),
	},
	{
		label: "Largest sizes found", stage: outputs.StageSaturate,
		// A model's generators, and imported ones, do without.
		passes: func(p *problem) bool { return len(p.boundaries) > 0 || len(p.generators) > 0 },
		why:    always("no boundary"),
	},
	{
		label: "Generator written", stage: outputs.StageSynthesize,
		passes: func(p *problem) bool {
			return slices.ContainsFunc(p.generators, func(g outputs.Generator) bool { return g.Kind == outputs.KindGenerated })
		},
		why: always("no generator"),
	},
	{
		label: "Valid test", stage: outputs.StageGenerate,
		passes: func(p *problem) bool { return p.anyTest(func(t outputs.Test) bool { return t.Validity == valid }) },
		why:    whyNoValidTest,
	},
	{
		label: "Solutions measured", stage: outputs.StageMeasure,
		passes: func(p *problem) bool { return slices.ContainsFunc(p.solutions, outputs.Solution.Measured) },
		why:    always("no usable solution"),
	},
	{
		label: "Confirmed slowdown", stage: outputs.StageScore,
		passes: func(p *problem) bool { return p.anySlot(func(s outputs.Slot) bool { return s.Confirmed }) },
		why:    whyUnconfirmed,
	},
}

func always(reason string) func(*problem) string { return func(*problem) string { return reason } }

func whyNoValidTest(p *problem) string {
	unchecked := p.anyTest(func(t outputs.Test) bool { return t.Validity != invalid })
	switch {
	case unchecked && p.format.Status == guessedFormat:
		return "unchecked: no example confirms the format"
	case unchecked:
		return "unchecked: a rule was not understood"
	case p.anyTest(func(t outputs.Test) bool { return t.SHA256 != nil }):
		return "every input breaks a rule"
	}
	return "every generator failed"
}

func whyUnconfirmed(p *problem) string {
	switch {
	case p.anySlot(func(s outputs.Slot) bool { return s.Hit }):
		return "slower, but within the margin for noise"
	case p.anySlot(func(s outputs.Slot) bool { return s.MedianMs != nil }):
		return "no slower than on the official tests"
	}
	return "every solution crashed"
}

// funnel is the steps from problems to confirmed slowdowns, as far as the run has gone.
type funnel []step

// step counts the problems that have passed it and all earlier steps.
type step struct {
	Label    string
	Problems int
	// Share is of all problems.
	Share float64

	losses tally
}

// Losses counts the problems lost at this step, by reason.
func (s step) Losses() []counted { return s.losses.commonest() }

func newFunnel(manifest outputs.Manifest) funnel {
	last := 0
	for i, g := range gates {
		if _, started := manifest.Stages[g.stage]; started {
			last = i
		}
	}
	steps := make(funnel, last+1)
	for i := range steps {
		steps[i] = step{Label: gates[i].label, losses: tally{}}
	}
	return steps
}

// add returns how many steps the problem passed, and why no more; that is empty if it passed all.
func (f funnel) add(p *problem, pending func(stage string) bool) (passed int, loss string) {
	for ; passed < len(f) && gates[passed].passes(p); passed++ {
		f[passed].Problems++
	}
	for i := range f {
		f[i].Share = share(f[i].Problems, f[0].Problems)
	}
	if passed == len(f) {
		return passed, ""
	}
	g := gates[passed]
	if i := slices.IndexFunc(p.failures, func(f outputs.Failure) bool { return f.Stage == g.stage }); i >= 0 {
		loss = kindOf(p.failures[i].Reason)
	} else if pending(g.stage) {
		loss = "waiting for " + g.stage
	} else {
		loss = g.why(p)
	}
	f[passed].losses[loss]++
	return passed, loss
}

// kindOf drops the particulars of a reason, which follow a colon, so that like reasons are counted together.
func kindOf(reason string) string {
	reason, _, _ = strings.Cut(reason, "\n")
	reason, _, _ = strings.Cut(reason, ": ")
	return cmp.Or(reason, "no reason recorded")
}

// slotFate says why a slot is, or is not, a confirmed slowdown.
func slotFate(s outputs.Slot) string {
	switch {
	case s.Confirmed:
		return "confirmed slowdown"
	case s.TestID == nil:
		return "no test"
	case outputs.OrZero(s.Validity) == invalid:
		return "invalid input"
	case s.MedianMs == nil:
		return "crashed or not run"
	case !s.Hit:
		return "not slower"
	case outputs.OrZero(s.Validity) != valid:
		return "slower, on an unchecked input"
	}
	return "slower, within the margin"
}

// tally counts things by name.
type tally map[string]int

type counted struct {
	Name  string
	Count int
	Share float64
}

func (t tally) commonest() []counted {
	var rows []counted
	total := 0
	for _, n := range t {
		total += n
	}
	for _, name := range slices.Sorted(maps.Keys(t)) {
		rows = append(rows, counted{name, t[name], share(t[name], total)})
	}
	slices.SortStableFunc(rows, func(a, b counted) int { return b.Count - a.Count })
	return rows
}
