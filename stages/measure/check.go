package measure

import (
	"cmp"
	"context"

	"stab/outputs"
	"stab/stages/internal/checkers"
)

// check judges an outcome by the official output. An undecided one stays ok, since its program was once accepted.
func (m *measurement) check(ctx context.Context, input Input, outcome *Outcome) error {
	if outcome.OutputHidden && outcome.differs() && m.statedFreedom() != "" {
		outcome.Verdict = outputs.VerdictOK
	}
	if input.Expected == nil || outcome.OutputHidden || outcome.Verdict != outputs.VerdictOK {
		return nil
	}
	text, err := input.Load()
	if err != nil {
		return err
	}
	verdict, err := m.problem.Answers.Check(ctx, text, []byte(*input.Expected), outcome.Output)
	if err == nil && verdict.Status == checkers.Wrong && input.Wrapped {
		var inList checkers.Verdict
		if inList, err = m.problem.Answers.Check(ctx, text, checkers.InList([]byte(*input.Expected)), outcome.Output); inList.Status == checkers.Accepted {
			verdict = inList
		}
	}
	switch _, compares := m.problem.Answers.(checkers.Comparer); {
	case verdict.Status == checkers.Wrong:
		outcome.Verdict, outcome.Reason = outputs.VerdictWrongAnswer, verdict.Reason
	case verdict.Status == checkers.Undecided && !compares:
		m.checkerFault = cmp.Or(m.checkerFault, verdict.Reason)
	}
	return err
}

// differs reports whether an outcome is an answer, though not the official one.
func (o Outcome) differs() bool { return o.Verdict == outputs.VerdictWrongAnswer && !o.Silent }

// statedFreedom says why several outputs are known to be right, or is empty.
func (m *measurement) statedFreedom() string {
	switch comparer, compares := m.problem.Answers.(checkers.Comparer); {
	case !compares:
		return "the problem has a checker"
	case comparer.AnyOrder:
		return "the statement accepts any order"
	case comparer.ManyAnswers:
		return "the statement accepts any of several outputs"
	}
	return ""
}

// wrongIsFinal reports whether the verdicts already allow for every right answer.
func (m *measurement) wrongIsFinal() bool {
	comparer, compares := m.problem.Answers.(checkers.Comparer)
	return !compares || comparer.ManyAnswers && !comparer.AnyOrder
}
