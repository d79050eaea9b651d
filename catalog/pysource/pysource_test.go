package pysource

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const sample = `"""A module."""
from __future__ import annotations
import math, os.path as paths
from functools import (
    cache,  # kept
    reduce,
)
from .other import unused

LIMIT: int = 3
unused = """
def fake():
"""

# Remembers.
@cache
def helper(
    n,
):
    text = "unused (" + f"{LIMIT}"  # unused '

# A comment at the margin.
    return math.unused + main(n)
def main(n): return helper(n) + \
1
`

func TestExtract(t *testing.T) {
	var library Library
	if err := library.Add(sample); err != nil {
		t.Fatal(err)
	}
	source, imports := library.Extract("main")
	_, rest, _ := strings.Cut(sample, "\n\n# Remembers.")
	helper, _, _ := strings.Cut("# Remembers."+rest, "\ndef main")
	want := []string{"from functools import cache", "import math", "LIMIT: int = 3", helper, "def main(n): return helper(n) + \\\n1"}
	if diff := cmp.Diff(want, slices.Concat(imports, source)); diff != "" {
		t.Error(diff)
	}
}

func TestAddNamesTheFault(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1\nb = 'x\n":            "line 2: a string is never closed",
		"a = (\n1)\nb = [1,\n":       "line 3: the statement is never finished",
		"a = 1)":                     "line 1: ) closes nothing",
		"from math import *":         `line 1: cannot import "*"`,
		"\nfor i in x:\n    pass":    "line 2: only imports",
		"a == 1":                     "line 1: only imports",
		"def len(x): pass":           "line 1: the name len is reserved",
		"import math\nmath = 'mine'": "the name math is already defined differently",
	} {
		if err := new(Library).Add(source); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("Add(%q) = %v, want %s", source, err, want)
		}
	}
}

func TestCallable(t *testing.T) {
	for source, want := range map[string]bool{
		"def f(a, b): pass": true,
		"def f(\n  a: dict[int, int],  # x, y\n  b,\n) -> tuple[int, int]: pass": true,
		"def f(a, b, c=(1, 2)): pass":                                            true,
		"def f(a, b, /, *, c=1): pass":                                           true,
		"def f(*rest): pass":                                                     true,
		"def f(a): pass":                                                         false,
		"def f(a, *, b): pass":                                                   false,
		"def f(a, b, c): pass":                                                   false,
		"def g(a, b): pass":                                                      false,
		"f = max(1, 2)":                                                          false,
	} {
		var library Library
		if err := library.Add(source); err != nil {
			t.Fatal(err)
		}
		if got := library.Callable("f", 2); got != want {
			t.Errorf("Callable in %q = %t", source, got)
		}
	}
}

func TestExtractFollowsCallsAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		decoys := []string{"'%s'", `"""` + "\n%s = 1\n" + `"""`, "x.%s", "0  # %s(", `'\'%s'`}
		var blocks, want []string
		last := "pass"
		for i, called := range rapid.SliceOf(rapid.Bool()).Draw(t, "called") {
			decoy := fmt.Sprintf(rapid.SampledFrom(decoys).Draw(t, "decoy"), fmt.Sprint("f", i-1))
			blocks = append(blocks, fmt.Sprintf("def f%d():\n    y = %s\n    %s", i, decoy, last))
			if called {
				want, last = append(want, blocks[i]), fmt.Sprint("f", i)
			}
		}
		var library Library
		if err := library.Add(strings.Join(rapid.Permutation(blocks).Draw(t, "order"), "\n")); err != nil {
			t.Fatal(err)
		}
		if got, _ := library.Extract(last); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func FuzzAdd(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, source string) {
		for _, name := range Names(source) {
			if name == "" || !strings.Contains(source, name) {
				t.Errorf("the name %q is not in the source", name)
			}
		}
		var library Library
		if library.Add(source) != nil {
			return
		}
		for name, b := range library.blocks {
			library.Callable(name, 2)
			if !b.isImport && !strings.Contains(source, b.text) {
				t.Errorf("the block %q is not in the source", b.text)
			}
		}
	})
}

func TestNamesSkipWhatIsNotCode(t *testing.T) {
	for code, want := range map[string]string{
		`x1 = math.gcd(_a, 0x2)  # rng`: "x1 math _a",
		`a("b # \" c", d)`:              "a d",
		`f"# {low}" + rb'x' + é`:        "low é",
		`elif"b" c`:                     "elif c",
		"\"\"\"Says \"a\"\nb.\"\"\" c":  "c",
		"a \"b\nc # d\ne":               "a b c e",
		`"ends in a backslash \`:        "ends in a backslash",
	} {
		if got := strings.Join(Names(code), " "); got != want {
			t.Errorf("%q has %q, want %q", code, got, want)
		}
	}
}
