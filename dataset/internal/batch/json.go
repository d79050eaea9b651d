package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"os"

	"stab/dataset/textfile"
)

type jsonFile struct {
	path        string
	rows        int
	fingerprint string
}

func (j *jsonFile) Len() int            { return j.rows }
func (j *jsonFile) Fingerprint() string { return j.fingerprint }

// openJSON reads the whole file, which has no footer to trust, and checks every row.
func openJSON(source *os.File, columns []Column, survey func(Record) error) (File, error) {
	file := &jsonFile{path: source.Name()}
	hash := sha256.New()
	for record, err := range jsonRecords(io.TeeReader(source, hash), columns) {
		if err == nil {
			err = survey(record)
		}
		if err != nil {
			return nil, err
		}
		file.rows += int(record.NumRows())
	}
	file.fingerprint = hex.EncodeToString(hash.Sum(nil))
	return file, nil
}

func (j *jsonFile) Records(columns []Column) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		source, err := os.Open(j.path)
		if err != nil {
			yield(Record{}, err)
			return
		}
		defer source.Close()
		rows := 0
		for record, err := range jsonRecords(source, columns) {
			if !yield(record, err) || err != nil {
				return
			}
			rows += int(record.NumRows())
		}
		if rows != j.rows {
			yield(Record{}, changed(rows, j.rows))
		}
	}
}

func jsonRecords(source io.Reader, columns []Column) iter.Seq2[Record, error] {
	return sequence(func(yield func(Record) bool) error {
		objects := newRowSource(textfile.NewReader(source), forgives(columns))
		builder := newRowBuilder(columns)
		defer builder.Release()
		for {
			lines, err := fill(builder, objects)
			if err != nil || len(lines) == 0 {
				return err
			}
			if !yield(Record{builder.NewRecord(), func(row int) string { return fmt.Sprint("line ", lines[row]) }}) {
				return nil
			}
		}
	})
}

// fill appends a record's worth of rows, and returns the line on which each starts.
func fill(builder rowBuilder, objects rowSource) ([]int, error) {
	var lines []int
	for size := 0; size < targetBytes && len(lines) < maxRows; {
		object, line, err := objects.next()
		if err != nil || object == "" {
			return lines, err
		}
		if err := builder.appendRow(object); err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		lines = append(lines, line)
		size += len(object)
	}
	return lines, nil
}
