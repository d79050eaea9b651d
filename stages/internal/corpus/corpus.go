// Package corpus gives tests and benchmarks real problems, which are kept outside the repository.
package corpus

import (
	"os"
	"path/filepath"
	"testing"

	"stab/dataset"
)

// Dir returns the path of a folder of the corpus, such as "codecontests", or skips the test if it is absent.
// The corpus is in $STAB_SHARED/corpus or else in ../shared/corpus, seen from the module's root.
func Dir(tb testing.TB, folder string) string {
	tb.Helper()
	shared := os.Getenv("STAB_SHARED")
	if shared == "" {
		shared = filepath.Join(moduleRoot(tb), "..", "shared")
	}
	dir := filepath.Join(shared, "corpus", folder)
	if _, err := os.Stat(dir); err != nil {
		tb.Skipf("needs the corpus (set STAB_SHARED to the folder that holds it): %v", err)
	}
	return dir
}

// Problems reads a whole split of a folder of the corpus, or skips the test if the folder is absent.
func Problems(tb testing.TB, folder, split string, columns dataset.Columns) []dataset.Problem {
	tb.Helper()
	data, err := dataset.Open(Dir(tb, folder))
	if err != nil {
		tb.Fatal(err)
	}
	rows, err := data.Split(split)
	if err != nil {
		tb.Fatal(err)
	}
	problems := make([]dataset.Problem, 0, rows.Len())
	for p, err := range rows.Problems(tb.Context(), columns) {
		if err != nil {
			tb.Fatal(err)
		}
		problems = append(problems, p)
	}
	return problems
}

func moduleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Skip("needs the corpus: outside the module, set STAB_SHARED to the folder that holds it")
	return ""
}
