package outputs

import (
	"io"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
)

// Batch holds rows of several tables that are committed together. The zero Batch is empty.
type Batch struct {
	tables map[string]anyRows
}

type anyRows interface {
	write(io.Writer) error
	join(anyRows) anyRows
}

type rows[T any] []T

// Add puts rows into a batch.
func (t Table[T]) Add(b *Batch, more ...T) {
	if len(more) > 0 {
		b.add(t.Name, rows[T](more))
	}
}

// Append adds all the rows of another batch.
func (b *Batch) Append(other Batch) {
	for name, more := range other.tables {
		b.add(name, more)
	}
}

func (b *Batch) add(table string, more anyRows) {
	if b.tables == nil {
		b.tables = map[string]anyRows{}
	}
	b.tables[table] = more.join(b.tables[table])
}

// join returns earlier followed by r, in storage that the caller of Add does not hold.
func (r rows[T]) join(earlier anyRows) anyRows {
	first, _ := earlier.(rows[T])
	return append(first, r...)
}

func (r rows[T]) write(w io.Writer) error {
	for i := range r {
		repairText(reflect.ValueOf(&r[i]).Elem())
	}
	writer := parquet.NewGenericWriter[T](w, parquet.Compression(&pageCodec{}))
	if _, err := writer.Write(r); err != nil {
		return err
	}
	return writer.Close()
}

// repairText replaces invalid UTF-8, which Parquet would store and pandas and DuckDB then refuse.
func repairText(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		if !utf8.ValidString(v.String()) {
			v.SetString(strings.ToValidUTF8(v.String(), "\uFFFD"))
		}
	case reflect.Pointer:
		repairText(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			repairText(v.Field(i))
		}
	case reflect.Slice:
		for i := range v.Len() {
			repairText(v.Index(i))
		}
	default:
	}
}
