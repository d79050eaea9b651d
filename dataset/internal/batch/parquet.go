package batch

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/iter"
)

// maxColumnBytes bounds one column of a batch, well within the 32-bit offsets of Arrow's strings.
const maxColumnBytes = 1 << 30

// guard turns the panics with which the library meets some damaged data into errors.
func guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot decode it (%v)", cause)
		}
	}()
	return call()
}

func openParquet(source *os.File) (*parquet.File, error) {
	info, err := source.Stat()
	if err != nil {
		return nil, err
	}
	file, err := readFooter(source, info.Size())
	if err != nil {
		return nil, fmt.Errorf("corrupt Parquet footer: %w", err)
	}
	return file, nil
}

func readFooter(source io.ReaderAt, size int64) (file *parquet.File, err error) {
	err = guard(func() error {
		file, err = parquet.OpenFile(source, size, parquet.SkipMagicBytes(true), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
		return err
	})
	if err != nil {
		return nil, err
	}
	var rows int64
	for _, group := range file.RowGroups() {
		rows += max(0, group.NumRows())
	}
	if rows != file.NumRows() {
		return nil, fmt.Errorf("it counts %d rows, but its row groups hold %d", file.NumRows(), rows)
	}
	return file, nil
}

// readParquet adds every row of a file to the batches, having checked the types of some more columns.
func readParquet(source *os.File, checked []Column, b *batcher) error {
	file, err := openParquet(source)
	if err != nil {
		return err
	}
	if _, err := project(file, checked); err != nil {
		return err
	}
	leaves, err := project(file, b.columns)
	if err != nil {
		return err
	}
	b.unit = "row"
	chunks := make([]chunk, len(leaves))
	done, step := 0, 1
	for _, group := range file.RowGroups() {
		for i, leaf := range leaves {
			chunks[i].leaf, chunks[i].group, chunks[i].left, chunks[i].values = leaf, group, int(group.NumRows()), nil
		}
		for end := done + int(group.NumRows()); done < end; {
			rows, size := min(step, end-done), 1
			iter.ForEach(chunks, func(c *chunk) { c.err = guard(func() error { return c.appendRows(b.Field(c.position), rows) }) })
			for i := range chunks {
				if size += chunks[i].size; chunks[i].err != nil {
					return fmt.Errorf("corrupt Parquet file: at row %d of %d: column %s: %w", done+1, file.NumRows(), leaves[i].name, chunks[i].err)
				}
			}
			for range rows {
				done++
				b.endRow(done, nil)
			}
			if !b.flush() {
				return nil
			}
			// The rows just read are the best guess at the size of the next.
			step = max(1, min(rows*targetBytes/size, 4*step, maxRows))
		}
	}
	return nil
}

// chunk reads one column of one row group.
type chunk struct {
	leaf
	group  parquet.RowGroup
	values parquet.ValueReader
	// left counts the rows still to come.
	left int
	// unused are the values of the last read that are still to be appended. The next read spoils them.
	unused []parquet.Value
	buffer [128]parquet.Value
	// size and err tell of the last rows appended.
	size int
	err  error
}

// appendRows appends exactly the next rows. The chunk must end with its last row, and no sooner.
func (c *chunk) appendRows(builder array.Builder, rows int) error {
	if c.values == nil {
		c.values = parquet.NewColumnChunkValueReader(c.group.ColumnChunks()[c.Index()])
	}
	list, isList := builder.(*array.ListBuilder)
	if isList {
		builder = list.ValueBuilder()
	}
	if texts, ok := builder.(*array.StringBuilder); ok {
		texts.ReserveData(c.size + c.size/8) // Growing would copy the text several times.
	}
	c.size, c.left = 0, c.left-rows
	for started := 0; c.size <= maxColumnBytes; c.unused = c.unused[1:] {
		if len(c.unused) == 0 {
			n, err := c.values.ReadValues(c.buffer[:])
			if c.unused = c.buffer[:n]; err != nil && !errors.Is(err, io.EOF) {
				return err
			}
		}
		ended := len(c.unused) == 0
		startsRow := !ended && c.unused[0].RepetitionLevel() == 0
		switch {
		case started == rows && (ended && c.left == 0 || startsRow && c.left > 0):
			return nil
		case ended, started == rows && startsRow, started == 0 && !startsRow:
			return errors.New("it does not have as many rows as the footer says")
		case startsRow:
			if started++; isList {
				list.Append(true) // A null list is empty.
			}
		}
		if c.unused[0].DefinitionLevel() >= c.itemLevel {
			c.size += arrow.Float64SizeBytes + c.appendValue(builder, c.unused[0]) // Every value takes some room.
		}
	}
	return errors.New("a batch of its rows is longer than the limit of 1 GiB")
}

// appendValue returns the length of the text that it appends.
func (l leaf) appendValue(builder array.Builder, value parquet.Value) int {
	if value.IsNull() {
		builder.AppendNull()
		return 0
	}
	switch builder := builder.(type) {
	case *array.BooleanBuilder:
		builder.Append(value.Boolean())
	case *array.Float64Builder:
		builder.Append(l.number(value))
	case *array.StringBuilder:
		if value.Kind() == parquet.ByteArray {
			builder.BinaryBuilder.Append(value.ByteArray())
			return len(value.ByteArray())
		}
		builder.Append(spell(l.number(value)))
	}
	return 0
}

func (l leaf) number(value parquet.Value) float64 {
	switch kind := value.Kind(); {
	case kind == parquet.Double:
		return value.Double()
	case kind == parquet.Float:
		return float64(value.Float())
	case kind == parquet.Int64:
		return float64(value.Int64())
	case l.unsigned:
		return float64(value.Uint32())
	}
	return float64(value.Int32())
}

// spell writes a code as an integer, also if it was stored as a real.
func spell(code float64) string {
	if math.Abs(code) <= 1<<53 && code == math.Trunc(code) {
		return strconv.FormatInt(int64(code), 10)
	}
	return fmt.Sprint(code)
}
