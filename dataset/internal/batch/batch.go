package batch

import (
	"iter"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// A batch holds about targetBytes of data, in at least one row and at most maxRows.
const (
	targetBytes = 4 << 20
	maxRows     = 256
)

// batch is a run of rows.
type batch struct {
	columns map[string]arrow.Array
	// places number the rows in their file, in a unit such as "line".
	unit   string
	places []int
	faults []error
}

// batcher gathers the rows that a reader appends to its builders, and sends them on in batches.
type batcher struct {
	*array.RecordBuilder
	columns []Column
	unit    string
	send    func(*batch) bool

	places []int
	faults []error
}

func (b *batcher) endRow(place int, fault error) {
	b.places, b.faults = append(b.places, place), append(b.faults, fault)
}

// flush sends the rows gathered, and reports whether more are wanted.
func (b *batcher) flush() bool {
	full := &batch{map[string]arrow.Array{}, b.unit, b.places, b.faults}
	for i, column := range b.columns {
		if b.Field(i).Len() > 0 { // Nothing is appended for a column that a Parquet file lacks.
			full.columns[column.Name] = b.Field(i).NewArray()
		}
	}
	b.places, b.faults = nil, nil
	return b.send(full)
}

// stream yields the rows that read appends. It runs read in a goroutine, one batch ahead.
func stream(columns []Column, read func(*batcher) error) iter.Seq2[Row, error] {
	fields := make([]arrow.Field, len(columns))
	for i, column := range columns {
		fields[i] = arrow.Field{Name: column.Name, Type: column.arrowType(), Nullable: true}
	}
	return sequence(func(yield func(Row) bool) error {
		batches, stop := make(chan *batch), make(chan struct{})
		b := &batcher{RecordBuilder: array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(fields, nil)), columns: columns}
		b.send = func(full *batch) bool {
			select {
			case batches <- full:
				return true
			case <-stop:
				return false
			}
		}
		var failure error
		go func() {
			defer close(batches)
			failure = read(b)
		}()
		defer func() {
			close(stop)
			for range batches { // The reader must end before its file is closed.
			}
		}()
		for full := range batches {
			for i := range full.places {
				if !yield(Row{full, i}) {
					return nil
				}
			}
		}
		return failure
	})
}

// sequence turns a function that pushes values into an iterator that ends with its error.
func sequence[T any](push func(yield func(T) bool) error) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		wanted := true
		err := push(func(value T) bool {
			wanted = yield(value, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(*new(T), err)
		}
	}
}
