package retrieve_test

import (
	"slices"
	"testing"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/internal/corpus"
	"stab/stages/retrieve"
)

// scenarioOfTag is the yardstick. It is apart from the catalog's tags, which the fit may widen.
var scenarioOfTag = map[string]string{
	"binary search":            "binary_search",
	"bitmasks":                 "bitmasks",
	"combinatorics":            "combinatorics",
	"data structures":          "bst_segment",
	"dp":                       "dp_recursion",
	"geometry":                 "geometry",
	"graphs":                   "graph_shortest_path",
	"hashing":                  "hashing",
	"number theory":            "number_theory",
	"shortest paths":           "graph_shortest_path",
	"sortings":                 "sorting",
	"string suffix structures": "string_matching",
	"strings":                  "string_matching",
	"trees":                    "tree_traversal",
	"two pointers":             "two_pointers",
}

func trueScenarios(p dataset.Problem) []string {
	var scenarios []string
	for _, tag := range p.Tags {
		if scenario, ok := scenarioOfTag[tag]; ok {
			scenarios = append(scenarios, scenario)
		}
	}
	return scenarios
}

// hitAt2 is the share of the problems with a known tag whose first two matches hold a true scenario.
func hitAt2(tb testing.TB, matcher *retrieve.Matcher, problems []dataset.Problem) (rate float64, counted int) {
	tb.Helper()
	hits := 0
	for _, p := range problems {
		truth := trueScenarios(p)
		if len(truth) == 0 {
			continue
		}
		counted++
		found := scenariosOf(match(tb, matcher, p.Statement))
		if slices.ContainsFunc(found[:min(2, len(found))], func(s string) bool { return slices.Contains(truth, s) }) {
			hits++
		}
	}
	return float64(hits) / float64(counted), counted
}

// BenchmarkTargetRetrieval scores each matcher on the valid split, and on the train split, where
// every problem is matched by a model fitted without its fold.
func BenchmarkTargetRetrieval(b *testing.B) {
	train := corpus.Problems(b, "codecontests", "train", dataset.StatementOnly)
	valid := corpus.Problems(b, "codecontests", "valid", dataset.StatementOnly)
	all := catalog.Default()
	byTags := fit(b, train, centroids.Options{Catalog: all, Labels: centroids.Tags})
	byKeywords := fit(b, train, centroids.Options{Catalog: all, Labels: centroids.Keywords})
	untrained := fit(b, nil, centroids.Options{Catalog: all})
	for _, variant := range []struct {
		name   string
		method retrieve.Method
		model  *centroids.Model
	}{
		{"hybrid", retrieve.Hybrid, byTags},
		{"hybrid_keyword_labels", retrieve.Hybrid, byKeywords},
		{"hybrid_no_train", retrieve.Hybrid, untrained},
		{"knn", retrieve.KNN, byTags},
		{"knn_keyword_labels", retrieve.KNN, byKeywords},
		{"paper", retrieve.Paper, byTags},
		{"paper_keyword_labels", retrieve.Paper, byKeywords},
		{"keyword", retrieve.Keyword, nil},
	} {
		b.Run(variant.name, func(b *testing.B) {
			matcher := newMatcher(b, retrieve.Options{Method: variant.method, Catalog: all, Model: variant.model})
			var onValid, heldOut float64
			for b.Loop() {
				onValid, _ = hitAt2(b, matcher, valid)
				heldOut, _ = hitAt2(b, matcher, train)
			}
			b.ReportMetric(onValid, "hit_at_2_valid")
			b.ReportMetric(heldOut, "hit_at_2_held_out")
		})
	}
}
