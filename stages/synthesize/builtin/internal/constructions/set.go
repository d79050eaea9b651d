// Package constructions decides which construction fills a part of the input in each test,
// from what the catalog declares and what retrieval found.
package constructions

import (
	"cmp"
	"slices"

	"stab/catalog"
)

// helpers are the Python helpers that count as constructions, although no scenario lists them.
var helpers = []*catalog.Construction{
	{
		ID: "large_values", Shape: catalog.Array, Attacks: "reading, arithmetic and loops whose length is a value",
		MinRange: 64, Priority: catalog.Priorities{1: 20, 5: 50},
	},
	{
		ID: "unrepeated_large_values", Shape: catalog.Array, Attacks: "reading, arithmetic and work for each distinct value",
		Distinct: true, Priority: catalog.Priorities{1: 10},
	},
}

// countdown takes the retrieved test of a function's list. Brute force there tries every start, and it makes each try long.
var countdown = &catalog.Construction{
	ID: "counting_down", Shape: catalog.Array, Attacks: "scans for a greater or a missing value, walks along consecutive values, and jumps that fall just short",
	MinSize: 8, MinRange: 8,
}

// ForFunction adds what only a function's arguments get.
func (s *Set) ForFunction() {
	if s.isFunction = true; s.retrieved < len(s.usable) {
		s.all, s.usable = append(s.all, countdown), append(s.usable, countdown)
	}
}

// retrievedTest is the test that takes a construction from the retrieved scenarios.
// Solutions are full of hash tables, sorts and scans whatever the task, so the others do not wait for retrieval.
func retrievedTest(shape catalog.Shape) int {
	if shape == catalog.Scalars {
		return 5
	}
	return 4
}

const (
	// labelTest numbers the vertices of a graph against solutions that keep its edges in a dict.
	labelTest = 4
	// plainArrayTest keeps an array random unless a construction claims it.
	plainArrayTest = 2
	// leastRetrievedRange keeps a retrieved construction from arrays of a few values.
	leastRetrievedRange = 8
)

// Set holds the constructions that a problem's tests may use.
type Set struct {
	// all are in the catalog's order, and usable in order of preference: the retrieved ones first.
	all, usable []*catalog.Construction
	retrieved   int
	// claimed lists, for each test, what the retrieved scenarios want in it.
	claimed [catalog.RankedTests + 1][]*catalog.Construction
	// Scenarios names the best scenario of each usable construction.
	Scenarios map[string]string
	// Cautious is set where a rule was not understood. Values that are spread evenly, and ranges
	// that cover everything, break fewer guarantees than extremes do.
	Cautious   bool
	isFunction bool
}

// NewSet takes the constructions of the retrieved scenarios and, unless retrievedOnly, all others.
// Without a catalog the set is empty.
func NewSet(c *catalog.Catalog, retrieved []string, retrievedOnly bool) *Set {
	s := &Set{Scenarios: map[string]string{}}
	if c == nil {
		return s
	}
	for i := range c.Constructions {
		s.all = append(s.all, &c.Constructions[i])
	}
	s.all = append(s.all, helpers...)
	for rank, id := range retrieved {
		if scenario, ok := c.Scenario(id); ok {
			s.claim(scenario, rank == 0)
			s.add(scenario)
		}
	}
	if s.retrieved = len(s.usable); !retrievedOnly {
		for _, scenario := range c.Scenarios {
			s.add(scenario)
		}
		s.usable = append(s.usable, helpers...)
	}
	return s
}

func (s *Set) add(scenario catalog.Scenario) {
	for _, implementation := range scenario.Implementations {
		for _, id := range implementation.Constructions {
			s.use(id, scenario)
		}
	}
}

func (s *Set) use(id string, scenario catalog.Scenario) {
	if s.Scenarios[id] == "" {
		s.usable, s.Scenarios[id] = append(s.usable, s.Find(id)), scenario.ID
	}
}

// claim records a scenario's claims. Only the best scenario is likely enough to take more than the retrieved test.
func (s *Set) claim(scenario catalog.Scenario, best bool) {
	for test := 1; test <= catalog.RankedTests; test++ {
		for _, id := range scenario.Claims[test] {
			if c := s.Find(id); best || test == retrievedTest(c.Shape) {
				s.use(id, scenario)
				s.claimed[test] = append(s.claimed[test], c)
			}
		}
	}
}

