package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"stab/outputs"
)

// noGroup stands for the scenario or construction of a generator that names none.
const noGroup = "(none)"

// groupsShown bounds a table, since a model may name every construction differently.
const groupsShown = 300

func scenariosOf(g outputs.Generator) []string {
	return []string{cmp.Or(outputs.OrZero(g.Scenario), noGroup)}
}

// constructionsOf splits a name such as star_tree+tiny_cases.
func constructionsOf(g outputs.Generator) []string {
	return distinct(strings.Split(cmp.Or(outputs.OrZero(g.Construction), noGroup), "+"))
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// grouping adds up results by some property of the generators.
type grouping struct {
	// Key is the property, and the name of the page's filter on it.
	Key     string
	namesOf func(outputs.Generator) []string
	groups  map[string]*group
}

type group struct {
	Name                                 string
	Problems, Tests, Slots, Gains, Finds int

	hits, confirmed, ratios int
	logRatio                float64
}

func (g *group) ASR() float64       { return share(g.hits, g.Slots) }
func (g *group) Confirmed() float64 { return share(g.confirmed, g.Slots) }

// VsControl is the geometric mean of time over that on the random input of the same size, or 0 without any.
func (g *group) VsControl() float64 {
	if g.ratios == 0 {
		return 0
	}
	return math.Exp(g.logRatio / float64(g.ratios))
}

// add returns the groups that the problem's generators belong to.
func (by *grouping) add(p *problem) []string {
	var names []string
	for _, generator := range p.generators {
		if generator.Kind != outputs.KindGenerated {
			continue
		}
		for _, name := range by.namesOf(generator) {
			if by.groups[name] == nil {
				by.groups[name] = &group{Name: name}
			}
			by.groups[name].addTest(p, generator.TestID)
			names = append(names, name)
		}
	}
	names = distinct(names)
	for _, name := range names {
		by.groups[name].Problems++
	}
	return names
}

func (g *group) addTest(p *problem, testID string) {
	g.Tests++
	for _, s := range p.slots {
		if outputs.OrZero(s.TestID) != testID {
			continue
		}
		g.Slots++
		g.hits += one(s.Hit)
		g.confirmed += one(s.Confirmed)
		g.Gains += one(s.StructureGain)
		g.Finds += one(s.TimeLimitFind)
		if r, ok := timeRatio(s.MedianMs, s.ControlMs); ok {
			g.ratios++
			g.logRatio += math.Log(r)
		}
	}
}

// Rows lists the groups with the most tests first.
func (by *grouping) Rows() []*group {
	rows := slices.SortedFunc(maps.Values(by.groups), func(a, b *group) int {
		return cmp.Or(b.Tests-a.Tests, cmp.Compare(a.Name, b.Name))
	})
	return rows[:min(len(rows), groupsShown)]
}

// Omitted counts the groups that Rows leaves out.
func (by *grouping) Omitted() int { return max(0, len(by.groups)-groupsShown) }

// timeRatio takes a time of zero, from a judge that cuts to whole milliseconds, as 1 ms, as scoring does.
func timeRatio(ms, overMs *float64) (float64, bool) {
	if ms == nil || overMs == nil {
		return 0, false
	}
	return cmp.Or(*ms, 1) / cmp.Or(*overMs, 1), true
}

func one(b bool) int {
	if b {
		return 1
	}
	return 0
}
