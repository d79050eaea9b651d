package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stab/dataset"
)

// outlinedFile is large enough for an outline of several blocks.
type outlinedFile struct {
	path, content, cache string
}

func newOutlinedFile(t *testing.T, format string) outlinedFile {
	var content strings.Builder
	for i := range 45 {
		fmt.Fprintf(&content, format+"\n", i%40, strings.Repeat("x", 100_000))
	}
	return outlinedFile{save(t, t.TempDir(), "test.jsonl", content.String()), content.String(), t.TempDir()}
}

const outlinedRow = `{"name": "p%d", "description": "%s", "public_tests": [{"input": "1", "output": "2"}], "solutions": [{"language": 2, "solution": "s"}]}`

func (f outlinedFile) open(t *testing.T) *dataset.Split {
	t.Helper()
	data, err := dataset.OpenWith(t.Context(), f.path, dataset.Options{CacheDir: f.cache})
	must(t, err)
	split, err := data.Split("")
	must(t, err)
	return split
}

// check compares what comes by way of the outline with what comes without it.
func (f outlinedFile) check(t *testing.T, columns ...dataset.Columns) {
	t.Helper()
	plain, err := open(f.path, "")
	must(t, err)
	split := f.open(t)
	same(t, []any{plain.Files(), plain.MayHold(dataset.CPP), plain.Repeats()}, []any{split.Files(), split.MayHold(dataset.CPP), split.Repeats()})
	for _, c := range columns {
		want, err := collect(plain, c)
		must(t, err)
		got, err := collect(split, c)
		must(t, err)
		same(t, want, got)
	}
}

func TestOutlineGivesWhatTheFileDoes(t *testing.T) {
	for _, row := range []string{outlinedRow, `{"id": %d, "question": "%s", "input_output": "{", "solutions": "[\"s\"]"}`} {
		f := newOutlinedFile(t, row)
		f.open(t)
		f.check(t, dataset.StatementOnly, dataset.PublicTests, dataset.Everything)
	}
}

func TestOutlineFollowsTheFile(t *testing.T) {
	f := newOutlinedFile(t, outlinedRow)
	f.open(t)
	info, err := os.Stat(f.path)
	must(t, err)
	edit := func(old string, at time.Time) {
		must(t, os.WriteFile(f.path, []byte(strings.Replace(f.content, old, "zz", 1)), 0o600))
		must(t, os.Chtimes(f.path, at, at))
	}

	// A change that keeps the size and the time shows that statements do not come from the file.
	edit("p0", info.ModTime())
	problems, err := collect(f.open(t), dataset.StatementOnly)
	must(t, err)
	same(t, "p0", problems[0].Name)
	_, err = collect(f.open(t), dataset.Solutions)
	failsWith(t, err, f.path, "changed")
	f.check(t, dataset.StatementOnly)

	edit("p1", info.ModTime().Add(time.Second))
	f.check(t, dataset.StatementOnly)
}

func TestDamagedOutlineLosesNoRow(t *testing.T) {
	f := newOutlinedFile(t, outlinedRow)
	f.open(t)
	outlines, err := filepath.Glob(filepath.Join(f.cache, "outlines", "*"))
	must(t, err)
	same(t, 1, len(outlines))
	content, err := os.ReadFile(outlines[0])
	must(t, err)
	content[len(content)*2/3]++
	must(t, os.WriteFile(outlines[0], content, 0o600))
	f.check(t, dataset.PublicTests)

	f.cache = f.path // not a folder, so nothing can be kept
	f.check(t, dataset.StatementOnly)
}
