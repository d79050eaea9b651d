package call_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"stab/stages/call"
	"stab/stages/spec"
)

var update = flag.Bool("update", false, "rewrite the expected readings in testdata")

// casesFile has each statement, and after it NAME.want with the reading, which -update writes.
const casesFile = "testdata/statements.txtar"

func statements(tb testing.TB) (all []txtar.File, wanted map[string]string) {
	tb.Helper()
	archive, err := txtar.ParseFile(casesFile)
	if err != nil {
		tb.Fatal(err)
	}
	wanted = map[string]string{}
	for _, file := range archive.Files {
		if name, ok := strings.CutSuffix(file.Name, ".want"); ok {
			wanted[name] = string(file.Data)
		} else {
			all = append(all, file)
		}
	}
	return all, wanted
}

func TestStatements(t *testing.T) {
	all, wanted := statements(t)
	var updated txtar.Archive
	for _, file := range all {
		got := checked(t, string(file.Data)).Spec.String()
		if diff := cmp.Diff(wanted[file.Name], got); diff != "" && !*update {
			t.Errorf("%s is read otherwise (-want +got):\n%s", file.Name, diff)
		}
		updated.Files = append(updated.Files, file, txtar.File{Name: file.Name + ".want", Data: []byte(got)})
	}
	if *update {
		if err := os.WriteFile(casesFile, txtar.Format(&updated), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// checked reads a statement, and checks what holds of every reading.
func checked(tb testing.TB, statement string) call.Reading {
	tb.Helper()
	r := call.Read(call.Problem{Statement: statement})
	if r.Spec.Status == spec.Unknown && len(r.Spec.Unread) == 0 {
		tb.Errorf("no reason is given for an unknown format:\n%s", statement)
	}
	stored, err := spec.ParseText(r.Spec.String())
	if err != nil {
		tb.Fatalf("%v in\n%s", err, r.Spec)
	}
	validator, err := spec.NewValidator(stored)
	if err != nil {
		tb.Fatalf("%v in\n%s", err, r.Spec)
	}
	for _, example := range r.Examples {
		if verdict := validator.Check([]byte(example.Input)); verdict.Validity == spec.Invalid {
			tb.Errorf("the example %q is invalid: %s\n%s", example.Input, verdict.Reason, r.Spec)
		}
	}
	return r
}

func TestStatementsAsPeopleSaveThem(t *testing.T) {
	all, wanted := statements(t)
	for name, change := range map[string]*strings.Replacer{
		"CRLF": strings.NewReplacer("\n", "\r\n"), "blank lines": strings.NewReplacer("\n", "\n\n"), "signs": strings.NewReplacer("<=", "≤"),
		"bullets": strings.NewReplacer("\n1 <=", "\n- 1 <="), "no-break spaces": strings.NewReplacer(" <= ", "\u00a0<=\u00a0"),
	} {
		for _, file := range all {
			if diff := cmp.Diff(wanted[file.Name], checked(t, change.Replace(string(file.Data))).Spec.String()); diff != "" {
				t.Errorf("%s with %s (-want +got):\n%s", file.Name, name, diff)
			}
		}
	}
}

func TestAnUnknownConstraintIsNeverDropped(t *testing.T) {
	all, _ := statements(t)
	for _, file := range all {
		for _, rule := range []string{"No two of them share a divisor.", "1 <= gcd(x, y) <= 5", "The answer is at most 7."} {
			statement := strings.Replace(string(file.Data), "Constraints:\n", "Constraints:\n"+rule+"\n", 1)
			if r := checked(t, statement); len(r.Spec.Unread) == 0 {
				t.Errorf("%s is read in full despite %q", file.Name, rule)
			}
		}
	}
}

func TestDamagedStatementsKeepThePromises(t *testing.T) {
	all, _ := statements(t)
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		words := strings.SplitAfter(string(all[rng.IntN(len(all))].Data), " ")
		for range 1 + rng.IntN(3) {
			words[rng.IntN(len(words))] = words[rng.IntN(len(words))]
		}
		checked(t, strings.Join(words, ""))
	}
}

func TestPrintedExamples(t *testing.T) {
	for statement, want := range map[string]string{
		"def f(a, b):\nInput: b = 'x', a = [[1, 2],\n [3]]\nOutput: True\n":   `[{[[1,2],[3]] "x"  true }]`,
		"def f(a):\n>>> f((1.5, -2))\n[None]\n>>> f([])\nnothing at all\n":    `[{[1.5,-2]  [null] } {[]  }]`,
		"def f(a):\nf(\"q\") ➞ 3\nf(x + 1) is not an example\nf(1, 2) == 3\n": `[{"q"  3 }]`,
	} {
		if got := strings.ReplaceAll(fmt.Sprint(call.Read(call.Problem{Statement: statement}).Examples), "\n", " "); got != want {
			t.Errorf("%q has the examples %s, want %s", statement, got, want)
		}
	}
}

func TestRecognise(t *testing.T) {
	for statement, want := range map[string]string{
		"Count them.\nclass Solution:\n    def count(self, a: List[int]) -> int:\n":  "count true",
		"Count them.\nInput: a = [1]\nOutput: 1\nConstraints:\n1 <= a.length <= 9\n": " true",
		"Count them.\nInput\nThe first line has n.\nConstraints\n1 <= n <= 9\n":      " false",
		"The program is:\ndef f(n):\n  return n\nInput\nThe first line has n.\n":     "f false",
	} {
		name, ok := call.Recognise(statement)
		if got := fmt.Sprint(name, " ", ok); got != want {
			t.Errorf("%q gives %q, want %q", statement, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	all, _ := statements(f)
	for _, file := range all {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, statement string) { checked(t, statement) })
}