// Partner returns the construction for a part that follows one with the given construction, or nil if none fits.
func (s *Set) Partner(lead *catalog.Construction, part Part) *catalog.Construction {
	if s.isFunction && s.Cautious { // What goes unread there often says that one argument occurs in the other.
		return first(s.Fitting(part), func(c *catalog.Construction) bool { return c == lead })
	}
	return first(s.Fitting(part), func(c *catalog.Construction) bool { return c.ID == lead.Partner })
}

// Find returns the construction with that id, or nil.
func (s *Set) Find(id string) *catalog.Construction {
	return first(s.all, func(c *catalog.Construction) bool { return c.ID == id })
}

// Fitting lists the usable constructions that fit a part, in order of preference.
func (s *Set) Fitting(part Part) []*catalog.Construction {
	return slices.DeleteFunc(slices.Clone(s.usable), func(c *catalog.Construction) bool { return !part.Fits(c) })
}

// Choose returns the construction for a part in a test, counted from 1, or nil to leave the part random.
func (s *Set) Choose(part Part, test int) *catalog.Construction {
	fitting := s.Fitting(part)
	if part.Labels {
		return first(fitting, func(*catalog.Construction) bool { return test == labelTest })
	}
	chosen := s.ranked(part, fitting)
	if test <= catalog.RankedTests {
		return chosen[test]
	}
	rest := slices.DeleteFunc(fitting, func(c *catalog.Construction) bool { return slices.Contains(chosen, c) })
	if len(rest) == 0 || test%catalog.RankedTests == 1 {
		return nil
	}
	return rest[(test-1-catalog.RankedTests)%len(rest)]
}

// ranked gives the first tests their constructions, by number. Unless cautious, no two get the same.
func (s *Set) ranked(part Part, fitting []*catalog.Construction) []*catalog.Construction {
	cautious := s.Cautious && slices.ContainsFunc(s.all, func(c *catalog.Construction) bool {
		return c.Shape == part.Shape && len(c.CautiousPriority) > 0
	})
	chosen := make([]*catalog.Construction, catalog.RankedTests+1)
	isFree := func(c *catalog.Construction) bool {
		return slices.Contains(fitting, c) && (cautious || !slices.Contains(chosen, c))
	}
	fill := func(test int) {
		claims := s.preferences(part.Shape, test, cautious)
		claimed, retrieved := first(claims, isFree), first(s.usable[:s.retrieved], isFree)
		wanted, roomy := first(s.claimed[test], isFree), part.Shape != catalog.Array || part.Range >= leastRetrievedRange
		switch {
		case wanted != nil && roomy && (!cautious || test == retrievedTest(part.Shape) && !slices.Contains(chosen, wanted)):
			chosen[test] = wanted
		case !cautious && test == retrievedTest(part.Shape) && roomy:
			chosen[test] = cmp.Or(retrieved, claimed)
		case s.retrieved < len(s.usable), len(claims) == 0, !cautious && part.Shape == catalog.Array && test == plainArrayTest:
			chosen[test] = claimed
		default: // Only the retrieved scenarios may be used, so they stand in for the others.
			chosen[test] = cmp.Or(claimed, retrieved)
		}
	}
	// The claims come first, so that retrieval adds something new.
	for test := 1; test <= catalog.RankedTests; test++ {
		if test != retrievedTest(part.Shape) {
			fill(test)
		}
	}
	// A user's construction is there to be used, so it goes before the built-in ones, caution or not.
	last := retrievedTest(part.Shape)
	chosen[last] = first(s.usable[:s.retrieved], func(c *catalog.Construction) bool { return c.Custom && isFree(c) })
	if chosen[last] == nil && !cautious && isFree(countdown) {
		chosen[last] = countdown
	}
	if chosen[last] == nil {
		fill(last)
	}
	return chosen
}

// preferences lists the constructions that claim a test, by falling priority.
func (s *Set) preferences(shape catalog.Shape, test int, cautious bool) []*catalog.Construction {
	priority := func(c *catalog.Construction) int {
		if cautious {
			return c.CautiousPriority[test]
		}
		return c.Priority[test]
	}
	var claims []*catalog.Construction
	for _, c := range s.all {
		if c.Shape == shape && priority(c) > 0 {
			claims = append(claims, c)
		}
	}
	slices.SortStableFunc(claims, func(a, b *catalog.Construction) int { return cmp.Compare(priority(b), priority(a)) })
	return claims
}

func first(list []*catalog.Construction, matches func(*catalog.Construction) bool) *catalog.Construction {
	if i := slices.IndexFunc(list, matches); i >= 0 {
		return list[i]
	}
	return nil
}
