package check

import (
	"context"
	"math"
	"time"

	"stab/stages/check/internal/growth"
	"stab/stages/search"
	"stab/stages/spec"
)

const (
	// longestSample bounds a run that only serves the fit, and leastWork is the least time that stands out from noise.
	longestSample, leastWork = 800 * time.Millisecond, 3 * time.Millisecond
	mostSamples              = 5
	// mostClimbs bounds the search for the largest size that a slow program finishes.
	mostClimbs = 12
)

// Growth is how a program's time grows along the kind of input on which it was slowest.
type Growth struct {
	growth.Fit
	Variable string `json:"variable"`
	Text     string `json:"text"`
}

// scaling times programs on smaller versions of one test. It keeps the inputs, which the next program may need too.
type scaling struct {
	*checking
	full   *test
	axis   search.Axis
	inputs map[float64]*test
}

func (c *checking) fitGrowth(ctx context.Context) error {
	c.Say("fitting how times grow")
	var s *scaling
	for _, e := range c.entrants {
		on := e.slowestMade.on
		if e.hidden || on == nil || e.slowestMade.cpu-e.startup() < 5*leastWork {
			continue
		}
		if s == nil || s.full != on {
			axis, found := on.space.Axis(*on.generator)
			if !found {
				continue
			}
			s = &scaling{checking: c, full: on, axis: axis, inputs: map[float64]*test{axis.Full: on}}
		}
		samples, err := s.sample(ctx, e)
		if err != nil {
			return err
		}
		if fit, enough := growth.Of(samples); enough {
			e.growth = &Growth{Fit: fit, Variable: s.axis.Name, Text: fit.Text(s.axis.Name)}
		}
	}
	return nil
}

// work is a program's time beyond its start-up at some size. It is 0 if there is no such input or the run fails,
// and infinite if it takes too long.
func (s *scaling) work(ctx context.Context, e *entrant, size float64) (float64, error) {
	t, known := s.inputs[size]
	if !known {
		g, err := s.full.space.Resized(ctx, s.axis, size)
		if err != nil {
			return 0, ctx.Err()
		}
		if t, err = s.make(ctx, s.full.space, g, generated); err != nil {
			return 0, err
		}
		s.inputs[size] = t
	}
	if t.Validity == spec.Invalid {
		return 0, nil
	}
	o, err := s.run(ctx, e, t, e.startup()+longestSample)
	if err == nil && o.finding.verdict == ok && o.cpu < longestSample/8 { // Short runs are cheap to repeat, and noise only adds.
		first := o.cpu
		o, err = s.run(ctx, e, t, e.startup()+longestSample)
		o.cpu = min(o.cpu, first)
	}
	switch o.finding.verdict {
	case ok:
		return float64(max(o.cpu-e.startup(), 1)), err
	case timeLimit:
		return math.Inf(1), err
	}
	return 0, err
}

// top finds a size at which the program takes long, but finishes.
func (s *scaling) top(ctx context.Context, e *entrant) (best growth.Sample, err error) {
	if f := e.slowestMade; f.verdict == ok {
		return growth.Sample{Size: s.axis.Full, Time: float64(f.cpu - e.startup())}, nil
	}
	low, high := 1.0, s.axis.Full
	for range mostClimbs {
		// It leans to the low side, where a miss costs little.
		size := math.Round(low * math.Pow(high/low, 0.4))
		if size <= low || size >= high || best.Time > float64(longestSample/4) {
			break
		}
		work, err := s.work(ctx, e, size)
		if err != nil {
			return best, err
		}
		if math.IsInf(work, 1) {
			high = size
		} else {
			low, best = size, growth.Sample{Size: size, Time: work}
		}
	}
	return best, nil
}

// sample goes down from the top, in steps that should each divide the time by two to three.
func (s *scaling) sample(ctx context.Context, e *entrant) ([]growth.Sample, error) {
	top, err := s.top(ctx, e)
	noise := float64(max(leastWork, e.startup()/2))
	if err != nil || top.Time < noise {
		return nil, err
	}
	samples, step := []growth.Sample{top}, 2.0
	for tries := 0; len(samples) < mostSamples && tries < 2*mostSamples; tries++ {
		last := samples[len(samples)-1]
		size := min(math.Round(last.Size/step), last.Size-1)
		if size < 1 || last.Time < 2*noise {
			break
		}
		work, err := s.work(ctx, e, size)
		if err != nil || math.IsInf(work, 1) {
			return samples, err
		}
		if work >= noise {
			samples = append(samples, growth.Sample{Size: size, Time: work})
		}
		if work < last.Time/6 {
			step = math.Sqrt(step)
		}
	}
	return samples, nil
}
