package batch

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

const (
	// maxGap is the most unwanted bytes that are read to save a read.
	maxGap = 4 << 10
	// maxRead bounds the memory that copying takes.
	maxRead = 16 << 20
)

// span is a range of a file's bytes.
type span struct{ start, end int64 }

// WriteExcerpt copies the chosen columns of a Parquet file, in few and large reads, to a new file at path.
// The excerpt has the whole schema, but its other columns cannot be read.
func WriteExcerpt(path string, source io.ReaderAt, size int64, choose func(names []string) ([]Column, error)) error {
	whole, err := readFooter(source, size)
	if err != nil {
		return fmt.Errorf("its Parquet footer cannot be read; is it truncated? %w", err)
	}
	columns, err := choose(names(whole))
	if err != nil {
		return err
	}
	leaves, err := project(whole, columns)
	if err != nil {
		return err
	}
	spans, err := packChunks(whole.Metadata(), leaves, size)
	if err != nil {
		return err
	}
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), whole.Metadata())
	if err != nil {
		return err
	}
	parts := []io.Reader{bytes.NewBufferString(parquetMagic)}
	for _, s := range spans {
		parts = append(parts, io.NewSectionReader(source, s.start, s.end-s.start))
	}
	parts = append(parts, bytes.NewReader(append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), parquetMagic...)))
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// The wrappers hide methods that would copy in small reads.
	if _, err := io.CopyBuffer(struct{ io.Writer }{file}, struct{ io.Reader }{io.MultiReader(parts...)}, make([]byte, maxRead)); err != nil {
		return err
	}
	// No checksum covers a part of a file, so decode it before it is kept.
	if err := (&File{Path: path}).Check(columns, columns, func(Row) error { return nil }); err != nil {
		return err
	}
	return file.Sync()
}

// packChunks returns the spans that hold the leaves, and rewrites the footer for a file in which those follow one another.
func packChunks(footer *format.FileMetaData, leaves []leaf, size int64) ([]span, error) {
	var spans []span
	// dropped counts the bytes left out before the last span, which starts as the file's magic.
	last, dropped := span{int64(len(parquetMagic)), int64(len(parquetMagic))}, int64(0)
	for _, group := range footer.RowGroups {
		for i := range group.Columns {
			meta := &group.Columns[i].MetaData
			if group.NumRows == 0 || !slices.ContainsFunc(leaves, func(l leaf) bool { return l.Index() == i }) {
				meta.TotalCompressedSize = 0
				continue
			}
			start := cmp.Or(meta.DictionaryPageOffset, meta.DataPageOffset)
			if start < 0 || meta.TotalCompressedSize < 0 || meta.TotalCompressedSize > size-start {
				return nil, errors.New("corrupt Parquet footer: a column lies outside the file")
			}
			if gap := start - last.end; gap < 0 || gap > maxGap {
				spans, last.start, dropped = append(spans, last), start, dropped+gap
			}
			last.end = start + meta.TotalCompressedSize
			if meta.DataPageOffset -= dropped; meta.DictionaryPageOffset != 0 {
				meta.DictionaryPageOffset -= dropped
			}
		}
	}
	return append(spans, last), nil
}
