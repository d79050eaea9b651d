package measure

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"stab/outputs"
	"stab/stages/internal/margin"
	"stab/stages/spec"
)

// time measures one selected solution in rounds. Each round is shuffled and holds baseline
// runs too, so that drift favours no kind of run. Screening times are not reused: the fastest
// solution was chosen partly for its luck, and a lucky baseline is easy to beat.
func (m *measurement) time(ctx context.Context, c *candidate, seen *outputVotes) error {
	p := m.plan(c)
	for round := 0; ; round++ {
		due := p.due(round)
		if len(due) == 0 {
			return nil
		}
		// The same order for every solution lets a remote judge reuse an upload.
		shuffle(m.random("round", strconv.Itoa(round)), due)
		if err := m.runRound(ctx, c, due, seen); err != nil {
			return err
		}
	}
}

func (m *measurement) runRound(ctx context.Context, c *candidate, due []*series, seen *outputVotes) error {
	inputs := make([]Input, len(due))
	for i, s := range due {
		inputs[i] = s.input
	}
	for outcome, err := range c.program.Run(ctx, inputs) {
		if err != nil {
			return err
		}
		s := due[0]
		due = due[1:]
		m.check(s.input, &outcome)
		if outcome.differs() && m.manyAnswers != "" {
			outcome.Verdict = outputs.VerdictOK
		}
		repeat := int64(len(s.times))
		m.record(outputs.Run{SolutionID: c.id, TestID: s.testID, Kind: s.kind, Slot: s.slot, Repeat: repeat}, outcome)
		s.add(outcome)
		if s.kind == outputs.RunGenerated && repeat == 0 && !outcome.OutputHidden {
			if err := seen.add(s.input.SHA256, c.id, outcome); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// generated returns the tests that fill the slots, by slot.
func (m *measurement) generated() []Test {
	tests := slices.DeleteFunc(slices.Clone(m.problem.Made), func(t Test) bool { return t.Control })
	slices.SortFunc(tests, func(a, b Test) int { return cmp.Compare(a.ID, b.ID) })
	if m.opts.TimeAll {
		return tests
	}
	return tests[:min(len(tests), m.opts.Tests)]
}

// content is shared by identical inputs.
func (t Test) content() string { return cmp.Or(t.SHA256, t.ID) }

func (m *measurement) plan(c *candidate) *plan {
	p := &plan{timeLimit: milliseconds(m.opts.TimeLimit(m.problem.Problem))}
	for _, test := range m.official {
		p.official = append(p.official, &series{kind: outputs.RunOfficial, testID: test.id, input: test.input})
	}
	screening := func(s *series) float64 { return c.times[slices.Index(p.official, s)] }
	p.slowest = slices.SortedStableFunc(slices.Values(p.official), func(a, b *series) int {
		return cmp.Compare(screening(b), screening(a))
	})

	// Null tests are drawn without regard to any timing.
	order := m.random("null tests").Perm(len(p.official))
	for slot := range m.opts.Tests {
		null := p.official[order[slot%len(order)]].standIn(outputs.RunNull, slot)
		null.confirmable = true
		p.series = append(p.series, null)
	}
	m.planMade(p)
	return p
}

// planMade adds the generated tests and their controls. Identical inputs share one series.
func (m *measurement) planMade(p *plan) {
	add := func(kind string, test Test) *series {
		if i := slices.IndexFunc(p.series, func(s *series) bool { return s.slot == nil && s.input.SHA256 == test.content() }); i >= 0 {
			return p.series[i]
		}
		s := &series{kind: kind, testID: test.ID, input: Input{SHA256: test.content(), Load: test.Load}}
		p.series = append(p.series, s)
		return s
	}
	tests := m.generated()
	// Tests go first, so that a control never takes the place of an identical test.
	for _, test := range tests {
		if test.Validity != spec.Invalid {
			add(outputs.RunGenerated, test)
		}
	}
	for slot, test := range tests {
		if test.Validity == spec.Invalid {
			continue
		}
		if largest, ok := m.control(0); ok {
			add(outputs.RunControl, largest)
		}
		if test.Validity != spec.Valid {
			continue
		}
		s := add(outputs.RunGenerated, test)
		s.confirmable = true
		if own, ok := m.control(test.Boundary); ok {
			p.addContrast(s, add(outputs.RunControl, own), own.ID, slot)
		}
	}
}

func (m *measurement) control(boundary int) (Test, bool) {
	for _, test := range m.problem.Made {
		if test.Control && test.Boundary == boundary && test.Validity != spec.Invalid {
			return test, true
		}
	}
	return Test{}, false
}

// series is the runs of one solution on one input, for one purpose.
type series struct {
	kind, testID string
	slot         *int64
	input        Input
	// confirmable series are held to the margin of asr_confirmed.
	confirmable bool

	times []float64
	// failure is the timeout or crash that ended the series.
	failure string
}

// standIn returns a series that reruns the same input in the place of a slot's test.
func (s *series) standIn(kind string, slot int) *series {
	return &series{kind: kind, testID: s.testID, slot: new(int64(slot)), input: s.input}
}

func (s *series) add(outcome Outcome) {
	s.times = append(s.times, milliseconds(outcome.CPU))
	if outcome.Verdict != outputs.VerdictOK && outcome.Verdict != outputs.VerdictWrongAnswer {
		s.failure = outcome.Verdict
	}
}

func (s *series) median() float64 { return margin.Median(s.times) }
