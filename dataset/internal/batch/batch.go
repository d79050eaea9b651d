// Package batch streams chosen columns of a Parquet or JSON Lines file as Arrow records.
//
// Records are flat: member b of a struct a, or of a list of structs a, is a column named "a.b".
// Whatever the file's own types, columns hold strings, float64s or booleans, or lists of those.
package batch

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
)

// A record holds about targetBytes of data, in at least one row and at most maxRows.
const (
	targetBytes = 4 << 20
	maxRows     = 256
)

// Kind is what a column's values are.
type Kind string

// The kinds of values, worded for messages.
const (
	Text    Kind = "text"
	Integer Kind = "an integer"
	Real    Kind = "a number"
	Boolean Kind = "true or false"
	// Label values are integer codes or names.
	Label Kind = "a code or a name"
	// JSON values are texts of JSON. A JSON Lines file may also hold them unquoted.
	JSON Kind = "JSON text"
)

// Column describes a column to read.
type Column struct {
	Name string
	Kind Kind
	List bool
	// Required columns must be in the file. Others may be absent, but a struct that is there
	// must have each of its members, unless that is Omissible.
	Required, Omissible bool
	// Lenient, on the first column, makes a malformed row of JSON a row with a fault. No column may be a list.
	Lenient bool
}

func (c Column) expectation() string {
	if c.List {
		return "a list, each item " + string(c.Kind)
	}
	return string(c.Kind)
}

// File is a data file whose columns have been checked. It is safe for concurrent use.
type File interface {
	// Len returns the number of rows.
	Len() int
	// Fingerprint returns a hash, in hex, that changes with the content.
	Fingerprint() string
	// Records yields those of the columns that the file has, which must include a required one.
	// It yields Len rows or an error. A record is valid until the next one is asked for.
	Records(columns []Column) iter.Seq2[Record, error]
}

// Record is a run of rows.
type Record struct {
	arrow.Record
	// Place says where a row of the record is in its file, such as "line 7".
	Place func(row int) string
	// Faults says what is wrong with each row of JSON.
	Faults []error
}

// Open checks a file against every column that may later be read. The content decides the format.
// It passes every row to survey, with the first column and whichever others had to be read anyway.
func Open(path string, columns []Column, survey func(Record) error) (File, error) {
	file, isParquet, err := sniff(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if isParquet {
		return openParquet(file, columns, survey)
	}
	return openJSON(file, columns, survey)
}

// sniff opens a file, and tells its format from its first bytes.
func sniff(path string) (file *os.File, isParquet bool, err error) {
	if file, err = os.Open(path); err != nil {
		return nil, false, err
	}
	head := make([]byte, len(parquetMagic))
	if _, err := file.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, false, errors.Join(err, file.Close())
	}
	if string(head) == parquetMagic {
		return file, true, nil
	}
	if err := otherFormat(string(head)); err != nil { // As text, it might fail on its encoding first.
		return nil, false, errors.Join(err, file.Close())
	}
	return file, false, nil
}

// sequence turns a function that pushes values into an iterator that ends with its error.
func sequence[T any](push func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wanted := true
		err := push(func(value T) bool {
			wanted = yield(value, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(*new(T), err)
		}
	}
}

func changed(rows, want int) error {
	return fmt.Errorf("the file changed while it was in use: it has %d rows, and had %d", rows, want)
}
