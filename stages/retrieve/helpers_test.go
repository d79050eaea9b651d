package retrieve_test

import (
	"testing"

	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/retrieve"
)

func fit(tb testing.TB, train []dataset.Problem, options centroids.Options) *centroids.Model {
	tb.Helper()
	model, err := centroids.Fit(tb.Context(), func(yield func(dataset.Problem, error) bool) {
		for _, p := range train {
			if !yield(p, nil) {
				return
			}
		}
	}, options)
	if err != nil {
		tb.Fatal(err)
	}
	return model
}

func newMatcher(tb testing.TB, options retrieve.Options) *retrieve.Matcher {
	tb.Helper()
	matcher, err := retrieve.New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return matcher
}

func match(tb testing.TB, matcher *retrieve.Matcher, statement string) []retrieve.Match {
	tb.Helper()
	matches, err := matcher.Match(tb.Context(), statement)
	if err != nil {
		tb.Fatal(err)
	}
	return matches
}

func scenariosOf(matches []retrieve.Match) []string {
	var scenarios []string
	for _, m := range matches {
		scenarios = append(scenarios, m.Scenario)
	}
	return scenarios
}
