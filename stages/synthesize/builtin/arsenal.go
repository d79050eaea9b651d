package builtin

import (
	"slices"

	"stab/catalog"
	"stab/stages/synthesize/builtin/internal/compile"
)

// Marks in a line-up, beside the ids of constructions.
const (
	// random leaves the part to the compiler, which draws it at random.
	random = "random"
	// retrieved is the best construction of the retrieved scenarios that has no turn yet.
	retrieved = "retrieved"
)

// lineUps give each turn of the first round its candidates for a shape; the first that fits is used.
// Solutions are full of hash tables, sorts and scans whatever the task, so most turns do not wait for retrieval.
var lineUps = map[catalog.Shape][turnsPerRound][]string{
	catalog.Array: {
		{"hash_table_collisions", "dict_and_set_collisions", "distinct_dict_collisions", "large_values", "unrepeated_large_values"},
		{"shuffled_distinct", random},
		{"all_maximal", "organ_pipe"},
		{retrieved, "descending_values"},
		{"large_values", "inward_zigzag"},
	},
	catalog.String:  {{"one_letter"}, {random}, {"alternating_letters"}, {retrieved, "two_runs"}, {"sorted_runs", "last_letter_only"}},
	catalog.Tree:    {{"path_tree"}, {"star_tree"}, {"broom_tree"}, {retrieved, "binary_tree"}, {"deep_random_tree"}},
	catalog.Graph:   {{"improving_hub", "forward_path"}, {random}, {"outward_star"}, {retrieved, "backward_path"}, {"clique_with_tail"}},
	catalog.Grid:    {{"open_grid"}, {random}, {"walled_grid"}, {"snake_grid"}, {"checkerboard_grid"}},
	catalog.Ranges:  {{"almost_widest_ranges"}, {random}, {"widest_ranges"}, {retrieved, "nested_ranges"}, {"narrow_and_wide_ranges"}},
	catalog.Points:  {{random}, {"convex_polygon"}, {"vertical_line"}, {"square_lattice"}, {random}},
	catalog.Scalars: {{random}, {random}, {random}, {"largest_prime"}, {retrieved, "most_set_bits"}},
}

// cautiousLineUps replace those above where a rule was not understood. Values that are spread
// evenly, and ranges that cover everything, break fewer guarantees than extremes do.
var cautiousLineUps = map[catalog.Shape][turnsPerRound][]string{
	catalog.Array: {
		{"distinct_dict_collisions", "shuffled_distinct"}, {"shuffled_distinct"}, {"descending_values"}, {"shuffled_distinct"},
		{"hash_table_collisions", "shuffled_distinct"},
	},
	catalog.String: {{"one_letter"}, {random}, {"last_letter_only"}, {"alternating_letters"}, {random}},
	catalog.Ranges: {{"widest_ranges"}, {random}, {"nested_ranges"}, {"narrow_and_wide_ranges"}, {"almost_widest_ranges"}},
	catalog.Points: {{"convex_polygon"}, {"convex_polygon"}, {"convex_polygon"}, {"convex_polygon"}, {random}},
}

// One turn numbers the vertices of a graph against solutions that keep its edges in a dict.
const (
	labelAttack = "distinct_dict_collisions"
	labelTurn   = 3
)

// own are the compiler's helpers that count as constructions.
var own = []*catalog.Construction{
	{ID: "large_values", Shape: catalog.Array, MinRange: 64, Attacks: "reading, arithmetic and loops whose length is a value"},
	{ID: "unrepeated_large_values", Shape: catalog.Array, Distinct: true, Attacks: "reading, arithmetic and work for each distinct value"},
}

// An arsenal holds the constructions that a request may use.
type arsenal struct {
	// usable are in order of preference: those of the retrieved scenarios first.
	usable    []*catalog.Construction
	retrieved int
	// scenarios names the best scenario of each construction.
	scenarios map[string]string
	cautious  bool
}

func newArsenal(req Request) arsenal {
	a := arsenal{scenarios: map[string]string{}, cautious: len(req.Spec.Unread) > 0}
	if req.Catalog == nil {
		return a
	}
	for _, id := range req.Scenarios {
		if scenario, ok := req.Catalog.Scenario(id); ok {
			a.add(req.Catalog, scenario)
		}
	}
	if a.retrieved = len(a.usable); !req.RetrievedOnly {
		for _, scenario := range req.Catalog.Scenarios {
			a.add(req.Catalog, scenario)
		}
		a.usable = append(a.usable, own...)
	}
	return a
}

