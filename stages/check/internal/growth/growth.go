// Package growth tells how a program's time grows with the size of its input.
package growth

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Sample is the time of a program's work at one size, in any unit.
type Sample struct{ Size, Time float64 }

// Fit is a power n^Rate or, if Exponential, Rate^n.
type Fit struct {
	Exponential bool    `json:"exponential"`
	Rate        float64 `json:"rate"`
	// Doubt is half the width of the rate's 90% confidence interval.
	Doubt float64 `json:"doubt"`
}

const (
	// mostDoubt in an exponent would leave two whole powers possible.
	mostDoubt = 0.5
	// leastSamples leaves a fit one degree of freedom.
	leastSamples = 3
	// leastBase is the slowest growth that is called exponential, and leastSteep the power that it must resemble.
	leastBase, leastSteep = 1.1, 4.5
)

// Of fits samples with different sizes. It reports false if they are too few, or too scattered to say anything.
func Of(samples []Sample) (Fit, bool) {
	if len(samples) < leastSamples {
		return Fit{}, false
	}
	var sizes, logSizes, logTimes []float64
	for _, s := range samples {
		sizes, logSizes, logTimes = append(sizes, s.Size), append(logSizes, math.Log(s.Size)), append(logTimes, math.Log(s.Time))
	}
	exponent, doubt := slope(logSizes, logTimes)
	// Over a few sizes an exponential looks like a steep power, and steep powers are rare.
	if logBase, baseDoubt := slope(sizes, logTimes); exponent > leastSteep && logBase > math.Log(leastBase) {
		base := math.Exp(logBase)
		return Fit{Exponential: true, Rate: base, Doubt: base * baseDoubt}, true
	}
	return Fit{Rate: exponent, Doubt: doubt}, doubt < mostDoubt
}

func slope(x, y []float64) (value, doubt float64) {
	intercept, value := stat.LinearRegression(x, y, nil, false)
	var residuals float64
	for i := range x {
		miss := y[i] - intercept - value*x[i]
		residuals += miss * miss
	}
	n := float64(len(x))
	standardError := math.Sqrt(residuals / (n - 2) / (stat.Variance(x, nil) * (n - 1)))
	return value, standardError * distuv.StudentsT{Sigma: 1, Nu: n - 2}.Quantile(0.95)
}

// powers are the exponents that have a usual name, in which %[1]s is the size.
var powers = []struct {
	exponent float64
	name     string
}{{0, "constant in %[1]s"}, {0.5, "√%[1]s"}, {1, "%[1]s"}, {1.5, "%[1]s√%[1]s"}, {2, "%[1]s²"}, {3, "%[1]s³"}, {4, "%[1]s⁴"}}

// Text says it in words, for a size of that name: "about n² (exponent 1.96 ± 0.05)".
func (f Fit) Text(size string) string {
	if f.Exponential {
		return fmt.Sprintf("exponential in %s (times %.2f ± %.2f for each step)", size, f.Rate, f.Doubt)
	}
	name := fmt.Sprintf("%s^%.1f", size, f.Rate)
	for _, p := range powers {
		// Logarithms and caches make a power look steeper than it is.
		if excess := f.Rate - p.exponent; -0.2 <= excess && excess < 0.3 {
			name = fmt.Sprintf(p.name, size)
		}
	}
	// Whole powers are far more common than others, so one that the doubt allows is the best name.
	for _, p := range powers {
		if p.exponent == math.Round(f.Rate) && math.Abs(f.Rate-p.exponent) <= f.Doubt {
			name = fmt.Sprintf(p.name, size)
		}
	}
	return fmt.Sprintf("about %s (exponent %.2f ± %.2f)", name, f.Rate, f.Doubt)
}
