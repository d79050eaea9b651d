package batch

import (
	"encoding/json"
	"errors"
	"io"
	"iter"
	"math"

	"github.com/parquet-go/parquet-go"
)

// Objects yields each row with all its columns, as a JSON object. A malformed row of a Lenient file is empty.
func (f *File) Objects() iter.Seq2[string, error] {
	return sequence(func(yield func(string) bool) error {
		source, isParquet, err := f.open()
		if err != nil {
			return err
		}
		defer source.Close()
		if isParquet {
			file, err := openParquet(source)
			if err != nil {
				return err
			}
			return parquetObjects(file, yield)
		}
		for row, err := range splitJSON(source, f.Lenient) {
			if row.malformed != nil {
				row.text = ""
			}
			if err != nil || !yield(row.text) {
				return err
			}
		}
		return nil
	})
}

func parquetObjects(file *parquet.File, yield func(string) bool) error {
	reader := parquet.NewReader(file)
	defer reader.Close()
	for {
		row := map[string]any{}
		if err := guard(func() error { return reader.Read(&row) }); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		text, err := json.Marshal(forJSON(row))
		if err != nil || !yield(string(text)) {
			return err
		}
	}
}

// forJSON makes texts of bytes and null of NaN, and takes a list out of the groups that Parquet wraps it in.
func forJSON(value any) any {
	switch v := value.(type) {
	case []byte:
		return string(v)
	case float64:
		if math.IsNaN(v) {
			return nil
		}
	case []any:
		for i := range v {
			v[i] = forJSON(v[i])
		}
	case map[string]any:
		for name, member := range v {
			if len(v) == 1 && (name == "list" || name == "element" || name == "item") {
				return forJSON(member)
			}
			v[name] = forJSON(member)
		}
	}
	return value
}
