package topics

import "math"

const (
	// widest bounds the cost of the classifier. Longer vectors are wrapped round and summed, which
	// keeps their inner products roughly.
	widest = 512
	// Under one penalty, a feature's scale says how far it is trusted. These were cross-validated.
	limitScale   = 0.25
	mentionScale = 0.5
)

// Space puts any embedder's vectors on one scale: some spread texts widely, some crowd them.
type Space struct {
	Center []float32
	// Spread is the root mean square distance from Center.
	Spread float64
}

// NewSpace measures vectors, of which there must be at least one.
func NewSpace(vectors [][]float32) Space {
	sums := make([]float64, len(vectors[0]))
	for _, vector := range vectors {
		for i, x := range vector {
			sums[i] += float64(x)
		}
	}
	center, variance := make([]float32, len(sums)), 1.0
	for i, sum := range sums {
		mean := sum / float64(len(vectors))
		center[i] = float32(mean)
		variance -= mean * mean
	}
	const leastSpread = 0.1 // For texts that are all alike.
	return Space{center, math.Sqrt(max(variance, leastSpread*leastSpread))}
}

// Width is the length of Features with a catalog of so many scenarios.
func (s Space) Width(scenarios int) int {
	return min(len(s.Center), widest) + limitFeatures + scenarios + 1
}

// Features is what the classifier sees of a statement: its vector, the size of its limits, the
// phrases that it mentions, and a constant.
func (s Space) Features(prose string, vector []float32, mentions []Mentions) []float64 {
	features := make([]float64, min(len(vector), widest), s.Width(len(mentions)))
	for i, x := range vector {
		features[i%widest] += float64(x-s.Center[i]) / s.Spread
	}
	for _, present := range limits(prose) {
		value := 0.0
		if present {
			value = limitScale
		}
		features = append(features, value)
	}
	for _, m := range mentions {
		features = append(features, mentionScale*m.Strength())
	}
	return append(features, 1)
}
