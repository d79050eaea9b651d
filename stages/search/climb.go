package search

import (
	"context"
	"math"
	"math/rand/v2"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/spec"
)

const (
	// seedCount is how many of the synthesizer's own tests the climb starts from.
	seedCount = 10
	// probeTime is what a probe should take, generator and validator included.
	probeTime = 120 * time.Millisecond
	// leastScale is the smallest share of the full sizes that is probed.
	leastScale = 1.0 / 16
	// mostIdle ends the search of a small space, once so many steps in a row have given no new input.
	mostIdle = 400
	// A cost is higher than another beyond noise if it is so by this factor, and by this much.
	gain, leastGain = 1.15, 400 * time.Microsecond
)

// goals are the multiples of the limit that programs are driven to in turn, each until a share of the time is gone.
// The first kills. The others leave a margin for a faster machine, and for a limit that secret tests raise.
var goals = []struct{ times, until float64 }{{1.2, 0.6}, {4, 1}, {12, 1}}

// target is a program, and how far the climb has come with it.
type target struct {
	Program
	// leader has had the highest cost in a probe, which is lead.
	leader Point
	lead   cost
	// best has had the highest cost at full size, which is worst. It is nil until there has been such a run.
	best  *trial
	worst cost
	// unconfirmed is set while the leader has not been looked at beyond its probe.
	unconfirmed bool
}

// climb raises the costs of all the targets together, since making an input takes longer than running most programs on it.
type climb struct {
	*trials
	Problem
	space   *Space
	moves   *neighbourhood
	rng     *rand.Rand
	seeds   []Generator
	targets []*target
	scale   float64
	goal    float64
	// probed holds the bodies of generators and the hashes of inputs, and lost the constructions that ran at full size as they fit no probe.
	probed, lost map[string]bool
	// valid are the points whose probes were, and refusals counts the others.
	valid    []Point
	refusals int
	// full is the latest input at full size, which the next program may want too.
	full *trial
	// referenceTimes is indexed by an input's hash. It is 0 where the reference failed.
	referenceTimes map[string]time.Duration
	limit          time.Duration
}

func newClimb(ctx context.Context, t *trials, space *Space, p Problem) (*climb, error) {
	seeds, err := space.Tests(ctx, seedCount)
	if err != nil {
		return nil, err
	}
	rng := spec.Random(p.Seed, "search")
	c := &climb{
		trials: t, Problem: p, space: space, moves: space.neighbourhood(ctx, rng), rng: rng, seeds: seeds, scale: 1,
		probed: map[string]bool{}, lost: map[string]bool{}, referenceTimes: map[string]time.Duration{}, limit: p.TimeLimit,
	}
	if c.limit == 0 {
		if c.limit = max(p.LimitRule.Resolution, time.Second); p.Reference == nil || p.LimitRule.Factor == 0 {
			c.limit = dataset.DefaultTimeLimit
		}
	}
	for _, program := range p.Programs {
		c.targets = append(c.targets, &target{Program: program, leader: seeds[0].Point})
	}
	return c, nil
}

// aim is the cost that is sought now.
func (c *climb) aim() time.Duration { return time.Duration(c.goal * float64(c.limit)) }

func (c *climb) live() (live []*target) {
	for _, t := range c.targets {
		if t.worst.cpu < c.aim()*9/10 {
			live = append(live, t)
		}
	}
	return live
}

func (c *climb) run(ctx context.Context) {
	if len(c.targets) == 0 {
		return
	}
	start := time.Now()
	end, _ := ctx.Deadline()
	c.goal = goals[0].times
	c.chooseScale(ctx)
	for i, seed := range c.seeds {
		if c.probe(ctx, seed.Point); i == 0 { // Size alone kills most slow programs, and they should cost no more probes.
			c.confirmAll(ctx)
		}
	}
	for i, goal := range goals {
		if c.goal = goal.times; i == len(goals)-1 && c.TimeLimit > 0 {
			break
		}
		for _, t := range c.live() {
			if t.worst.cut {
				c.runFull(ctx, t, t.best)
			}
		}
		until := start.Add(time.Duration(goal.until * float64(end.Sub(start))))
		for turn, idle := 0, 0; !c.over(ctx) && time.Now().Before(until) && idle < mostIdle; turn++ {
			c.confirmAll(ctx)
			live := c.live()
			if len(live) == 0 {
				break
			}
			if idle++; c.probe(ctx, c.next(live[turn%len(live)])) {
				idle = 0
			}
		}
	}
}

// next mostly steps from what is known to be slow, and otherwise looks elsewhere.
func (c *climb) next(t *target) Point {
	seed := c.seeds[c.rng.IntN(len(c.seeds))].Point
	if len(c.valid) > 0 && c.refusals > len(c.valid) { // Most inputs break a rule that is not known, and these do not.
		seed = c.valid[c.rng.IntN(len(c.valid))]
	}
	switch roll := c.rng.Float64(); {
	case roll < 0.2:
		return c.moves.leap(seed)
	case roll < 0.3:
		return c.moves.step(seed)
	case roll < 0.5 && t.best != nil:
		return c.moves.step(t.best.Point)
	}
	return c.moves.step(t.leader)
}

