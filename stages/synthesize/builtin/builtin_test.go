package builtin_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestSpecsGetDifferentValidTests(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				req := request(t, parse(t, string(file.Data)))
				generators := synthesize(t, req)
				if len(generators) != tests {
					t.Fatalf("got %d generators", len(generators))
				}
				generators = append(generators, controls(t, req)...)
				checkRecipes(t, req, generators)
				outcomes := run(t, generators...)
				for i, o := range outcomes {
					_, body, _ := strings.Cut(generators[i].Source, "def generate")
					if why := fault(t, req.Spec, o); why != "" {
						t.Fatalf("generator %d: %s\n%s", i, why, body)
					}
					if j := slices.IndexFunc(outcomes, func(other outcome) bool { return other.Input == o.Input }); i < tests && j < i {
						t.Errorf("tests %d (%s) and %d (%s) are the same", j, generators[j].Construction, i, generators[i].Construction)
					}
				}
			})
		}
	}
}
