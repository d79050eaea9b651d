package batch

import (
	"cmp"
	"errors"
	"fmt"
	"sync"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/bitutil"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/apache/arrow/go/v17/parquet"
	"github.com/apache/arrow/go/v17/parquet/file"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
)

// levelsPerRead is small because the values in hand keep their pages in memory.
const levelsPerRead = 256

// chunkReader reads one column of one row group.
type chunkReader interface {
	// read returns exactly the next rows. If they are the last, the chunk must end with them.
	read(rows int, last bool) (arrow.Array, error)
}

func openChunk(group *file.RowGroupReader, field pqarrow.SchemaField, sums *checksums) (chunkReader, error) {
	stored := leaf(field)
	pages, err := group.GetColumnPageReader(stored.ColIndex)
	if err != nil {
		return nil, err
	}
	column := group.MetaData().Schema.Column(stored.ColIndex)
	checked := &checkedPages{PageReader: pages, column: column, checksums: sums}
	scratch := &sync.Pool{New: func() any { return memory.NewResizableBuffer(memory.DefaultAllocator) }}
	levels := stored.LevelInfo
	switch decoder := file.NewColumnReader(column, checked, cappedAllocator{memory.DefaultAllocator}, scratch).(type) {
	case *file.ByteArrayColumnChunkReader:
		return newChunk(decoder, checked, levels, buildStrings), nil
	case *file.BooleanColumnChunkReader:
		return newChunk(decoder, checked, levels, buildBooleans), nil
	case *file.Int32ColumnChunkReader:
		if arrow.IsUnsignedInteger(stored.Field.Type.ID()) {
			return newChunk(decoder, checked, levels, buildNumbers[int32, uint32]), nil
		}
		return newChunk(decoder, checked, levels, buildNumbers[int32, int32]), nil
	case *file.Int64ColumnChunkReader:
		return newChunk(decoder, checked, levels, buildNumbers[int64, int64]), nil
	case *file.Float32ColumnChunkReader:
		return newChunk(decoder, checked, levels, buildNumbers[float32, float32]), nil
	case *file.Float64ColumnChunkReader:
		return newChunk(decoder, checked, levels, buildNumbers[float64, float64]), nil
	}
	return nil, fmt.Errorf("its storage type %s is not supported", column.PhysicalType())
}

type decoder[T any] interface {
	ReadBatch(size int64, values []T, definition, repetition []int16) (levels int64, read int, err error)
	Err() error
}

// chunk assembles rows from Parquet's levels. A repetition level of 0 starts a row, and
// the definition level tells a value from a null, and both from an empty list.
type chunk[T any] struct {
	decoder decoder[T]
	pages   *checkedPages
	levels  file.LevelInfo
	build   func(items []T, present []bool) arrow.Array

	// items and present are room for read to use again.
	items   []T
	present []bool

	// These have been decoded but not used.
	definition, repetition []int16
	values                 []T
	buffers                struct {
		definition, repetition [levelsPerRead]int16
		values                 [levelsPerRead]T
	}
}

func newChunk[T any](d decoder[T], pages *checkedPages, levels file.LevelInfo, build func([]T, []bool) arrow.Array) chunkReader {
	return &chunk[T]{decoder: d, pages: pages, levels: levels, build: build}
}

// more reports whether there is another level, decoding some if need be.
func (c *chunk[T]) more() (bool, error) {
	if len(c.definition) > 0 {
		return true, nil
	}
	b := &c.buffers
	levels, values, err := c.decoder.ReadBatch(levelsPerRead, b.values[:], b.definition[:], b.repetition[:])
	if err := cmp.Or(err, c.pages.Err(), c.decoder.Err()); err != nil {
		return false, err
	}
	c.definition, c.repetition, c.values = b.definition[:levels], b.repetition[:levels], b.values[:values]
	return levels > 0, nil
}

func (c *chunk[T]) read(rows int, last bool) (arrow.Array, error) {
	items, present := c.items[:0], c.present[:0]
	defer func() {
		clear(items) // or they keep their pages in memory
		c.items, c.present = items, present
	}()
	offsets := make([]int32, 0, rows+1)
	for {
		more, err := c.more()
		if err != nil {
			return nil, err
		}
		if !more || c.repetition[0] == 0 && len(offsets) == rows {
			if len(offsets) < rows || more && last {
				return nil, errors.New("it does not have as many rows as the footer says")
			}
			return c.array(items, present, append(offsets, int32(len(items)))), nil
		}
		definition := c.definition[0]
		if c.repetition[0] == 0 {
			offsets = append(offsets, int32(len(items)))
		}
		c.definition, c.repetition = c.definition[1:], c.repetition[1:]
		switch {
		case len(offsets) == 0, definition > c.levels.DefLevel, len(items) == maxValues:
			return nil, errors.New("its levels are impossible")
		case definition == c.levels.DefLevel:
			items, present, c.values = append(items, c.values[0]), append(present, true), c.values[1:]
		case definition >= c.levels.RepeatedAncestorDefLevel:
			items, present = append(items, *new(T)), append(present, false)
		}
	}
}

// array returns the items, cut into lists at the offsets if the column repeats. A null list is empty.
func (c *chunk[T]) array(items []T, present []bool, offsets []int32) arrow.Array {
	values := c.build(items, present)
	if c.levels.RepLevel == 0 {
		return values
	}
	buffers := []*memory.Buffer{nil, memory.NewBufferBytes(arrow.Int32Traits.CastToBytes(offsets))}
	return array.NewListData(array.NewData(arrow.ListOf(values.DataType()), len(offsets)-1, buffers, []arrow.ArrayData{values.Data()}, 0, 0))
}

// buildStrings leaves the text in its pages, which Arrow never uses again, and makes views of it.
func buildStrings(items []parquet.ByteArray, present []bool) arrow.Array {
	views, validity := make([]arrow.ViewHeader, len(items)), make([]byte, bitutil.BytesForBits(int64(len(items))))
	buffers := append(make([]*memory.Buffer, 0, 2+len(items)), memory.NewBufferBytes(validity), memory.NewBufferBytes(arrow.GetBytes(views)))
	texts, size := make([]memory.Buffer, len(items)), 0
	for i, item := range items {
		size = capped(size + len(item))
		bitutil.SetBitTo(validity, i, present[i])
		if views[i].SetBytes(item); !views[i].IsInline() {
			views[i].SetIndexOffset(int32(i), 0)
		}
		texts[i].Reset(item)
		buffers = append(buffers, &texts[i])
	}
	return array.NewStringViewData(array.NewData(arrow.BinaryTypes.StringView, len(items), buffers, nil, array.UnknownNullCount, 0))
}

func buildBooleans(items, present []bool) arrow.Array {
	builder := array.NewBooleanBuilder(memory.DefaultAllocator)
	builder.AppendValues(items, present)
	return builder.NewArray()
}

// buildNumbers converts numbers that are stored as one type, and meant as another.
func buildNumbers[Stored, Meant int32 | uint32 | int64 | float32 | float64](items []Stored, present []bool) arrow.Array {
	numbers := make([]float64, len(items))
	for i, item := range items {
		numbers[i] = float64(Meant(item))
	}
	builder := array.NewFloat64Builder(memory.DefaultAllocator)
	builder.AppendValues(numbers, present)
	return builder.NewArray()
}
