package report

import (
	"fmt"
	"math"
	"slices"
)

// barChart is horizontal bars from zero, each with its interval. The template draws it with CSS.
type barChart struct {
	Title, Caption string
	Bars           []bar

	from, to  float64
	tickLabel func(float64) string
}

type bar struct {
	// Group is set on the first bar of a group.
	Group, Label, Class string
	Text, Note          string

	value     float64
	low, high *float64
}

// span is a stretch of an axis, in percent of its length.
type span struct{ Left, Width float64 }

type placedBar struct {
	bar
	Fill     span
	Interval *span
}

type tick struct {
	At    float64
	Label string
}

func (c *barChart) place(value float64) float64 {
	return math.Round(1e4*(value-c.from)/(c.to-c.from)) / 100
}

func (c *barChart) between(a, b float64) span {
	return span{c.place(min(a, b)), c.place(c.from + math.Abs(a-b))}
}

// Zero is where the bars start.
func (c *barChart) Zero() float64 { return c.place(0) }

func (c *barChart) Placed() []placedBar {
	var placed []placedBar
	for _, b := range c.Bars {
		p := placedBar{bar: b, Fill: c.between(0, b.value)}
		if b.low != nil && b.high != nil {
			p.Interval = new(c.between(*b.low, *b.high))
		}
		placed = append(placed, p)
	}
	return placed
}

func (c *barChart) Ticks() []tick {
	var ticks []tick
	for _, value := range []float64{c.from, (c.from + c.to) / 2, c.to} {
		ticks = append(ticks, tick{c.place(value), c.tickLabel(value)})
	}
	return ticks
}

// centre sets a round axis, even about zero, that has at least the reach and holds every bar and interval.
func (c *barChart) centre(reach float64) {
	for _, b := range c.Bars {
		for _, value := range []*float64{&b.value, b.low, b.high} {
			if value != nil {
				reach = max(reach, math.Abs(*value))
			}
		}
	}
	unit := math.Pow(10, math.Floor(math.Log10(reach)))
	c.to = math.Ceil(reach/unit) * unit
	c.from = -c.to
}

// A histogram's bins are half a doubling wide. Those at the ends take whatever lies beyond.
const (
	binsPerDoubling = 2
	lowestDoubling  = -2
	highestDoubling = 10
	bins            = (highestDoubling - lowestDoubling) * binsPerDoubling
)

// ratios is a distribution on a logarithmic axis.
type ratios struct {
	values []float64
	counts [bins]int
}

func (r *ratios) add(ms, overMs *float64) {
	if value, ok := timeRatio(ms, overMs); ok {
		bin := int(math.Floor((math.Log2(value) - lowestDoubling) * binsPerDoubling))
		r.counts[min(max(bin, 0), bins-1)]++
		r.values = append(r.values, value)
	}
}

func (r *ratios) share(bin int) float64 { return share(r.counts[bin], len(r.values)) }

// histogram sets a distribution beside what noise alone gives.
type histogram struct {
	Language    string
	real, noise ratios
}

type column struct {
	// Real and Noise are heights, in percent of the tallest.
	Real, Noise float64
	Title       string
}

func (h *histogram) Slots() int { return len(h.real.values) }

// Quantile needs Slots to be positive.
func (h *histogram) Quantile(q float64) float64 { return quantile(h.real.values, q) }

func (h *histogram) Columns() []column {
	// Noise is a narrow peak: on a common scale it would flatten the rest.
	tallest, tallestNoise := slices.Max(h.real.counts[:]), slices.Max(h.noise.counts[:])
	columns := make([]column, bins)
	for i := range columns {
		from, to := binEdge(i), binEdge(i+1)
		reach := fmt.Sprintf("%.3g× to %.3g×", from, to)
		switch i {
		case 0:
			reach = fmt.Sprintf("under %.3g×", to)
		case bins - 1:
			reach = fmt.Sprintf("%.3g× or more", from)
		}
		columns[i] = column{
			Real: math.Ceil(100 * share(h.real.counts[i], tallest)), Noise: math.Ceil(100 * share(h.noise.counts[i], tallestNoise)),
			Title: fmt.Sprintf("%s: %s slots (%s); noise %s", reach, count(h.real.counts[i]), percent(h.real.share(i)), percent(h.noise.share(i))),
		}
	}
	return columns
}

func (*histogram) Ticks() []tick {
	var ticks []tick
	for bin := 0; bin < bins; bin += 2 * binsPerDoubling {
		ticks = append(ticks, tick{math.Round(1e4*share(bin, bins)) / 100, fmt.Sprintf("%g×", binEdge(bin))})
	}
	return ticks
}

func binEdge(bin int) float64 { return math.Exp2(float64(bin)/binsPerDoubling + lowestDoubling) }

// quantile interpolates between the two nearest values, as pandas and DuckDB do. It sorts them.
func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	whole, fraction := math.Modf(q * float64(len(values)-1))
	i := int(whole)
	return values[i] + fraction*(values[min(i+1, len(values)-1)]-values[i])
}
