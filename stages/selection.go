package stages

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

// selection is the problems of a split that --only and --limit leave.
type selection struct {
	split *dataset.Split
	// only is nil when every id is wanted.
	only  map[string]bool
	count int
	// limit is 0 unless --limit leaves problems out.
	limit int
}

// openData opens a path, a location on the hub or, for the empty location, the demo set.
func openData(ctx context.Context, location string, options dataset.Options) (*dataset.Dataset, error) {
	if location == "" {
		return dataset.Demo(), nil
	}
	return dataset.OpenWith(ctx, location, options)
}

func (c Config) dataOptions() dataset.Options {
	return dataset.Options{Progress: c.Progress, CacheDir: c.CacheDir}
}

func selectProblems(ctx context.Context, split *dataset.Split, only []string, limit int) (*selection, error) {
	s := &selection{split: split, count: split.Len()}
	if len(only) > 0 {
		s.only = map[string]bool{}
		for _, id := range only {
			s.only[id] = true
		}
		s.count = len(s.only)
		missing, err := s.lacks(ctx, only)
		if err != nil {
			return nil, err
		}
		if len(missing) > 0 {
			return nil, fmt.Errorf("--only: the split %s has no problem with the id %s", split.Name, strings.Join(missing, " or "))
		}
	}
	if 0 < limit && limit < s.count {
		s.count, s.limit = limit, limit
	}
	return s, nil
}

// lacks returns, sorted, those of the ids that no selected problem has.
func (s *selection) lacks(ctx context.Context, ids []string) ([]string, error) {
	missing := map[string]bool{}
	for _, id := range ids {
		missing[id] = true
	}
	for p, err := range s.stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return nil, err
		}
		if delete(missing, p.ID); len(missing) == 0 {
			break
		}
	}
	return slices.Sorted(maps.Keys(missing)), nil
}

// stream reads the selected problems anew, with those columns alone.
func (s *selection) stream(ctx context.Context, columns dataset.Columns) iter.Seq2[dataset.Problem, error] {
	return s.streamFrom(ctx, columns, 0)
}

// streamFrom is stream, but the problems before the position first may lack the columns.
func (s *selection) streamFrom(ctx context.Context, columns dataset.Columns, first int) iter.Seq2[dataset.Problem, error] {
	return func(yield func(dataset.Problem, error) bool) {
		left := s.count
		for p, err := range s.split.ProblemsFrom(ctx, columns, first) { // No problem comes earlier in the split than in the selection.
			if err == nil && s.only != nil && !s.only[p.ID] {
				continue
			}
			if left--; !yield(p, err) || left == 0 {
				return
			}
		}
	}
}

// describeInput records a split for the manifest.
func describeInput(location string, split *dataset.Split) outputs.Input {
	input := outputs.Input{Location: dataset.Absolute(location), Split: split.Name}
	for _, f := range split.Files() {
		input.Files = append(input.Files, outputs.InputFile{Path: f.Path, Bytes: f.Bytes, Hash: f.Fingerprint})
	}
	return input
}

// identify names a split by its content, so that moving the files changes nothing.
func identify(input outputs.Input) string {
	var hashes []string
	for _, f := range input.Files {
		hashes = append(hashes, f.Hash)
	}
	return input.Split + " " + digest(hashes...)
}

// digest is a short hash for a setting that is too long to show.
func digest(parts ...string) string {
	return outputs.Hash([]byte(strings.Join(parts, "\x00")))[:12]
}
