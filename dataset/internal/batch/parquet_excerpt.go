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

	"github.com/apache/arrow/go/v17/parquet/metadata"
)

const (
	// maxGap is the most unwanted bytes that are read to save a read.
	maxGap = 4 << 10
	// maxRead bounds the memory that copying takes.
	maxRead = 16 << 20
)

// span is a range of a file's bytes.
type span struct{ start, end int64 }

// chunkSpan is where the footer puts one column of one row group.
func chunkSpan(footer *metadata.FileMetaData, group, column int) span {
	meta := footer.RowGroups[group].Columns[column].MetaData
	start := meta.DataPageOffset
	if dictionary := meta.GetDictionaryPageOffset(); dictionary > 0 {
		start = min(start, dictionary)
	}
	return span{start, start + meta.TotalCompressedSize}
}

// WriteExcerpt copies some columns of a Parquet file, in few and large reads, to a new file at path.
// The excerpt has the whole schema, but its other columns cannot be read.
func WriteExcerpt(path string, source io.ReaderAt, size int64, columns []Column) error {
	reader, err := newRemoteReader(source, size, columns)
	if err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := guard(func() error { return reader.writeExcerpt(file, source, size) }); err != nil {
		return err
	}
	// No checksum covers a part of a file, so decode it before it is kept.
	excerpt := &parquetFile{path: path, rows: reader.rows}
	for _, err := range excerpt.Records(columns) {
		if err != nil {
			return err
		}
	}
	return file.Sync()
}

// newRemoteReader reads the footer in two reads, whose errors are not taken for damage.
func newRemoteReader(source io.ReaderAt, size int64, columns []Column) (*parquetReader, error) {
	end := make([]byte, min(size, trailerBytes))
	if _, err := source.ReadAt(end, size-int64(len(end))); err != nil {
		return nil, err
	}
	if len(end) < trailerBytes || !bytes.HasSuffix(end, []byte(parquetMagic)) {
		return nil, fmt.Errorf("truncated, or not a Parquet file: its %d bytes end without a footer", size)
	}
	length := int64(binary.LittleEndian.Uint32(end))
	if length > min(size-trailerBytes, maxBuffer) {
		return nil, fmt.Errorf("corrupt Parquet footer: it claims %d bytes", length)
	}
	footer := make([]byte, length, length+trailerBytes)
	if _, err := source.ReadAt(footer, size-trailerBytes-length); err != nil {
		return nil, err
	}
	return newParquetReader(bytes.NewReader(append(footer, end...)), columns)
}

func (r *parquetReader) writeExcerpt(w io.Writer, source io.ReaderAt, size int64) error {
	footer := r.file.MetaData()
	spans, err := r.packChunks(footer, size)
	if err != nil {
		return err
	}
	if _, err := io.WriteString(w, parquetMagic); err != nil {
		return err
	}
	for _, s := range spans {
		for ; s.start < s.end; s.start += maxRead {
			part := make([]byte, min(s.end-s.start, maxRead))
			if _, err := source.ReadAt(part, s.start); err != nil {
				return err
			}
			if _, err := w.Write(part); err != nil {
				return err
			}
		}
	}
	length, err := footer.WriteTo(w, nil)
	if err != nil {
		return err
	}
	_, err = w.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(length)), parquetMagic...))
	return err
}

// packChunks returns the spans that hold the reader's columns, and rewrites the footer
// for a file in which those follow one another.
func (r *parquetReader) packChunks(footer *metadata.FileMetaData, size int64) ([]span, error) {
	type chunk struct {
		span
		offsets []*int64
	}
	wanted := map[int]bool{}
	for _, field := range r.fields {
		wanted[leaf(field).ColIndex] = true
	}
	var chunks []chunk
	for g, group := range footer.RowGroups {
		for i, column := range group.Columns {
			meta := column.MetaData
			if !wanted[i] || group.NumRows == 0 {
				meta.TotalCompressedSize = 0
				continue
			}
			c := chunk{chunkSpan(footer, g, i), []*int64{&meta.DataPageOffset}}
			if meta.GetDictionaryPageOffset() > 0 {
				c.offsets = append(c.offsets, meta.DictionaryPageOffset)
			}
			if c.start < 0 || c.end < c.start || c.end > size {
				return nil, errors.New("corrupt Parquet footer: a column lies outside the file")
			}
			chunks = append(chunks, c)
		}
	}
	slices.SortFunc(chunks, func(a, b chunk) int { return cmp.Compare(a.start, b.start) })
	var spans []span
	dropped := -int64(len(parquetMagic))
	for _, c := range chunks {
		last := len(spans) - 1
		switch {
		case last < 0:
			spans, dropped = append(spans, c.span), dropped+c.start
		case c.start-spans[last].end > maxGap:
			spans, dropped = append(spans, c.span), dropped+c.start-spans[last].end
		default:
			spans[last].end = max(spans[last].end, c.end)
		}
		for _, offset := range c.offsets {
			*offset -= dropped
		}
	}
	return spans, nil
}
