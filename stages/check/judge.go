package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/checkers"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// What decides whether an answer is right.
const (
	byNothing  = "nothing"
	byExamples = "examples"
	byMajority = "majority"
	byAccepted = "accepted"
	byChecker  = "checker"
)

// overrun is how far past the limit a program may run, so that a near miss shows as one.
const overrun = 1.25

// outcome is one program's run on a test.
type outcome struct {
	*entrant
	finding
	output []byte
}

func (c *checking) answerSource() string {
	running := slices.DeleteFunc(slices.Clone(c.entrants), func(e *entrant) bool { return e.program == nil })
	switch {
	case c.answers.own != nil:
		return byChecker
	case c.answers.many:
		return byNothing
	case slices.ContainsFunc(running, (*entrant).isAccepted):
		return byAccepted
	case len(running) > 1:
		return byMajority
	}
	return byExamples
}

func (e *entrant) isAccepted() bool { return e.Expected == dataset.Accepted && e.program != nil }

// run repeats a run that is only just too slow, and keeps the faster.
func (c *checking) run(ctx context.Context, e *entrant, t *test, limit time.Duration) (outcome, error) {
	limits := toolchains.Limits{CPU: time.Duration(overrun * float64(limit)), Memory: cmp.Or(c.problem.MemoryLimit, dataset.DefaultMemoryLimit)}
	once := func() (toolchains.Result, error) {
		result, err := e.program.RunOn(ctx, t.input, limits, t.answer != nil)
		c.report.ProgramsWallMs += outputs.Milliseconds(result.Wall)
		return result, err
	}
	result, err := once()
	if err == nil && result.Status == toolchains.OK && result.CPU > limit {
		var again toolchains.Result
		if again, err = once(); again.CPU < result.CPU {
			result = again
		}
	}
	f := finding{verdict: string(result.Status), detail: result.Reason, on: t, cpu: result.CPU}
	switch {
	case result.WallLimited:
		f.detail = fmt.Sprintf("it was idle, and was stopped after %s", seconds(result.Wall))
	case result.Status == toolchains.TimeLimit || result.CPU > limit:
		f.verdict, f.detail, f.cut = timeLimit, "", result.Status == toolchains.TimeLimit
	}
	return outcome{e, f, result.Stdout}, err
}

// judge runs the chosen programs on a test, and records what it shows. It reports false for an unchecked
// input on which every accepted program fails, as that one is most likely invalid.
func (c *checking) judge(ctx context.Context, t *test, chosen func(*entrant) bool) (counts bool, err error) {
	var all, finished []outcome
	for _, e := range c.entrants {
		if e.program == nil || !chosen(e) {
			continue
		}
		o, err := c.run(ctx, e, t, c.limit)
		if err != nil {
			return false, err
		}
		if all = append(all, o); o.finding.verdict == ok {
			finished = append(finished, o)
		}
	}
	t.beatsAccepted = slices.ContainsFunc(all, outcome.isAccepted) && !slices.ContainsFunc(finished, outcome.isAccepted)
	if t.beatsAccepted && t.Validity != spec.Valid {
		return false, nil
	}
	answer, witness := c.compareAnswers(ctx, t, finished)
	for _, o := range all {
		o.answer, o.witness = answer, witness
		o.noteTime()
		if o.finding.verdict != ok {
			o.record(o.finding)
		}
	}
	return true, nil
}

func (o outcome) noteTime() {
	if o.finding.verdict == timeLimit {
		o.timeouts++
	}
	if o.on.kind == example || o.on.kind == small {
		o.quickTimes = append(o.quickTimes, o.cpu)
	}
	if o.cpu >= o.slowest.cpu {
		o.slowest = o.finding
	}
	if o.cpu >= o.slowestMade.cpu && (o.on.kind == generated || o.on.kind == searched) {
		o.slowestMade = o.finding
	}
}

