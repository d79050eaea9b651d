package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"stab/outputs"
)

// entry is a problem's line in the page's list.
type entry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Passed counts steps of the funnel, and Loss says why the next was failed.
	Passed        int      `json:"passed"`
	Loss          string   `json:"loss,omitempty"`
	Scenarios     []string `json:"scenario,omitempty"`
	Constructions []string `json:"construction,omitempty"`
	Valid         int      `json:"valid"`
	Slots         int      `json:"slots"`
	Confirmed     int      `json:"confirmed"`
	// Slowdown and VsControl are the largest of any slot.
	Slowdown  float64 `json:"slowdown,omitempty"`
	VsControl float64 `json:"vsControl,omitempty"`
	Finds     int     `json:"finds"`
}

func newEntry(p *problem) entry {
	e := entry{ID: p.ProblemID, Name: p.Name, Slots: len(p.slots)}
	for _, t := range p.tests {
		e.Valid += one(t.Kind == outputs.KindGenerated && t.Validity == valid)
	}
	var found []string
	for _, s := range p.slots {
		slowdown, _ := timeRatio(s.MedianMs, s.BaselineMs)
		e.Slowdown, e.VsControl = max(e.Slowdown, rounded(&slowdown)), max(e.VsControl, rounded(s.SlowdownVsControl))
		e.Confirmed += one(s.Confirmed)
		if s.TimeLimitFind {
			found = append(found, s.SolutionID)
		}
	}
	e.Finds = len(distinct(found))
	return e
}

// detail is what the page shows of a problem once it is opened.
type detail struct {
	Statement  string           `json:"statement"`
	Facts      []string         `json:"facts"`
	Spec       string           `json:"spec,omitempty"`
	Boundaries []string         `json:"boundaries,omitempty"`
	Matches    []string         `json:"matches,omitempty"`
	Failures   []string         `json:"failures,omitempty"`
	Tests      []testDetail     `json:"tests,omitempty"`
	Solutions  []solutionDetail `json:"solutions,omitempty"`
}

type testDetail struct {
	ID       string   `json:"id"`
	Facts    []string `json:"facts"`
	Validity string   `json:"validity,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Source   string   `json:"source"`
}

type solutionDetail struct {
	ID         string       `json:"id"`
	Language   string       `json:"language"`
	Role       string       `json:"role"`
	BaselineMs float64      `json:"baseline"`
	ControlMs  *float64     `json:"control,omitempty"`
	Slots      []slotDetail `json:"slots,omitempty"`
}

type slotDetail struct {
	Test string   `json:"test"`
	Ms   *float64 `json:"ms,omitempty"`
	// Verdict is empty for ok.
	Verdict string `json:"verdict,omitempty"`
	// Mark is the strongest that applies of find, gain, confirmed and hit.
	Mark string `json:"mark,omitempty"`
}

func newDetail(p *problem) detail {
	d := detail{Statement: p.Statement, Facts: problemFacts(p.Problem), Spec: p.format.Spec, Boundaries: describeBoundaries(p.boundaries)}
	for _, m := range p.matches {
		d.Matches = append(d.Matches, fmt.Sprintf("%s, by %s: %s", m.Scenario, m.Method, m.Evidence))
	}
	for _, f := range p.failures {
		d.Failures = append(d.Failures, f.Stage+": "+f.Reason)
	}
	for _, g := range p.generators {
		d.Tests = append(d.Tests, newTestDetail(p, g))
	}
	slotsOf := map[string][]outputs.Slot{}
	for _, slot := range p.slots {
		slotsOf[slot.SolutionID] = append(slotsOf[slot.SolutionID], slot)
	}
	for _, s := range p.solutions {
		if own := slotsOf[s.SolutionID]; len(own) > 0 {
			d.Solutions = append(d.Solutions, newSolutionDetail(s, own))
		}
	}
	return d
}

func problemFacts(p outputs.Problem) []string {
	assumed := map[bool]string{true: " (assumed)"}
	facts := []string{
		p.ProblemID, outputs.OrZero(p.Source), outputs.OrZero(p.Level),
		fmt.Sprintf("%g s%s", float64(p.TimeLimitMs)/1000, assumed[p.TimeLimitAssumed]),
		fmt.Sprintf("%d MiB%s", p.MemoryLimitBytes>>20, assumed[p.MemoryLimitAssumed]),
	}
	if p.Rating != nil {
		facts = append(facts, fmt.Sprint("rated ", *p.Rating))
	}
	return nonEmpty(append(facts, strings.Join(p.Tags, ", ")))
}

func describeBoundaries(rows []outputs.Boundary) []string {
	var lines []string
	for i, b := range rows {
		separator := ", "
		if i == 0 || b.Boundary != rows[i-1].Boundary {
			capped := map[bool]string{true: ", capped"}[b.Capped]
			lines, separator = append(lines, fmt.Sprintf("%d (%s%s)", b.Boundary, b.Name, capped)), ": "
		}
		if b.Variable != "" {
			lines[len(lines)-1] += separator + b.Variable + " = " + b.ValueText
		}
	}
	return lines
}

func newTestDetail(p *problem, g outputs.Generator) testDetail {
	facts := []string{outputs.OrZero(g.Construction), outputs.OrZero(g.Scenario), g.Synthesizer}
	switch g.Kind {
	case outputs.KindControl:
		facts = []string{"random control"}
	case outputs.KindSearched:
		facts = append(facts, g.Kind)
	}
	if g.Boundary != nil {
		facts = append(facts, fmt.Sprint("boundary ", *g.Boundary))
	}
	d := testDetail{ID: g.TestID, Source: g.Source}
	if i := slices.IndexFunc(p.tests, func(t outputs.Test) bool { return t.TestID == g.TestID }); i >= 0 {
		t := p.tests[i]
		d.Validity, d.Reason = t.Validity, outputs.OrZero(t.Reason)
		if t.Bytes != nil {
			facts = append(facts, count(int(*t.Bytes))+" bytes")
		}
	}
	d.Facts = nonEmpty(facts)
	return d
}

func newSolutionDetail(s outputs.Solution, slots []outputs.Slot) solutionDetail {
	d := solutionDetail{
		ID: s.SolutionID, Language: s.Language, Role: s.Role,
		BaselineMs: rounded(slots[0].BaselineMs), ControlMs: roundedOrNil(slots[0].LargestControlMs),
	}
	for _, slot := range slots {
		if slot.TestID != nil {
			verdict := strings.TrimPrefix(outputs.OrZero(slot.Verdict), outputs.VerdictOK)
			d.Slots = append(d.Slots, slotDetail{*slot.TestID, roundedOrNil(slot.MedianMs), verdict, markOf(slot)})
		}
	}
	return d
}

func markOf(s outputs.Slot) string {
	switch {
	case s.TimeLimitFind:
		return "find"
	case s.StructureGain:
		return "gain"
	case s.Confirmed:
		return "confirmed"
	case s.Hit:
		return "hit"
	}
	return ""
}

func nonEmpty(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

func rounded(value *float64) float64 { return math.Round(100*outputs.OrZero(value)) / 100 }

func roundedOrNil(value *float64) *float64 {
	if value == nil {
		return nil
	}
	return new(rounded(value))
}
