package batch

import (
	"context"
	"fmt"
	"os"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
)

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
		if arrays[i] = chunks.Chunk(0); !consistent(arrays[i]) {
			return nil, fmt.Errorf("column %s has lengths that do not fit its values", r.schema.Field(i).Name)
		}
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
