package score

import (
	"maps"
	"slices"

	"stab/outputs"
	"stab/stages/spec"
)

// Compare sets one of t's scores against the reference's, on the problems where both have the metric.
// Each resample draws the same problems for both, so what they have in common does not widen the interval.
func (t *Tally) Compare(reference *Tally, score outputs.Score, seed uint64) outputs.Comparison {
	comparison := outputs.Comparison{Score: score}
	languages := []string{score.Language}
	if score.Language == AllLanguages {
		languages = slices.Sorted(maps.Keys(t.byLanguage))
	}
	m := metrics[slices.IndexFunc(metrics, func(m metric) bool { return m.name == score.Metric })]
	ownShares, otherShares := t.shares(m, languages), reference.shares(m, languages)
	own, other := sample{form: m.form}, sample{form: m.form}
	for _, id := range slices.Sorted(maps.Keys(ownShares)) {
		if otherShares[id] != nil {
			own.problems, other.problems = append(own.problems, ownShares[id]), append(other.problems, otherShares[id])
		}
	}
	drawn := make([]int, len(own.problems))
	if len(drawn) == 0 {
		return comparison
	}
	difference := func(draw func(i int) int) float64 {
		for i := range drawn {
			drawn[i] = draw(i)
		}
		a, _ := own.estimate(func(i int) int { return drawn[i] })
		b, _ := other.estimate(func(i int) int { return drawn[i] })
		return a - b
	}
	comparison.Difference = new(difference(func(i int) int { return i }))
	comparison.DifferenceLow, comparison.DifferenceHigh = bootstrap(len(drawn), spec.Random(seed, "paired", score.Language, m.name), difference)
	return comparison
}
