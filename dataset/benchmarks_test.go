package dataset_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"

	"stab/dataset"
	"stab/dataset/pickled"
)

func splitOfFiles(t *testing.T, files map[string]string) *dataset.Split {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	data, err := dataset.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	split, err := data.Split("")
	if err != nil {
		t.Fatal(err)
	}
	return split
}

func firstProblem(t *testing.T, split *dataset.Split, columns dataset.Columns) dataset.Problem {
	t.Helper()
	for p, err := range split.Problems(t.Context(), columns) {
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	panic("a split is never empty")
}

func withTest(t *testing.T, split *dataset.Split, added dataset.Test) string {
	t.Helper()
	var text strings.Builder
	rows, err := split.WriteSource(t.Context(), &text, func(dataset.Problem) ([]dataset.Test, bool, error) { return []dataset.Test{added}, true, nil })
	if err != nil || rows != split.Len() {
		t.Fatalf("wrote %d rows: %v", rows, err)
	}
	return text.String()
}

func TestEachSchemaIsReadAndWrittenBack(t *testing.T) {
	packed := pickled.Encode(`[{"input": "[1]\n2", "output": "3", "testtype": "functional"}]`)
	for _, c := range []struct {
		row, id, function, input, output string
		limit                            time.Duration
		validators                       int
	}{
		{
			row: `{"task_id": "a-b", "entry_point": "Solution().f", "problem_description": "D", "starter_code": "def f(self, a: List[int], b: str) -> str:",
			"input_output": [{"input": "x", "output": "Error: no"}, {"input": "b = 'x', a = [1, None]", "output": "12"}]}`,
			id: "a-b", function: "f", input: "[1,null]\n\"x\"\n", output: `"12"`,
		},
		{
			row: `{"question_id": "q_1", "question_content": "D", "metadata": "{\"func_name\": \"f\"}", "private_test_cases": "` + packed + `"}`,
			id:  "q_1", function: "f", input: "[1]\n2\n", output: "3", limit: 6 * time.Second,
		},
		{
			row: `{"question": "D", "skill_types": "[]", "time_limit": "1 - 1.5 seconds", "input_output": "{\"fn_name\": \"f\", \"inputs\": [[1]], \"outputs\": [[2]]}"}`,
			id:  "0", function: "f", input: "1\n", output: "2", limit: 1500 * time.Millisecond,
		},
		{
			row: `{"task_id": "T/1", "prompt": "D", "entry_point": "f", "canonical_solution": "def f(a, b): pass", "assertion": "assert f([(1, 2)], 3)",
			"contract": "  assert b", "plus_input": [[[[4], [5, null]], true]]}`,
			id: "T/1", function: "f", input: "[(4,),(5,None)]\ntrue\n", validators: 1,
		},
		{
			row: `{"task_id": "T/2", "prompt": "def f(a):\n", "entry_point": "f", "test": "def check(c): pass"}`,
			id:  "T/2", function: "f", input: dataset.HarnessMark + "\ndef check(c): pass\ncheck(f)\n", output: "true",
		},
		{
			row: `{"task_id": 3, "text": "D", "code": "def g(): pass\ndef f(a): pass", "test_imports": ["import os"], "test_list": ["assert set(f(1))"]}`,
			id:  "3", function: "f", input: dataset.HarnessMark + "import os\n\nassert set(f(1))\n", output: "true",
		},
		{
			row: `{"id": "9/A", "description": "D", "time_limit": 2.0, "examples": [{"input": "0", "output": "0"}], "official_tests": [{"input": "1", "output": "2"}]}`,
			id:  "9/A", input: "1", output: "2", limit: 2 * time.Second,
		},
		{
			row: `{"id": "9_A", "description": "D", "time_limit": 500, "validator": "int main() {}", "test_cases": [{"input": "1", "output": "2"}]}`,
			id:  "9_A", input: "1", output: "2", limit: time.Second / 2, validators: 1,
		},
		{row: `{"name": "A", "description": "D", "timeLimit": 3, "publicTests": {"input": ["1"], "output": ["2"]}}`, id: "A", input: "1", output: "2", limit: 3 * time.Second},
		{row: `{"name": "A", "description": "D", "public_tests.input": ["1"], "public_tests.output": ["2"]}`, id: "A", input: "1", output: "2"},
	} {
		split := splitOfFiles(t, map[string]string{"test.jsonl": strings.ReplaceAll(c.row, "\n", "")})
		p := firstProblem(t, split, dataset.Everything)
		last := p.Tests[len(p.Tests)-1]
		if p.ID != c.id || p.Function != c.function || last.Input != c.input || last.Output != c.output || p.TimeLimit != c.limit || len(p.Validators) != c.validators {
			t.Errorf("%s: got %+v", c.id, p)
		}
		if bare := firstProblem(t, split, dataset.StatementOnly); bare.Tests != nil || bare.Solutions != nil || bare.Statement != p.Statement {
			t.Errorf("%s: the statement alone is %+v", c.id, bare)
		}
		text := withTest(t, split, dataset.Test{Input: "[77]\n\"s\"\n", Output: "\"new\"\n"})
		again := firstProblem(t, splitOfFiles(t, map[string]string{"test.jsonl": text}), dataset.Everything)
		if !json.Valid([]byte(text)) || !slices.ContainsFunc(again.Tests, func(t dataset.Test) bool {
			return strings.Contains(t.Input, "[77]") && (t.Unanswered || strings.Contains(t.Input+t.Output, `"new"`))
		}) {
			t.Errorf("%s: the new test is not in %s", c.id, text)
		}
	}
}

func TestParquetRowsAreWrittenBackWhole(t *testing.T) {
	type pair struct {
		Input  string `parquet:"input"`
		Output string `parquet:"output"`
	}
	type row struct {
		ID          string   `parquet:"id"`
		Description string   `parquet:"description"`
		Tests       []pair   `parquet:"official_tests,list"`
		Others      []string `parquet:"others,list"`
	}
	var file strings.Builder
	if err := parquet.Write(&file, []row{{"1/A", "D", []pair{{"1", "2"}}, []string{"x"}}}); err != nil {
		t.Fatal(err)
	}
	got := withTest(t, splitOfFiles(t, map[string]string{"part-00000-ab-c000.snappy.parquet": file.String()}), dataset.Test{Input: "3", Output: "4"})
	if want := `{"description":"D","id":"1/A","official_tests":[{"input":"1","output":"2"},{"input":"3","output":"4"}],"others":["x"]}` + "\n"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestNumberedFilesAreOneSplit(t *testing.T) {
	split := splitOfFiles(t, map[string]string{
		"test.jsonl":  `{"question_id": "a", "question_content": "D", "private_test_cases": "AAAA"}`,
		"test2.jsonl": `{"question_id": "b", "question_content": "D"}`,
	})
	if p := firstProblem(t, split, dataset.StatementOnly); split.Len() != 2 || p.ID != "a" || !strings.Contains(p.Faults[0], "private_test_cases") {
		t.Errorf("%d problems, and first %+v", split.Len(), p)
	}
}
