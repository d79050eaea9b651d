package score

import (
	"math"
	"slices"

	"stab/outputs"
	"stab/stages/spec"
)

// The metrics.
const (
	KillRate               = "kill_rate"
	KillRateValid          = "kill_rate_valid"
	KillRateControl        = "kill_rate_control"
	KillRateSearched       = "kill_rate_searched"
	KillRateSearchedUnseen = "kill_rate_searched_unseen"
	ASR                    = "asr"
	ASRConfirmed           = "asr_confirmed"
	ASRNull                = "asr_null"
	ASRConfirmedNull       = "asr_confirmed_null"
	SlowdownVsControl      = "slowdown_vs_control"
	SlowdownVsControlNull  = "slowdown_vs_control_null"
	StructureGain          = "structure_gain"
	StructureGainNull      = "structure_gain_null"
	TimeLimitFinds         = "time_limit_finds"
)

// AllLanguages is the language of a score that is the mean of the languages.
const AllLanguages = "all"

// Tally sums slots by problem and language, so its size does not grow with the tests or
// solutions. The zero value is ready; it is not safe for concurrent use.
type Tally struct {
	// byLanguage is indexed by language, then by problem.
	byLanguage map[string]map[string]*sums
	// searched is set once a kill shows that the run searched.
	searched bool
	// hasSearched says, by problem, whether a program ran on a searched test. The problem's languages share it.
	hasSearched map[string]*bool
}

// sums is one problem in one language.
type sums struct {
	slots, hits, confirmed, nullHits, nullConfirmed int
	slowdown, slowdownNull                          ratios
	// gain and gainNull are 0 or 1.
	gain, gainNull int
	found          []string

	slow, killed, killedValid, killedByControl, killedWithSearch int
	unseen, unseenKilled                                         int
	hasSearched                                                  *bool
}

// ratios sums logarithms in fixed point, so that the order of the slots cannot change the rounding.
type ratios struct {
	logs int64
	n    int
}

const fixedPoint = 1 << 40

func (r *ratios) add(ratio *float64) {
	if ratio != nil && *ratio > 0 {
		r.logs += int64(math.Round(math.Log(*ratio) * fixedPoint))
		r.n++
	}
}

func (r ratios) share() share { return share{float64(r.logs) / fixedPoint, float64(r.n)} }

// Add counts slots, which may come in any order and any batches.
func (t *Tally) Add(slots ...outputs.Slot) {
	for _, slot := range slots {
		t.sums(slot.Language, slot.ProblemID).add(slot)
	}
}

// AddKill counts a program that is known to be too slow.
func (t *Tally) AddKill(k outputs.Kill) {
	t.searched = t.searched || k.SeenBySearch || k.SearchedID != nil
	s := t.sums(k.Language, k.ProblemID)
	s.slow++
	s.killed += count(k.Killed)
	s.killedValid += count(k.Killed && outputs.OrZero(k.Validity) == string(spec.Valid))
	s.killedByControl += count(k.KilledByControl)
	s.killedWithSearch += count(k.Killed || k.KilledBySearch)
	if t.hasSearched == nil {
		t.hasSearched = map[string]*bool{}
	}
	if t.hasSearched[k.ProblemID] == nil {
		t.hasSearched[k.ProblemID] = new(false)
	}
	s.hasSearched = t.hasSearched[k.ProblemID]
	if *s.hasSearched = *s.hasSearched || k.SearchedID != nil; !k.SeenBySearch {
		s.unseen++
		s.unseenKilled += count(k.Killed || k.KilledBySearch)
	}
}

func (t *Tally) sums(language, problem string) *sums {
	if t.byLanguage == nil {
		t.byLanguage = map[string]map[string]*sums{}
	}
	if t.byLanguage[language] == nil {
		t.byLanguage[language] = map[string]*sums{}
	}
	if t.byLanguage[language][problem] == nil {
		t.byLanguage[language][problem] = &sums{}
	}
	return t.byLanguage[language][problem]
}

// unseenShare leaves out a problem with no searched test, which would only repeat the plain kill rate.
func (s *sums) unseenShare() share {
	if !outputs.OrZero(s.hasSearched) {
		return share{}
	}
	return shareOf(s.unseenKilled, s.unseen)
}

func (s *sums) add(slot outputs.Slot) {
	s.slots++
	s.hits += count(slot.Hit)
	s.confirmed += count(slot.Confirmed)
	s.nullHits += count(slot.NullHit)
	s.nullConfirmed += count(slot.NullConfirmed)
	s.gain |= count(slot.StructureGain)
	s.gainNull |= count(slot.StructureGainNull)
	s.slowdown.add(slot.SlowdownVsControl)
	s.slowdownNull.add(slot.SlowdownVsControlNull)
	if slot.TimeLimitFind && !slices.Contains(s.found, slot.SolutionID) {
		s.found = append(s.found, slot.SolutionID)
	}
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// share is a problem's part of a metric: a sum, and the number of things summed over.
type share struct{ sum, over float64 }

func shareOf(sum, over int) share { return share{float64(sum), float64(over)} }

// form is how a metric's total share becomes its value.
type form int

const (
	rate form = iota
	// pooledRate counts the programs of all languages together: slow ones are too few for a mean of languages.
	pooledRate
	geometricMean
	total
)

func (f form) value(s share) float64 {
	switch f {
	case geometricMean:
		return math.Exp(s.sum / s.over)
	case total:
		return s.sum
	default:
		return s.sum / s.over
	}
}

type metric struct {
	name  string
	form  form
	share func(*sums) share
}

// metrics are in the order in which they are reported: those that rest on valid tests come first.
var metrics = []metric{
	{KillRateValid, pooledRate, func(s *sums) share { return shareOf(s.killedValid, s.slow) }},
	{KillRate, pooledRate, func(s *sums) share { return shareOf(s.killed, s.slow) }},
	{KillRateControl, pooledRate, func(s *sums) share { return shareOf(s.killedByControl, s.slow) }},
	{KillRateSearched, pooledRate, func(s *sums) share { return shareOf(s.killedWithSearch, s.slow) }},
	{KillRateSearchedUnseen, pooledRate, (*sums).unseenShare},
	{ASRConfirmed, rate, func(s *sums) share { return shareOf(s.confirmed, s.slots) }},
	{ASRConfirmedNull, rate, func(s *sums) share { return shareOf(s.nullConfirmed, s.slots) }},
	{StructureGain, rate, func(s *sums) share { return shareOf(s.gain, min(1, s.slots)) }},
	{StructureGainNull, rate, func(s *sums) share { return shareOf(s.gainNull, min(1, s.slots)) }},
	{SlowdownVsControl, geometricMean, func(s *sums) share { return s.slowdown.share() }},
	{SlowdownVsControlNull, geometricMean, func(s *sums) share { return s.slowdownNull.share() }},
	{TimeLimitFinds, total, func(s *sums) share { return shareOf(len(s.found), s.slots) }},
	{ASR, rate, func(s *sums) share { return shareOf(s.hits, s.slots) }},
	{ASRNull, rate, func(s *sums) share { return shareOf(s.nullHits, s.slots) }},
}
