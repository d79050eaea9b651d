package textfile_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"stab/dataset/textfile"
)

func compressed(t rapid.TB, method, text string) string {
	var packed bytes.Buffer
	var w io.WriteCloser = gzip.NewWriter(&packed)
	if method == "zstd" {
		var err error
		if w, err = zstd.NewWriter(&packed, zstd.WithWindowSize(1<<16), zstd.WithEncoderLevel(zstd.SpeedFastest)); err != nil {
			t.Fatal(err)
		}
	}
	_, err := io.WriteString(w, text)
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		piece := rapid.StringOf(rapid.SampledFrom([]rune("ab 1\t\n≤é😀\uFFFD"))).Draw(t, "piece")
		want := "In" + strings.Repeat(piece, rapid.SampledFrom([]int{1, 500}).Draw(t, "copies"))
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		saved, err := rapid.SampledFrom(encodings).Draw(t, "encoding").NewEncoder().String(strings.ReplaceAll(want, "\n", ending))
		if err != nil {
			t.Fatal(err)
		}
		if method := rapid.SampledFrom([]string{"", "gzip", "zstd"}).Draw(t, "compression"); method != "" {
			saved = compressed(t, method, saved)
		}
		var r io.Reader = strings.NewReader(saved)
		if rapid.Bool().Draw(t, "byte by byte") {
			r = iotest.OneByteReader(r)
		}
		if got, err := textfile.ReadAll(r, int64(len(want))); got != want || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestMarksOfJoinedFilesAreDropped(t *testing.T) {
	if got, err := textfile.ReadAll(strings.NewReader("\uFEFFa\r\n\uFEFFb\uFEFF"), 10); got != "a\nb\uFEFF" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "statement.txt")
	if _, err := textfile.Read(path, 100); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("absent file: %v", err)
	}
	for _, c := range []struct{ content, cause string }{
		{"one\r\ncaf\xe9\n", "line 2: byte 0xE9 is not UTF-8"},
		{"ends in half a \xe2\x89", "line 1: byte 0xE2 is not UTF-8"},
		{"\uFEFFcaf\xe9\n", "line 1: byte 0xE9 is not UTF-8"},
		{"I\x00n\x00", "UTF-16 without a byte order mark"},
		{"\xff\xfe\x00\x00I\x00\x00\x00", "UTF-32"},
		{"\x00\x00\xfe\xff\x00\x00\x00I", "UTF-32"},
		{"PK\x03\x04\x00", "not a text file"},
		{"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
		{strings.Repeat("x", 101), "limit of 100 bytes"},
		{compressed(t, "gzip", strings.Repeat("x", 1<<20)), "limit of 100 bytes"},
		{compressed(t, "gzip", "a short text")[:20], "truncated or corrupt"},
		{compressed(t, "zstd", "a short text")[:15], "truncated or corrupt"},
		{"\x1f\x8b", "truncated or corrupt"},
	} {
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := textfile.Read(path, 100)
		if err == nil || !strings.Contains(err.Error(), c.cause) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%.30q: got %v, want %q", c.content, err, c.cause)
		}
	}
}

func FuzzReadAll(f *testing.F) {
	for _, seed := range []string{"", "a\r\nb", "\xff\xfea\x00", "\xef\xbb\xbf≤", compressed(f, "gzip", "a\r"), compressed(f, "zstd", "a\r")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		text, err := textfile.ReadAll(strings.NewReader(content), 1000)
		if err == nil && (len(text) > 1000 || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("got %q", text)
		}
	})
}
