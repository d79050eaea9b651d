package dataset

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"

	"stab/dataset/internal/batch"
)

// openFiles checks the files of a split. The first one's columns decide the schema.
func openFiles(name string, paths []string) (*Split, error) {
	var c *schema
	var s *Split
	var unknown error
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", path)
		}
		if c == nil {
			names, _ := (&batch.File{Path: path}).Names() // Checking the file explains an error.
			c, unknown = schemaOf(names)
			s = c.newSplit(name)
		}
		if err := c.addFile(s, path, info.Size()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, errors.Join(err, unknown))
		}
	}
	if s.Len() == 0 {
		return nil, fmt.Errorf("%s: split %s is empty: it has no rows", strings.Join(paths, ", "), name)
	}
	if names, ok := s.ids.(nameIDs); ok {
		s.ids = names.repeated()
	}
	return s, nil
}

func (c *schema) addFile(s *Split, path string, size int64) error {
	file, kept := &batch.File{Path: path, Lenient: c.lenient}, 0
	surveyed := c.columns(Everything)
	if !c.ownIDs {
		surveyed = surveyed[:1]
	} else if c.idsInStatement {
		surveyed = c.columns(StatementOnly)
	}
	err := file.Check(c.columns(Everything), surveyed, func(row batch.Row) error {
		r, err := c.readRow(row)
		kept += s.ids.add(r)
		return err
	})
	if err != nil {
		return err
	}
	s.parts = append(s.parts, part{File: File{path, size, kept, file.Fingerprint}, rows: file.Objects(), problems: func(parts Columns) iter.Seq2[Problem, error] {
		return func(yield func(Problem, error) bool) {
			for row, err := range file.Rows(c.columns(parts)) {
				var r record
				if err == nil {
					r, err = c.readRow(row)
				}
				if !yield(r.only(parts), err) || err != nil {
					return
				}
			}
		}
	}})
	return nil
}
