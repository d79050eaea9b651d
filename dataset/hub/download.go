package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"
)

const parallelFiles = 4

var errChecksum = errors.New("what was downloaded does not match the hub's checksum")

// Fetch puts whole files in the cache, at their LocalPath. It goes on from where
// an earlier download stopped, and keeps only content that matches the hub's checksum.
func (s *Snapshot) Fetch(ctx context.Context, paths []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), s.Has)
	var total int64
	for _, path := range paths {
		total += s.Size(path)
	}
	return s.each(ctx, paths, total, s.fetch)
}

// each brings files into the cache, several at a time. total is their bytes, or -1 if not known.
func (s *Snapshot) each(ctx context.Context, paths []string, total int64, bring func(context.Context, string, *meter) error) error {
	if len(paths) > 0 {
		if s.offline != nil {
			return fmt.Errorf("%s: %w", paths[0], s.offline)
		}
		progress := newMeter(s.client, s.repo, paths, total)
		workers := pool.New().WithMaxGoroutines(parallelFiles).WithContext(ctx).WithCancelOnError().WithFirstError()
		for _, path := range paths {
			workers.Go(func(ctx context.Context) error {
				if err := bring(ctx, path, progress); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				return nil
			})
		}
		err := workers.Wait()
		progress.finish(err == nil)
		if err != nil {
			return err
		}
	}
	s.saveRef()
	return nil
}

func (s *Snapshot) fetch(ctx context.Context, path string, progress *meter) error {
	name := s.Hash(path)
	if name == "" {
		return errors.New("the hub gives no checksum for it; if the repository is gated, accept its terms on its page and set HF_TOKEN")
	}
	unlock, err := s.lock(ctx, name, progress.waiting)
	if err != nil {
		return err
	}
	defer unlock()
	if s.Has(path) {
		progress.skip(s.Size(path))
		return nil
	}
	blob := filepath.Join(s.root, "blobs", name)
	if hasSize(blob, s.Size(path)) {
		progress.skip(s.Size(path))
	} else if err := s.download(ctx, path, blob, progress); err != nil {
		return err
	}
	return link(blob, s.LocalPath(path))
}

func (s *Snapshot) download(ctx context.Context, path, blob string, progress *meter) error {
	if err := os.MkdirAll(filepath.Dir(blob), 0o777); err != nil {
		return err
	}
	draft := blob + ".incomplete"
	err := s.complete(ctx, path, draft, progress)
	if errors.Is(err, errChecksum) { // The fault may have been in the part kept from before.
		err = s.complete(ctx, path, draft, progress)
	}
	if err != nil {
		return err
	}
	// Without locks, another process may have been first.
	if err := os.Rename(draft, blob); err != nil && !hasSize(blob, s.Size(path)) {
		return err
	}
	return nil
}

// complete adds to a draft what it lacks. It removes a draft that turns out wrong.
func (s *Snapshot) complete(ctx context.Context, path, draft string, progress *meter) error {
	// Not O_APPEND: two writers without a lock then put the same bytes in the same places.
	file, err := os.OpenFile(draft, os.O_CREATE|os.O_RDWR, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	size, sum := s.Size(path), newChecksum(s.Hash(path), s.Size(path))
	have, err := io.Copy(sum, file)
	if err != nil {
		return err
	}
	progress.skip(have)
	if have < size {
		err = s.client.retry(ctx, func() (bool, error) {
			n, err := s.copyFrom(ctx, io.MultiWriter(file, sum, progress), path, have)
			have += n
			return n > 0, err
		})
	}
	if err != nil {
		return err
	}
	if got := hex.EncodeToString(sum.Sum(nil)); got != s.Hash(path) {
		progress.skip(-have)
		return errors.Join(fmt.Errorf("%w: it is %.12s, not %.12s", errChecksum, got, s.Hash(path)), os.Remove(draft))
	}
	return file.Sync()
}

// newChecksum returns the kind of hash that want is.
func newChecksum(want string, size int64) hash.Hash {
	if len(want) == hex.EncodedLen(sha256.Size) {
		return sha256.New()
	}
	sum := sha1.New()
	_, _ = fmt.Fprintf(sum, "blob %d\x00", size) // as Git names a file
	return sum
}

// copyFrom copies a file, from an offset to its end, in one request.
func (s *Snapshot) copyFrom(ctx context.Context, w io.Writer, path string, offset int64) (int64, error) {
	response, err := s.client.get(ctx, s.address(path), rangeFrom(offset))
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	if err := s.checkContent(response, path, offset); err != nil {
		return 0, err
	}
	if response.StatusCode == http.StatusOK { // The server ignores ranges.
		if _, err := copyExactly(io.Discard, response.Body, offset); err != nil {
			return 0, err
		}
	}
	return copyExactly(w, response.Body, s.Size(path)-offset)
}

func rangeFrom(offset int64) string {
	if offset == 0 {
		return ""
	}
	return fmt.Sprint(offset, "-")
}

// checkContent refuses an answer that cannot be the file, or the part of it that starts at offset.
func (s *Snapshot) checkContent(response *http.Response, path string, offset int64) error {
	size, host := s.Size(path), response.Request.URL.Host
	if response.StatusCode == http.StatusPartialContent {
		got := response.Header.Get("Content-Range")
		if !strings.HasPrefix(got, fmt.Sprintf("bytes %d-", offset)) || !strings.HasSuffix(got, fmt.Sprint("/", size)) {
			return fmt.Errorf("%s sent the range %.60q when asked for byte %d of %d", host, got, offset, size)
		}
		return nil
	}
	switch {
	case response.ContentLength == size:
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return fmt.Errorf("%s sent an HTML page in its place; check HF_ENDPOINT and any proxy", host)
	case response.ContentLength >= 0:
		return fmt.Errorf("%s sent %d bytes, but the hub lists it with %d", host, response.ContentLength, size)
	}
	return nil
}

func copyExactly(w io.Writer, body io.Reader, length int64) (int64, error) {
	n, err := io.CopyN(w, body, length)
	if errors.Is(err, io.EOF) {
		err = transientError{error: fmt.Errorf("the download ended %d bytes early", length-n)}
	}
	return n, err
}
