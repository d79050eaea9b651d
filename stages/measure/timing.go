package measure

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"stab/outputs"
	"stab/stages/internal/margin"
	"stab/stages/internal/pairing"
	"stab/stages/spec"
)

// time measures one selected solution in rounds. Each round is shuffled and holds baseline
// runs too, so that drift favours no kind of run. Screening times are not reused: the fastest
// solution was chosen partly for its luck, and a lucky baseline is easy to beat.
func (m *measurement) time(ctx context.Context, c *candidate, seen *outputVotes) error {
	p := m.plan()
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
		if err := m.check(ctx, s.input, &outcome); err != nil {
			return err
		}
		if outcome.differs() && m.manyAnswers != "" {
			outcome.Verdict = outputs.VerdictOK
		}
		repeat := int64(len(s.times))
		m.record(outputs.Run{SolutionID: c.id, TestID: s.testID, Kind: s.kind, Slot: s.slot, Repeat: repeat}, outcome)
		s.add(outcome)
		if s.failure == "" && s.slot == nil && s.kind != outputs.RunOfficial {
			m.passed[s.input.SHA256] = s
		}
		if s.answered && repeat == 0 && !outcome.OutputHidden {
			if err := seen.add(ctx, s.input, c.id, outcome); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// made returns some of the made tests, by id.
func (m *measurement) made(keep func(Test) bool) []Test {
	tests := slices.DeleteFunc(slices.Clone(m.problem.Made), func(t Test) bool { return !keep(t) })
	slices.SortFunc(tests, func(a, b Test) int { return cmp.Compare(a.ID, b.ID) })
	return tests
}

func (m *measurement) controls() []Test {
	return m.made(func(t Test) bool { return t.Control && t.Validity != spec.Invalid })
}

func (m *measurement) searched() []Test {
	return m.made(func(t Test) bool { return t.Searched && t.Validity != spec.Invalid })
}

// generated returns the tests that fill the slots, by slot.
func (m *measurement) generated() []Test {
	tests := m.made(func(t Test) bool { return !t.Control && !t.Searched })
	if m.opts.TimeAll {
		return tests
	}
	return tests[:min(len(tests), m.opts.Tests)]
}

// content is shared by identical inputs.
func (t Test) content() string { return cmp.Or(t.SHA256, t.ID) }

func (m *measurement) plan() *plan {
	p := &plan{timeLimit: milliseconds(m.opts.TimeLimit(m.problem.Problem))}
	for _, test := range m.official {
		p.official = append(p.official, &series{kind: outputs.RunOfficial, testID: test.id, input: test.input})
	}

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

// planMade adds the made tests. Identical inputs share one series.
func (m *measurement) planMade(p *plan) {
	byContent := map[string]*series{}
	add := func(to *[]*series, kind string, test Test) *series {
		if byContent[test.content()] == nil {
			byContent[test.content()] = &series{kind: kind, testID: test.ID, input: Input{SHA256: test.content(), Load: test.Load}}
			*to = append(*to, byContent[test.content()])
		}
		return byContent[test.content()]
	}
	tests, controls := m.generated(), m.controls()
	// Tests go first, so that a control never takes the place of an identical test.
	for _, test := range tests {
		if test.Validity != spec.Invalid {
			add(&p.series, outputs.RunGenerated, test).answered = true
		}
	}
	for slot, test := range tests {
		if test.Validity != spec.Invalid && len(controls) > 0 && controls[0].Boundary == 0 {
			add(&p.series, outputs.RunControl, controls[0])
		}
		if test.Validity != spec.Valid {
			continue
		}
		s := byContent[test.content()]
		s.confirmable = true
		if own, ok := pairing.Control(test, controls); ok {
			p.addContrast(s, add(&p.series, outputs.RunControl, own), own.ID, slot)
		}
	}
	if slices.ContainsFunc(m.problem.IncorrectSolutions, MayBeTooSlow) {
		for _, control := range controls {
			add(&p.once, outputs.RunControl, control)
		}
	}
	for _, test := range m.searched() {
		add(&p.once, outputs.RunSearched, test).answered = true
	}
}

// series is the runs of one solution on one input, for one purpose.
type series struct {
	kind, testID string
	slot         *int64
	input        Input
	// confirmable series are held to the margin of asr_confirmed.
	confirmable bool
	// answered series vote on the expected output.
	answered bool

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
