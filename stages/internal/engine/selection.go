package engine

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
)

// Selection is the problems of a split that --only and --limit leave.
type Selection struct {
	Split *dataset.Split
	Count int
	// Limit is 0 unless --limit leaves problems out.
	Limit int
	// Complete, unless nil, fills in what the data leaves out of a problem.
	Complete func(dataset.Problem) dataset.Problem
	// only is nil when every id is wanted.
	only map[string]bool
}

// OpenData opens a path, a location on the hub or, for the empty location, the demo set.
func OpenData(ctx context.Context, location string, options dataset.Options) (*dataset.Dataset, error) {
	if location == "" {
		return dataset.Demo(), nil
	}
	return dataset.OpenWith(ctx, location, options)
}

// Select fails if an id is not in the split. A limit of 0 is none.
func Select(ctx context.Context, split *dataset.Split, only []string, limit int) (*Selection, error) {
	s := &Selection{Split: split, Count: split.Len()}
	if len(only) > 0 {
		s.only = map[string]bool{}
		for _, id := range only {
			s.only[id] = true
		}
		s.Count = len(s.only)
		missing, err := s.Lacks(ctx, only)
		if err != nil {
			return nil, err
		}
		if len(missing) > 0 {
			return nil, fmt.Errorf("--only: the split %s has no problem with the id %s", split.Name, strings.Join(missing, " or "))
		}
	}
	if 0 < limit && limit < s.Count {
		s.Count, s.Limit = limit, limit
	}
	return s, nil
}

// Lacks returns, sorted, those of the ids that no selected problem has.
func (s *Selection) Lacks(ctx context.Context, ids []string) ([]string, error) {
	missing := map[string]bool{}
	for _, id := range ids {
		missing[id] = true
	}
	for p, err := range s.Stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return nil, err
		}
		if delete(missing, p.ID); len(missing) == 0 {
			break
		}
	}
	return slices.Sorted(maps.Keys(missing)), nil
}

// Stream reads the selected problems anew, with those columns alone.
func (s *Selection) Stream(ctx context.Context, columns dataset.Columns) iter.Seq2[dataset.Problem, error] {
	return s.streamFrom(ctx, columns, 0)
}

// streamFrom is Stream, but the problems before the position first may lack the columns.
func (s *Selection) streamFrom(ctx context.Context, columns dataset.Columns, first int) iter.Seq2[dataset.Problem, error] {
	return func(yield func(dataset.Problem, error) bool) {
		left := s.Count
		for p, err := range s.Split.ProblemsFrom(ctx, columns, first) { // No problem comes earlier in the split than in the selection.
			if err == nil && s.only != nil && !s.only[p.ID] {
				continue
			}
			if err == nil && s.Complete != nil {
				p = s.Complete(p)
			}
			if left--; !yield(p, err) || left == 0 {
				return
			}
		}
	}
}

// DescribeInput records a split for the manifest.
func DescribeInput(location string, split *dataset.Split) outputs.Input {
	input := outputs.Input{Location: dataset.Absolute(location), Split: split.Name}
	for _, f := range split.Files() {
		input.Files = append(input.Files, outputs.InputFile{Path: f.Path, Bytes: f.Bytes, Hash: f.Fingerprint})
	}
	return input
}

// Identify names a split by its content, so that moving the files changes nothing.
func Identify(input outputs.Input) string {
	var hashes []string
	for _, f := range input.Files {
		hashes = append(hashes, f.Hash)
	}
	return input.Split + " " + Digest(hashes...)
}
