package stages_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"stab/dataset/hub/hubtest"
	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/runtest"
)

func hubSplit(t *testing.T, rows int) string {
	type row struct {
		Name        string `parquet:"name"`
		Description string `parquet:"description"`
	}
	var file bytes.Buffer
	problems := make([]row, rows)
	for i := range problems {
		problems[i] = row{fmt.Sprint("p", i), fmt.Sprintf("Sort the array of %d integers.", i)}
	}
	runtest.Must(t, parquet.Write(&file, problems))
	return file.String()
}

func TestRunOnTheHubGoesOnOffline(t *testing.T) {
	const train, test = "data/train-00000-of-00001-ab.parquet", "data/test-00000-of-00001-cd.parquet"
	server := hubtest.New(t, map[string]string{train: hubSplit(t, 30), test: hubSplit(t, 3), "data/valid.parquet": "unread"})
	cache := server.Setenv(t)
	var said strings.Builder
	c := runtest.Config(t, outputs.StageCentroids)
	c.Data, c.Progress = hubtest.Location, &said
	runtest.Must(t, stages.Run(t.Context(), c))
	for _, r := range server.Requests() {
		if r.Storage && r.Path != "/"+test && (r.Path != "/"+train || r.Range == "") {
			t.Errorf("%s was downloaded whole", r.Path)
		}
	}

	t.Setenv("HF_HUB_OFFLINE", "1")
	c.Until = outputs.StageRetrieve
	runtest.Must(t, stages.Run(t.Context(), c))
	if got := len(runtest.Rows(t, outputs.Problems, c.Out)); got != 3 || len(server.Requests()) > 0 {
		t.Errorf("got %d problems, or a request while offline", got)
	}
	for _, line := range []string{"downloading " + test, "from the split train", "centroids  already done"} {
		if !strings.Contains(said.String(), line) {
			t.Errorf("%q is not in:\n%s", line, &said)
		}
	}
	dir, err := outputs.Open(c.Out)
	runtest.Must(t, err)
	if location := dir.Manifest.Inputs["data"].Location; location != hubtest.Location {
		t.Errorf("the manifest has the location %q", location)
	}
	for _, folder := range []string{c.Out, c.CacheDir, cache} {
		runtest.Must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if content, _ := os.ReadFile(path); strings.Contains(string(content)+said.String(), os.Getenv("HF_TOKEN")) {
				t.Errorf("the token is in %s, or was printed", path)
			}
			return err
		}))
	}
}
