package dataset_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/parquet-go/parquet-go"

	"stab/dataset"
)

func TestAFolderOfArrowStreams(t *testing.T) {
	schema := arrow.NewSchema([]arrow.Field{{Name: "name", Type: arrow.BinaryTypes.String}, {Name: "description", Type: arrow.BinaryTypes.String}}, nil)
	record, _, err := array.RecordFromJSON(memory.DefaultAllocator, schema, strings.NewReader(`[{"name": "A", "description": "a < b"}]`))
	if err != nil {
		t.Fatal(err)
	}
	var stream bytes.Buffer
	w := ipc.NewWriter(&stream, ipc.WithSchema(schema))
	if err := w.Write(record); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	split := splitOfFiles(t, map[string]string{"data-00000-of-00001.arrow": stream.String(), "state.json": "{}"})
	if p := firstProblem(t, split, dataset.Everything); p.ID != "A" || p.Statement != "a < b" {
		t.Errorf("got %+v", p)
	}
	cut := filepath.Join(t.TempDir(), "cut.arrow")
	if err := os.WriteFile(cut, stream.Bytes()[:stream.Len()-20], 0o600); err != nil {
		t.Fatal(err)
	}
	data, err := dataset.Open(cut)
	if err == nil {
		_, err = data.Split("")
	}
	if err == nil || !strings.Contains(err.Error(), "truncated Arrow file") {
		t.Errorf("a truncated stream gives %v", err)
	}
}

func TestParquetAsDataFramesWriteIt(t *testing.T) {
	type row struct {
		Name        string   `parquet:"name"`
		Description string   `parquet:"description"`
		InputFile   *float64 `parquet:"input_file"`
		Solutions   *float64 `parquet:"solutions"`
		TimeLimit   float64  `parquet:"timeLimit,split"`
		Inputs      []string `parquet:"public_tests.input,list"`
		Outputs     []string `parquet:"public_tests.output,list"`
	}
	var file strings.Builder
	if err := parquet.Write(&file, []row{{Name: "A", Description: "D", TimeLimit: 3, Inputs: []string{"1"}, Outputs: []string{"2"}}}); err != nil {
		t.Fatal(err)
	}
	p := firstProblem(t, splitOfFiles(t, map[string]string{"rows.parquet": file.String()}), dataset.Everything)
	if p.TimeLimit != 3*time.Second || p.InputFile != "" || len(p.Tests) != 1 || p.Tests[0].Output != "2" {
		t.Errorf("got %+v", p)
	}
}
