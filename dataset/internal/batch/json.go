package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"os"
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
		builder, size := newRowBuilder(columns), 0
		var lines []int
		var faults []error
		flush := func() bool {
			held := lines
			record := Record{builder.NewRecord(), func(row int) string { return fmt.Sprint("line ", held[row]) }, faults}
			lines, faults, size = nil, nil, 0
			return yield(record)
		}
		for row, err := range splitJSON(source, columns[0].Lenient) {
			if err != nil {
				return err
			}
			fault := builder.appendJSON(row)
			if fault != nil && !columns[0].Lenient {
				return fmt.Errorf("line %d: %w", row.line, fault)
			}
			lines, faults, size = append(lines, row.line), append(faults, fault), size+len(row.text)
			if (size >= targetBytes || len(lines) == maxRows) && !flush() {
				return nil
			}
		}
		if len(lines) > 0 {
			flush()
		}
		return nil
	})
}
