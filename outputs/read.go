package outputs

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"github.com/parquet-go/parquet-go"
)

// Rows streams a table, one part in memory at a time.
func (t Table[T]) Rows(d *Dir) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		parts, err := d.partsToRead(t.Name, "")
		for i := 0; i < len(parts) && err == nil; i++ {
			var rows []T
			rows, err = t.readPart(d, parts[i])
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
		}
		if err != nil {
			var none T
			yield(none, err)
		}
	}
}

// Each calls visit on every row of a table.
func (t Table[T]) Each(d *Dir, visit func(T)) error {
	for row, err := range t.Rows(d) {
		if err != nil {
			return err
		}
		visit(row)
	}
	return nil
}

func (t Table[T]) readPart(d *Dir, part string) (rows []T, err error) {
	path := d.path(t.Name, part)
	defer func() {
		if cause := recover(); cause != nil { // The library panics on some damaged files.
			rows, err = nil, damaged(path, fmt.Errorf("%v", cause))
		}
	}()
	rows, err = parquet.ReadFile[T](path)
	switch {
	case errors.As(err, new(*fs.PathError)):
		return nil, fmt.Errorf("reading %s: %w", path, err)
	case err != nil:
		return nil, damaged(path, err)
	}
	return rows, nil
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged: %w; delete it, and the command that made it makes it again", path, cause)
}
