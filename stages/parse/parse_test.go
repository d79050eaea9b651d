package parse_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"stab/stages/parse"
	"stab/stages/spec"
)

var update = flag.Bool("update", false, "rewrite the expected readings in testdata")

// testCase is one statement of a file in testdata. A file holds any number of them:
//
//	-- NAME --           the statement
//	-- NAME.example --   an example's input, as a dataset would give it; optional, and may repeat
//	-- NAME.want --      the reading, which -update writes
type testCase struct {
	name, statement, want string
	examples              []spec.Example
}

func readCases(archive *txtar.Archive) []*testCase {
	var cases []*testCase
	for _, file := range archive.Files {
		switch filepath.Ext(file.Name) {
		case ".example":
			c := cases[len(cases)-1]
			c.examples = append(c.examples, spec.Example{Input: string(file.Data)})
		case ".want":
			cases[len(cases)-1].want = string(file.Data)
		default:
			cases = append(cases, &testCase{name: file.Name, statement: string(file.Data)})
		}
	}
	return cases
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no test cases: %v", err)
	}
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		if all[path], err = txtar.ParseFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return all
}

func reading(r parse.Result) string {
	text := r.Spec.String()
	if r.Task != (spec.Task{}) {
		text += strings.NewReplacer(" TimeLimit:0s MemoryLimit:0", "", " AnyOrder:false", "").Replace(fmt.Sprintf("task: %+v\n", r.Task))
	}
	return text
}

func mustParse(tb testing.TB, statement string, examples []spec.Example) parse.Result {
	tb.Helper()
	result, err := parse.Parse(statement, examples)
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func TestCases(t *testing.T) {
	for path, archive := range archives(t) {
		updated := txtar.Archive{Comment: archive.Comment}
		for _, c := range readCases(archive) {
			result := mustParse(t, c.statement, c.examples)
			got := reading(result)
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+c.name, func(t *testing.T) {
				checkPromises(t, result)
				if diff := cmp.Diff(c.want, got); diff != "" && !*update {
					t.Errorf("the reading differs (-want +got):\n%s", diff)
				}
			})
			updated.Files = append(updated.Files, txtar.File{Name: c.name, Data: []byte(c.statement)})
			for _, example := range c.examples {
				updated.Files = append(updated.Files, txtar.File{Name: c.name + ".example", Data: []byte(example.Input)})
			}
			updated.Files = append(updated.Files, txtar.File{Name: c.name + ".want", Data: []byte(got)})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(&updated), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// checkPromises checks what holds of every result, whatever the statement.
func checkPromises(tb testing.TB, r parse.Result) {
	tb.Helper()
	if r.Spec.Status == spec.Unknown {
		if len(r.Spec.Unread) == 0 {
			tb.Error("the format is unknown, but no reason is given")
		}
		return
	}
	validator, err := spec.NewValidator(r.Spec)
	if err != nil {
		tb.Fatalf("%v in\n%s", err, r.Spec)
	}
	for _, example := range r.Examples {
		if err := validator.Observe([]byte(example.Input), nil); err != nil && strings.TrimSpace(example.Input) != "" {
			tb.Errorf("an example is rejected: %v\n%s", err, r.Spec)
		}
	}
	text := r.Spec.String()
	if again, err := spec.ParseText(text); err != nil || again.String() != text {
		tb.Errorf("the text form does not read back (%v):\n%s\nbecame\n%s", err, text, again)
	}
}

func TestExamplesComeFromTheText(t *testing.T) {
	want := []spec.Example{{Input: "2\n1 2\n", Output: "3\n"}, {Input: "1\n7\n", Output: "7\n"}}
	const start = "Input\nThe first line contains n.\nOutput\nPrint the sum.\n"
	for name, rest := range map[string]string{
		"dataset":  "Examples\n\nInput\n\n2\n1 2\n\n\nOutput\n\n3\n\nInput\n\n1\n7\n\nOutput\n\n7\n\nNote\n\nAdd them.",
		"apps":     "-----Examples-----\nInput\n2\n1 2\n\nOutput\n3\n\nInput\n1\n7\n\nOutput\n7\n",
		"numbered": "Sample Input 1\n2\n1 2\nSample Output 1\n3\nSample Input 2\n1\n7\nSample Output 2\n7\n",
		"markdown": "## Sample Input\n```text\n2\n1 2\n```\n## Sample Output\n```\n3\n```\nWhy.\n## Sample Input\n```\n1\n7\n```\n## Sample Output\n```\n7\n```",
	} {
		if diff := cmp.Diff(want, mustParse(t, start+rest, nil).Examples); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestGivenExamplesAreKept(t *testing.T) {
	given := []spec.Example{{Input: "5\n", Output: "25\n"}}
	result := mustParse(t, "Input\nOne integer n (1 ≤ n ≤ 9).\nOutput\nn^2\nSample Input\n3\nSample Output\n9\n", given)
	if diff := cmp.Diff(given, result.Examples); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRefusals(t *testing.T) {
	const start = "Input\nThe first line contains an integer n (1 ≤ n ≤ "
	for name, c := range map[string]struct{ statement, want string }{
		"size":        {strings.Repeat("word ", 1<<18), "at most 1048576"},
		"parentheses": {start + strings.Repeat("(", 5000) + "1" + strings.Repeat(")", 5001), "nests brackets"},
		"fractions":   {start + strings.Repeat(`\frac{`, 5000), "nests brackets"},
		"tower":       {start + "10^10^10).", "10^10^10"},
		"latex tower": {start + "2^{10^{18}}).", "too large"},
	} {
		if _, err := parse.Parse(c.statement, nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got error %v, want one that mentions %q", name, err, c.want)
		}
	}
	if _, err := parse.Parse(start+"10^10^10).", nil); !errors.Is(err, spec.ErrTooLarge) {
		t.Errorf("got %v, want ErrTooLarge", err)
	}
}
