package topics

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stab/catalog"
)

func TestProseEndsAtTheExamples(t *testing.T) {
	for statement, want := range map[string]string{
		"Add.\n\nExamples\n\nInput\n1":             "Add.",
		"Add.\r\n-----Example-----\r\n1":           "Add.",
		"Add.\n## Sample Input 1\n1":               "Add.",
		"Add.\nExample 1:\n1":                      "Add.",
		"Example\nAdd.":                            "Example\nAdd.",
		"Add.\nExamples of sums follow.\n$$$n$$$ ": "Add.\nExamples of sums follow.\n n",
	} {
		if got := Prose(statement); got != want {
			t.Errorf("%q: got %q, want %q", statement, got, want)
		}
	}
	if Hash("a  b\r\n") != Hash("a b") || Hash("a b") == Hash("ab") {
		t.Error("the hash must ignore spacing, and nothing else")
	}
}

func TestLexiconFindsWholeWords(t *testing.T) {
	lexicon := NewLexicon([]catalog.Scenario{{
		Keywords: []string{"lca", "tree", "trees", "binary search", "query", "hash", "!"},
		Cues:     []string{"n - 1 edges", "gcd"},
	}})
	for text, want := range map[string]Mentions{
		"A volcano on a street.":              {},
		"It is binary. Search it.":            {},
		"Ends in binary":                      {},
		"TREES, a tree and its LCA":           {Keywords: []string{"tree", "lca"}},
		"Binary-search the queries' hashes":   {Keywords: []string{"binary search", "query", "hash"}},
		`$$$n-1$$$ edges with $$$\gcd(a)$$$.`: {Cues: []string{"n - 1 edges", "gcd"}},
	} {
		if diff := cmp.Diff(want, lexicon.Find(text)[0]); diff != "" {
			t.Errorf("%s\n%s", text, diff)
		}
	}
}

func TestLimitsReadEveryNotation(t *testing.T) {
	want := limits("(1 ≤ n ≤ 200000), modulo 1000000007")
	for _, text := range []string{
		"(1 ≤ n ≤ 2 ⋅ 10^5), modulo 10^9 + 7",
		`($$$1 \le n \leq 2 \cdot 10^{5}$$$), modulo $$$998\,244\,353$$$`,
		"(1\u2009≤\u2009n\u2009≤\u20092·105), modulo 109\u2009+\u20097",
		"1 <= N, M <= 200,000, modulo 1 000 000 007",
	} {
		if got := limits(text); got != want {
			t.Errorf("%s:\ngot  %v\nwant %v", text, got, want)
		}
	}
	for _, text := range []string{"1 ≤ n ≤ 20, modulo 1000000007", "1 ≤ k ≤ 200000, modulo 1000000007", "1 ≤ n ≤ 200000"} {
		if limits(text) == want {
			t.Errorf("%s reads the same", text)
		}
	}
}

func FuzzFeatures(f *testing.F) {
	f.Add("≤n≤9*0^99999999999999999999≤ tree.\nExample")
	space := NewSpace([][]float32{slices.Repeat([]float32{0.01}, 2*widest)})
	lexicon := NewLexicon([]catalog.Scenario{{Keywords: []string{"tree"}}})
	f.Fuzz(func(t *testing.T, statement string) {
		prose := Prose(statement)
		if got := space.Features(prose, space.Center, lexicon.Find(prose)); len(got) != space.Width(1) {
			t.Errorf("%d features, want %d", len(got), space.Width(1))
		}
	})
}
