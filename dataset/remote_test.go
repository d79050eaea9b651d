package dataset_test

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"stab/dataset"
	"stab/dataset/hub"
	"stab/dataset/hub/hubtest"
)

const (
	firstTrain  = "data/train-00000-of-00002-e991a271.parquet"
	secondTrain = "data/train-00001-of-00002-0bc5d3f1.parquet"
	onlyTest    = "data/test-00000-of-00001-9c49eeff.parquet"
)

// hubFiles are laid out as CodeContests is, with solutions that outweigh the statements.
func hubFiles(t *testing.T) map[string]string {
	rows, noise := sampleRows(24), rand.NewChaCha8([32]byte{})
	for i := range rows {
		source := make([]byte, 20000)
		_, _ = noise.Read(source)
		rows[i].Solutions = &solutionLists{[]int8{2}, []string{string(source)}}
	}
	unbounded := parquet.SkipPageBounds("solutions", "solution", "list", "element") // or the footer holds whole solutions
	return map[string]string{
		"README.md": "About", "dataset_infos.json": "{}", "other/test.jsonl": bareRow,
		firstTrain:  parquetOf(t, rows[:10], parquet.MaxRowsPerRowGroup(4), unbounded),
		secondTrain: parquetOf(t, rows[10:20], unbounded),
		onlyTest:    parquetOf(t, rows[20:]),
	}
}

func openHub(t *testing.T, split string, statementsOnly bool) (*dataset.Split, error) {
	data, err := dataset.OpenWith(t.Context(), hubtest.Location, dataset.Options{StatementsOnly: statementsOnly})
	if err != nil {
		return nil, err
	}
	return data.Split(split)
}

// readHub returns the statements of a split, and its files.
func readHub(t *testing.T, name string, statementsOnly bool) ([]dataset.Problem, []dataset.File) {
	t.Helper()
	split, err := openHub(t, name, statementsOnly)
	must(t, err)
	problems, err := collect(split, dataset.StatementOnly)
	must(t, err)
	return problems, split.Files()
}

func TestHubGivesOnlyTheSplitAskedFor(t *testing.T) {
	files := hubFiles(t)
	server := hubtest.New(t, files)
	server.Setenv(t)
	want, err := read(save(t, t.TempDir(), onlyTest, files[onlyTest]), dataset.StatementOnly)
	must(t, err)
	got, _ := readHub(t, "", false)
	same(t, want, got)
	same(t, map[string]int{onlyTest: len(files[onlyTest])}, server.Downloaded())

	t.Setenv("HF_HUB_OFFLINE", "1")
	if _, err := openHub(t, "train", true); !errors.Is(err, hub.ErrOffline) {
		t.Errorf("got %v", err)
	}
}

func TestTrainStatementsComeByRanges(t *testing.T) {
	files := hubFiles(t)
	server := hubtest.New(t, files)
	server.Setenv(t)
	got, described := readHub(t, "train", true)
	sent := server.Downloaded()
	if total := sent[firstTrain] + sent[secondTrain]; total == 0 || total > len(files[firstTrain]+files[secondTrain])/20 {
		t.Errorf("downloaded %v", sent)
	}
	again, _ := readHub(t, "train", true)
	same(t, got, again)
	same(t, map[string]int{}, server.Downloaded())

	want, _ := readHub(t, "train", false)
	same(t, want, got)
	_, later := readHub(t, "train", true)
	same(t, described, later)
}

func TestStatementsComeWholeWithoutRanges(t *testing.T) {
	server := hubtest.New(t, hubFiles(t))
	server.Setenv(t)
	server.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		r.Header.Del("Range")
		next.ServeHTTP(w, r)
	})
	got, _ := readHub(t, "train", true)
	same(t, 20, len(got))
}

func TestHubGivesJSONLinesOfAPPS(t *testing.T) {
	row := `{"id": 7, "question": "Add.", "solutions": "", "input_output": ""}`
	hubtest.New(t, map[string]string{"apps.py": "", "train.jsonl": row, "test.jsonl": row}).Setenv(t)
	got, _ := readHub(t, "train", true)
	same(t, "7 Add.", got[0].ID+" "+got[0].Statement)
}

func TestBadFilesOnTheHubAreNamed(t *testing.T) {
	good := parquetOf(t, sampleRows(50))
	for want, content := range map[string]string{
		"truncated":            good[:len(good)/2],
		"corrupt Parquet file": good[:4] + strings.Repeat("\xff", 40) + good[44:],
		`no column "name"`:     parquetOf(t, []struct{ Title string }{{"x"}}),
	} {
		hubtest.New(t, map[string]string{onlyTest: content}).Setenv(t)
		for _, statementsOnly := range []bool{true, false} {
			_, err := openHub(t, "test", statementsOnly)
			failsWith(t, err, onlyTest, want)
		}
	}
}

func TestHubGivesTheStatementsOfAPPSInParquet(t *testing.T) {
	rows, want := appsSample()
	hubtest.New(t, map[string]string{onlyTest: parquetOf(t, rows)}).Setenv(t)
	got, fetched := readHub(t, "test", true)
	same(t, ids(want), ids(got))
	_, cached := readHub(t, "test", true)
	same(t, fetched, cached)
}
