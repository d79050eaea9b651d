package export_test

import (
	"archive/zip"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/export"
	"stab/stages/spec"
)

func openZip(t *testing.T, path ...string) *zip.ReadCloser {
	t.Helper()
	archive, err := zip.OpenReader(filepath.Join(path...))
	must(t, err)
	t.Cleanup(func() { must(t, archive.Close()) })
	return archive
}

func TestPackageLayout(t *testing.T) {
	p := doubling()
	p.Task.Tolerance = 1e-6
	p.Made[0] = made("t1", "1000\n", strings.Repeat("2", 5<<20), outputs.AnswerAgreed)
	p.Accepted = append(p.Accepted, p.Solutions[1], dataset.Solution{Language: dataset.Java, Source: "public final class Twice {}"})
	target, outcomes := write(t, export.Package, p)
	files := contents(t, openZip(t, target, "7a.zip"))
	same(t, []string{
		".timelimit",
		"data/sample/001-public-000.ans", "data/sample/001-public-000.in",
		"data/secret/002-private-000.ans", "data/secret/002-private-000.in",
		"data/secret/003-t1.ans", "data/secret/003-t1.in",
		"domjudge-problem.ini", "generators/format.txt", "generators/t1.gen.py", "input_validators/validate.py", "problem.yaml",
		"problem_statement/problem.en.tex", "problem_statement/problem.txt",
		"submissions/accepted/cpp1/main.cpp", "submissions/accepted/java3/Twice.java",
	}, slices.Sorted(maps.Keys(files)))
	same(t, 1, outcomes[0].Tests)
	for path, want := range map[string]string{
		"problem.yaml":                     "float_tolerance 1e-06\nlimits:\n    memory: 245\n    output: 10\n",
		".timelimit":                       "1.5\n",
		"data/secret/003-t1.in":            "1000\n",
		"problem_statement/problem.en.tex": `\textbackslash{}input\{a\_file\} costs \$5 \textasciitilde{} (U+00E9)`,
	} {
		if !strings.Contains(files[path], want) {
			t.Errorf("%s lacks %q:\n%s", path, want, files[path])
		}
	}
}

func TestPackagesThatAJudgeWouldGetWrongAreSetApart(t *testing.T) {
	stated, observed, interactive, unanswered := minimal("stated"), minimal("observed"), minimal("interactive"), minimal("unanswered")
	stated.Task.ManyAnswers = true
	observed.Made[0].AnswerStatus = outputs.AnswerMany
	interactive.Task.Interactive = true
	unanswered.Made[0].AnswerStatus = outputs.AnswerUnanswered
	target, outcomes := write(t, export.Package, stated, observed, interactive, unanswered)
	files := contents(t, os.DirFS(target))
	same(t, []string{"index.jsonl", "needs_checker/observed.zip", "needs_checker/stated.zip"}, slices.Sorted(maps.Keys(files)))
	same(t, 2, strings.Count(files["index.jsonl"], `"needs_checker":true`))
	for i, want := range []string{"needs an output validator", "needs an output validator", "interactive", "unanswered"} {
		if notes := strings.Join(outcomes[i].Notes, "\n"); !strings.Contains(notes, want) {
			t.Errorf("notes %q lack %q", notes, want)
		}
	}
}

// standInForPyPy lets problemtools, which runs Python only as pypy3, use the tests' interpreter.
func standInForPyPy(t *testing.T) {
	t.Helper()
	folder := t.TempDir()
	must(t, os.Symlink(strings.TrimSpace(python(t, "-c", "import sys; print(sys.executable)")), filepath.Join(folder, "pypy3")))
	t.Setenv("PATH", os.Getenv("PATH")+string(os.PathListSeparator)+folder)
}

func TestProblemtoolsAcceptsThePackage(t *testing.T) {
	standInForPyPy(t)
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("problemtools needs g++ to judge the submission")
	}
	target, _ := write(t, export.Package, doubling())
	dir := filepath.Join(t.TempDir(), "7a")
	must(t, os.CopyFS(dir, openZip(t, target, "7a.zip")))
	report := python(t, "-m", "problemtools.verifyproblem", dir, "--fixed_timelim", "20", "--parts", "config", "data", "validators", "submissions")
	if !strings.Contains(report, "7a tested: 0 errors") {
		t.Error(report)
	}
}

