package validator_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"stab/catalog"
	"stab/stages/saturate"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
)

// generate returns a random input of a few hundred bytes, or false if the spec allows none so small.
func generate(t *testing.T, s spec.Spec) (string, bool) {
	t.Helper()
	boundaries, err := saturate.Saturate(t.Context(), s, saturate.Options{MaxInputBytes: 600})
	if err != nil {
		return "", false
	}
	planner, err := builtin.NewPlanner(builtin.Request{Spec: s, Catalog: catalog.Default(), Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	g, err := planner.Control(boundaries[0])
	if err != nil {
		return "", false
	}
	cmd := exec.CommandContext(t.Context(), "python3", "-S", "-c", "import sys; g = {'__name__': 'g'}; exec(sys.stdin.read(), g); print(end=g['generate']())")
	cmd.Stdin = strings.NewReader(g.Source)
	input, err := cmd.Output()
	return string(input), err == nil
}

func TestAgreesWithSpecOnGeneratedInputs(t *testing.T) {
	paths, _ := filepath.Glob("../../../synthesize/builtin/testdata/*.txtar")
	compared := 0
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, file := range archive.Files {
			if i%5 != 0 { // Each costs two interpreters.
				continue
			}
			t.Run(file.Name, func(t *testing.T) {
				s, err := spec.ParseText("status: confirmed\n" + string(file.Data))
				if err != nil || s.IsCall() {
					t.Skip("it is no spec of a text")
				}
				if input, ok := generate(t, s); ok {
					compareWithSpec(t, s, []string{input}, 40)
					compared++
				}
			})
		}
	}
	if t.Log(compared, "specs"); compared < 20 {
		t.Errorf("only %d specs were compared", compared)
	}
}
