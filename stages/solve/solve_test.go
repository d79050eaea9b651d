package solve

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"stab/dataset"
	"stab/stages/internal/reply"
)

func TestPrompt(t *testing.T) {
	for _, c := range []struct {
		problem dataset.Problem
		want    string
	}{
		{dataset.Problem{Statement: "Add."}, "\nQUESTION:\nAdd.\nUse Standard Input format\nANSWER:\n"},
		{dataset.Problem{Statement: "Add.", Function: "f"}, "\nQUESTION:\nAdd.\nUse Call-Based format\nANSWER:\n"},
		{dataset.Problem{Statement: "Add.", StarterCode: "def f():"}, "\nQUESTION:\nAdd.\ndef f():\nUse Standard Input format\nANSWER:\n"},
		{dataset.Problem{Statement: "Add.", Function: "f", StarterCode: "def f():"}, "\nQUESTION:\nAdd.\ndef f():\nUse Call-Based format\nANSWER:\n"},
	} {
		if got := Prompt(c.problem); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func replies(tb testing.TB) []txtar.File {
	tb.Helper()
	archive, err := txtar.ParseFile("testdata/replies.txtar")
	if err != nil {
		tb.Fatal(err)
	}
	return archive.Files
}

func TestProgramsAreFoundInReplies(t *testing.T) {
	files := replies(t)
	for i := 0; i < len(files); i += 2 {
		_, function, _ := strings.Cut(files[i].Name, ", calling ")
		for _, ending := range []string{"\n", "\r\n"} {
			if got := extract(strings.ReplaceAll(string(files[i].Data), "\n", ending), function); got != string(files[i+1].Data) {
				t.Errorf("%s: got %q, want %q", files[i].Name, got, files[i+1].Data)
			}
		}
	}
}

func TestAnyProgramSurvivesAFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source := rapid.StringMatching(`x([ -_a-z\t]{0,20}\n){1,5}`).Draw(t, "source")
		if bare, fenced := extract(source, ""), extract("Here:\n```python\n"+source+"```\nDone.", ""); bare != source || fenced != source {
			t.Errorf("bare %q, fenced %q", bare, fenced)
		}
	})
}

func FuzzProgram(f *testing.F) {
	for _, file := range replies(f) {
		f.Add(string(file.Data))
	}
	f.Fuzz(func(t *testing.T, reply string) {
		if got := extract(reply, "f"); len(got) > len(reply) {
			t.Errorf("%q grew into %q", reply, got)
		}
	})
}

var extract = reply.Program
