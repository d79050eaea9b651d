package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
)

// ErrNeedsWhole, from an Excerpt's Write or a server that ignores ranges, has the whole file fetched instead.
var ErrNeedsWhole = errors.New("a part of the file will not do")

// Excerpt is a way to keep a part of a large file.
type Excerpt struct {
	// Name ends the excerpt's file name. It must change when what Write keeps does.
	Name string
	// Write makes a file at path. Each of its reads of the source is one request.
	Write func(path string, source io.ReaderAt, size int64) error
}

// FetchExcerpts makes an excerpt of each file that the cache does not hold whole, or fetches
// the whole from a server that ignores ranges. It returns where each file or its excerpt is.
func (s *Snapshot) FetchExcerpts(ctx context.Context, paths []string, excerpt Excerpt) ([]string, error) {
	excerptPath := func(path string) string { return filepath.Join(s.root, "stab", s.Hash(path)+"."+excerpt.Name) }
	inHand := func(path string) bool {
		_, err := os.Stat(excerptPath(path))
		return err == nil || s.Has(path)
	}
	err := s.each(ctx, slices.DeleteFunc(slices.Clone(paths), inHand), -1, func(ctx context.Context, path string, progress *meter) error {
		if s.Hash(path) == "" {
			return s.fetch(ctx, path, progress)
		}
		unlock, err := s.lock(ctx, filepath.Base(excerptPath(path)), progress.waiting)
		if err != nil {
			return err
		}
		defer unlock()
		if inHand(path) {
			return nil
		}
		source := rangeReader(func(p []byte, offset int64) error { return s.readRange(ctx, path, p, offset, progress) })
		err = replace(excerptPath(path), func(draft string) error { return excerpt.Write(draft, source, s.Size(path)) })
		if errors.Is(err, ErrNeedsWhole) {
			return s.fetch(ctx, path, progress)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	local := make([]string, len(paths))
	for i, path := range paths {
		if local[i] = s.LocalPath(path); !s.Has(path) {
			local[i] = excerptPath(path)
		}
	}
	return local, nil
}

// rangeReader fills the whole of a buffer, or fails.
type rangeReader func(p []byte, offset int64) error

func (read rangeReader) ReadAt(p []byte, offset int64) (int, error) {
	if err := read(p, offset); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (s *Snapshot) readRange(ctx context.Context, path string, p []byte, offset int64, progress *meter) error {
	end := offset + int64(len(p))
	if offset < 0 || end > s.Size(path) {
		return fmt.Errorf("bytes %d to %d are outside its %d", offset, end, s.Size(path))
	}
	return s.client.retry(ctx, func() (bool, error) {
		if len(p) == 0 {
			return false, nil
		}
		response, err := s.client.get(ctx, s.address(path), fmt.Sprintf("%d-%d", offset, end-1))
		if err != nil {
			return false, err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusPartialContent {
			return false, ErrNeedsWhole
		}
		if err := s.checkContent(response, path, offset); err != nil {
			return false, err
		}
		n, err := io.ReadFull(io.TeeReader(response.Body, progress), p)
		if p, offset = p[n:], offset+int64(n); err != nil {
			return n > 0, transientError{error: err}
		}
		return true, nil
	})
}
