package export_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/export"
	"stab/stages/internal/icpc"
	"stab/stages/spec"
)

var formats = []export.Format{export.CodeContests, export.Package, export.Files}

func made(id, input, answer, status string) export.Test {
	return export.Test{
		ID: id, SHA256: fmt.Sprintf("%x", sha256.Sum256([]byte(input))), Generator: "# " + id + "\n",
		Validity: spec.Valid, AnswerStatus: status, Input: icpc.Text(input), Answer: icpc.Text(answer),
	}
}

// doubling is a problem with every field set, and a generated test of every fate.
func doubling() export.Problem {
	solution := dataset.Solution{Language: dataset.CPP, Source: "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n"}
	return export.Problem{
		Problem: dataset.Problem{
			ID: "7_A", Name: "7_A. Twice: \"100%\" & more", Split: "valid", Source: "codeforces", Level: "b", Rating: 900,
			Statement: "Print 2 ⋅ n (1 ≤ n ≤ 10^9).\n\n\\input{a_file} costs $5 ~ é\n", Tags: []string{"math", "greedy"},
			TimeLimit: 1500 * time.Millisecond, MemoryLimit: 256_000_000,
			Tests: []dataset.Test{
				{ID: "public-000", Kind: dataset.Public, Input: "1\n", Output: "2\n"},
				{ID: "private-000", Kind: dataset.Private, Input: "2\n", Output: "4\n"},
				{ID: "generated-000", Kind: dataset.Mutated, Input: "0\n", Output: "0\n"},
			},
			Solutions:          []dataset.Solution{solution, {Index: 1, Language: dataset.Python2, Source: "print 2 * input()\n"}},
			IncorrectSolutions: []dataset.Solution{{Language: dataset.Python, Source: "print(2)\n"}},
			Origin:             dataset.Origin{ContestID: 7, Index: "A", Points: 500, Translated: true, Untranslated: "Удвойте."},
		},
		Spec:     spec.Spec{Status: spec.Confirmed, Format: []spec.Node{spec.Line{Body: []spec.Node{spec.Field{Name: "n", Type: spec.Int}}}}},
		Accepted: []dataset.Solution{solution},
		Made: []export.Test{
			made("t1", "1000\n", "2000\n", outputs.AnswerAgreed),
			made("t2", "999\n", "7\n", outputs.AnswerSuspect),
			made("t3", "1000\n", "2000\n", outputs.AnswerAgreed),
			made("t4", "2\n", "4\n", outputs.AnswerAgreed),
			made("t5", "998\n", "", ""),
		},
	}
}

func minimal(id string) export.Problem {
	return export.Problem{
		Problem: dataset.Problem{ID: id, Name: id, Split: "valid"},
		Made:    []export.Test{made(id, "5\n", "10\n", outputs.AnswerAgreed)},
	}
}

func start(t *testing.T, format export.Format, target string, problems ...export.Problem) (*export.Writer, []export.Outcome) {
	t.Helper()
	w, err := export.New(format, target)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { must(t, w.Close()) })
	var outcomes []export.Outcome
	for _, p := range problems {
		outcome, err := w.Add(p)
		must(t, err)
		outcomes = append(outcomes, outcome)
	}
	return w, outcomes
}

// write exports to a new folder, alone in its parent.
func write(t *testing.T, format export.Format, problems ...export.Problem) (string, []export.Outcome) {
	t.Helper()
	target := filepath.Join(t.TempDir(), "out")
	w, outcomes := start(t, format, target, problems...)
	must(t, w.Commit())
	return target, outcomes
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// contents returns the text of every file, by path.
func contents(t *testing.T, root fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, path)
		files[path] = string(data)
		return err
	}))
	return files
}

// python runs the interpreter that has the test tools, and returns its output.
func python(t *testing.T, args ...string) string {
	t.Helper()
	interpreter := os.Getenv("STAB_TEST_PYTHON")
	if interpreter == "" {
		t.Skip("needs the Python tools: run `make test`, or set STAB_TEST_PYTHON")
	}
	command := exec.CommandContext(t.Context(), interpreter, args...)
	command.Env = append(os.Environ(), "HF_HUB_OFFLINE=1", "HF_HOME="+t.TempDir())
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, output, &stderr)
	}
	return string(output)
}

func TestUnknownFormatListsTheKnownOnes(t *testing.T) {
	if _, err := export.New("csv", t.TempDir()); err == nil || !strings.Contains(err.Error(), "codecontests, package, files") {
		t.Errorf("got %v", err)
	}
}

