package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWriteReplacesAndLeavesNoDraft(t *testing.T) {
	root := t.TempDir()
	path := filepath.Join(root, "folder", "file")
	for _, text := range []string{"a long first text", "second"} {
		if err := Write(path, []byte(text)); err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile(path); string(got) != text {
			t.Errorf("got %q, %v", got, err)
		}
	}
	if Write(filepath.Dir(path), nil) == nil {
		t.Error("a folder was replaced")
	}
	if entries, err := os.ReadDir(root); len(entries) != 1 {
		t.Errorf("left %v, %v", entries, err)
	}
}
