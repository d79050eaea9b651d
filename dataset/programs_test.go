package dataset_test

import (
	"os"
	"path/filepath"
	"testing"

	"stab/dataset"
)

func TestProgramsAreReadAsEditorsSaveThem(t *testing.T) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"a.py": "pass", "b.PY": "\xef\xbb\xbfpass", "c.py": "\xff\xfep\x00a\x00s\x00s\x00", ".d.py": "", "a.py.generator.py": "", "notes.txt": "",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	programs, err := dataset.ReadPrograms(folder, filepath.Join(folder, "a.py"))
	if err != nil || len(programs) != 3 {
		t.Fatalf("got %v, %v; want three programs", programs, err)
	}
	for _, p := range programs {
		if p.Source != "pass" || p.Language != dataset.Python {
			t.Errorf("%s is %q in %s", p.Name, p.Source, p.Language)
		}
	}
}
