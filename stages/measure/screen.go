package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/compare"
)

var languages = []dataset.Language{dataset.CPP, dataset.Java, dataset.Python}

const (
	// drawn solutions join the fastest and the slowest.
	drawn = 3
	// triesPerPlace bounds the replacement of failed candidates, for a problem that no solution passes.
	triesPerPlace = 4
)

// screen runs candidates on the official tests until each language has enough that pass.
// It returns every solution, tried or not, in the dataset's order.
func (m *measurement) screen(ctx context.Context, session Session) ([]*candidate, error) {
	all := make([]*candidate, len(m.problem.Solutions))
	for i, solution := range m.problem.Solutions {
		all[i] = newCandidate(solution)
	}
	queues := make([]*queue, len(languages))
	for i, language := range languages {
		queues[i] = &queue{waiting: inLanguage(all, language)}
		shuffle(m.random("candidates", string(language)), queues[i].waiting)
	}
	// Languages take turns, because a candidate in any of them can change whether several
	// answers are right, and so how many pass in the others.
	var tried []*candidate
	for before := -1; before < len(tried); {
		before = len(tried)
		for _, q := range queues {
			if c := q.next(m.opts.MaxCandidates, m.manyAnswers != ""); c != nil {
				if err := m.try(ctx, session, c); err != nil {
					return nil, fmt.Errorf("screening solution %s: %w", c.id, err)
				}
				tried = append(tried, c)
				m.manyAnswers = m.evidenceOfManyAnswers(tried)
			}
		}
	}
	for _, c := range tried {
		c.unusable = c.fault(m.manyAnswers != "")
	}
	if m.manyAnswers != "" {
		for _, i := range m.differing {
			m.runs[i].Verdict = outputs.VerdictOK
		}
	}
	return all, nil
}

func inLanguage(candidates []*candidate, language dataset.Language) []*candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c *candidate) bool { return c.Language != language })
}

// queue is one language's solutions, in seeded order.
type queue struct{ waiting, tried []*candidate }

// next returns the next solution to try, or nil when there are enough.
func (q *queue) next(limit int, manyAnswers bool) *candidate {
	if len(q.waiting) == 0 || limit > 0 && q.full(limit, manyAnswers) {
		return nil
	}
	c := q.waiting[0]
	q.waiting, q.tried = q.waiting[1:], append(q.tried, c)
	return c
}

func (q *queue) full(limit int, manyAnswers bool) bool {
	passed := 0
	for _, c := range q.tried {
		if fault := c.fault(manyAnswers); fault == nil {
			passed++
		} else if fault.Cause == CauseNotInstalled {
			// Trying costs nothing, and gives every solution the true cause.
			return false
		}
	}
	return passed >= limit || len(q.tried) >= triesPerPlace*limit
}

// try compiles a candidate and runs it on the official tests.
func (m *measurement) try(ctx context.Context, session Session, c *candidate) (err error) {
	c.unusable = nil
	if c.program, err = session.Compile(ctx, c.Solution); err == nil {
		err = m.runOfficial(ctx, c)
	}
	if unusable, ok := errors.AsType[*Unusable](err); ok {
		c.unusable = unusable
		return nil
	}
	return err
}

func (m *measurement) runOfficial(ctx context.Context, c *candidate) error {
	inputs := make([]Input, len(m.screening))
	for i, test := range m.screening {
		inputs[i] = test.input
	}
	for outcome, err := range c.program.Run(ctx, inputs) {
		if err != nil {
			return err
		}
		test := m.screening[len(c.times)]
		if err := m.check(ctx, test.input, &outcome); err != nil {
			return err
		}
		m.record(outputs.Run{SolutionID: c.id, TestID: test.id, Kind: outputs.RunScreening}, outcome)
		c.times = append(c.times, milliseconds(outcome.CPU))
		switch {
		case outcome.differs():
			m.differing = append(m.differing, len(m.runs)-1)
			c.difference = cmp.Or(c.difference, c.diagnose(test.id, outcome))
			c.dissents = c.dissents || test.trusted
			c.disagrees = c.disagrees || !compare.OtherPrecision([]byte(*test.input.Expected), outcome.Output)
		case outcome.Verdict != outputs.VerdictOK:
			return c.diagnose(test.id, outcome)
		}
	}
	return nil
}

// evidenceOfManyAnswers returns why several outputs seem to be right, or "". One accepted
// solution that differs may just be broken here; two, and a quarter of all, are not chance.
func (m *measurement) evidenceOfManyAnswers(tried []*candidate) string {
	if m.wrongIsFinal() {
		return ""
	}
	// Nor is it chance to print the right reals to another precision: the judge allowed some error.
	roundsOtherwise := func(c *candidate) bool { return c.unusable == nil && c.dissents && !c.disagrees }
	if i := slices.IndexFunc(tried, roundsOtherwise); i >= 0 && m.problem.Task.Tolerance == 0 {
		return tried[i].id + " prints reals to another precision than the official outputs, and no tolerance is known"
	}
	ran, dissenting := 0, 0
	for _, c := range tried {
		if c.unusable == nil {
			ran++
			if c.dissents {
				dissenting++
			}
		}
	}
	if dissenting < 2 || 4*dissenting < ran {
		return ""
	}
	return fmt.Sprintf("%d of %d accepted solutions differ from an official output", dissenting, ran)
}

// assignRoles selects, in each language, the fastest, the slowest and three more.
func (m *measurement) assignRoles(candidates []*candidate) (selected []*candidate) {
	for _, language := range languages {
		passed := slices.DeleteFunc(inLanguage(candidates, language), func(c *candidate) bool { return c.unusable != nil })
		if len(passed) == 0 {
			continue
		}
		// Drawing before ranking keeps the draw from depending on timings more than it must.
		shuffle(m.random("roles", string(language)), passed)
		ranked := slices.SortedStableFunc(slices.Values(passed), func(a, b *candidate) int {
			return cmp.Compare(a.meanTime(), b.meanTime())
		})
		toDraw := drawn
		for _, c := range passed {
			switch {
			case c == ranked[0]:
				c.role = outputs.RoleFastest
			case c == ranked[len(ranked)-1]:
				c.role = outputs.RoleSlowest
			case toDraw > 0:
				c.role = outputs.RoleRandom
				toDraw--
			default:
				c.role = outputs.RoleSpare
				continue
			}
			selected = append(selected, c)
		}
	}
	return selected
}
