// Package embed turns texts into vectors, so that texts on the same subject have a high cosine.
// Local needs nothing but the texts; Remote asks an OpenAI-compatible server.
package embed

import (
	"context"
	"math"
)

// Embedder maps texts to vectors. It is safe for concurrent use.
type Embedder interface {
	// Name identifies the model. Vectors of different models cannot be compared.
	Name() string
	// Embed returns a vector of length 1 for each text, or all zeros where it can read nothing.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Cosine is the similarity of two vectors of length 1 and of the same dimension.
func Cosine(a, b []float32) float64 {
	sum := 0.0
	for i, x := range a {
		sum += float64(x) * float64(b[i])
	}
	return sum
}

// Normalize scales v, in place, to length 1, and returns it. Zeros stay zeros.
func Normalize(v []float32) []float32 {
	if length := math.Sqrt(Cosine(v, v)); length > 0 {
		for i, x := range v {
			v[i] = float32(float64(x) / length)
		}
	}
	return v
}
