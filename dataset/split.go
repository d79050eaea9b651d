package dataset

import (
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
)

// Split is a checked, non-empty list of problems. It is safe for concurrent use.
type Split struct {
	Name   string
	parts  []part
	schema *schema
	ids    identifier
	// language is that of all the solutions, or empty.
	language Language
	packages bool
	copies   map[int]string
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
	// rows gives each row whole, as JSON. It is nil for folders.
	rows iter.Seq2[string, error]
}

func (c *schema) newSplit(name string) *Split {
	s := &Split{Name: name, schema: c, ids: nameIDs{}, language: c.language, packages: c.packages, copies: map[int]string{}}
	if c.ownIDs {
		s.ids = &ownIDs{taken: numbering{}, seen: map[[sha256.Size]byte]string{}, copies: s.copies}
	}
	return s
}

// MayHold reports whether the split can have solutions in a language.
func (s *Split) MayHold(language Language) bool { return s.language == "" || s.language == language }

// HasPackages reports whether the problems' wrong and slow solutions say what is expected of them, as in packages.
func (s *Split) HasPackages() bool { return s.packages }

// Repeats returns how many rows are left out for being exact copies of others, id included.
func (s *Split) Repeats() int { return len(s.copies) }

// Copies maps the position of each such row, among all the rows from 0, to the id of the problem that it repeats.
func (s *Split) Copies() map[int]string { return s.copies }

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
		identify, end := s.ids.pass(), 0
		for _, part := range s.parts {
			wanted := columns
			if end += part.Rows; end <= first {
				wanted = StatementOnly
			}
			for p, err := range part.problems(wanted) {
				if err == nil {
					err = identify(&p)
				}
				if err != nil {
					yield(Problem{}, fmt.Errorf("%s: %w", part.Path, err))
					return
				}
				if err := ctx.Err(); err != nil {
					yield(Problem{}, err)
					return
				}
				if p.Split = s.Name; p.ID != "" && !yield(p, nil) {
					return
				}
			}
		}
	}
}
