package measure

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages/internal/checkers"
)

// outputVotes collects the solutions' outputs on the generated tests.
type outputVotes struct {
	checker checkers.Checker
	// byInput is indexed by the input's hash.
	byInput map[string]*votes
	spool   spool
}

// votes are what the solutions did on one input.
type votes struct {
	groups  []*group
	crashes []string
	// conflict is set once an output is known to be wrong if another is right.
	conflict bool
	// refusal is why the checker does not accept the most common output.
	refusal string
}

// group is the solutions that gave one answer, and the first of their outputs.
type group struct {
	solutions []string
	digest    [sha256.Size]byte
	output    extent
}

func newOutputVotes(checker checkers.Checker) *outputVotes {
	return &outputVotes{checker: checker, byInput: map[string]*votes{}}
}

func (o *outputVotes) close() error { return o.spool.close() }

// add counts a run. A solution that hit a limit has no say, since that is what tests are for.
func (o *outputVotes) add(ctx context.Context, input Input, solution string, outcome Outcome) error {
	if o.byInput[input.SHA256] == nil {
		o.byInput[input.SHA256] = &votes{}
	}
	v := o.byInput[input.SHA256]
	switch outcome.Verdict {
	case outputs.VerdictRuntimeError:
		v.crashes = append(v.crashes, fmt.Sprintf("%s crashed (%s)", solution, outcome.Reason))
	case outputs.VerdictOK:
		g, err := o.groupOf(ctx, v, input, outcome.Output)
		if err != nil {
			return err
		}
		g.solutions = append(g.solutions, solution)
	}
	return nil
}

func (o *outputVotes) groupOf(ctx context.Context, v *votes, input Input, output []byte) (*group, error) {
	digest := sha256.Sum256(output)
	if i := slices.IndexFunc(v.groups, func(g *group) bool { return g.digest == digest }); i >= 0 {
		return v.groups[i], nil
	}
	for _, g := range v.groups {
		theirs, err := o.spool.read(g.output)
		if err != nil {
			return nil, err
		}
		var text []byte
		_, compares := o.checker.(checkers.Comparer)
		if !compares { // An input is large, and a comparer needs none.
			if text, err = input.Load(); err != nil {
				return nil, err
			}
		}
		verdict, err := o.checker.Check(ctx, text, theirs, output)
		if err != nil || verdict.Status == checkers.Accepted {
			return g, err
		}
		v.conflict = v.conflict || verdict.Status == checkers.Wrong || !compares
	}
	kept, err := o.spool.write(output)
	if err != nil {
		return nil, err
	}
	g := &group{digest: digest, output: kept}
	v.groups = append(v.groups, g)
	return g, nil
}

// answers returns a row for each generated or searched test whose outputs were seen.
func (m *measurement) answers(ctx context.Context, seen *outputVotes, manyAnswers string) ([]outputs.Answer, error) {
	var rows []outputs.Answer
	for _, test := range slices.Concat(m.generated(), m.searched()) {
		v := seen.byInput[test.content()]
		if v == nil {
			continue
		}
		// Of equal groups the first wins: C++ comes first, as in most judges' own answers.
		slices.SortStableFunc(v.groups, func(x, y *group) int { return len(y.solutions) - len(x.solutions) })
		row := outputs.Answer{ProblemID: m.problem.ID, TestID: test.ID}
		if len(v.groups) > 0 {
			output, err := seen.spool.read(v.groups[0].output)
			if err != nil {
				return nil, err
			}
			if v.refusal, err = m.refusal(ctx, test, output); err != nil {
				return nil, err
			}
			sha, err := m.opts.Store(output)
			if err != nil {
				return nil, fmt.Errorf("storing the answer to test %s: %w", test.ID, err)
			}
			row.SHA256, row.Bytes, row.Support = &sha, new(int64(len(output))), int64(len(v.groups[0].solutions))
		}
		v.conflict = v.conflict && m.manyAnswers == ""
		v.describe(&row, manyAnswers)
		rows = append(rows, row)
	}
	return rows, nil
}

// refusal says why the problem's own checker does not accept an expected output, or is empty.
func (m *measurement) refusal(ctx context.Context, test Test, output []byte) (string, error) {
	own, ok := m.problem.Answers.(*checkers.External)
	if !ok {
		return "", nil
	}
	input, err := test.Load()
	if err != nil {
		return "", err
	}
	verdict, err := own.CheckAlone(ctx, input, output)
	return verdict.Reason, err
}

// describe needs the largest group first.
func (v *votes) describe(row *outputs.Answer, manyAnswers string) {
	row.Crashed = int64(len(v.crashes))
	var others []string
	for i, g := range v.groups {
		row.Finished += int64(len(g.solutions))
		if i > 0 {
			others = append(others, g.solutions...)
		}
	}
	doubts := slices.Clone(v.crashes)
	if len(others) > 0 {
		doubts = append(doubts, "another output from "+strings.Join(others, ", "))
	}
	switch {
	case v.refusal != "":
		row.Status, row.Reason = outputs.AnswerSuspect, &v.refusal
	case len(v.groups) > 0 && manyAnswers != "" && !v.conflict:
		row.Status, row.Reason = outputs.AnswerMany, &manyAnswers
	case len(doubts) > 0:
		row.Status, row.Reason = outputs.AnswerSuspect, new(strings.ToValidUTF8(strings.Join(doubts, "; "), "\uFFFD"))
	case len(v.groups) == 0:
		row.Status, row.Reason = outputs.AnswerUnanswered, new("no solution finished within the limits")
	default:
		row.Status = outputs.AnswerAgreed
	}
}
