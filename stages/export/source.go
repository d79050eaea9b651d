package export

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"unicode/utf8"

	"stab/dataset"
)

var realNumber = regexp.MustCompile(`\d\.\d*[1-9]|\de-\d`)

// sourceLayout only chooses each problem's tests, since the dataset knows how its rows are written.
type sourceLayout struct {
	path    string
	oneFile bool
	// chosen are the tests of the problem that was added last.
	chosen []dataset.Test
}

func (l *sourceLayout) add(p Problem) (outcome Outcome, err error) {
	if len(p.Faults) > 0 && len(p.Made) > 0 {
		outcome.note("its row is damaged, and gets no tests")
		return outcome, nil
	}
	for _, test := range judgeable(p.Made, p.Tests, &outcome) {
		input, inputErr := test.Input()
		answer, err := test.Answer()
		switch err = errors.Join(inputErr, err); {
		case err != nil:
			return Outcome{}, fmt.Errorf("loading test %s: %w", test.ID, err)
		case p.Checker == nil && p.manyAnswers():
			outcome.note("test %s is left out: several answers are right, and the dataset's harness would accept only one", test.ID)
		case p.Checker == nil && (p.Task.Tolerance > 0 || p.CallBased()) && realNumber.Match(answer):
			outcome.note("test %s is left out: its answer has reals, and the dataset's harness may compare them exactly", test.ID)
		case !utf8.Valid(input) || !utf8.Valid(answer):
			outcome.note("test %s is left out: it is not UTF-8, as JSON must be", test.ID)
		default:
			l.chosen = append(l.chosen, dataset.Test{Input: string(input), Output: string(answer)})
		}
	}
	outcome.Tests = len(l.chosen)
	return outcome, nil
}

func (*sourceLayout) finish() error { return nil }

// walk offers each problem of the split to add, and writes the rows of those that it takes.
func (l *sourceLayout) walk(ctx context.Context, split *dataset.Split, add func(dataset.Problem) (bool, error)) error {
	path := l.path
	if !l.oneFile {
		path = filepath.Join(path, names{}.claim(split.Name)+".jsonl")
	}
	file, err := create(path)
	if err != nil {
		return err
	}
	_, err = split.WriteSource(ctx, file, func(p dataset.Problem) ([]dataset.Test, bool, error) {
		l.chosen = nil
		taken, err := add(p)
		return l.chosen, taken, err
	})
	if errors.Is(err, dataset.ErrNoRows) {
		err = fmt.Errorf("--format source: %w; use package or files", err)
	}
	return errors.Join(err, file.Close())
}
