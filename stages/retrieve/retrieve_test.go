package retrieve_test

import (
	"fmt"
	"strings"
	"testing"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/retrieve"
)

var fourScenarios = &catalog.Catalog{Scenarios: []catalog.Scenario{
	{ID: "trees", Description: "Ancestors and leaves.", Keywords: []string{"tree", "lca"}, Cues: []string{"parent"}, Tags: []string{"trees"}},
	{ID: "masks", Description: "Subsets of few things.", Keywords: []string{"xor"}, Tags: []string{"bitmasks"}},
	{ID: "order", Description: "Ranks and medians.", Keywords: []string{"sort"}, Tags: []string{"sortings"}},
	{ID: "flows", Description: "Water in networks.", Keywords: []string{"max flow"}},
}}

// storyTrain names no scenario. Only the limit tells masks from order.
func storyTrain() []dataset.Problem {
	var train []dataset.Problem
	for i := range 300 {
		train = append(train,
			dataset.Problem{Statement: fmt.Sprintf("%d workers each have a boss.", i), Tags: []string{"trees"}},
			dataset.Problem{Statement: fmt.Sprintf("Pick %d gifts, 1 ≤ n ≤ 18.", i), Tags: []string{"bitmasks"}},
			dataset.Problem{Statement: fmt.Sprintf("Pick %d gifts, 1 ≤ n ≤ 10^5.", i), Tags: []string{"sortings"}})
	}
	return train
}

func TestMethods(t *testing.T) {
	trained := fit(t, storyTrain(), centroids.Options{Catalog: fourScenarios})
	untrained := fit(t, nil, centroids.Options{Catalog: fourScenarios})
	for _, test := range []struct {
		method          retrieve.Method
		model           *centroids.Model
		top             int
		statement, want string
	}{
		{retrieve.None, nil, 0, "A tree.", ""},
		{retrieve.Keyword, nil, 0, "A volcano in the street.", ""},
		{retrieve.Keyword, nil, 0, "Sort each parent.", "order/keyword trees/keyword"},
		{retrieve.Keyword, nil, 0, "Add.\n\nExample\n\nA tree.", ""},
		{retrieve.KNN, trained, 1, "Sort workers by their boss.", "trees/knn"},
		{retrieve.KNN, trained, 0, "Pick gifts.", "masks/knn order/knn"},
		{retrieve.KNN, trained, 0, "Zzz.", ""},
		{retrieve.KNN, untrained, 1, "Find medians.", "order/knn"},
		{retrieve.Paper, trained, 0, "Sort workers by their boss.", "order/keyword"},
		{retrieve.Paper, trained, 0, "Pick gifts for a parent.", "masks/knn order/knn"},
		{retrieve.Hybrid, trained, 1, `Pick gifts, $$$1 \le n \le 20$$$.`, "masks/hybrid"},
		{retrieve.Hybrid, trained, 1, "Pick gifts, 1 ≤ n ≤ 2·105.", "order/hybrid"},
		{retrieve.Hybrid, trained, 1, "Each of the workers has a boss. Sort the workers.", "trees/hybrid order/hybrid"},
		{retrieve.Hybrid, trained, 1, "Find the max flow.", "flows/hybrid"},
		{retrieve.Hybrid, untrained, 1, "Each has a parent.", "trees/hybrid"},
		{retrieve.Hybrid, trained, 0, " \n", ""},
	} {
		matcher := newMatcher(t, retrieve.Options{Method: test.method, Catalog: fourScenarios, Model: test.model, Top: test.top})
		matches := match(t, matcher, test.statement)
		var got []string
		for i, m := range matches {
			got = append(got, m.Scenario+"/"+string(m.Method))
			if m.Rank != i+1 || m.Evidence == "" || m.Score > matches[max(i-1, 0)].Score {
				t.Errorf("%s %q: match %d is %+v", test.method, test.statement, i, m)
			}
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s %q: got %+v, want %s", test.method, test.statement, matches, test.want)
		}
	}
}

func TestEvidenceNamesThePhrases(t *testing.T) {
	matcher := newMatcher(t, retrieve.Options{Method: retrieve.Keyword, Catalog: fourScenarios})
	if got := match(t, matcher, "The LCA of parents in a tree.")[0].Evidence; got != "keywords: lca, tree; cues: parent" {
		t.Errorf("got %q", got)
	}
}

func TestTrainProblemIsNotMatchedByItsOwnTag(t *testing.T) {
	lone := dataset.Problem{Statement: "Penguins waddle over glaciers.", Tags: []string{"bitmasks"}}
	model := fit(t, append(storyTrain(), lone), centroids.Options{Catalog: fourScenarios})
	matcher := newMatcher(t, retrieve.Options{Method: retrieve.KNN, Catalog: fourScenarios, Model: model})
	own, similar := match(t, matcher, lone.Statement)[0], match(t, matcher, "Penguins waddle over glaciers!")[0]
	if own.Score > 0.001 || similar.Scenario != "masks" || similar.Score < 0.002 {
		t.Errorf("the problem itself got %+v, and one like it %+v", own, similar)
	}
}

func TestBadOptions(t *testing.T) {
	model := fit(t, nil, centroids.Options{Catalog: fourScenarios})
	for want, options := range map[string]retrieve.Options{
		"unknown matcher": {Method: "best", Catalog: fourScenarios},
		"needs centroids": {Catalog: fourScenarios},
		"needs a catalog": {Model: model},
		"top -1":          {Catalog: fourScenarios, Model: model, Top: -1},
		"another catalog": {Catalog: catalog.Default(), Model: model},
	} {
		if _, err := retrieve.New(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
