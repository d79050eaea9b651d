package grade

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/dataset"
	"stab/stages/internal/runtest"
)

func TestListedCodesCountRepeatedRows(t *testing.T) {
	const first, second = `{"problem_id": 7, "question": "One."}` + "\n", `{"problem_id": 9, "question": "Two."}` + "\n"
	path := filepath.Join(t.TempDir(), "test.jsonl")
	runtest.Must(t, os.WriteFile(path, []byte(first+first+second+second), 0o666))
	data, err := dataset.Open(path)
	runtest.Must(t, err)
	split, err := data.Split("")
	runtest.Must(t, err)
	keys, err := problemKeys(t.Context(), split, true)
	runtest.Must(t, err)
	if diff := cmp.Diff(map[string]string{"0": "7", "1": "7", "2": "9", "3": "9"}, keys); diff != "" {
		t.Error(diff)
	}
}
