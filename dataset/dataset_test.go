package dataset_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stab/dataset"
)

func must(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t rapid.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func failsWith(t rapid.TB, err error, fragments ...string) {
	t.Helper()
	for _, fragment := range fragments {
		if err == nil || !strings.Contains(err.Error(), fragment) {
			t.Errorf("error %v lacks %q", err, fragment)
		}
	}
}

func save(t rapid.TB, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func open(location, split string) (*dataset.Split, error) {
	data, err := dataset.Open(location)
	if err != nil {
		return nil, err
	}
	return data.Split(split)
}

func collect(split *dataset.Split, columns dataset.Columns) ([]dataset.Problem, error) {
	var problems []dataset.Problem
	for p, err := range split.Problems(context.Background(), columns) {
		if err != nil {
			return nil, err
		}
		problems = append(problems, p)
	}
	if len(problems) != split.Len() {
		panic(fmt.Sprintf("read %d of %d problems without an error", len(problems), split.Len()))
	}
	return problems, nil
}

// read returns the problems of the default split.
func read(location string, columns dataset.Columns) ([]dataset.Problem, error) {
	split, err := open(location, "")
	if err != nil {
		return nil, err
	}
	return collect(split, columns)
}

func ids(problems []dataset.Problem) []string {
	var list []string
	for _, p := range problems {
		list = append(list, p.ID)
	}
	return list
}

func named(name string) string { return fmt.Sprintf("{\"name\": %q, \"description\": \"d\"}\n", name) }

// folderOf makes a folder of files, each with one problem named after its position.
func folderOf(t *testing.T, files string) string {
	t.Helper()
	dir := t.TempDir()
	for i, name := range strings.Fields(files) {
		save(t, dir, name, named(fmt.Sprint(i)))
	}
	return dir
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct{ files, split, wantName, wantIDs string }{
		{"train.jsonl test.jsonl", "", "test", "1"},
		{"mine.jsonl README.md dataset_infos.json ._mine.jsonl", "", "mine", "0"},
		{"data/valid-00001-of-00002-b2.jsonl data/valid-00000-of-00002-a1.jsonl notes.jsonl", "", "valid", "1 0"},
		{"train-10.jsonl train-9.ndjson test.json", "train", "train", "1 0"},
		{"data/train/a.jsonl data/train/b.jsonl data/test/a.jsonl", "train", "train", "0 1"},
		{"validation.jsonl.gz test.jsonl", "valid", "validation", "0"},
		{"data/logo.png test.json", "", "test", "1"},
		{"train-00000-of-00009.jsonl test.jsonl", "test", "test", "1"},
	} {
		split, err := open(folderOf(t, c.files), c.split)
		must(t, err)
		problems, err := collect(split, dataset.StatementOnly)
		must(t, err)
		same(t, c.wantName+": "+c.wantIDs, problems[0].Split+": "+strings.Join(ids(problems), " "))
	}
}

func TestASplitMayBeALinkToAFolder(t *testing.T) {
	dir := folderOf(t, "test.jsonl")
	must(t, os.Symlink(folderOf(t, "a.jsonl b.jsonl"), filepath.Join(dir, "train")))
	split, err := open(dir, "train")
	must(t, err)
	same(t, 2, split.Len())
}

func TestBadLayouts(t *testing.T) {
	for _, c := range []struct{ files, split, cause string }{
		{"README.md", "", "holds no Parquet or JSON Lines file"},
		{"train.jsonl valid.jsonl", "", `no split "test"; choose from: train, valid`},
		{"train.jsonl", "trian", `no split "trian"; choose from: train`},
		{"test-00000-of-00003.jsonl test-00002-of-00003.jsonl", "", "only 2 of its 3 files are there; the first one missing is number 00001"},
		{"test-00000-of-00001-a.jsonl test-00000-of-00001-b.jsonl", "", "versions of the same data"},
		{"test-00000-of-00001.jsonl test-00001-of-00002.jsonl", "", "versions of the same data"},
		{"test.jsonl test.parquet", "", "versions of the same data"},
		{"test.parquet/part.txt", "", "not a regular file"},
	} {
		dir := folderOf(t, c.files)
		_, err := open(dir, c.split)
		failsWith(t, err, dir, c.cause)
	}
	for location, cause := range map[string]string{"no/such": `no dataset at "no/such"`, "hf:no-owner": "hf:OWNER/NAME", os.DevNull: "not a pipe or a device"} {
		_, err := dataset.Open(location)
		failsWith(t, err, cause)
	}
}

func TestIDsAreReadable(t *testing.T) {
	var rows string
	var want []string
	for _, c := range [][2]string{
		{"1548_D1. Odd Cows (Easy)", "1548_D1"}, {"p04034 Some Contest 002 - Boxes", "p04034"}, {"A. Two, Sum!", "A-Two-Sum"},
		{"9_B.\u00a0Pasted", "9_B"}, {"../../etc", "etc"}, {"Две суммы", "Две-суммы"}, {"???", "problem"}, {strings.Repeat("é", 60), strings.Repeat("é", 48)},
	} {
		rows, want = rows+named(c[0]), append(want, c[1])
	}
	problems, err := read(save(t, t.TempDir(), "test.jsonl", rows), dataset.StatementOnly)
	must(t, err)
	same(t, want, ids(problems))
}

func TestIDsAreDistinctAndIgnoreOrder(t *testing.T) {
	dir := t.TempDir()
	plain := regexp.MustCompile(`^\w[\w.-]*$`)
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.StringMatching(`\{"name":"[aA1., -]{0,3}","description":"[xy]"\}\n`), 1, 30).Draw(t, "rows")
		labelled := func(rows []string) []string {
			problems, err := read(save(t, dir, "test.jsonl", strings.Join(rows, "")), dataset.StatementOnly)
			must(t, err)
			var labels []string
			seen := map[string]bool{}
			for _, p := range problems {
				if seen[strings.ToLower(p.ID)] || !plain.MatchString(p.ID) {
					t.Fatalf("id %q is repeated or malformed", p.ID)
				}
				seen[strings.ToLower(p.ID)] = true
				labels = append(labels, p.ID+"|"+p.Name+"|"+p.Statement)
			}
			return slices.Sorted(slices.Values(labels))
		}
		same(t, labelled(rows), labelled(rapid.Permutation(rows).Draw(t, "shuffled")))
	})
}

