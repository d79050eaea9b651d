package saturate

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"stab/stages/spec"
)

var update = flag.Bool("update", false, "rewrite the boundaries in testdata")

// example is a pair of files in an archive: NAME holds a spec, and NAME.want its boundaries or error.
// A first line "# max-bytes N" sets the size limit.
type example struct {
	name string
	spec spec.Spec
	opts Options
	want *txtar.File
}

func examples(tb testing.TB, archive *txtar.Archive) []example {
	tb.Helper()
	var found []example
	for i := 0; i+1 < len(archive.Files); i += 2 {
		file := archive.Files[i]
		s, err := spec.ParseText(string(file.Data))
		if err != nil {
			tb.Fatalf("%s: %v", file.Name, err)
		}
		e := example{name: file.Name, spec: s, want: &archive.Files[i+1]}
		if rest, ok := strings.CutPrefix(string(file.Data), "# max-bytes "); ok {
			if e.opts.MaxInputBytes, err = strconv.ParseInt(strings.Fields(rest)[0], 10, 64); err != nil {
				tb.Fatalf("%s: %v", file.Name, err)
			}
		}
		found = append(found, e)
	}
	return found
}

func archives(tb testing.TB) map[string]*txtar.Archive {
	tb.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no archives: %v", err)
	}
	found := map[string]*txtar.Archive{}
	for _, path := range paths {
		if found[path], err = txtar.ParseFile(path); err != nil {
			tb.Fatal(err)
		}
	}
	return found
}

func describe(boundaries []spec.Boundary, err error) string {
	if err != nil {
		return "error: " + err.Error() + "\n"
	}
	var text strings.Builder
	for _, b := range boundaries {
		fmt.Fprintf(&text, "%s (%s", b.Name, b.Solver)
		if b.Capped {
			text.WriteString(", capped")
		}
		text.WriteString("):")
		for _, s := range b.Values {
			value := s.Value.String()
			if len(value) > 40 {
				value = fmt.Sprintf("%s…%s[%d digits]", value[:4], value[len(value)-4:], len(value))
			}
			fmt.Fprintf(&text, " %s=%s", s.Variable, value)
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestExamples(t *testing.T) {
	for path, archive := range archives(t) {
		for _, e := range examples(t, archive) {
			t.Run(e.name, func(t *testing.T) {
				got := describe(Saturate(t.Context(), e.spec, e.opts))
				if *update {
					e.want.Data = []byte(got)
				}
				if diff := cmp.Diff(string(e.want.Data), got); diff != "" {
					t.Errorf("%s (-want +got):\n%s", path, diff)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func FuzzSaturate(f *testing.F) {
	for _, archive := range archives(f) {
		for _, e := range examples(f, archive) {
			if e.name != "factoring" {
				f.Add(e.spec.String())
			}
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := spec.ParseText(text)
		if err != nil {
			return
		}
		_, err = Saturate(t.Context(), s, Options{})
		known := []error{nil, ErrContradiction, ErrTooLarge, ErrBudget, ErrMalformed}
		if !slices.ContainsFunc(known, func(reason error) bool { return errors.Is(err, reason) }) {
			t.Errorf("an error of no known kind: %v", err)
		}
	})
}
