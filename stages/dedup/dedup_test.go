package dedup_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"stab/dataset"
	"stab/stages/dedup"
)

func index(t rapid.TB, statements []string) *dedup.Index {
	t.Helper()
	x, err := dedup.NewIndex(statements, 0)
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func all(t rapid.TB, search iter.Seq2[[]dedup.Pair, error]) (pairs []dedup.Pair) {
	t.Helper()
	for some, err := range search {
		if err != nil {
			t.Fatal(err)
		}
		pairs = append(pairs, some...)
	}
	return pairs
}

func positions(pairs []dedup.Pair) (found [][2]int) {
	for _, p := range pairs {
		found = append(found, [2]int{p.First, p.Second})
	}
	return found
}

func TestRewordingsAreFoundAndNothingElse(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/rewordings.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var statements []string
	for _, file := range archive.Files {
		statements = append(statements, string(file.Data))
	}
	demo, err := dataset.Demo().Split("")
	if err != nil {
		t.Fatal(err)
	}
	for p, err := range demo.Problems(t.Context(), dataset.StatementOnly) {
		if err != nil {
			t.Fatal(err)
		}
		statements = append(statements, p.Statement)
	}
	pairs := all(t, index(t, statements).Within(t.Context(), dedup.DefaultThreshold))
	if diff := cmp.Diff([][2]int{{0, 1}, {2, 3}, {4, 5}}, positions(pairs)); diff != "" {
		t.Errorf("%s\n%+v", diff, all(t, index(t, statements).Within(t.Context(), 0.35)))
	}
}

func TestFragmentsMatchOnlyTheirCopies(t *testing.T) {
	statements := []string{"", " ", "1 2 3", "1  2\n3", "Sort the lanterns."}
	for i := range 30 {
		statements = append(statements, fmt.Sprintf("Input is given in the following format: N, at most %d.", i))
	}
	x := index(t, statements)
	want := []dedup.Pair{{First: 2, Second: 3, Similarity: 1, SVD: 1, TFIDF: 1, Identical: true}}
	if diff := cmp.Diff(want, all(t, x.Within(t.Context(), 0.1))); diff != "" {
		t.Error(diff)
	}
	if !x.IsFragment(0) || x.IsFragment(4) || !x.IsFragment(5) {
		t.Errorf("blank, short and stock statements are fragments: %v, %v, %v", x.IsFragment(0), x.IsFragment(4), x.IsFragment(5))
	}
}

func TestThresholdAndBoundaryOnlyFilter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.Map(rapid.SliceOfN(rapid.StringMatching("[a-e]{2}"), 1, 6), func(words []string) string { return strings.Join(words, " ") })
		statements := rapid.SliceOfN(text, 1, 45).Draw(t, "statements")
		threshold, boundary := rapid.Float64Range(0, 1).Draw(t, "threshold"), rapid.IntRange(0, len(statements)).Draw(t, "boundary")
		x := index(t, statements)
		want := slices.DeleteFunc(all(t, x.Within(t.Context(), 0)), func(p dedup.Pair) bool {
			return p.Similarity < threshold || p.First >= boundary || p.Second < boundary
		})
		if got := all(t, x.Across(t.Context(), boundary, threshold)); !slices.Equal(want, got) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestEveryPairComesOnceAndInOrder(t *testing.T) {
	const count = 150
	var want [][2]int
	for i := range count {
		for j := i + 1; j < count; j++ {
			want = append(want, [2]int{i, j})
		}
	}
	x := index(t, slices.Repeat([]string{"the same words"}, count))
	if got := positions(all(t, x.Within(t.Context(), 1))); !slices.Equal(want, got) {
		t.Errorf("got %d pairs, want %d in order", len(got), len(want))
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, err := range x.Within(stopped, 1) {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("a stopped search gave %v", err)
		}
	}
}