func TestNamesStayInsideAndApart(t *testing.T) {
	ids := []string{"../../up", "/etc/up", "..", ".", "", "a/b", `a\b`, "A_B", "a_b-2", "index.jsonl", "-rf", "世界", "x\x00\n", strings.Repeat("n", 300), strings.Repeat("n", 301)}
	var problems []export.Problem
	for _, id := range ids {
		p := minimal(id)
		p.Split = "../" + id
		p.Made = append(p.Made, made(strings.ToUpper(id), "6\n", "12\n", outputs.AnswerAgreed))
		problems = append(problems, p)
	}
	for format, want := range map[export.Format]int{export.CodeContests: 1, export.Package: len(ids) + 1, export.Files: 7*len(ids) + 1} {
		target, _ := write(t, format, problems...)
		distinct := map[string]bool{}
		for path := range contents(t, os.DirFS(filepath.Dir(target))) {
			if !strings.HasPrefix(path, "out/") || strings.Contains(path, "/-") || strings.Contains(path, "/.") {
				t.Errorf("%s wrote %q", format, path)
			}
			distinct[strings.ToLower(path)] = true
		}
		same(t, want, len(distinct))
	}
}

func TestNothingIsOverwritten(t *testing.T) {
	for _, format := range formats {
		dir := t.TempDir()
		mine := filepath.Join(dir, "mine.parquet")
		late, _ := start(t, format, mine, doubling())
		must(t, os.WriteFile(mine, []byte("mine"), 0o600))
		if err := late.Commit(); !errors.Is(err, fs.ErrExist) {
			t.Errorf("%s: committing over a new file: %v", format, err)
		}
		must(t, late.Close())
		must(t, os.Symlink(filepath.Join(dir, "absent"), filepath.Join(dir, "link")))
		for _, target := range []string{dir, mine, filepath.Join(dir, "link")} {
			if _, err := export.New(format, target); !errors.Is(err, fs.ErrExist) {
				t.Errorf("%s to %s: %v", format, target, err)
			}
		}
		must(t, os.Remove(filepath.Join(dir, "link")))
		same(t, map[string]string{"mine.parquet": "mine"}, contents(t, os.DirFS(dir)))
	}
}

func TestEmptyFolderIsFilledWithTheSameBytes(t *testing.T) {
	for _, format := range formats {
		fresh, _ := write(t, format, doubling())
		t.Chdir(t.TempDir())
		w, _ := start(t, format, ".", doubling())
		must(t, w.Commit())
		same(t, contents(t, os.DirFS(fresh)), contents(t, os.DirFS(".")))
	}
}

func TestFailureLeavesNothing(t *testing.T) {
	lost := errors.New("lost")
	broken := minimal("broken")
	broken.Made[0].Input = func() ([]byte, error) { return nil, lost }
	for _, format := range formats {
		dir := t.TempDir()
		w, _ := start(t, format, filepath.Join(dir, "out"), doubling())
		if _, err := w.Add(broken); !errors.Is(err, lost) || !strings.Contains(err.Error(), "broken") {
			t.Errorf("%s: Add: %v", format, err)
		}
		if err := w.Commit(); !errors.Is(err, lost) {
			t.Errorf("%s: Commit: %v", format, err)
		}
		must(t, w.Close())

		empty, _ := start(t, format, filepath.Join(dir, "out"), export.Problem{})
		if err := empty.Commit(); !errors.Is(err, export.ErrNoTests) {
			t.Errorf("%s: Commit without tests: %v", format, err)
		}
		must(t, empty.Close())
		if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
			t.Errorf("%s left %v, %v", format, entries, err)
		}
	}
}

func TestFiles(t *testing.T) {
	p := doubling()
	p.Name, p.Made, p.Task.ManyAnswers = "Twice", p.Made[:2], true
	target, outcomes := write(t, export.Files, p, export.Problem{})
	same(t, map[string]string{
		"7_A/statement.txt": p.Statement, "7_A/format.txt": "status: confirmed\nformat:\n  line n\n",
		"7_A/t1.in": "1000\n", "7_A/t1.ans": "2000\n", "7_A/t1.gen.py": "# t1\n",
		"7_A/t2.in": "999\n", "7_A/t2.gen.py": "# t2\n",
		"index.jsonl": `{"problem_id":"7_A","name":"Twice","test_id":"t1","validity":"valid","answer_status":"agreed","tolerance":0,` +
			`"input":"7_A/t1.in","answer":"7_A/t1.ans","generator":"7_A/t1.gen.py"}` + "\n" +
			`{"problem_id":"7_A","name":"Twice","test_id":"t2","validity":"valid","answer_status":"suspect","tolerance":0,` +
			`"input":"7_A/t2.in","answer":null,"generator":"7_A/t2.gen.py"}` + "\n",
	}, contents(t, os.DirFS(target)))
	notes := []string{"test t2 has no .ans file: it is suspect", "several answers are right, and each .ans file holds only one"}
	same(t, []export.Outcome{{Tests: 2, Notes: notes}, {}}, outcomes)
}
