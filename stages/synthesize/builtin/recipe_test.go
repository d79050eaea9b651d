package builtin_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin"
	"stab/stages/synthesize/builtin/recipe"
)

// checkRecipes builds each generator again from the JSON of its recipe, with other scenarios retrieved.
func checkRecipes(t *testing.T, p problem, generators []builtin.Generator) {
	t.Helper()
	p.Scenarios, p.Seed = []string{"bitmasks"}, p.Seed+1
	planner := p.planner(t)
	for _, g := range generators {
		text, err := json.Marshal(g.Recipe)
		if err != nil {
			t.Fatal(err)
		}
		var r recipe.Recipe
		if err := json.Unmarshal(text, &r); err != nil {
			t.Fatal(err)
		}
		if again, err := planner.Build(r); err != nil || again.Source != g.Source {
			t.Errorf("%s gives another source; the error is %v", text, err)
		}
	}
}

func TestRecipesHoldHintsAndLaterRounds(t *testing.T) {
	req := request(t, parse(t, casesSpec+"\nunread:\n- The heights rise."))
	req.Examples = []spec.Example{{Input: "1\n7\n1 2 4 5 7 8 9\n"}}
	generators, err := req.planner(t).Tests(req.Boundaries, 12)
	if err != nil || !generators[0].Recipe.Strategy.KeepHints {
		t.Fatalf("want a first test with hints; the error is %v", err)
	}
	checkRecipes(t, req, generators)
}

func TestAnEditedRecipeIsBuiltOrRefused(t *testing.T) {
	req := request(t, parse(t, arraySpec))
	r := recipe.Recipe{Boundary: req.Boundaries[0], Strategy: recipe.Strategy{Parameter: recipe.Middle}}
	r.Constructions = map[string]string{"array a": "ascending_values"}
	g, err := req.planner(t).Build(r)
	if err != nil {
		t.Fatal(err)
	}
	if o := run(t, g)[0]; numbers(t, o, 0)[1] != 2000 || !slices.IsSorted(numbers(t, o, 1)) {
		t.Errorf("want k = 2000 and a sorted array from\n%s", g.Source)
	}
	for _, id := range []string{"path_tree", "absent"} {
		r.Constructions["array a"] = id
		if _, err := req.planner(t).Build(r); err == nil || !strings.Contains(err.Error(), id) {
			t.Errorf("%s as an array: got %v", id, err)
		}
	}
}
