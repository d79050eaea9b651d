package catalog_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"stab/catalog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// documentedExample is the YAML block of the manual.
func documentedExample(tb testing.TB) string {
	tb.Helper()
	_, rest, found := strings.Cut(string(must(os.ReadFile("../docs/catalog.md"))), "```yaml\n")
	if !found {
		tb.Fatal("docs/catalog.md has no YAML example")
	}
	example, _, _ := strings.Cut(rest, "```")
	return example
}

func load(tb testing.TB, content string) (*catalog.Catalog, error) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), "mine.yaml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		tb.Fatal(err)
	}
	return catalog.Load(path)
}

func mustLoad(tb testing.TB, content string) *catalog.Catalog {
	tb.Helper()
	c, err := load(tb, content)
	if err != nil {
		tb.Fatal(err)
	}
	return c
}

func TestDefaultHasTheScenariosInOrder(t *testing.T) {
	var ids []string
	for _, s := range catalog.Default().Scenarios {
		ids = append(ids, s.ID)
		if len(s.Keywords) == 0 || len(s.Cues) == 0 || len(s.Tags) == 0 {
			t.Errorf("%s lacks keywords, cues or tags", s.ID)
		}
	}
	want := strings.Fields(`sorting hashing tree_traversal graph_shortest_path string_matching bst_segment
		dp_recursion number_theory binary_search two_pointers bitmasks combinatorics geometry`)
	if diff := cmp.Diff(want, ids); diff != "" {
		t.Error(diff)
	}
}

func TestSourceHoldsOnlyWhatIsUsed(t *testing.T) {
	con, _ := catalog.Default().Construction("organ_pipe")
	var names []string
	for _, block := range con.Source {
		name, _, _ := strings.Cut(block, "(")
		names = append(names, name)
	}
	if diff := cmp.Diff([]string{"import itertools", "import random", "def _sorted_sample", "def organ_pipe"}, slices.Concat(con.Imports, names)); diff != "" {
		t.Error(diff)
	}
}

func TestLoadExtendsACopyOfTheDefault(t *testing.T) {
	before := catalog.Default().Digest()
	c := mustLoad(t, documentedExample(t))
	if catalog.Default().Digest() != before || c.Digest() == before {
		t.Error("the file must change the digest of the result, and only that")
	}
	flow, ok := c.Scenario("max_flow")
	if !ok {
		t.Fatal("the new scenario is missing")
	}
	if impl := flow.Implementations[0]; impl.Class != catalog.Numerical || impl.Constructions != nil {
		t.Errorf("the entry with only a principle is %+v", impl)
	}
	old, _ := catalog.Default().Scenario("sorting")
	sorting, _ := c.Scenario("sorting")
	if sorting.Implementations[0].ID != "bucket_sort" || !cmp.Equal(sorting.Implementations[1:], old.Implementations) {
		t.Errorf("sorting has %+v, want bucket_sort and then the built-in entries", sorting.Implementations)
	}
	if want := append([]string{"bucket sort"}, old.Keywords...); !slices.Equal(sorting.Keywords, want) {
		t.Errorf("keywords = %q, want %q", sorting.Keywords, want)
	}
}

func TestLoadReadsEveryFormAlike(t *testing.T) {
	clean := strings.Replace(documentedExample(t), "attacks: ", "attacks: 𝔸/é ", 1)
	var tree any
	if err := yaml.Unmarshal([]byte(clean), &tree); err != nil {
		t.Fatal(err)
	}
	asJSON := string(must(json.MarshalIndent(tree, "", "\t")))
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	must(w.Write([]byte(clean)))
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	want := mustLoad(t, clean).Digest()
	for name, content := range map[string]string{
		"BOM":           "\ufeff" + clean,
		"CRLF":          strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":        must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"gzip":          zipped.String(),
		"two documents": strings.Replace(clean, "\nconstructions:", "\n---\nconstructions:", 1) + "---\n",
		"prose labels":  strings.ReplaceAll(clean, "class: numerical", "class: Numerical"),
		"exponent":      strings.Replace(clean, "1000000", "1e6", 1),
		"quoted number": strings.Replace(clean, "1000000", `"1000000"`, 1),
		"decomposed":    strings.Replace(clean, "é", "e\u0301", 1),
		"JSON":          asJSON,
		"escaped JSON":  strings.Replace(asJSON, "𝔸/é", `\ud835\udd38\/\u00e9`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			if mustLoad(t, content).Digest() != want {
				t.Error("the catalog differs from that of the clean file")
			}
		})
	}
}

