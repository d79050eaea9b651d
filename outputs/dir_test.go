package outputs

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func create(t *testing.T, path string) *Dir {
	t.Helper()
	d, err := Create(RunJob, path, Shard{})
	must(t, err)
	t.Cleanup(func() { must(t, d.Close()) })
	return d
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func failureBatch(ids ...string) Batch {
	var b Batch
	for _, id := range ids {
		Timings.Add(&b, Timing{Stage: "parse", ProblemID: &id})
		Failures.Add(&b, Failure{Stage: "parse", ProblemID: id, Reason: "bad \xff byte"})
	}
	return b
}

func failedIDs(t *testing.T, d *Dir) []string {
	t.Helper()
	var ids []string
	must(t, Failures.Each(d, func(f Failure) { ids = append(ids, f.ProblemID) }))
	return ids
}

func TestLookupFindsRowsAcrossParts(t *testing.T) {
	d := create(t, t.TempDir())
	for i := range 3 * partsKept {
		must(t, d.Commit("parse", failureBatch(fmt.Sprint("a", i), fmt.Sprint("b", i))))
	}
	ledger, err := d.Ledger("parse")
	must(t, err)
	lookup := Failures.Lookup(ledger)
	for _, id := range []string{"a0", "b11", "a3", "a5", "b7", "b9", "a0"} {
		got, err := lookup.Of(id)
		must(t, err)
		if diff := cmp.Diff([]Failure{{"parse", id, "bad \uFFFD byte"}}, got); diff != "" {
			t.Error(diff)
		}
	}
	if got, err := Formats.Lookup(ledger).Of("a0"); got != nil || err != nil {
		t.Errorf("a table without rows gave %v, %v", got, err)
	}
}

func TestInterruptedCommitsAreWholeOrAbsent(t *testing.T) {
	d := create(t, t.TempDir())
	must(t, d.Commit("parse", failureBatch("half published")))
	must(t, d.Commit("parse", failureBatch("never committed")))
	unpublish := func(table, part, folder string) {
		must(t, os.MkdirAll(d.path(stagingDir, folder), 0o777))
		must(t, os.Rename(d.path(table, part+partSuffix), d.path(stagingDir, folder, table)))
	}
	unpublish("failures", "parse-000000", "parse-000000"+committedSuffix)
	unpublish("failures", "parse-000001", "parse-000001")
	unpublish("timings", "parse-000001", "parse-000001")
	must(t, d.Close())

	d = create(t, d.Path)
	ledger, err := d.Ledger("parse")
	must(t, err)
	if got := failedIDs(t, d); !slices.Equal(got, []string{"half published"}) || ledger.Len() != 1 {
		t.Errorf("got rows %q and %d problems done", got, ledger.Len())
	}
}

func TestClearLeavesOtherStagesAndATypedPart(t *testing.T) {
	d := create(t, t.TempDir())
	must(t, d.Commit("parse", failureBatch("a")))
	must(t, d.Commit("score", failureBatch("b")))
	must(t, d.Clear("parse"))
	if got := failedIDs(t, d); !slices.Equal(got, []string{"b"}) {
		t.Errorf("got %q", got)
	}
	must(t, d.Clear("score"))
	if parts, err := d.parts("failures", ""); err != nil || !slices.Equal(parts, []string{emptyPart}) {
		t.Errorf("got %q, %v", parts, err)
	}
}

func TestCreateRefuses(t *testing.T) {
	holding := func(name, content string) string {
		path := t.TempDir()
		must(t, os.WriteFile(filepath.Join(path, name), []byte(content), 0o666))
		return path
	}
	for want, path := range map[string]string{
		"another stab process":   create(t, t.TempDir()).Path,
		"already holds notes.md": holding("notes.md", ""),
		"not the manifest":       holding(manifestName, `{"name": "a web app"}`),
		"upgrade stab":           holding(manifestName, `{"format_version": 99}`),
	} {
		if _, err := Create(RunJob, path, Shard{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStore(t *testing.T) {
	store := create(t, t.TempDir()).Inputs()
	for _, content := range []string{"", strings.Repeat("1 2 3\n", 1000)} {
		hash, err := store.Put([]byte(content))
		must(t, err)
		if got, err := store.Get(hash); err != nil || string(got) != content {
			t.Errorf("got %d bytes and %v, want %d", len(got), err, len(content))
		}
		must(t, os.Truncate(store.dir.path(store.name(hash)), 7))
		if _, err := store.Get(hash); err == nil {
			t.Error("a truncated file was read")
		}
	}
}
