package dataset

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"stab/dataset/internal/batch"
)

// toySchema is the least that a new schema needs, for rows and for folders.
var toySchema = schema{
	hasColumns: func(names []string) bool { return slices.Contains(names, "riddle") },
	columns: func(Columns) []batch.Column {
		return []batch.Column{{Name: "title", Kind: batch.Text, Required: true}, {Name: "riddle", Kind: batch.Text}}
	},
	readRow: func(r batch.Row) (record, error) {
		return record{Problem: Problem{Name: r.Cell("title").Text(), Statement: r.Cell("riddle").Text()}}, nil
	},
	isFolder: func(dir string) bool {
		_, err := os.Stat(filepath.Join(dir, "riddle.txt"))
		return err == nil
	},
	readFolder: func(dir string, _ Columns) record {
		text, _ := os.ReadFile(filepath.Join(dir, "riddle.txt"))
		return record{Problem: Problem{Name: folderName(dir), Statement: string(text)}, stored: []string{string(text)}}
	},
}

func TestOneEntryAddsASchema(t *testing.T) {
	defer func(table []*schema) { schemas = table }(schemas)
	schemas = append([]*schema{&toySchema}, schemas...)
	for name, content := range map[string]string{
		"test.jsonl":              `{"title": "Two Sum", "riddle": "Add."}`,
		"test/Two Sum/riddle.txt": "Add.",
	} {
		root := t.TempDir()
		if err := os.CopyFS(root, fstest.MapFS{name: {Data: []byte(content)}}); err != nil {
			t.Fatal(err)
		}
		data, err := Open(root)
		if err != nil {
			t.Fatal(err)
		}
		split, err := data.Split("test")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for p, err := range split.Problems(t.Context(), Everything) {
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, p.ID, p.Split, p.Statement)
		}
		if want := []string{"Two-Sum", "test", "Add."}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
