package batch

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/compress"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
	"github.com/sourcegraph/conc"
)

// parquetReader builds records from Arrow's page decoders. Its ready-made record reader will not do
// for damaged files: it takes a bad page for the end of a column, and panics in goroutines of its own.
type parquetReader struct {
	source parquet.ReaderAtSeeker
	file   *file.Reader
	fields []pqarrow.SchemaField
	rows   int
}

func newParquetReader(source parquet.ReaderAtSeeker, columns []Column) (*parquetReader, error) {
	r := &parquetReader{source: source}
	err := guard(r.readFooter)
	if err != nil {
		return nil, fmt.Errorf("corrupt Parquet footer: %w", err)
	}
	if r.fields, err = project(r.fields, columns); err != nil {
		return r, err
	}
	return r, guard(r.checkCodecs)
}

// checkCodecs keeps a sound file that Arrow cannot decompress from being called corrupt.
func (r *parquetReader) checkCodecs() error {
	for _, group := range r.file.MetaData().RowGroups {
		for _, field := range r.fields {
			codec := compress.Compression(group.Columns[leaf(field).ColIndex].MetaData.Codec)
			if _, err := compress.GetCodec(codec); err != nil {
				return fmt.Errorf("column %s is compressed with %s, which cannot be read: save it with Snappy, gzip, Brotli or Zstandard", field.Field.Name, codec)
			}
		}
	}
	return nil
}

func (r *parquetReader) readFooter() (err error) {
	properties := parquet.NewReaderProperties(cappedAllocator{memory.NewGoAllocator()})
	properties.BufferedStreamEnabled = true // or whole column chunks are held in memory
	if r.file, err = file.NewParquetReader(r.source, file.WithReadProps(properties)); err != nil {
		return err
	}
	footer := r.file.MetaData()
	for _, group := range footer.RowGroups {
		if group.NumRows < 0 || group.NumRows > 1<<40 {
			return fmt.Errorf("a row group has %d rows", group.NumRows)
		}
		r.rows += int(group.NumRows)
	}
	if int64(r.rows) != footer.NumRows {
		return fmt.Errorf("it counts %d rows, but its row groups hold %d", footer.NumRows, r.rows)
	}
	// Without the writer's own Arrow schema, large, dictionary and view types read as plain ones.
	manifest, err := pqarrow.NewSchemaManifest(footer.Schema, nil, &pqarrow.ArrowReadProperties{})
	if err != nil {
		return err
	}
	r.fields = manifest.Fields
	return nil
}

// piece is one column of a record.
type piece struct {
	values arrow.Array
	err    error
}

// stream yields every record. Each column is decoded in a goroutine of its own, one record ahead.
func (r *parquetReader) stream(yield func(Record) bool) error {
	var workers conc.WaitGroup
	stop := make(chan struct{})
	defer workers.Wait()
	defer close(stop)
	columns := make([]chan piece, len(r.fields))
	for i, field := range r.fields {
		columns[i] = make(chan piece)
		send := func(p piece) bool {
			select {
			case columns[i] <- p:
				return true
			case <-stop:
				return false
			}
		}
		workers.Go(func() {
			if err := guard(func() error { return r.readColumn(field, send) }); err != nil {
				send(piece{err: err})
			}
		})
	}
	for done := 0; done < r.rows; {
		first := done + 1
		record, err := r.receive(columns)
		if err != nil {
			return fmt.Errorf("corrupt Parquet file: at row %d of %d: %w", first, r.rows, err)
		}
		done += int(record.NumRows())
		if !yield(Record{record, func(row int) string { return fmt.Sprint("row ", first+row) }, nil}) {
			break
		}
	}
	return nil
}

func (r *parquetReader) receive(columns []chan piece) (arrow.Record, error) {
	fields, arrays := make([]arrow.Field, len(columns)), make([]arrow.Array, len(columns))
	for i, column := range columns {
		name, next := r.fields[i].Field.Name, <-column
		if next.err != nil {
			return nil, fmt.Errorf("column %s: %w", name, next.err)
		}
		fields[i], arrays[i] = arrow.Field{Name: name, Type: next.values.DataType(), Nullable: true}, next.values
	}
	return array.NewRecord(arrow.NewSchema(fields, nil), arrays, -1), nil
}

// readColumn sends a column in pieces, of the same lengths for every column.
func (r *parquetReader) readColumn(field pqarrow.SchemaField, send func(piece) bool) error {
	for i := range r.file.NumRowGroups() {
		group := r.file.RowGroup(i)
		left := group.NumRows()
		if left == 0 {
			continue
		}
		sums := newChecksums(r.source, chunkSpan(r.file.MetaData(), i, leaf(field).ColIndex))
		chunk, err := openChunk(group, field, sums)
		if err != nil {
			return err
		}
		for step := r.rowsPerRecord(i); left > 0; {
			rows := min(step, left)
			left -= rows
			values, err := chunk.read(int(rows), left == 0)
			if err != nil || !send(piece{values: values}) {
				return err
			}
		}
	}
	return nil
}

func (r *parquetReader) rowsPerRecord(index int) int64 {
	group := r.file.MetaData().RowGroups[index]
	size := 1.0
	for _, field := range r.fields {
		size += max(0, float64(group.Columns[leaf(field).ColIndex].MetaData.TotalUncompressedSize))
	}
	return int64(min(max(1, float64(group.NumRows)*targetBytes/size), maxRows))
}
