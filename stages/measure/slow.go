package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/margin"
	"stab/stages/spec"
)

// proofTests is how many of the largest official tests may show that a program is too slow.
const proofTests = 12

// MayBeTooSlow reports whether a submission's kind allows it to be right but too slow.
// Only time_limit_exceeded says that it is: the others must show it on an official test.
func MayBeTooSlow(s dataset.Solution) bool {
	return slices.Contains([]string{dataset.TooSlow, "partially_accepted", "brute_force", "time_limit_exceeded_or_accepted"}, s.Expected)
}

// huntAll runs the programs that are known to be too slow, after the accepted ones.
func (m *measurement) huntAll(ctx context.Context, session Session) error {
	groups := m.killers()
	for _, solution := range m.problem.IncorrectSolutions {
		if !MayBeTooSlow(solution) {
			continue
		}
		c := newCandidate(solution)
		m.slow[c.id] = c
		err := m.admit(ctx, session, c)
		for i := 0; i < len(groups) && err == nil; i++ {
			err = m.hunt(ctx, c, groups[i])
		}
		if unusable, ok := errors.AsType[*Unusable](err); ok {
			c.unusable = unusable
		} else if err != nil {
			return fmt.Errorf("running %s: %w", c.id, err)
		}
	}
	return nil
}

// admit returns an [*Unusable] unless the program runs here and is known to be too slow.
func (m *measurement) admit(ctx context.Context, session Session, c *candidate) (err error) {
	if c.unusable.Cause != CauseNotACandidate {
		return c.unusable
	}
	c.unusable = nil
	if c.program, err = session.Compile(ctx, c.Solution); err != nil {
		return err
	}
	labelled := c.Expected == dataset.TooSlow
	for _, test := range m.problem.Tests {
		if test.Kind != dataset.Public {
			continue
		}
		outcome, err := m.runOnce(ctx, c, outputs.RunScreening, test.ID, officialInput(test))
		switch {
		case err != nil || m.overruns(outcome):
			return err
		case outcome.Verdict == outputs.VerdictOK, outcome.differs() && (labelled || m.manyAnswers != ""):
		default:
			return c.diagnose(test.ID, outcome)
		}
	}
	if labelled {
		return nil
	}
	valid := slices.DeleteFunc(slices.Clone(m.problem.Tests), func(t dataset.Test) bool { return m.problem.Audit[t.ID] == spec.Invalid })
	for _, test := range largest(valid, proofTests) {
		if outcome, err := m.runOnce(ctx, c, outputs.RunScreening, test.ID, officialInput(test)); err != nil || m.overruns(outcome) {
			return err
		}
	}
	return &Unusable{Cause: CauseNotShownSlow, Reason: "none of the largest official tests takes it past the limit"}
}

// killers returns the generated tests, the controls and the searched tests, each with the valid ones first.
// It leaves out those that no accepted solution finished.
func (m *measurement) killers() [][]Test {
	groups := [][]Test{m.generated(), m.controls(), m.searched()}
	for i, group := range groups {
		groups[i] = slices.DeleteFunc(group, func(t Test) bool { return t.Validity == spec.Invalid || m.passed[t.content()] == nil })
		// As text, "valid" sorts after "unchecked".
		slices.SortStableFunc(groups[i], func(a, b Test) int { return cmp.Compare(b.Validity, a.Validity) })
	}
	return groups
}

// hunt stops at the first kill, since each costs the whole limit. An ablation needs every test's outcome.
func (m *measurement) hunt(ctx context.Context, c *candidate, tests []Test) error {
	for _, test := range tests {
		s := m.passed[test.content()]
		killed, known := c.killedBy[s.testID]
		if !known {
			outcome, err := m.runOnce(ctx, c, s.kind, s.testID, s.input)
			if err != nil {
				return err
			}
			killed = m.overruns(outcome)
			c.killedBy[s.testID] = killed
		}
		if killed && !m.opts.TimeAll {
			break
		}
	}
	return nil
}

func (m *measurement) runOnce(ctx context.Context, c *candidate, kind, testID string, input Input) (Outcome, error) {
	for outcome, err := range c.program.Run(ctx, []Input{input}) {
		if err == nil {
			err = m.check(ctx, input, &outcome)
			m.record(outputs.Run{SolutionID: c.id, TestID: testID, Kind: kind}, outcome)
		}
		return outcome, err
	}
	return Outcome{}, cmp.Or(ctx.Err(), errors.New("the judge gave no outcome"))
}

func (m *measurement) overruns(outcome Outcome) bool {
	return margin.Overruns(outcome.Verdict, milliseconds(outcome.CPU), milliseconds(m.opts.TimeLimit(m.problem.Problem)))
}

// describeSolutions adds what a package says of its submissions, and a row for each that is not accepted.
func (m *measurement) describeSolutions(rows []outputs.Solution) []outputs.Solution {
	p := m.problem
	for i, row := range rows {
		if j := slices.IndexFunc(p.Solutions, func(s dataset.Solution) bool { return int64(s.Index) == row.Index }); j >= 0 {
			rows[i].Name = outputs.Nullable(p.Solutions[j].Name)
		}
	}
	for _, s := range p.IncorrectSolutions {
		if s.Expected == "" {
			continue
		}
		row := outputs.Solution{ProblemID: p.ID, SolutionID: SolutionID(s), Index: int64(s.Index), Language: string(s.Language)}
		if c := m.slow[row.SolutionID]; c != nil {
			row = c.row(p.ID)
			row.TooSlow = c.unusable == nil
		}
		row.Name, row.Role = &s.Name, s.Expected
		rows = append(rows, row)
	}
	for i, row := range rows {
		rows[i].TimeLimitMs = outputs.Nullable(p.TimeLimit.Milliseconds())
		rows[i].SeenBySearch = slices.Contains(p.Searched, row.SolutionID)
	}
	return rows
}
