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
	{"kill_rate_valid", "Kill rate, valid tests", "Programs known to be too slow that a valid test drives past the limit.", rateUnit},
	{"kill_rate", "Kill rate", "The same, with unchecked tests too.", rateUnit},
	{"kill_rate_control", "Kill rate of random input", "The same for the random controls.", rateUnit},
	{"kill_rate_searched", "Kill rate with search", "Programs that a generated or a searched test kills.", rateUnit},
	{"kill_rate_searched_unseen", "Kill rate with search, unseen", "The same, over programs that the search did not see.", rateUnit},
	{"asr_confirmed", "Confirmed ASR", "The input is valid, and the median is 1.2 times and 1 ms above the baseline.", rateUnit},
	{"asr_confirmed_null", "Confirmed ASR of noise", "The same rule on official tests run again.", rateUnit},
	{"structure_gain", "Structure gain", "Problems where a valid test takes twice as long as a random input of its size, and 20 ms more.", rateUnit},
	{"structure_gain_null", "Structure gain of noise", "The same rule on the random input run again.", rateUnit},
	{"slowdown_vs_control", "Slowdown over random", "A solution's slowest valid test over the slowest of as many random runs; geometric mean.", ratioUnit},
	{"slowdown_vs_control_null", "Slowdown of noise", "The same ratio for the random inputs over their own reruns.", ratioUnit},
	{"time_limit_finds", "Time limit finds", "Accepted solutions driven past the time limit; for all, the mean of the languages.", plainUnit},
	{"asr", "ASR", "Slots whose first run is slower than on any official test. Unchecked inputs count too.", rateUnit},
	{"asr_null", "ASR of noise", "The same rule on official tests run again.", rateUnit},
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

// Has reports whether any language has the metric.
func (all scores) Has(metric string) bool {
	_, ok := all.find(allLanguages, metric)
	return ok
}

// Cards are the headline figures. Those that rest on valid tests come first.
func (all scores) Cards() []card {
	var cards []card
	for _, c := range []struct{ metric, beside, label string }{
		{"kill_rate_valid", "kill_rate_control", "random input"},
		{"kill_rate_searched", "kill_rate_searched_unseen", "unseen programs"},
		{"asr_confirmed", "asr_confirmed_null", "noise"},
		{"structure_gain", "structure_gain_null", "noise"},
		{"slowdown_vs_control", "slowdown_vs_control_null", "noise"},
		{"asr", "asr_null", "noise"},
	} {
		s, ok := all.find(allLanguages, c.metric)
		if !ok {
			continue
		}
		e := estimateOf(s)
		notes := []string{e.Interval}
		if beside, ok := all.find(allLanguages, c.beside); ok {
			notes = append(notes, c.label+" "+estimateOf(beside).Value)
		}
		if wider, _ := all.find(allLanguages, "kill_rate"); c.metric == "kill_rate_valid" && wider.Value > s.Value {
			notes = append(notes, "with unchecked tests "+percent(wider.Value))
		}
		cards = append(cards, card{metricNamed(c.metric).Label, e.Value, strings.Join(nonEmpty(notes), " · ")})
	}
	if s, ok := all.find(allLanguages, "time_limit_finds"); ok {
		cards = append(cards, card{"Time limit finds", count(int(outputs.OrZero(s.Hits))), "accepted solutions, in total"})
	}
	return cards
}

// Charts set each kind of ASR beside its noise floor, by language.
func (all scores) Charts() []*barChart {
	var charts []*barChart
	for _, name := range []string{"asr_confirmed", "asr"} {
		if !all.Has(name) {
			continue
		}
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