func TestPackagesHoldOnlySoundTestsAsUnixText(t *testing.T) {
	p := doubling()
	p.Audit = map[string]spec.Validity{"broken": spec.Invalid}
	p.Tests = []dataset.Test{
		{ID: "example", Kind: dataset.Public, Input: "1\r\n", Output: "2"},
		{ID: "broken", Kind: dataset.Private, Input: "-5\n", Output: "-10\n"},
		{ID: "cut", Kind: dataset.Private, Input: "123...", Output: "246\n"},
		{ID: "cut-answer", Kind: dataset.Private, Input: "123\n", Output: "24...\n"},
	}
	target, outcomes := write(t, export.Package, p)
	data := contents(t, openZip(t, target, "7a.zip"))
	maps.DeleteFunc(data, func(path, _ string) bool { return !strings.HasPrefix(path, "data/") || strings.Contains(path, "-t") })
	same(t, map[string]string{"data/sample/001-example.in": "1\n", "data/sample/001-example.ans": "2\n"}, data)
	same(t, 3, strings.Count(strings.Join(outcomes[0].Notes, "\n"), "the official test"))
}

func TestPackageGivesThePlainNameAndFolderEntries(t *testing.T) {
	p := doubling()
	p.Name = "Up & down\n\\input{x}"
	target, _ := write(t, export.Package, p)
	archive := openZip(t, target, "7a.zip")
	if tex := contents(t, archive)["problem_statement/problem.en.tex"]; !strings.Contains(tex, "}\n%% plainproblemname: Up & down \\input{x}\n") {
		t.Error(tex)
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "submissions/accepted/cpp1/" }) {
		t.Error("the submission's folder has no entry")
	}
}

func TestValidatorNeverRefusesAPackagedTest(t *testing.T) {
	p := doubling()
	p.Tests[0].Input = "one\n"
	target, outcomes := write(t, export.Package, p)
	source := contents(t, openZip(t, target, "7a.zip"))["input_validators/validate.py"]
	if !strings.Contains(source, "# NOT CHECKED") || !strings.Contains(strings.Join(outcomes[0].Notes, "\n"), "refuses test public-000") {
		t.Error(outcomes, source)
	}
}

func TestProblemtoolsAcceptsAdaptedCheckers(t *testing.T) {
	standInForPyPy(t)
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip("problemtools needs g++")
	}
	// Each accepts the answer with either sign.
	for _, checker := range []dataset.Checker{
		{Protocol: dataset.OpenR1, Language: dataset.Python, Source: "import sys\nprint(int(open(sys.argv[2]).read() == open(sys.argv[3]).read().lstrip('-')))"},
		{Protocol: dataset.Testlib, Language: dataset.CPP, Source: "#include <cstdio>\n#include <cstdlib>\n" +
			"int get(char *path) { int n = -1; return fscanf(fopen(path, \"r\"), \"%d\", &n) == 1 ? n : -1; }\n" +
			"int main(int, char *all[]) { exit(abs(get(all[2])) != get(all[3])); }"},
	} {
		p := doubling()
		p.Checker, p.Accepted = &checker, []dataset.Solution{{Language: dataset.Python, Source: "print(-2 * int(input()))"}}
		target, _ := write(t, export.Package, p)
		dir := filepath.Join(t.TempDir(), "7a")
		must(t, os.CopyFS(dir, openZip(t, target, "7a.zip")))
		must(t, os.CopyFS(filepath.Join(dir, "submissions/wrong_answer"), fstest.MapFS{"one.py": {Data: []byte("print(1)")}}))
		report := python(t, "-m", "problemtools.verifyproblem", dir, "--fixed_timelim", "20", "--parts", "config", "submissions")
		if !strings.Contains(report, "7a tested: 0 errors") {
			t.Error(checker.Protocol, report)
		}
	}
}
