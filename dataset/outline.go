package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/s2"
)

const (
	// outlined is the most that an outline can give.
	outlined = PublicTests | Validators
	// minOutlinedBytes of JSON take long enough to read that an outline pays.
	minOutlinedBytes = 4 << 20
)

// outline is a cached copy of a split without its bulky parts. JSON Lines has no index,
// so without one every start and every stage would read the whole split.
// The file is a compressed gob stream: an outlineHead, and then the problems.
type outline struct {
	path string
	// stamp changes when the split's files do, or the program that reads them.
	stamp string
	// source opens the split itself, once.
	source func() (*Split, error)
}

type outlineHead struct {
	Stamp    string
	Files    []File
	Language Language
	Copies   map[int]string
}

// openSplit opens a split by its outline where it has one, and leaves one where that will pay.
func (o Options) openSplit(ctx context.Context, name string, paths []string) (*Split, error) {
	stamp, worthwhile := stampFiles(paths)
	if o.CacheDir == "" || !worthwhile {
		return openFiles(name, paths)
	}
	key := sha256.Sum256([]byte(Absolute(paths[0]) + "\x00" + name))
	cached := &outline{
		path:   filepath.Join(o.CacheDir, "outlines", fmt.Sprintf("%.16x", key)),
		stamp:  stamp,
		source: sync.OnceValues(func() (*Split, error) { return openFiles(name, paths) }),
	}
	head, err := cached.read(func(Problem) bool { return false })
	if err != nil {
		source, err := cached.source()
		if err != nil {
			return nil, err
		}
		if head, err = cached.write(ctx, source); err != nil {
			return source, ctx.Err() // A cache that is full or read-only costs only time.
		}
	}
	split := &Split{Name: name, language: head.Language, copies: head.Copies, outline: cached}
	for i, file := range head.Files {
		file.Path = paths[i]
		split.parts = append(split.parts, part{File: file})
	}
	return split, nil
}

// stampFiles describes the files and this program by their paths, sizes and times of change.
func stampFiles(paths []string) (stamp string, worthwhile bool) {
	program, err := os.Executable()
	if err != nil {
		return "", false
	}
	var jsonBytes int64
	for _, path := range append([]string{program}, paths...) {
		info, err := os.Stat(path)
		if err != nil {
			return "", false
		}
		stamp += fmt.Sprintln(Absolute(path), info.Size(), info.ModTime().UnixNano())
		if path != program && !isParquet(path) {
			jsonBytes += info.Size()
		}
	}
	return stamp, jsonBytes >= minOutlinedBytes
}

func isParquet(path string) bool { return strings.EqualFold(filepath.Ext(path), ".parquet") }

func (o *outline) write(ctx context.Context, source *Split) (outlineHead, error) {
	head := outlineHead{Stamp: o.stamp, Files: source.Files(), Language: source.language, Copies: source.Copies()}
	if err := os.MkdirAll(filepath.Dir(o.path), 0o700); err != nil {
		return head, err
	}
	draft, err := os.CreateTemp(filepath.Dir(o.path), "draft-*")
	if err != nil {
		return head, err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	// S2 checks each block before it gives it out, so damage is met before its problems are.
	blocks := s2.NewWriter(draft, s2.WriterConcurrency(1))
	encoder := gob.NewEncoder(blocks)
	if err := encoder.Encode(head); err != nil {
		return head, err
	}
	for p, err := range source.Problems(ctx, outlined) {
		if err == nil {
			err = encoder.Encode(p)
		}
		if err != nil {
			return head, err
		}
	}
	if err := errors.Join(blocks.Close(), draft.Close()); err != nil {
		return head, err
	}
	return head, os.Rename(draft.Name(), o.path)
}

// read returns the head, having passed problems to yield for as long as it wants them.
func (o *outline) read(yield func(Problem) bool) (head outlineHead, err error) {
	file, err := os.Open(o.path)
	if err != nil {
		return head, err
	}
	defer file.Close()
	decoder := gob.NewDecoder(s2.NewReader(file))
	if err := decoder.Decode(&head); err != nil {
		return head, err
	}
	if head.Stamp != o.stamp {
		return head, errors.New("the outline is of other files")
	}
	for _, f := range head.Files {
		for range f.Rows {
			var p Problem
			if err := decoder.Decode(&p); err != nil || !yield(p) {
				return head, err
			}
		}
	}
	return head, nil
}

// problems turns to the split's own files for bulky parts, and wherever the outline fails.
func (o *outline) problems(ctx context.Context, files []File, columns Columns) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		given := 0
		if columns&^outlined == 0 {
			_, err := o.read(func(p Problem) bool {
				if err := ctx.Err(); err != nil {
					yield(Problem{}, err)
					return false
				}
				if columns&PublicTests == 0 {
					p.Tests = nil
				}
				if columns&Validators == 0 {
					p.Validators, p.Checker = nil, nil
				}
				given++
				return yield(p, nil)
			})
			if err == nil {
				return
			}
			_ = os.Remove(o.path) // for the next run to make anew
		}
		source, err := o.source()
		if err == nil && !slices.Equal(source.Files(), files) {
			_ = os.Remove(o.path)
			err = fmt.Errorf("%s: the data changed while it was in use; run the command again", files[0].Path)
		}
		if err != nil {
			yield(Problem{}, err)
			return
		}
		for p, err := range source.Problems(ctx, columns) {
			if given--; (given < 0 || err != nil) && !yield(p, err) {
				return
			}
		}
	}
}
