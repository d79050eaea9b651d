package icpc

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
)

func zipped(t *testing.T, p Package) []byte {
	t.Helper()
	var archive bytes.Buffer
	if err := p.WriteZip(&archive); err != nil {
		t.Fatal(err)
	}
	return archive.Bytes()
}

func TestZip(t *testing.T) {
	p := Package{
		Name: "A: \"b\"\ntimelimit=9", Statement: "Add.", TimeLimit: 500 * time.Millisecond, MemoryLimit: 256_000_000, Tolerance: 1e-6,
		Tests: []Test{{Sample: true, Input: Text("1 2"), Answer: Text("3")}, {Label: "../../é x", Input: Text("4 5"), Answer: Text("9")}},
		Extra: []File{{Path: "submissions/accepted/a.py", Content: Text("pass")}},
	}
	archive := zipped(t, p)
	if !bytes.Equal(archive, zipped(t, p)) {
		t.Error("the same package gave different bytes")
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		".timelimit":                    "0.5\n",
		"domjudge-problem.ini":          "timelimit='0.5'\n",
		"problem_statement/problem.txt": "Add.",
		"data/sample/001.in":            "1 2",
		"data/secret/002-x.ans":         "9",
		"submissions/accepted/a.py":     "pass",
	} {
		if got, err := fs.ReadFile(files, path); err != nil || string(got) != want {
			t.Errorf("%s = %q, %v; want %q", path, got, err, want)
		}
	}
	var metadata struct {
		Name   string
		Flags  string `yaml:"validator_flags"`
		Limits struct{ Memory int }
	}
	text, err := fs.ReadFile(files, "problem.yaml")
	err = errors.Join(err, yaml.Unmarshal(text, &metadata))
	if err != nil || metadata.Name != p.Name || metadata.Flags != "float_tolerance 1e-06" || metadata.Limits.Memory != 245 {
		t.Errorf("problem.yaml = %+v, %v", metadata, err)
	}
}

func TestNamesSortInTheTestsOrder(t *testing.T) {
	var inputs []string
	for _, file := range (Package{Tests: make([]Test, 1200)}).Files() {
		if strings.HasSuffix(file.Path, ".in") {
			inputs = append(inputs, file.Path)
		}
	}
	if len(inputs) != 1200 || !slices.IsSorted(inputs) {
		t.Errorf("%d inputs, from %q", len(inputs), inputs[:12])
	}
}

func TestAFailedLoadNamesItsFile(t *testing.T) {
	lost := func() ([]byte, error) { return nil, fs.ErrNotExist }
	err := Package{Tests: []Test{{Input: Text("1"), Answer: lost}}}.WriteZip(io.Discard)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "data/secret/001.ans") {
		t.Errorf("error = %v", err)
	}
}
