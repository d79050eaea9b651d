package growth_test

import (
	"math"
	"strings"
	"testing"

	"stab/stages/check/internal/growth"
)

func TestFitsAreNamed(t *testing.T) {
	for want, c := range map[string]struct {
		sizes []float64
		time  func(float64) float64
	}{
		"about n (":                          {[]float64{1e4, 2e4, 4e4, 8e4}, func(n float64) float64 { return n * math.Log(n) }},
		"about n² (exponent 2.00 ± 0.00)":    {[]float64{100, 200, 400}, func(n float64) float64 { return 3 * n * n }},
		"about √n (":                         {[]float64{1e10, 1e12, 1e14}, math.Sqrt},
		"about n^2.5 (":                      {[]float64{100, 200, 400}, func(n float64) float64 { return math.Pow(n, 2.5) }},
		"exponential in n (times 2.00 ± 0.0": {[]float64{16, 18, 20, 22}, math.Exp2},
	} {
		var samples []growth.Sample
		for _, n := range c.sizes {
			samples = append(samples, growth.Sample{Size: n, Time: c.time(n)})
		}
		if fit, ok := growth.Of(samples); !ok || !strings.HasPrefix(fit.Text("n"), want) {
			t.Errorf("got %q, want %q", fit.Text("n"), want)
		}
	}
}

func TestNoiseWidensTheDoubtAndTwoSamplesGiveNoFit(t *testing.T) {
	samples := []growth.Sample{{Size: 100, Time: 1}, {Size: 200, Time: 4.6}, {Size: 400, Time: 14}, {Size: 800, Time: 66}}
	if fit, ok := growth.Of(samples); !ok || fit.Doubt < 0.1 || math.Abs(fit.Rate-2) > fit.Doubt {
		t.Errorf("got %+v", fit)
	}
	if _, ok := growth.Of(samples[:2]); ok {
		t.Error("two samples gave a fit")
	}
}