// In the archive, a file's name is the message that it must cause.
func TestLoadNamesTheFault(t *testing.T) {
	for _, file := range must(txtar.ParseFile("testdata/faults.txtar")).Files {
		if _, err := load(t, string(file.Data)); err == nil || !strings.Contains(err.Error(), "mine.yaml: "+file.Name) {
			t.Errorf("got  %v\nwant %s", err, file.Name)
		}
	}
}

func TestLoadWithoutAFile(t *testing.T) {
	if c, err := catalog.Load(""); c != catalog.Default() || err != nil {
		t.Errorf("an empty path must give the default; the error is %v", err)
	}
	if _, err := catalog.Load("absent.yaml"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want a missing file", err)
	}
}

func TestAttacksCannotLeaveAComment(t *testing.T) {
	text := strings.Replace(documentedExample(t), "attacks: ", `attacks: "a\nb\rc\0d\u2028e" # `, 1)
	if con, _ := mustLoad(t, text).Construction("one_outlier"); con.Attacks != "a b c d e" {
		t.Errorf("Attacks = %q", con.Attacks)
	}
}

func FuzzLoad(f *testing.F) {
	const base = `scenarios: [{id: sorting, description: d, keywords: [k], implementations: [{id: i, class: numerical, principle: p}]}]`
	if _, err := catalog.Merge(base, documentedExample(f)); err != nil {
		f.Fatal(err)
	}
	f.Add(documentedExample(f))
	f.Add(`{"scenarios": [{"id": "sorting", "cues": ["\ud835"]}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		c, err := catalog.Merge(base, content)
		if err != nil {
			return
		}
		for _, con := range c.Constructions {
			if len(con.Source) == 0 || strings.ContainsAny(con.ID+con.Attacks, "\r\n") {
				t.Errorf("accepted %+v", con)
			}
		}
	})
}

func TestAConstructionDeclaresItsUseInOneEntry(t *testing.T) {
	const entry = `{"constructions": [{"id": "zeros", "shape": "array", "attacks": "a", "python": "def zeros(*all): pass", %s}]}`
	c := mustLoad(t, fmt.Sprintf(entry, `"implementations": ["heavy_light"], "priority": {"2": 60}, "traits": ["labels"]`))
	if con, _ := c.Construction("zeros"); con.Priority[2] != 60 || !slices.Equal(con.Traits, []catalog.Trait{catalog.Labels}) {
		t.Errorf("got %+v", con)
	}
	for keys, want := range map[string]string{
		`"implementations": ["absent"]`: `implementation "absent"`,
		`"priority": {"6": 1}`:          "tests 1 to 5",
		`"priority": 3`:                 "such as {1: 60}",
		`"traits": ["tall"]`:            `a trait is "tall"`,
	} {
		if _, err := load(t, fmt.Sprintf(entry, keys)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func TestLoadRefusesNamesThatAGeneratorNeeds(t *testing.T) {
	const entry = `{constructions: [{id: %s, shape: array, attacks: a, implementations: [heavy_light], python: "%s\ndef %[1]s(*all): pass"}]}`
	for _, c := range []struct{ id, python, taken string }{
		{"small_values", "", "small_values"},
		{"mine", "def spaced(): pass", "spaced"},
		{"mine", "from math import gcd as aligned", "aligned"},
		{"mine", "from random import random", "random"},
		{"mine", "ValueError = 1", "ValueError"},
		{"edges", "", "edges"},
	} {
		if _, err := load(t, fmt.Sprintf(entry, c.id, c.python)); err == nil || !strings.Contains(err.Error(), "the name "+c.taken+" is") {
			t.Errorf("%s with %q: got %v", c.id, c.python, err)
		}
	}
	mustLoad(t, fmt.Sprintf(entry, "mine", `import math, sys\nlow = 1`))
}
