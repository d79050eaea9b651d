package export

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"stab/dataset"
)

const (
	// rowGroupBytes is the size at which a row group ends. Readers hold a group in memory.
	rowGroupBytes = 64 << 20
	// maxTestBytes bounds the tests of a row, which share a page, well within what readers can address.
	maxTestBytes = 512 << 20
)

type parquetLayout struct {
	path    string
	oneFile bool

	file     *os.File
	writer   *parquet.GenericWriter[cardRow]
	buffered int
}

func (l *parquetLayout) add(p Problem) (Outcome, error) {
	if l.file == nil {
		if err := l.open(p.Split); err != nil {
			return Outcome{}, err
		}
	}
	var outcome Outcome
	tests, err := rowTests(p, &outcome)
	if err != nil {
		return Outcome{}, err
	}
	if outcome.Tests > 0 && p.manyAnswers() {
		outcome.note("several answers are right, and each output is only one of them")
	}
	if outcome.Tests > 0 && p.CallBased() {
		outcome.note("this schema cannot say that the tests call a function; --format source can")
	}
	p.Tests = tests
	if _, err := l.writer.Write([]cardRow{newCardRow(p.Problem)}); err != nil {
		return Outcome{}, err
	}
	if l.buffered += bulk(p.Problem); l.buffered < rowGroupBytes {
		return outcome, nil
	}
	l.buffered = 0
	return outcome, l.writer.Flush()
}

func (l *parquetLayout) open(split string) error {
	path := l.path
	if !l.oneFile {
		// The datasets library takes the split's name from the file's, and allows only word characters.
		split = cmp.Or(strings.Trim(notAlphanumeric.ReplaceAllString(split, "_"), "_"), "test")
		path = filepath.Join(path, "data", split+"-00000-of-00001.parquet")
	}
	features, err := cardFeatures()
	if err != nil {
		return err
	}
	if l.file, err = create(path); err != nil {
		return err
	}
	options := []parquet.WriterOption{
		parquet.KeyValueMetadata("huggingface", features),
		parquet.Compression(&parquet.Zstd),
		parquet.DefaultEncoding(&parquet.Plain),
		parquet.DataPageVersion(1),
	}
	// Statistics would copy whole tests into the footer.
	for _, column := range parquet.SchemaOf(cardRow{}).Columns() {
		options = append(options, parquet.SkipPageBounds(column...), parquet.SkipPageStatistics(column...))
	}
	l.writer = parquet.NewGenericWriter[cardRow](l.file, options...)
	return nil
}

func (l *parquetLayout) finish() error {
	if l.file == nil {
		return nil
	}
	return errors.Join(l.writer.Close(), l.file.Sync(), l.file.Close())
}

// rowTests returns the official tests followed by the generated ones, less those that a row cannot hold.
func rowTests(p Problem, outcome *Outcome) ([]dataset.Test, error) {
	var tests []dataset.Test
	size := 0
	keep := func(test dataset.Test) bool {
		switch grown := size + len(test.Input) + len(test.Output); {
		case !utf8.ValidString(test.Input) || !utf8.ValidString(test.Output):
			outcome.note("test %s is left out: it is not UTF-8, as a Parquet string must be", test.ID)
		case grown > maxTestBytes:
			outcome.note("test %s is left out: the problem's tests would exceed %d MiB", test.ID, maxTestBytes>>20)
		default:
			tests, size = append(tests, test), grown
			return true
		}
		return false
	}
	for _, test := range p.Tests {
		keep(test)
	}
	for _, test := range judgeable(p.Made, p.Tests, outcome) {
		input, inputErr := test.Input()
		answer, answerErr := test.Answer()
		if err := errors.Join(inputErr, answerErr); err != nil {
			return nil, fmt.Errorf("loading test %s: %w", test.ID, err)
		}
		if keep(dataset.Test{ID: test.ID, Kind: dataset.Mutated, Input: string(input), Output: string(answer)}) {
			outcome.Tests++
		}
	}
	return tests, nil
}

// bulk returns the bytes in a problem's large columns.
func bulk(p dataset.Problem) int {
	size := len(p.Statement) + len(p.Origin.Untranslated)
	for _, test := range p.Tests {
		size += len(test.Input) + len(test.Output)
	}
	for _, solutions := range [][]dataset.Solution{p.Solutions, p.IncorrectSolutions} {
		for _, solution := range solutions {
			size += len(solution.Source)
		}
	}
	return size
}
