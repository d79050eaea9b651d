package check

import (
	"cmp"
	"context"
	"slices"
	"time"

	"stab/outputs"
	"stab/stages/check/internal/shrink"
	"stab/stages/internal/checkers"
	"stab/stages/spec"
)

const (
	// shrinkTime is what one failure may take, besides a few runs of the programs.
	shrinkTime = 3 * time.Second
	// mostShrunk is the largest input, in bytes, that is cut down record by record.
	mostShrunk = 8 << 20
)

// shrinkFailures makes the inputs behind wrong answers and crashes small. Disputes go first: once one is small,
// a program that was too slow to have a say may settle it.
func (c *checking) shrinkFailures(ctx context.Context) error {
	for _, verdicts := range [][]string{{undecided}, {wrongAnswer, outputs.VerdictRuntimeError}} {
		for _, e := range c.entrants {
			f := e.verdict()
			if e.hidden || !slices.Contains(verdicts, f.verdict) || f.on.kind == example || f.on.kind == shrunk ||
				f.witness == nil && f.verdict != outputs.VerdictRuntimeError {
				continue
			}
			c.Say("shrinking the input that %s fails on", e.Name)
			if err := c.shrink(ctx, e, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *checking) shrink(ctx context.Context, e *entrant, f finding) error {
	budget, cancel := context.WithTimeout(ctx, shrinkTime+5*f.cpu)
	defer cancel()
	least := f.on
	// An error only ends the shrinking: the verdict stands, and a broken sandbox shows in the next run.
	fails := func(input []byte) bool {
		verdict, _, err := c.sought.Bench.Check(budget, input)
		t := &test{name: f.on.name + ", shrunk", kind: shrunk, input: input, Verdict: verdict}
		if err != nil || t.Validity == spec.Invalid || t.doubt() > f.on.doubt() || !c.failsAlike(budget, e, f, t) {
			return false
		}
		least = t
		return true
	}
	for most := int64(2); f.on.generator != nil && most*most < int64(len(least.input)) && least == f.on; most *= 3 {
		if g, err := f.on.space.Reduced(budget, f.on.generator.Point, most); err == nil {
			if t, err := c.make(budget, f.on.space, g, shrunk); err == nil && t.input != nil {
				fails(t.input)
			}
		}
	}
	if len(least.input) <= mostShrunk {
		shrink.Input(budget, cmp.Or(f.on.space, c.space).Spec, least.input, fails)
	}
	if least == f.on {
		return ctx.Err()
	}
	// One witness was enough to shrink by, but the verdict needs them all.
	_, err := c.judge(ctx, least, func(other *entrant) bool {
		return other == e || other.timeouts < mostTimeouts && (f.verdict == undecided || other.isAccepted() || other.Expected == "")
	})
	return err
}

func (c *checking) failsAlike(ctx context.Context, e *entrant, f finding, t *test) bool {
	own, err := c.run(ctx, e, t, c.limit)
	if err != nil || f.verdict == outputs.VerdictRuntimeError {
		return err == nil && own.finding.verdict == f.verdict
	}
	if own.finding.verdict != ok {
		return false
	}
	right, err := c.run(ctx, f.witness, t, c.limit)
	return err == nil && right.finding.verdict == ok && (c.disagree(ctx, right, own) || c.answers.alone(ctx, t, own.output).Status == checkers.Wrong)
}
