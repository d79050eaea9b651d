package batch

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
)

// Row is one row of a batch.
type Row struct {
	batch *batch
	index int
}

// Place says where the row is in its file, such as "line 7".
func (r Row) Place() string { return fmt.Sprint(r.batch.unit, " ", r.batch.places[r.index]) }

// Fault says what is wrong with a row of a Lenient file. Its cells hold what could be read.
func (r Row) Fault() error { return r.batch.faults[r.index] }

// Cell returns the value of a column; the zero Cell if that was not read.
func (r Row) Cell(column string) Cell { return Cell{values: r.batch.columns[column], index: r.index} }

// Cell is one value of a row. A null, or the zero Cell, reads as zero or empty.
type Cell struct {
	values arrow.Array
	index  int
	item   bool
}

// IsNull reports whether there is no value.
func (c Cell) IsNull() bool { return c.values == nil || c.values.IsNull(c.index) }

// Bytes returns a Text, Label or JSON value, valid UTF-8 or not.
// The items of a list are bulky, and share their column's memory; other values are copies.
func (c Cell) Bytes() string {
	if c.IsNull() {
		return ""
	}
	if c.item {
		return c.values.ValueStr(c.index)
	}
	return strings.Clone(c.values.ValueStr(c.index))
}

// Text is Bytes with U+FFFD in place of what is not UTF-8.
func (c Cell) Text() string {
	text := c.Bytes()
	if utf8.ValidString(text) { // several times faster than the repair
		return text
	}
	return strings.ToValidUTF8(text, "\uFFFD")
}

// Number returns an Integer or Real value, exactly up to 2^53. NaN is taken for null.
func (c Cell) Number() float64 {
	values, ok := c.values.(*array.Float64)
	if !ok || c.IsNull() || math.IsNaN(values.Value(c.index)) {
		return 0
	}
	return values.Value(c.index)
}

// Bool returns a Boolean value.
func (c Cell) Bool() bool {
	values, ok := c.values.(*array.Boolean)
	return ok && !c.IsNull() && values.Value(c.index)
}

// Items returns the items of a list.
func (c Cell) Items() []Cell {
	list, ok := c.values.(*array.List)
	if !ok || c.IsNull() {
		return nil
	}
	start, end := list.ValueOffsets(c.index)
	items := make([]Cell, end-start)
	for i := range items {
		items[i] = Cell{values: list.ListValues(), index: int(start) + i, item: true}
	}
	return items
}
