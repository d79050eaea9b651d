package measure

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages/internal/compare"
)

// poll collects the solutions' outputs on the generated tests.
type poll struct {
	tolerance float64
	// ballots is indexed by the input's hash.
	ballots map[string]*ballot
	spool   spool
}

// ballot is what the solutions did on one input.
type ballot struct {
	camps   []*camp
	crashes []string
}

// camp is the solutions that gave one answer, and the first of their outputs.
type camp struct {
	solutions []string
	digest    [sha256.Size]byte
	output    extent
}

func newPoll(tolerance float64) *poll {
	return &poll{tolerance: tolerance, ballots: map[string]*ballot{}}
}

func (p *poll) close() error { return p.spool.close() }

// cast counts a run. A solution that hit a limit has no say, since that is what tests are for.
func (p *poll) cast(input, solution string, outcome Outcome) error {
	if p.ballots[input] == nil {
		p.ballots[input] = &ballot{}
	}
	b := p.ballots[input]
	switch outcome.Verdict {
	case outputs.VerdictRuntimeError:
		b.crashes = append(b.crashes, fmt.Sprintf("%s crashed (%s)", solution, outcome.Reason))
	case outputs.VerdictOK:
		c, err := p.campOf(b, outcome.Output)
		if err != nil {
			return err
		}
		c.solutions = append(c.solutions, solution)
	}
	return nil
}

func (p *poll) campOf(b *ballot, output []byte) (*camp, error) {
	digest := sha256.Sum256(output)
	if i := slices.IndexFunc(b.camps, func(c *camp) bool { return c.digest == digest }); i >= 0 {
		return b.camps[i], nil
	}
	for _, c := range b.camps {
		theirs, err := p.spool.read(c.output)
		if err != nil {
			return nil, err
		}
		if compare.Equal(theirs, output, p.tolerance) {
			return c, nil
		}
	}
	kept, err := p.spool.write(output)
	if err != nil {
		return nil, err
	}
	c := &camp{digest: digest, output: kept}
	b.camps = append(b.camps, c)
	return c, nil
}

// answers returns a row for each generated test whose outputs were seen.
func (m *measurement) answers(votes *poll) ([]outputs.Answer, error) {
	var rows []outputs.Answer
	for _, test := range m.generated() {
		b := votes.ballots[test.content()]
		if b == nil {
			continue
		}
		// Of equal camps the first wins: C++ comes first, as in most judges' own answers.
		slices.SortStableFunc(b.camps, func(x, y *camp) int { return len(y.solutions) - len(x.solutions) })
		row := b.row(m.manyAnswers)
		row.ProblemID, row.TestID = m.problem.ID, test.ID
		if len(b.camps) > 0 {
			output, err := votes.spool.read(b.camps[0].output)
			if err != nil {
				return nil, err
			}
			sha, err := m.opts.Store(output)
			if err != nil {
				return nil, fmt.Errorf("storing the answer to test %s: %w", test.ID, err)
			}
			row.SHA256, row.Bytes, row.Support = &sha, new(int64(len(output))), int64(len(b.camps[0].solutions))
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// row needs the largest camp first.
func (b *ballot) row(manyAnswers string) outputs.Answer {
	row := outputs.Answer{Crashed: int64(len(b.crashes))}
	var dissenters []string
	for i, c := range b.camps {
		row.Finished += int64(len(c.solutions))
		if i > 0 {
			dissenters = append(dissenters, c.solutions...)
		}
	}
	doubts := slices.Clone(b.crashes)
	if len(dissenters) > 0 {
		doubts = append(doubts, "another output from "+strings.Join(dissenters, ", "))
	}
	switch {
	case len(b.camps) > 0 && manyAnswers != "":
		row.Status, row.Reason = outputs.AnswerMany, &manyAnswers
	case len(doubts) > 0:
		row.Status, row.Reason = outputs.AnswerSuspect, new(strings.ToValidUTF8(strings.Join(doubts, "; "), "\uFFFD"))
	case len(b.camps) == 0:
		row.Status, row.Reason = outputs.AnswerUnanswered, new("no solution finished within the limits")
	default:
		row.Status = outputs.AnswerAgreed
	}
	return row
}
