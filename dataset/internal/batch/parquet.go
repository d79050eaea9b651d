package batch

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
)

const (
	parquetMagic = "PAR1"
	// trailerBytes end a file: the length of its footer, and the magic.
	trailerBytes = 8
	// hashedTail is how much of a file's end its fingerprint covers, if the footer is shorter.
	hashedTail = 1 << 20
)

type parquetFile struct {
	path        string
	rows        int
	fingerprint string
}

func (p *parquetFile) Len() int            { return p.rows }
func (p *parquetFile) Fingerprint() string { return p.fingerprint }

func openParquet(source *os.File, columns []Column, survey func(Record) error) (File, error) {
	fingerprint, err := hashTail(source)
	if err != nil {
		return nil, err
	}
	reader, err := newParquetReader(source, columns)
	if err != nil {
		return nil, err
	}
	opened := &parquetFile{path: source.Name(), rows: reader.rows, fingerprint: fingerprint}
	for record, err := range opened.Records(columns[:1]) {
		if err == nil {
			err = survey(record)
		}
		if err != nil {
			return nil, err
		}
	}
	return opened, nil
}

// hashTail hashes the file's size and its end. The footer there holds the offsets, sizes and
// statistics of every column chunk, so it stands for the rest.
func hashTail(source *os.File) (string, error) {
	info, err := source.Stat()
	if err != nil {
		return "", err
	}
	var end [trailerBytes]byte
	size := info.Size()
	if _, err := source.ReadAt(end[:], max(0, size-trailerBytes)); err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if string(end[4:]) != parquetMagic {
		return "", fmt.Errorf("truncated Parquet file: its %d bytes end without a footer; download it again", size)
	}
	tail := min(size, max(hashedTail, trailerBytes+int64(binary.LittleEndian.Uint32(end[:]))))
	hash := sha256.New()
	fmt.Fprintln(hash, size)
	if _, err := io.Copy(hash, io.NewSectionReader(source, size-tail, tail)); err != nil {
		return "", err
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

func (p *parquetFile) Records(columns []Column) iter.Seq2[Record, error] {
	return sequence(func(yield func(Record) bool) error {
		source, err := os.Open(p.path)
		if err != nil {
			return err
		}
		defer source.Close()
		reader, err := newParquetReader(source, columns)
		if err != nil {
			return err
		}
		if reader.rows != p.rows {
			return changed(reader.rows, p.rows)
		}
		return reader.stream(yield)
	})
}