func (a *arsenal) add(c *catalog.Catalog, scenario catalog.Scenario) {
	for _, implementation := range scenario.Implementations {
		for _, id := range implementation.Constructions {
			if a.scenarios[id] != "" {
				continue
			}
			for i := range c.Constructions {
				if c.Constructions[i].ID == id {
					a.usable, a.scenarios[id] = append(a.usable, &c.Constructions[i]), scenario.ID
				}
			}
		}
	}
}

// choose returns a turn's construction for a part. No two turns of a round get the same one.
func (a *arsenal) choose(part compile.Part, turn int) (catalog.Construction, bool) {
	var chosen [turnsPerRound]string
	fitting := slices.DeleteFunc(slices.Clone(a.usable), func(c *catalog.Construction) bool { return !fits(c, part) })
	if part.Labels {
		if i := slices.IndexFunc(fitting, func(c *catalog.Construction) bool { return c.ID == labelAttack }); i >= 0 && turn == labelTurn {
			return *fitting[i], true
		}
		return catalog.Construction{}, false
	}
	lineUp, repeats := cautiousLineUps[part.Shape]
	if repeats = repeats && a.cautious; !repeats {
		lineUp = lineUps[part.Shape]
	}
	// Named constructions claim their turns first, so that retrieval adds something new.
	for _, named := range []bool{true, false} {
		for t, candidates := range lineUp {
			if repeats {
				chosen[t] = a.first(part, fitting, candidates, nil)
			} else if chosen[t] == "" && slices.Contains(candidates, retrieved) != named {
				chosen[t] = a.first(part, fitting, candidates, chosen[:])
			}
		}
	}
	id := random
	if turn < turnsPerRound {
		id = chosen[turn]
	} else if rest := slices.DeleteFunc(fitting, func(c *catalog.Construction) bool { return slices.Contains(chosen[:], c.ID) }); len(rest) > 0 && turn%turnsPerRound != 0 {
		id = rest[(turn-turnsPerRound)%len(rest)].ID
	}
	if i := slices.IndexFunc(a.usable, func(c *catalog.Construction) bool { return c.ID == id }); i >= 0 {
		return *a.usable[i], true
	}
	return catalog.Construction{}, false
}

// first picks from the constructions that fit the part, which keep the order of a.usable.
func (a *arsenal) first(part compile.Part, fitting []*catalog.Construction, candidates, taken []string) string {
	best := slices.IndexFunc(fitting, func(c *catalog.Construction) bool { return !slices.Contains(taken, c.ID) })
	bestIsRetrieved := best >= 0 && slices.Contains(a.usable[:a.retrieved], fitting[best])
	for _, id := range candidates {
		if id == random || !slices.Contains(taken, id) && slices.ContainsFunc(fitting, func(c *catalog.Construction) bool { return c.ID == id }) {
			return id
		}
		if id == retrieved && bestIsRetrieved && (part.Shape != catalog.Array || part.Range >= 8) {
			return fitting[best].ID
		}
	}
	if bestIsRetrieved && a.retrieved == len(a.usable) {
		return fitting[best].ID
	}
	return random
}

func fits(c *catalog.Construction, part compile.Part) bool {
	if c.Shape != part.Shape {
		return false
	}
	least := leastParts[c.ID]
	return part.Size >= max(c.MinSize, least.Size) && part.Range >= max(c.MinRange, least.Range, leastRange[c.Shape]) &&
		(c.Distinct || !part.Distinct) && suits(c, part)
}

// leastParts holds the smallest part on which a construction differs from what other turns give.
var leastParts = map[string]compile.Part{"maximum_and_one": {Size: 2}, "sorted_runs": {Size: 200, Range: 4}}

// leastPattern is the shortest string in which patterns of two letters differ from each other.
const leastPattern = 3

// leastRange keeps constructions from parts where they would all give the same.
var leastRange = map[catalog.Shape]int64{
	catalog.Array: 1, catalog.String: 1, catalog.Grid: 3, catalog.Ranges: 4, catalog.Points: 4, catalog.Tree: 5, catalog.Scalars: 100_000,
}

// suits rules out constructions that would give what another turn does, and those of distinct values
// that would have no room or would differ only in an order that is about to be lost.
func suits(c *catalog.Construction, part compile.Part) bool {
	isOwn := len(c.Source) == 0
	switch {
	case c.ID == "all_bits_set" || c.ID == "most_set_bits":
		return part.High <= 0 || part.High&(part.High+1) != 0
	case c.Shape == catalog.String:
		return part.Size >= leastPattern || c.ID == "one_letter" || c.ID == "last_letter_only"
	case !c.Distinct:
		return true
	case isOwn:
		return part.Range+1 >= part.Size
	}
	return !part.Sorted || part.Range >= 4*part.Size || c.ID == "shuffled_distinct"
}
