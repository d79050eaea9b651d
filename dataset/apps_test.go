package dataset_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"stab/dataset"
)

type appsRow struct {
	ID          int64  `json:"problem_id" parquet:"problem_id"`
	Question    string `json:"question" parquet:"question"`
	Solutions   string `json:"solutions" parquet:"solutions"`
	Tests       string `json:"input_output" parquet:"input_output"`
	Difficulty  string `json:"difficulty" parquet:"difficulty"`
	URL         string `json:"url" parquet:"url"`
	StarterCode string `json:"starter_code" parquet:"starter_code"`
}

func appsSample() ([]appsRow, []dataset.Problem) {
	long := strings.Repeat("9", 9131)
	test := func(input, output string) []dataset.Test {
		return []dataset.Test{{ID: "private-000", Kind: dataset.Private, Input: input, Output: output}}
	}
	rows := []appsRow{
		{0, "Add.", `["print(3)"]`, `{"inputs": [["2", "1 2"]], "outputs": [["3"]]}`, "introductory", "https://open.kattis.com/a", ""},
		{17, "Echo.", "", `{"fn_name": "f", "inputs": [[` + long + `]], "outputs": [` + long + `]}`, "interview", "", "def f(x):"},
		{1000000, "Think.", "", "", "competition", "", ""},
	}
	problems := []dataset.Problem{
		{
			ID: "0", Name: "0", Split: "test", Statement: "Add.", Level: "introductory", Source: "kattis", Origin: dataset.Origin{URL: rows[0].URL},
			Tests: test("2\n1 2", "3"), Solutions: []dataset.Solution{{Language: dataset.Python, Source: "print(3)"}},
		},
		{ID: "17", Name: "17", Split: "test", Statement: "Echo.", Level: "interview", Function: "f", StarterCode: "def f(x):", Tests: test(long+"\n", long)},
		{ID: "1000000", Name: "1000000", Split: "test", Statement: "Think.", Level: "competition"},
	}
	for i := range problems {
		problems[i].ImplicitImports, problems[i].Benchmark = true, dataset.APPS
	}
	return rows, problems
}

func TestLayoutsOfAPPSReadTheSame(t *testing.T) {
	rows, want := appsSample()
	root, lines := t.TempDir(), ""
	for i, r := range rows {
		line, err := json.Marshal(r)
		must(t, err)
		lines += string(line) + "\n"
		for name, content := range map[string]string{
			"question.txt": r.Question, "solutions.json": r.Solutions, "input_output.json": r.Tests, "starter_code.py": r.StarterCode,
			"metadata.json": `{"difficulty": "` + r.Difficulty + `", "url": "` + r.URL + `"}`,
		} {
			if content != "" {
				save(t, root, filepath.Join("APPS/test", []string{"0000", "0017", "1000000"}[i], name), "\ufeff"+content)
			}
		}
	}
	save(t, root, "APPS/test.json", `["test/0000"]`)
	save(t, root, "APPS/train/0000/question.txt", "Another.")
	indented, err := json.MarshalIndent(rows, "", " ")
	must(t, err)
	for _, location := range []string{
		filepath.Join(root, "APPS"), filepath.Join(root, "APPS/test"),
		filepath.Dir(save(t, root, "hub/test.jsonl", lines)),
		save(t, root, "raw/test.jsonl", strings.ReplaceAll(lines, `"problem_id"`, `"id"`)),
		save(t, root, "array/test.json", string(indented)),
		save(t, root, "test.parquet", parquetOf(t, rows)),
	} {
		got, err := read(location, dataset.Everything)
		must(t, err)
		same(t, want, got)
		got, err = read(location, dataset.PublicTests)
		must(t, err)
		if len(got) != 3 || got[0].Tests != nil || got[0].Solutions != nil || !got[1].CallBased() {
			t.Errorf("%s without hidden tests and solutions: %.200v", location, got)
		}
	}
	one, err := read(filepath.Join(root, "APPS/test/0017"), dataset.Everything)
	must(t, err)
	same(t, want[1:2], one)
}

func TestRepeatedIDsOfAPPS(t *testing.T) {
	split, err := open(save(t, t.TempDir(), "test.jsonl", `{"question": "a"}
{"problem_id": 7, "question": "a"}
{"problem_id": "7", "question": "a"}
{"problem_id": 7.0, "question": "b"}
{"problem_id": "../x", "question": "c"}`), "")
	must(t, err)
	problems, err := collect(split, dataset.StatementOnly)
	must(t, err)
	same(t, []string{"0", "7", "7.2", "x"}, ids(problems))
	same(t, []int{4, 1}, []int{split.Len(), split.Repeats()})
	same(t, map[int]string{2: "7"}, split.Copies())
}

const damagedAPPS = `{"problem_id": 1, "question": "cut sh
{"problem_id": 2, "question": "a", "input_output": "{\"inputs\": [", "solutions": "[\"pass\"]"}

not a row
{"problem_id": 5, "solutions": "7"}
{"problem_id": 6, "question": "b", "input_output": {"inputs": ["1"], "outputs": ["2"]}, "solutions": ["pass"]}
{"problem_id": 7`

func TestDamagedRowsOfAPPSSpareTheOthers(t *testing.T) {
	problems, err := read(save(t, t.TempDir(), "test.jsonl", damagedAPPS), dataset.Everything)
	must(t, err)
	same(t, []string{"1", "2", "line-4", "5", "6", "line-7"}, ids(problems))
	for i, want := range []string{
		"line 1: malformed JSON", "line 2: input_output: malformed JSON at byte 12", "line 4: expected a JSON object", `line 5: no key "question"`, "", "line 7: ",
	} {
		if got := strings.Join(problems[i].Faults, "; "); !strings.HasPrefix(got, want) || want == "" && got != "" {
			t.Errorf("row %d has the faults %q, want %q", i, got, want)
		}
	}
	same(t, []int{1, 1, 1}, []int{len(problems[1].Solutions), len(problems[4].Solutions), len(problems[4].Tests)})
}

func TestDamagedFoldersOfAPPSSpareTheOthers(t *testing.T) {
	root := t.TempDir()
	save(t, root, "0001/input_output.json", "{}")
	save(t, root, "0002/question.txt", "a")
	save(t, root, "0002/solutions.json", "[")
	sound := save(t, root, "0003/question.txt", "b")
	split, err := open(root, "")
	must(t, err)
	problems, err := collect(split, dataset.Everything)
	must(t, err)
	for i, want := range []string{"0001/question.txt", "0002: solutions: malformed JSON", ""} {
		if got := strings.Join(problems[i].Faults, "; "); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("folder %d has the faults %q, want %q", i, got, want)
		}
	}
	save(t, sound, "", "\x00")
	_, err = collect(split, dataset.Everything)
	failsWith(t, err, "changed while it was in use", sound)
}

func FuzzAPPS(f *testing.F) {
	f.Add(damagedAPPS)
	f.Add(`[{"question": "a", "id": "\ud83d", "url": "http://%ff.b.c"}]`)
	fuzzReading(f)
}