// compareAnswers records who is wrong. It returns the right output and the fastest program that gave it, where they are known.
func (c *checking) compareAnswers(ctx context.Context, t *test, finished []outcome) (answer []byte, witness *entrant) {
	if c.answers.many && t.answer == nil {
		return nil, nil
	}
	answer, source := t.answer, "the problem's own answer"
	if answer == nil {
		finished = c.dropRefused(ctx, t, finished)
		if answer, source = c.vote(ctx, finished); answer == nil {
			return nil, nil
		}
	}
	slices.SortStableFunc(finished, func(a, b outcome) int { return cmp.Compare(a.cpu, b.cpu) })
	var wrong []outcome
	for _, o := range finished {
		switch v := c.answers.judge(ctx, t, answer, o.output); {
		case v.Status == checkers.Wrong:
			o.finding.verdict, o.detail = wrongAnswer, fmt.Sprintf("%s, going by %s", v.Reason, source)
			wrong = append(wrong, o)
		case v.Status == checkers.Undecided:
			o.unjudged = cmp.Or(o.unjudged, fmt.Sprintf("on %s, %s", t.name, v.Reason))
		case witness == nil && !o.isWrong():
			witness = o.entrant
		}
	}
	for _, o := range wrong {
		o.answer, o.witness = answer, witness
		o.record(o.finding)
	}
	return answer, witness
}

// dropRefused records as wrong the outputs that the checker refuses whatever the answer, and returns the rest.
// If it refuses those of all accepted programs, the fault is more likely its own, and it returns none.
func (c *checking) dropRefused(ctx context.Context, t *test, finished []outcome) (rest []outcome) {
	var refused []outcome
	for _, o := range finished {
		if v := c.answers.alone(ctx, t, o.output); v.Status == checkers.Wrong {
			o.finding.verdict, o.detail = wrongAnswer, v.Reason
			refused = append(refused, o)
		} else {
			rest = append(rest, o)
		}
	}
	if i := slices.IndexFunc(refused, outcome.isAccepted); i >= 0 && !slices.ContainsFunc(rest, outcome.isAccepted) {
		c.answers.doubt = cmp.Or(c.answers.doubt, fmt.Sprintf("no output on %s was judged: %s gave one, and %s", t.name, refused[i].Name, refused[i].detail))
		return nil
	}
	for _, o := range refused {
		if len(rest) > 0 {
			o.witness = rest[0].entrant
		}
		o.record(o.finding)
	}
	return rest
}

// vote takes the answer of most accepted programs, or else of most programs. Those known to be wrong have no say.
// With no majority, the answer is nil and the programs are undecided.
func (c *checking) vote(ctx context.Context, finished []outcome) (answer []byte, source string) {
	voters := slices.DeleteFunc(slices.Clone(finished), func(o outcome) bool { return o.isWrong() || o.Expected == "wrong_answer" })
	accepted := slices.DeleteFunc(slices.Clone(voters), func(o outcome) bool { return !o.isAccepted() })
	for _, jury := range [][]outcome{accepted, voters} {
		for _, o := range jury {
			if c.answers.own != nil && c.answers.alone(ctx, o.on, o.output).Status != checkers.Accepted {
				continue
			}
			agreeing := slices.DeleteFunc(slices.Clone(jury), func(other outcome) bool { return c.disagree(ctx, o, other) })
			if 2*len(agreeing) > len(jury) && (o.isAccepted() || len(agreeing) > 1) {
				return append([]byte{}, o.output...), names(agreeing)
			}
		}
	}
	for _, o := range voters {
		rivals := slices.DeleteFunc(slices.Clone(voters), func(other outcome) bool { return !c.disagree(ctx, o, other) })
		for _, rival := range rivals {
			o.rivals = append(o.rivals, rival.entrant)
		}
		if len(rivals) > 0 {
			o.finding.verdict, o.detail = undecided, fmt.Sprintf("its output differs from that of %s, and no majority tells which is right", names(rivals))
			o.witness = o.rivals[0]
			o.record(o.finding)
		}
	}
	return nil, ""
}

// disagree reports whether b is wrong if a is right.
func (c *checking) disagree(ctx context.Context, a, b outcome) bool {
	return c.answers.judge(ctx, a.on, a.output, b.output).Status == checkers.Wrong
}

func names(outcomes []outcome) string {
	const most = 2
	var all []string
	for _, o := range outcomes[:min(len(outcomes), most)] {
		all = append(all, o.Name)
	}
	if len(outcomes) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(all, ", "), len(outcomes)-most)
	}
	return strings.Join(all, " and ")
}
