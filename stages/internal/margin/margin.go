// Package margin holds the thresholds that metrics put on CPU times, in milliseconds.
// Scoring applies them, and measuring repeats a run for as long as they are in doubt.
package margin

import (
	"slices"

	"stab/outputs"
)

// Repeats is the number of runs behind a full median.
const Repeats = 3

// Confirmed is the least median that confirms a slowdown from baseline.
func Confirmed(baseline float64) float64 { return max(1.2*baseline, baseline+1) }

// Gain is the least median that shows an input's structure, not its size, to be slow.
func Gain(control float64) float64 { return max(2*control, control+20) }

// Overruns reports whether a run used up its CPU time. One that the wall clock stopped while idle did not.
func Overruns(verdict string, ms, limit float64) bool {
	return verdict == outputs.VerdictTimeLimit && ms >= limit
}

// Median returns the median of times, which must not be empty.
func Median(times []float64) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
