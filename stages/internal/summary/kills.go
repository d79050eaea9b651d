package summary

import (
	"fmt"

	"stab/outputs"
	"stab/stages/score"
)

// Kills is the headline of a run's scores. It is empty if no program is known to be too slow.
func Kills(scores []outputs.Score) string {
	pooled := map[string]outputs.Score{}
	for _, s := range scores {
		if s.Language == score.AllLanguages {
			pooled[s.Metric] = s
		}
	}
	hits := func(metric string) int64 { return outputs.OrZero(pooled[metric].Hits) }
	valid, ok := pooled[score.KillRateValid]
	if !ok {
		return ""
	}
	text := fmt.Sprintf("%.3f: valid tests kill %d of %d slow programs", valid.Value, hits(score.KillRateValid), valid.Slots)
	if more := hits(score.KillRate) - hits(score.KillRateValid); more > 0 {
		text += fmt.Sprintf(", and unchecked tests %d more", more)
	}
	text += fmt.Sprintf("; random input kills %d", hits(score.KillRateControl))
	if _, ok := pooled[score.KillRateSearched]; ok {
		text += fmt.Sprintf("; searched tests kill %d more", hits(score.KillRateSearched)-hits(score.KillRate))
	}
	return Line("Kill rate", "%s", text)
}
