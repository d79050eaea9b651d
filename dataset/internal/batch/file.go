// Package batch streams chosen columns of a Parquet or JSON Lines file through Arrow batches.
//
// Rows are flat: member b of a struct a, or of a list of structs a, is a column named "a.b".
// Whatever the file's own types, columns hold strings, float64s or booleans, or lists of those.
package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
)

// File is a data file. Once it is checked, it is safe for concurrent use.
type File struct {
	Path string
	// Lenient makes a malformed row of JSON a row with a Fault, and no error. No column may then be a list.
	Lenient bool
	// Len counts the rows, and Fingerprint is a hash, in hex, that changes with the content. Check sets both.
	Len         int
	Fingerprint string
}

// open tells the file's format from its first bytes.
func (f *File) open() (source *os.File, isParquet bool, err error) {
	if source, err = os.Open(f.Path); err != nil {
		return nil, false, err
	}
	head := make([]byte, len(parquetMagic))
	if _, err := source.ReadAt(head, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, false, errors.Join(err, source.Close())
	}
	if isParquet = string(head) == parquetMagic; !isParquet {
		if err := otherFormat(string(head)); err != nil { // As text, it might fail on its encoding first.
			return nil, false, errors.Join(err, source.Close())
		}
	}
	return source, isParquet, nil
}

// Names returns the top-level columns of a Parquet file, or the keys of a JSON Lines file's first sound row.
func (f *File) Names() ([]string, error) {
	source, isParquet, err := f.open()
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if !isParquet {
		return jsonNames(source)
	}
	file, err := openParquet(source)
	if err != nil {
		return nil, err
	}
	return names(file), nil
}

// Check tries the file against every column that may later be read, and passes each row to survey.
// From Parquet only the surveyed columns are read. JSON Lines has no footer to trust, so all are.
func (f *File) Check(columns, surveyed []Column, survey func(Row) error) error {
	source, isParquet, err := f.open()
	if err != nil {
		return err
	}
	defer source.Close()
	hash := sha256.New()
	rows := stream(columns, func(b *batcher) error { return readJSON(io.TeeReader(source, hash), f.Lenient, b) })
	if isParquet {
		if err := hashTail(hash, source); err != nil {
			return err
		}
		rows = stream(surveyed, func(b *batcher) error { return readParquet(source, columns, b) })
	}
	for row, err := range rows {
		if err == nil {
			err = survey(row)
		}
		if err != nil {
			return err
		}
		f.Len++
	}
	f.Fingerprint = hex.EncodeToString(hash.Sum(nil))
	return nil
}

// Rows yields Len rows or an error. The columns must include a required one.
func (f *File) Rows(columns []Column) iter.Seq2[Row, error] {
	return sequence(func(yield func(Row) bool) error {
		source, isParquet, err := f.open()
		if err != nil {
			return err
		}
		defer source.Close()
		read := func(b *batcher) error { return readJSON(source, f.Lenient, b) }
		if isParquet {
			read = func(b *batcher) error { return readParquet(source, nil, b) }
		}
		count := 0
		for row, err := range stream(columns, read) {
			if count++; err != nil || count <= f.Len && !yield(row) {
				return err
			}
		}
		if count != f.Len {
			return fmt.Errorf("the file changed while it was in use: it has %d rows, and had %d", count, f.Len)
		}
		return nil
	})
}
