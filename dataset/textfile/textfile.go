// Package textfile reads text files: plain or compressed with gzip or Zstandard, in UTF-8 or,
// after a byte order mark, UTF-16, and with any line ending.
// What comes out is UTF-8 with no mark and with "\n" between lines.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the text of a file. It fails as soon as the text exceeds limit bytes.
// Errors name the file.
func Read(path string, limit int64) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := ReadAll(file, limit)
	if _, named := errors.AsType[*os.PathError](err); err != nil && !named {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, err
}

// ReadAll is Read for a stream, such as the standard input.
func ReadAll(r io.Reader, limit int64) (string, error) {
	decoded := NewReader(r)
	text, err := io.ReadAll(io.LimitReader(decoded, limit))
	if err != nil {
		return "", err
	}
	switch _, err := io.ReadFull(decoded, make([]byte, 1)); {
	case err == nil:
		return "", fmt.Errorf("the text is longer than the limit of %d bytes", limit)
	case !errors.Is(err, io.EOF):
		return "", err
	}
	return string(text), nil
}

// NewReader returns a reader of r's text. Reading fails, naming the line, at bytes that are not text.
func NewReader(r io.Reader) io.Reader {
	plain, err := decompress(r)
	if err != nil {
		return failure{err}
	}
	head, plain := peek(plain)
	if bytes.HasPrefix(head, []byte("version https://git-lfs.")) {
		return failure{errors.New("it is a Git LFS pointer, not the file itself: run `git lfs pull`")}
	}
	return transform.NewReader(plain, transform.Chain(unicode.BOMOverride(transform.Nop), &cleaner{}))
}

func decompress(r io.Reader) (io.Reader, error) {
	head, r := peek(r)
	var err error
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		r, err = gzip.NewReader(r)
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")):
		// A decoder without concurrency starts no goroutine, and needs no closing.
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	default:
		return r, nil
	}
	if err != nil {
		return nil, damaged(err)
	}
	return compressed{r}, nil
}

// peek returns the first bytes of r, and a reader of the whole, read errors included.
func peek(r io.Reader) ([]byte, io.Reader) {
	buffered := bufio.NewReaderSize(r, 64<<10)
	head, err := buffered.Peek(64)
	if err != nil {
		return head, io.MultiReader(bytes.NewReader(head), failure{err})
	}
	return head, buffered
}

// compressed explains the errors of a decompressor.
type compressed struct{ io.Reader }

func (c compressed) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}

func damaged(err error) error {
	return fmt.Errorf("the compressed data is truncated or corrupt: %w", err)
}

// failure is a reader that only fails.
type failure struct{ err error }

func (f failure) Read([]byte) (int, error) { return 0, f.err }
