package search

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"stab/outputs"
)

func (c *climb) makeFull(ctx context.Context, g Generator) *trial {
	if c.full == nil || body(c.full.Generator) != body(g) {
		c.full = c.make(ctx, g, outputs.TrialFull, 1)
	}
	return c.full
}

// runFull runs a target on an input at full size, and reports whether that is its best so far.
func (c *climb) runFull(ctx context.Context, t *target, on *trial) bool {
	// The run ends early enough for its cost, and the reference's, to be known within the budget.
	end, _ := ctx.Deadline()
	most := min(c.aim(), time.Until(end)*3/4)
	if most <= t.worst.cpu {
		return false
	}
	spent := c.trials.run(ctx, t.Program, on, most)
	if !spent.cut && !t.exceeds(spent, t.worst) || !c.referencePasses(ctx, on) {
		return false
	}
	t.best, t.worst = on, spent
	return true
}

// referencePasses also raises a limit that follows from the reference's time.
func (c *climb) referencePasses(ctx context.Context, on *trial) bool {
	if c.Reference == nil {
		return true
	}
	took, known := c.referenceTimes[on.hash]
	if !known {
		if spent := c.trials.run(ctx, *c.Reference, on, c.limit); !spent.cut {
			took = spent.cpu
		}
		c.referenceTimes[on.hash] = took
		if c.TimeLimit == 0 {
			c.limit = max(c.limit, time.Duration(c.LimitRule.Factor*float64(took)))
		}
	}
	return took > 0
}

// keep returns the targets' best inputs that are no tests yet. Where a validator has widened the space, the
// synthesizer's tests in it fill the remaining places, as they may slow programs that the search did not see.
func (c *climb) keep(ctx context.Context, most int, widened bool) (tests []Test) {
	add := func(found *trial) {
		_, made := c.Made[found.hash]
		if made || len(tests) == most || slices.ContainsFunc(tests, func(t Test) bool { return *t.Row.SHA256 == found.hash }) {
			return
		}
		test := Test{Generator: found.Generator, Input: found.input, Row: found.test}
		test.Row.TestID = fmt.Sprintf("s%02d", len(tests)+1)
		for i, number := 0, c.rows[found.row].Trial; i < len(c.rows); i++ {
			if c.rows[i].Trial == number {
				c.rows[i].TestID = &test.Row.TestID
			}
		}
		tests = append(tests, test)
	}
	slices.SortStableFunc(c.targets, func(a, b *target) int { return cmp.Compare(b.worst.cpu, a.worst.cpu) })
	for _, t := range c.targets {
		if t.best != nil {
			add(t.best)
		}
	}
	for _, seed := range c.seeds {
		if !widened || len(tests) == most {
			break
		}
		if made := c.makeFull(ctx, seed); made != nil && c.referencePasses(ctx, made) {
			add(made)
		}
	}
	return tests
}
