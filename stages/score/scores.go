package score

import (
	"maps"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"stab/outputs"
	"stab/stages/spec"
)

const (
	resamples = 2000
	// tail is left out at each end of an interval.
	tail = 0.025
)

// Scores returns every metric for each language and for [AllLanguages]. A metric that rests
// on nothing, such as a ratio where no control ran, has no row: no value is ever NaN.
func (t *Tally) Scores(seed uint64, baselinePolicy string) []outputs.Score {
	languages := slices.Sorted(maps.Keys(t.byLanguage))
	var scores []outputs.Score
	for _, name := range append(languages, AllLanguages) {
		group := []string{name}
		if name == AllLanguages {
			group = languages
		}
		for _, m := range metrics {
			s := t.sample(m, group)
			if len(s.problems) == 0 || !t.searched && (m.name == KillRateSearched || m.name == KillRateSearchedUnseen) {
				continue
			}
			score := s.score(spec.Random(seed, "bootstrap", name, m.name))
			score.Language, score.Metric = name, m.name
			score.Slots, score.BaselinePolicy = t.slots(m, group), baselinePolicy
			scores = append(scores, score)
		}
	}
	return scores
}

func (t *Tally) slots(m metric, languages []string) (n int64) {
	for _, language := range languages {
		for _, s := range t.byLanguage[language] {
			if m.form == pooledRate {
				n += int64(m.share(s).over)
			} else {
				n += int64(s.slots)
			}
		}
	}
	return n
}

// sample is the problems that a metric rests on, each with one share for each language.
type sample struct {
	form     form
	problems [][]share
}

func (t *Tally) shares(m metric, languages []string) map[string][]share {
	byProblem := map[string][]share{}
	for i, language := range languages {
		if m.form == pooledRate {
			i = 0
		}
		for id, s := range t.byLanguage[language] {
			part := m.share(s)
			if part.over == 0 {
				continue
			}
			if byProblem[id] == nil {
				byProblem[id] = make([]share, len(languages))
			}
			byProblem[id][i].sum += part.sum
			byProblem[id][i].over += part.over
		}
	}
	return byProblem
}

func (t *Tally) sample(m metric, languages []string) sample {
	byProblem, s := t.shares(m, languages), sample{form: m.form}
	for _, id := range slices.Sorted(maps.Keys(byProblem)) {
		s.problems = append(s.problems, byProblem[id])
	}
	return s
}

func (s sample) score(random *rand.Rand) outputs.Score {
	n := len(s.problems)
	value, sum := s.estimate(func(i int) int { return i })
	score := outputs.Score{Value: value, Problems: int64(n)}
	if s.form != geometricMean {
		score.Hits = new(int64(sum))
	}
	score.Low, score.High = bootstrap(n, random, func(draw func(int) int) float64 {
		value, _ := s.estimate(draw)
		return value
	})
	return score
}

// bootstrap returns the interval of an estimate over n problems, or none for one problem.
func bootstrap(n int, random *rand.Rand, estimate func(draw func(i int) int) float64) (low, high *float64) {
	if n == 1 {
		return nil, nil
	}
	values := make([]float64, resamples)
	for i := range values {
		values[i] = estimate(func(int) int { return random.IntN(n) })
	}
	slices.Sort(values)
	return new(stat.Quantile(tail, stat.Empirical, values, nil)), new(stat.Quantile(1-tail, stat.Empirical, values, nil))
}

// estimate draws as many problems as there are, and returns the mean over the languages
// among them and the sum of their shares. A problem's languages are drawn together.
func (s sample) estimate(draw func(i int) int) (mean, sum float64) {
	totals := make([]share, len(s.problems[0]))
	for i := range s.problems {
		for language, part := range s.problems[draw(i)] {
			totals[language].sum += part.sum
			totals[language].over += part.over
		}
	}
	present := 0.0
	for _, t := range totals {
		if t.over > 0 {
			mean += s.form.value(t)
			sum += t.sum
			present++
		}
	}
	return mean / present, sum
}
