package dataset

import (
	"context"
	"fmt"
	"iter"
	"os"
	"strings"

	"stab/dataset/internal/batch"
)

// Split is a checked, non-empty list of problems. It is safe for concurrent use.
type Split struct {
	Name  string
	parts []part
	names nameCounts
	// apps is nil unless the split is APPS', whose problems come with their ids.
	apps *appsIndex
	// outline, if there is one, gives the problems in place of the parts.
	outline *outline
}

// File is one of the files of a split.
type File struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	Rows  int    `json:"rows"`
	// Fingerprint is a SHA-256, in hex: of a JSON Lines file, or of a Parquet file's size and
	// last mebibyte, or its footer if that is longer. It does not depend on the path.
	Fingerprint string `json:"fingerprint"`
}

// part is a file and the way to its problems, which still lack ID and Split.
type part struct {
	File
	problems func(Columns) iter.Seq2[Problem, error]
}

func openSplit(name string, paths []string) (*Split, error) {
	s := &Split{Name: name, names: nameCounts{}}
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a regular file", path)
		}
		if err := s.addFile(path, info.Size()); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	if s.Len() == 0 {
		return nil, fmt.Errorf("%s: split %s is empty: it has no rows", strings.Join(paths, ", "), name)
	}
	s.names = s.names.repeated()
	return s, nil
}

func (s *Split) addFile(path string, size int64) error {
	if len(s.parts) == 0 && isAPPSFile(path) {
		s.apps = newAPPSIndex()
	}
	if s.apps != nil {
		return s.addAPPSFile(path, size)
	}
	file := &batch.File{Path: path}
	if err := file.Check(schema(Everything), schema(StatementOnly)[:1], s.survey); err != nil {
		return err
	}
	s.parts = append(s.parts, part{
		File{Path: path, Bytes: size, Rows: file.Len, Fingerprint: file.Fingerprint},
		func(columns Columns) iter.Seq2[Problem, error] { return fileProblems(file, columns) },
	})
	return nil
}

// survey checks a row as far as it was read, and counts its name.
func (s *Split) survey(r batch.Row) error {
	p, err := row{r}.problem()
	s.names.add(p.Name)
	return err
}

func fileProblems(file *batch.File, columns Columns) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		for r, err := range file.Rows(schema(columns)) {
			if err != nil {
				yield(Problem{}, err)
				return
			}
			if p, err := (row{r}).problem(); !yield(p, err) || err != nil {
				return
			}
		}
	}
}

// Len returns the number of problems.
func (s *Split) Len() int {
	rows := 0
	for _, part := range s.parts {
		rows += part.Rows
	}
	return rows
}

// Files returns the split's files, in order.
func (s *Split) Files() []File {
	files := make([]File, len(s.parts))
	for i, part := range s.parts {
		files[i] = part.File
	}
	return files
}

// Problems streams the problems in the order of the files, reading only the columns asked for.
// It yields Len problems, or ends with an error. Each pass reads the files anew and gives the same ids.
func (s *Split) Problems(ctx context.Context, columns Columns) iter.Seq2[Problem, error] {
	return s.ProblemsFrom(ctx, columns, 0)
}

// ProblemsFrom is Problems for a reader that ignores those before the position first. They still
// come, since ids depend on them, but files that hold no others are read for statements alone.
func (s *Split) ProblemsFrom(ctx context.Context, columns Columns, first int) iter.Seq2[Problem, error] {
	if s.outline != nil {
		return s.outline.problems(ctx, s.Files(), columns)
	}
	return func(yield func(Problem, error) bool) {
		ids := identifier{s.names, map[string]int{}}
		end := 0
		for _, part := range s.parts {
			wanted := columns
			if end += part.Rows; end <= first {
				wanted = StatementOnly
			}
			for p, err := range part.problems(wanted) {
				if err != nil {
					yield(Problem{}, fmt.Errorf("%s: %w", part.Path, err))
					return
				}
				if err := ctx.Err(); err != nil {
					yield(Problem{}, err)
					return
				}
				if p.Split = s.Name; s.apps == nil {
					p.ID = ids.id(p)
				}
				if !yield(p, nil) {
					return
				}
			}
		}
	}
}
