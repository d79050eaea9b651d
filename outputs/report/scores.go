package report

import (
	"fmt"
	"slices"
	"strings"

	"stab/outputs"
)

// allLanguages is the language of a score that is the mean of the others.
const allLanguages = "all"

// metric says how to show one of the scores table's metrics.
type metric struct {
	Name, Label, Meaning string
	unit                 unit
}

type unit struct {
	value func(float64) string
	// difference gives a sign, and rates in points.
	difference func(float64) string
	// least is the shortest reach of an axis of differences.
	least float64
}

var (
	rateUnit  = unit{percent, func(d float64) string { return signed(100*d, 1) }, 0.01}
	ratioUnit = unit{ratio, func(d float64) string { return signed(d, 2) }, 0.1}
	plainUnit = unit{func(v float64) string { return fmt.Sprintf("%.4g", v) }, func(d float64) string { return signed(d, 1) }, 1}
)

var metrics = []metric{
	{"asr", "ASR", "Slots whose first run is slower than on any official test.", rateUnit},
	{"asr_null", "ASR of noise", "The same rule on official tests run again.", rateUnit},
	{"asr_confirmed", "Confirmed ASR", "The input is valid, and the median is 1.2 times and 1 ms above the baseline.", rateUnit},
	{"asr_confirmed_null", "Confirmed ASR of noise", "The same rule on official tests run again.", rateUnit},
	{"slowdown_vs_control", "Slowdown over random", "A solution's slowest test over a random input of full size; geometric mean.", ratioUnit},
	{"structure_gain", "Structure gain", "Problems where a valid test takes twice as long as a random input of its size, and 20 ms more.", rateUnit},
	{"structure_gain_null", "Structure gain of noise", "The same rule on the random input run again.", rateUnit},
	{"time_limit_finds", "Time limit finds", "Accepted solutions driven past the time limit; for all, the mean of the languages.", plainUnit},
}

func metricNamed(name string) metric {
	if i := slices.IndexFunc(metrics, func(m metric) bool { return m.Name == name }); i >= 0 {
		return metrics[i]
	}
	return metric{Name: name, Label: name, unit: plainUnit}
}

// estimate is a value with its interval, in words.
type estimate struct{ Value, Interval string }

func interval(low, high *float64, format func(float64) string) string {
	if low == nil || high == nil {
		return ""
	}
	return format(*low) + " to " + format(*high)
}

func estimateOf(s outputs.Score) estimate {
	format := metricNamed(s.Metric).unit.value
	return estimate{format(s.Value), interval(s.Low, s.High, format)}
}

// scores is the rows of a scores table.
type scores []outputs.Score

func (all scores) find(language, metric string) (outputs.Score, bool) {
	i := slices.IndexFunc(all, func(s outputs.Score) bool { return s.Language == language && s.Metric == metric })
	if i < 0 {
		return outputs.Score{}, false
	}
	return all[i], true
}

// Languages has all first.
func (all scores) Languages() []string {
	languages := distinct(pluck(all, func(s outputs.Score) string { return s.Language }))
	slices.SortStableFunc(languages, func(a, b string) int { return one(b == allLanguages) - one(a == allLanguages) })
	return languages
}

// Metrics are those that have a score: each known one next to its noise floor, then any others.
func (all scores) Metrics() []metric {
	names := pluck(all, func(s outputs.Score) string { return s.Metric })
	present := slices.DeleteFunc(slices.Clone(metrics), func(m metric) bool { return !slices.Contains(names, m.Name) })
	for _, name := range distinct(names) {
		if m := metricNamed(name); m.Meaning == "" {
			present = append(present, m)
		}
	}
	return present
}

// Estimate is a dash where there is no score.
func (all scores) Estimate(language, metric string) estimate {
	if s, ok := all.find(language, metric); ok {
		return estimateOf(s)
	}
	return estimate{Value: "–"}
}

type card struct{ Label, Value, Note string }

// Cards are the headline figures.
func (all scores) Cards() []card {
	var cards []card
	for _, name := range []string{"asr", "asr_confirmed", "slowdown_vs_control", "structure_gain"} {
		s, ok := all.find(allLanguages, name)
		if !ok {
			continue
		}
		e := estimateOf(s)
		notes := []string{e.Interval}
		if noise, ok := all.find(allLanguages, name+"_null"); ok {
			notes = append(notes, "noise "+percent(noise.Value))
		}
		cards = append(cards, card{metricNamed(name).Label, e.Value, strings.TrimPrefix(strings.Join(notes, " · "), " · ")})
	}
	if s, ok := all.find(allLanguages, "time_limit_finds"); ok {
		cards = append(cards, card{"Time limit finds", count(int(outputs.OrZero(s.Hits))), "accepted solutions, in total"})
	}
	return cards
}

// Charts set each kind of ASR beside its noise floor, by language.
func (all scores) Charts() []*barChart {
	var charts []*barChart
	for _, name := range []string{"asr", "asr_confirmed"} {
		m := metricNamed(name)
		chart := &barChart{Title: m.Label, Caption: m.Meaning, to: 1, tickLabel: func(v float64) string { return fmt.Sprintf("%.0f%%", 100*v) }}
		for _, language := range all.Languages() {
			if s, ok := all.find(language, name); ok {
				chart.Bars = append(chart.Bars, scoreBar(s, language, "tests", "real"))
			}
			if s, ok := all.find(language, name+"_null"); ok {
				chart.Bars = append(chart.Bars, scoreBar(s, "", "noise", "noise"))
			}
		}
		charts = append(charts, chart)
	}
	return charts
}

func scoreBar(s outputs.Score, group, label, class string) bar {
	e := estimateOf(s)
	return bar{Group: group, Label: label, Class: class, Text: e.Value, Note: e.Interval, value: s.Value, low: s.Low, high: s.High}
}

func pluck[T, V any](rows []T, field func(T) V) []V {
	values := make([]V, len(rows))
	for i, row := range rows {
		values[i] = field(row)
	}
	return values
}