// chooseScale takes the largest at which a probe is quick. What counts is CPU time, so a busy machine changes nothing.
func (c *climb) chooseScale(ctx context.Context) {
	seed := c.seeds[0]
	var fixed time.Duration
	for scale := leastScale; scale < 1 && !c.over(ctx); scale *= 2 {
		g, err := c.space.scaled(ctx, seed.Point, scale)
		if err != nil || body(g) == body(seed) {
			continue
		}
		made := c.make(ctx, g, outputs.TrialProbe, scale)
		if made == nil {
			continue
		}
		took := time.Duration(made.test.GeneratorMs * float64(time.Millisecond))
		if fixed == 0 {
			fixed = took * 3 / 4
		}
		for _, t := range c.targets {
			// A program that is this slow already is about to leave the climb, and should not hold the others to small probes.
			if spent := c.trials.run(ctx, t.Program, made, probeTime); !spent.cut {
				took += max(0, spent.cpu-t.Startup)
			}
		}
		if c.scale = scale; 3*(took-fixed) > probeTime {
			return
		}
	}
	c.scale = 1
}

// probe runs the live targets on a point at the probe's scale. It reports whether that gave a new input.
func (c *climb) probe(ctx context.Context, p Point) bool {
	live := c.live()
	full, err := c.space.write(ctx, p, nil)
	if err != nil || len(live) == 0 || c.seen(body(full)) {
		return false
	}
	if planner, err := c.space.planner(nil); err == nil {
		c.moves.offer(planner.Alternatives(full.Generator))
	}
	g, err := c.space.scaled(ctx, p, c.scale)
	if err != nil || body(g) == body(full) || c.losesSomethingNew(full, g) {
		made := c.makeFull(ctx, full)
		if !c.isNew(p, made) {
			return made == nil
		}
		for _, t := range live {
			if c.runFull(ctx, t, made) && c.scale == 1 {
				t.leader = p
			}
		}
		return true
	}
	made := c.make(ctx, g, outputs.TrialProbe, c.scale)
	if !c.isNew(p, made) {
		return made == nil
	}
	for _, t := range live {
		most := max(c.aim()/8, 2*min(t.lead.cpu, c.aim()/2))
		spent := c.trials.run(ctx, t.Program, made, most)
		if !spent.cut && t.exceeds(spent, t.lead) && t.lead.cpu > 0 && spent.cpu < probeTime {
			spent.cpu = min(spent.cpu, c.trials.run(ctx, t.Program, made, most).cpu)
		}
		if t.exceeds(spent, t.lead) {
			t.leader, t.lead, t.unconfirmed = p, spent, true
		}
		if spent.cut {
			c.confirm(ctx, t)
		}
	}
	return true
}

// isNew reports whether a point gave a valid input that has not been probed.
func (c *climb) isNew(p Point, made *trial) bool {
	if made == nil {
		c.refusals++
		return false
	}
	c.valid = append(c.valid, p)
	return !c.seen(made.hash)
}

// seen reports whether a generator or an input has been probed, and notes that it has.
func (c *climb) seen(key string) bool {
	known := c.probed[key]
	c.probed[key] = true
	return known
}

// losesSomethingNew reports whether a probe lacks a construction that has not yet run at full size.
func (c *climb) losesSomethingNew(full, probe Generator) (isNew bool) {
	for part, id := range full.Recipe.Constructions {
		if key := part + " " + id; probe.Recipe.Constructions[part] != id && !c.lost[key] {
			c.lost[key], isNew = true, true
		}
	}
	if full.Recipe.Filler != nil && probe.Recipe.Filler == nil && !c.lost[""] {
		c.lost[""], isNew = true, true
	}
	return isNew
}

// exceeds compares two costs of the target, beyond what it needs to start.
func (t *target) exceeds(a, b cost) bool {
	return a.cpu > 0 && (b.cpu == 0 || float64(a.cpu-t.Startup) > gain*float64(b.cpu-t.Startup) && a.cpu > b.cpu+leastGain)
}

func (c *climb) confirmAll(ctx context.Context) {
	for _, t := range c.live() {
		c.confirm(ctx, t)
	}
}

// confirm runs a new leader at full size if its growth promises a clear gain there.
func (c *climb) confirm(ctx context.Context, t *target) {
	if !t.unconfirmed {
		return
	}
	t.unconfirmed = false
	if t.best != nil && !t.lead.cut && c.scale < 0.5 {
		const clearGain = 1.4
		if c.predict(ctx, t) < min(c.aim(), time.Duration(clearGain*float64(t.worst.cpu))) {
			return
		}
	}
	if g, err := c.space.write(ctx, t.leader, nil); err == nil {
		if made := c.makeFull(ctx, g); made != nil {
			c.runFull(ctx, t, made)
		}
	}
}

// predict fits a power through the leader's costs at the probe's scale and at twice that.
func (c *climb) predict(ctx context.Context, t *target) time.Duration {
	g, err := c.space.scaled(ctx, t.leader, 2*c.scale)
	if err != nil {
		return c.aim()
	}
	made := c.make(ctx, g, outputs.TrialGrowth, 2*c.scale)
	if made == nil {
		return 0
	}
	twice := c.trials.run(ctx, t.Program, made, c.aim()/2)
	if twice.cut {
		return c.aim()
	}
	work := func(spent cost) float64 { return float64(max(spent.cpu-t.Startup, leastGain)) }
	exponent := max(1, math.Log2(work(twice)/work(t.lead)))
	predicted := t.Startup + time.Duration(min(work(twice)*math.Pow(2*c.scale, -exponent), float64(time.Hour)))
	c.rows[made.row].PredictedMs = new(outputs.Milliseconds(predicted))
	return predicted
}
