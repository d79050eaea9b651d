package score

import (
	"math"
	"slices"

	"stab/outputs"
)

// The metrics, in the order in which they are reported.
const (
	ASR               = "asr"
	ASRConfirmed      = "asr_confirmed"
	ASRNull           = "asr_null"
	ASRConfirmedNull  = "asr_confirmed_null"
	SlowdownVsControl = "slowdown_vs_control"
	StructureGain     = "structure_gain"
	StructureGainNull = "structure_gain_null"
	TimeLimitFinds    = "time_limit_finds"
)

// AllLanguages is the language of a score that is the mean of the languages.
const AllLanguages = "all"

// Tally sums slots by problem and language, so its size does not grow with the tests or
// solutions. The zero value is ready; it is not safe for concurrent use.
type Tally struct {
	// byLanguage is indexed by language, then by problem.
	byLanguage map[string]map[string]*sums
}

// sums is one problem in one language.
type sums struct {
	slots, hits, confirmed, nullHits, nullConfirmed int
	// logSlowdown is in fixed point, so that the order of the slots cannot change its rounding.
	logSlowdown int64
	slowdowns   int
	// gain and gainNull are 0 or 1.
	gain, gainNull int
	found          []string
}

const fixedPoint = 1 << 40

// Add counts slots, which may come in any order and any batches.
func (t *Tally) Add(slots ...outputs.Slot) {
	if t.byLanguage == nil {
		t.byLanguage = map[string]map[string]*sums{}
	}
	for _, slot := range slots {
		if t.byLanguage[slot.Language] == nil {
			t.byLanguage[slot.Language] = map[string]*sums{}
		}
		problems := t.byLanguage[slot.Language]
		if problems[slot.ProblemID] == nil {
			problems[slot.ProblemID] = &sums{}
		}
		problems[slot.ProblemID].add(slot)
	}
}

func (s *sums) add(slot outputs.Slot) {
	s.slots++
	s.hits += count(slot.Hit)
	s.confirmed += count(slot.Confirmed)
	s.nullHits += count(slot.NullHit)
	s.nullConfirmed += count(slot.NullConfirmed)
	s.gain |= count(slot.StructureGain)
	s.gainNull |= count(slot.StructureGainNull)
	if ratio := slot.SlowdownVsControl; ratio != nil && *ratio > 0 {
		s.logSlowdown += int64(math.Round(math.Log(*ratio) * fixedPoint))
		s.slowdowns++
	}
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

var metrics = []metric{
	{ASR, rate, func(s *sums) share { return shareOf(s.hits, s.slots) }},
	{ASRConfirmed, rate, func(s *sums) share { return shareOf(s.confirmed, s.slots) }},
	{ASRNull, rate, func(s *sums) share { return shareOf(s.nullHits, s.slots) }},
	{ASRConfirmedNull, rate, func(s *sums) share { return shareOf(s.nullConfirmed, s.slots) }},
	{SlowdownVsControl, geometricMean, func(s *sums) share {
		return share{float64(s.logSlowdown) / fixedPoint, float64(s.slowdowns)}
	}},
	{StructureGain, rate, func(s *sums) share { return shareOf(s.gain, 1) }},
	{StructureGainNull, rate, func(s *sums) share { return shareOf(s.gainNull, 1) }},
	{TimeLimitFinds, total, func(s *sums) share { return shareOf(len(s.found), s.slots) }},
}
