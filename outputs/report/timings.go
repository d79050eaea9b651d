package report

import (
	"maps"
	"slices"
	"strings"

	"stab/outputs"
)

// stageTime is where one stage's time went, and how the stage was set.
type stageTime struct {
	Name     string
	Complete bool
	Problems int
	// WallMs is by the clock; the other times add up over workers.
	WallMs, WorkMs, MedianMs, LongestMs float64
	// Share is of the work of all stages.
	Share           float64
	Settings, Tools string
}

func readTimings(dir *outputs.Dir) ([]stageTime, error) {
	work, perProblem, total := map[string]float64{}, map[string][]float64{}, 0.0
	err := outputs.Timings.Each(dir, func(t outputs.Timing) {
		work[t.Stage] += t.WallMs
		total += t.WallMs
		if t.ProblemID != nil {
			perProblem[t.Stage] = append(perProblem[t.Stage], t.WallMs)
		}
	})
	names := slices.Sorted(maps.Keys(dir.Manifest.Stages))
	slices.SortStableFunc(names, func(a, b string) int { return slices.Index(pipeline, a) - slices.Index(pipeline, b) })
	var stages []stageTime
	for _, name := range names {
		record, times := dir.Manifest.Stages[name], perProblem[name]
		s := stageTime{
			Name: name, Complete: record.Complete, Problems: len(times), WallMs: 1000 * record.WallSeconds, WorkMs: work[name],
			Settings: pairs(record.Settings), Tools: pairs(record.Tools),
		}
		if total > 0 {
			s.Share = s.WorkMs / total
		}
		if len(times) > 0 {
			s.MedianMs, s.LongestMs = quantile(times, 0.5), slices.Max(times)
		}
		stages = append(stages, s)
	}
	return stages, err
}

func pairs(values map[string]string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if values[name] != "" {
			parts = append(parts, name+" "+values[name])
		}
	}
	return strings.Join(parts, " · ")
}
