package synthesize_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/parquet-go/parquet-go"

	"stab/stages/synthesize"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func parquetOf[Row any](t *testing.T, rows ...Row) string {
	t.Helper()
	var file bytes.Buffer
	if err := parquet.Write(&file, rows); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

type generatorRow struct {
	Kind         string  `parquet:"kind"`
	Source       *string `parquet:"source"`
	ProblemID    int32   `parquet:"problem_id"`
	Construction string  `parquet:"construction"`
}

func TestEveryLayoutGivesTheSameTests(t *testing.T) {
	const defined, printing = "def generate():\n    return '1'\n", "print(2)\n"
	table := parquetOf(t, generatorRow{"control", new(defined), 7, "uniform"}, generatorRow{"", new(defined), 7, "a"},
		generatorRow{"", new(printing), 7, "b"}, generatorRow{"", new(printing), 7, "c"})
	root := folderOf(t, map[string]string{
		"files/7/b.py": printing, "files/7/a.py": "\ufeff" + defined, "files/7/c.py": printing,
		"files/7/__init__.py": "", "files/7/notes.txt": "", "files/README.md": "",
		"table/part-0.parquet": table,
		"rows.jsonl": fmt.Sprintf(`{"problem_id":7,"construction":"a","source":%q}`+"\n\n"+
			`{"problem_id":"7","construction":"b","source":%q}`, defined, printing),
	})
	for _, path := range []string{"files", "table", "table/part-0.parquet", "rows.jsonl"} {
		library, err := synthesize.LoadLibrary(filepath.Join(root, path))
		if err != nil {
			t.Fatal(err)
		}
		s, p := newSynthesizer(t, synthesize.Options{Mode: synthesize.Imported, Library: library, Tests: 2}), arrayProblem(t)
		_, err = s.Synthesize(t.Context(), p, nil)
		wantText(t, fmt.Sprint(err), "none for this problem")

		p.ID = "7"
		result, err := s.Synthesize(t.Context(), p, nil)
		if got := summary(result); err != nil || got != "t01=a t02=b c0=builtin" || result.Generators[0].Source != defined {
			t.Fatalf("%s: got %s, %v", path, got, err)
		}
		wantText(t, result.Generators[1].Source, printing, "def generate() -> str:")
	}
}

func TestDigestFollowsTheSources(t *testing.T) {
	var digests []string
	for _, source := range []string{"print(1)", "print(1)", "print(2)"} {
		library, err := synthesize.LoadLibrary(folderOf(t, map[string]string{"P/a.py": source}))
		if err != nil {
			t.Fatal(err)
		}
		digests = append(digests, library.Digest())
	}
	if digests[0] != digests[1] || digests[0] == digests[2] {
		t.Errorf("got %q", digests)
	}
}

func TestLibraryErrorsSayWhere(t *testing.T) {
	type noSource struct {
		ProblemID string `parquet:"problem_id"`
	}
	root := folderOf(t, map[string]string{
		"flat/a.py":      "print(1)",
		"broken.jsonl":   `{"problem_id":"P","source":""}` + "\n{",
		"no-id.jsonl":    `{"source":"print(1)"}`,
		"list.jsonl":     `{"problem_id":"P","source":["print(1)"]}`,
		"column.parquet": parquetOf(t, noSource{"P"}),
		"null.parquet":   parquetOf(t, generatorRow{Source: new("")}, generatorRow{}),
		"text.parquet":   "not Parquet at all",
	})
	for path, want := range map[string]string{
		"absent":         "no such file",
		"flat":           "holds no generators: expected PROBLEM_ID/*.py",
		"flat/a.py":      "is not a folder",
		"broken.jsonl":   "line 2: not a JSON object",
		"no-id.jsonl":    "line 1: problem_id is missing",
		"list.jsonl":     "line 1: source is missing",
		"column.parquet": "no column source",
		"null.parquet":   "row 2: source is missing",
		"text.parquet":   "magic",
	} {
		_, err := synthesize.LoadLibrary(filepath.Join(root, path))
		wantText(t, fmt.Sprint(err), path, want)
	}
}
