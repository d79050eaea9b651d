package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/export"
	"stab/stages/internal/corpus"
)

func load(t *testing.T, location string) []dataset.Problem {
	t.Helper()
	data, err := dataset.Open(location)
	must(t, err)
	split, err := data.Split("")
	must(t, err)
	var problems []dataset.Problem
	for p, err := range split.Problems(t.Context(), dataset.Everything) {
		must(t, err)
		problems = append(problems, p)
	}
	return problems
}

func TestCodeContestsReadsBackWithTheTestsAdded(t *testing.T) {
	p, bare := doubling(), export.Problem{Problem: dataset.Problem{ID: "bare", Name: "bare", Split: "valid"}}
	p.InputFile, p.OutputFile = "in.txt", "out.txt"
	p.Made = append(p.Made, made("t6", "\xff\n", "0\n", outputs.AnswerAgreed))
	target, outcomes := write(t, export.CodeContests, p, bare)

	p.Tests = append(p.Tests, dataset.Test{ID: "generated-001", Kind: dataset.Mutated, Input: "1000\n", Output: "2000\n"})
	same(t, []dataset.Problem{p.Problem, bare.Problem}, load(t, target))
	same(t, []export.Outcome{{Tests: 1, Notes: []string{
		"test t2 is left out: it is suspect",
		"test t3 is left out: it repeats t1",
		"test t4 is left out: it repeats private-000",
		"test t5 is left out: it is unanswered",
		"test t6 is left out: it is not UTF-8, as a Parquet string must be",
	}}, {}}, outcomes)
}

func TestCodeContestsKeepsTheCorpus(t *testing.T) {
	want := corpus.Problems(t, "codecontests", "valid", dataset.Everything)
	problems := []export.Problem{minimal("first")}
	for _, p := range want {
		problems = append(problems, export.Problem{Problem: p})
	}
	target, _ := write(t, export.CodeContests, problems...)
	same(t, want, load(t, target)[1:])
}

func TestLargeTestsEndRowGroupsAndStayOutOfTheFooter(t *testing.T) {
	large := minimal("large")
	input := strings.Repeat("1000000 ", 5<<20)
	large.Made = []export.Test{made("t", input, "1\n", outputs.AnswerAgreed)}
	target := filepath.Join(t.TempDir(), "new", "tests.parquet")
	w, _ := start(t, export.CodeContests, target, large, large, minimal("small"))
	must(t, w.Commit())

	data, err := os.ReadFile(target)
	must(t, err)
	file, err := parquet.OpenFile(strings.NewReader(string(data)), int64(len(data)))
	must(t, err)
	if groups := len(file.RowGroups()); groups != 2 || len(data) > 1<<20 {
		t.Errorf("%d row groups in %d bytes", groups, len(data))
	}
	if load(t, target)[1].Tests[0].Input != input {
		t.Error("the large input changed")
	}
}

func TestHuggingFaceDatasetsLoadsIt(t *testing.T) {
	t.Parallel()
	target, _ := write(t, export.CodeContests, doubling(), minimal("bare"))
	same(t, `[{"input": ["0\n", "1000\n"], "output": ["0\n", "2000\n"]}, 2, ["math", "greedy"], {"seconds": 1, "nanos": 500000000}]
[{"input": ["5\n"], "output": ["10\n"]}, 0, [], null]
`, python(t, "testdata/load_datasets.py", target, "valid"))
}
