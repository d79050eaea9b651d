package batch

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
)

const (
	parquetMagic = "PAR1"
	// hashedTail is how much of a file's end its fingerprint covers, if the footer is shorter.
	hashedTail = 1 << 20
	// maxBuffer bounds a page, and a column of a record.
	maxBuffer = 1 << 30
)

type parquetFile struct {
	path        string
	rows        int
	fingerprint string
}

func (p *parquetFile) Len() int            { return p.rows }
func (p *parquetFile) Fingerprint() string { return p.fingerprint }

func openParquet(source *os.File, columns []Column) (File, error) {
	fingerprint, err := hashTail(source)
	if err != nil {
		return nil, err
	}
	reader, err := newParquetReader(source, columns)
	if err != nil {
		return nil, err
	}
	return &parquetFile{path: source.Name(), rows: reader.rows(), fingerprint: fingerprint}, nil
}

// hashTail hashes the file's size and its end. The footer there holds the offsets, sizes and
// statistics of every column chunk, so it stands for the rest.
func hashTail(source *os.File) (string, error) {
	info, err := source.Stat()
	if err != nil {
		return "", err
	}
	var end [8]byte
	size := info.Size()
	if _, err := source.ReadAt(end[:], max(0, size-8)); err != nil && !errors.Is(err, io.EOF) {
		return "", err
	}
	if string(end[4:]) != parquetMagic {
		return "", fmt.Errorf("truncated Parquet file: its %d bytes end without a footer; download it again", size)
	}
	tail := min(size, max(hashedTail, 8+int64(binary.LittleEndian.Uint32(end[:]))))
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
		if reader.rows() != p.rows {
			return changed(reader.rows(), p.rows)
		}
		for done := 0; done < p.rows; {
			first := done + 1
			var record arrow.Record
			if err := guard(func() (err error) { record, err = reader.next(); return err }); err != nil {
				return fmt.Errorf("corrupt Parquet file: at row %d of %d: %w", first, p.rows, err)
			}
			done += int(record.NumRows())
			if !yield(Record{record, func(row int) string { return fmt.Sprint("row ", first+row) }}) {
				break
			}
		}
		return nil
	})
}

// parquetReader reads one row group after another, holding each to the row count in the footer:
// Arrow takes a damaged page header for the end of a column.
type parquetReader struct {
	arrow  *pqarrow.FileReader
	schema *arrow.Schema
	leaves map[int]bool

	nextGroup       int
	columns         []*pqarrow.ColumnReader
	left, perRecord int64
}

func newParquetReader(source *os.File, columns []Column) (*parquetReader, error) {
	var reader *pqarrow.FileReader
	if err := guard(func() (err error) { reader, err = readFooter(source); return err }); err != nil {
		return nil, fmt.Errorf("corrupt Parquet footer: %w", err)
	}
	fields, err := project(reader.Manifest.Fields, columns)
	if err != nil {
		return nil, err
	}
	reader.Manifest.Fields = fields
	r := &parquetReader{arrow: reader, leaves: map[int]bool{}}
	var schema []arrow.Field
	for _, field := range fields {
		schema = append(schema, *field.Field)
		r.leaves[leaf(field).ColIndex] = true
	}
	r.schema = arrow.NewSchema(schema, nil)
	return r, nil
}

func readFooter(source *os.File) (*pqarrow.FileReader, error) {
	allocator := cappedAllocator{memory.NewGoAllocator()}
	properties := parquet.NewReaderProperties(allocator)
	properties.BufferedStreamEnabled = true // or whole column chunks are held in memory
	reader, err := file.NewParquetReader(source, file.WithReadProps(properties))
	if err != nil {
		return nil, err
	}
	footer := reader.MetaData()
	var rows int64
	for _, group := range footer.RowGroups {
		if group.NumRows < 0 {
			return nil, fmt.Errorf("a row group has %d rows", group.NumRows)
		}
		rows += group.NumRows
	}
	if rows != footer.NumRows {
		return nil, fmt.Errorf("it counts %d rows, but its row groups hold %d", footer.NumRows, rows)
	}
	// Without the writer's own Arrow schema, large, dictionary and view types read as plain ones.
	footer.FileMetaData.KeyValueMetadata = nil
	return pqarrow.NewFileReader(reader, pqarrow.ArrowReadProperties{}, allocator)
}

func (r *parquetReader) rows() int { return int(r.arrow.ParquetReader().NumRows()) }

// next returns the next record. There must be rows left.
func (r *parquetReader) next() (arrow.Record, error) {
	for r.left == 0 {
		if err := r.startGroup(); err != nil {
			return nil, err
		}
	}
	rows := min(r.left, r.perRecord)
	r.left -= rows
	arrays := make([]arrow.Array, len(r.columns))
	for i, column := range r.columns {
		chunks, err := column.NextBatch(rows)
		if err != nil {
			return nil, fmt.Errorf("column %s: %w", r.schema.Field(i).Name, err)
		}
		defer chunks.Release()
		if int64(chunks.Len()) != rows {
			return nil, fmt.Errorf("column %s has fewer rows than the footer says", r.schema.Field(i).Name)
		}
		arrays[i] = chunks.Chunk(0)
	}
	return array.NewRecord(r.schema, arrays, rows), nil
}

func (r *parquetReader) startGroup() error {
	group := r.arrow.ParquetReader().MetaData().RowGroup(r.nextGroup)
	r.columns = r.columns[:0]
	size := int64(1)
	for i, field := range r.arrow.Manifest.Fields {
		chunk, err := group.ColumnChunk(leaf(field).ColIndex)
		if err != nil {
			return err
		}
		size += max(0, chunk.TotalUncompressedSize())
		// The context only carries the reader's own values.
		column, err := r.arrow.GetFieldReader(context.Background(), i, r.leaves, []int{r.nextGroup})
		if err != nil {
			return err
		}
		r.columns = append(r.columns, column)
	}
	r.nextGroup++
	r.left = group.NumRows()
	r.perRecord = min(max(1, r.left*targetBytes/size), maxRows)
	return nil
}

// guard turns the panics with which Arrow meets damaged data into errors.
func guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot decode it (%v)", cause)
		}
	}()
	return call()
}

// cappedAllocator panics, for guard to catch, before a damaged length can exhaust the memory.
type cappedAllocator struct{ memory.Allocator }

func (a cappedAllocator) Allocate(size int) []byte { return a.Allocator.Allocate(capped(size)) }

func (a cappedAllocator) Reallocate(size int, b []byte) []byte {
	return a.Allocator.Reallocate(capped(size), b)
}

func capped(size int) int {
	if size > maxBuffer {
		panic(fmt.Sprintf("a buffer of %d bytes exceeds the limit of %d", size, maxBuffer))
	}
	return size
}