func TestFingerprintFollowsTheContent(t *testing.T) {
	fingerprint := func(content string) string {
		split, err := open(save(t, t.TempDir(), "test.data", content), "")
		must(t, err)
		same(t, int64(len(content)), split.Files()[0].Bytes)
		return split.Files()[0].Fingerprint
	}
	for _, pair := range [][2]string{{named("a"), named("b")}, {parquetOf(t, sampleRows(2)), parquetOf(t, sampleRows(3))}} {
		if first := fingerprint(pair[0]); first != fingerprint(pair[0]) || first == fingerprint(pair[1]) {
			t.Errorf("fingerprint %s of %.20q", first, pair[0])
		}
	}
}

func TestReadingStopsOnRequestAndOnChange(t *testing.T) {
	for _, pair := range [][2]string{{named("a") + named("b"), named("a")}, {parquetOf(t, sampleRows(2)), parquetOf(t, sampleRows(1))}} {
		dir := t.TempDir()
		split, err := open(save(t, dir, "test.data", pair[0]), "")
		must(t, err)
		for _, err := range split.Problems(t.Context(), dataset.Everything) {
			must(t, err)
			break
		}
		ctx, cancel := context.WithCancel(t.Context())
		var last error
		for _, last = range split.Problems(ctx, dataset.Everything) {
			cancel()
		}
		cancel()
		if !errors.Is(last, context.Canceled) {
			t.Errorf("after cancelling: %v", last)
		}
		path := save(t, dir, "test.data", pair[1])
		_, err = collect(split, dataset.Everything)
		failsWith(t, err, path, "changed while it was in use")
	}
}
