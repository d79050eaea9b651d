package retrieve

import (
	"slices"

	"stab/catalog"
)

// Retrieved holds each problem's scenarios, best first.
type Retrieved map[string][]string

// Figure is a mean over problems.
type Figure struct {
	Name     string
	Value    float64
	Problems int
}

// Quality judges retrieval against the tags of all the problems. Hits count only the problems
// with a tag that belongs to some scenario.
func (r Retrieved) Quality(scenarios *catalog.Catalog, tags map[string][]string) []Figure {
	coverage, count := Figure{Name: "coverage"}, Figure{Name: "scenarios_per_problem"}
	hits := []Figure{{Name: "hit_at_1"}, {Name: "hit_at_2"}}
	for id, own := range tags {
		found := r[id]
		coverage.count(len(found) > 0)
		count.Value, count.Problems = count.Value+float64(len(found)), count.Problems+1
		var right []string
		for _, s := range scenarios.Scenarios {
			if overlap(s.Tags, own) {
				right = append(right, s.ID)
			}
		}
		for k := 0; k < len(hits) && len(right) > 0; k++ {
			hits[k].count(overlap(found[:min(k+1, len(found))], right))
		}
	}
	return means(coverage, count, hits[0], hits[1])
}

// Agreement compares two matchers on the problems where both found something.
func (r Retrieved) Agreement(other Retrieved) []Figure {
	first, shared := Figure{Name: "agreement_at_1"}, Figure{Name: "overlap"}
	for id, own := range r {
		if theirs := other[id]; len(own) > 0 && len(theirs) > 0 {
			first.count(own[0] == theirs[0])
			shared.count(overlap(own, theirs))
		}
	}
	return means(first, shared)
}

func overlap(a, b []string) bool {
	return slices.ContainsFunc(a, func(s string) bool { return slices.Contains(b, s) })
}

func (f *Figure) count(hit bool) {
	if f.Problems++; hit {
		f.Value++
	}
}

// means turns sums into means, and leaves out those over no problem.
func means(sums ...Figure) []Figure {
	sums = slices.DeleteFunc(sums, func(f Figure) bool { return f.Problems == 0 })
	for i := range sums {
		sums[i].Value /= float64(sums[i].Problems)
	}
	return sums
}
