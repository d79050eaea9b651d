package measure

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/spec"
)

// officialTest is an official test that is timed.
type officialTest struct {
	id    string
	input Input
	// trusted tests come from the original judge, or are known to be valid.
	trusted bool
}

// chooseOfficial returns at most limit distinct official tests, in the dataset's order,
// which has the examples first: a broken solution fails early.
func chooseOfficial(p Problem, opts Options, limit int, random *rand.Rand) []officialTest {
	var eligible []dataset.Test
	seen := map[string]bool{}
	for _, test := range p.Tests {
		if !seen[test.Input] && (opts.InvalidOfficialTests || p.Audit[test.ID] != spec.Invalid) {
			seen[test.Input] = true
			eligible = append(eligible, test)
		}
	}
	var chosen []officialTest
	for _, i := range underCap(eligible, limit, random) {
		test := eligible[i]
		chosen = append(chosen, officialTest{id: test.ID, input: officialInput(test), trusted: test.Kind != dataset.Mutated || p.Audit[test.ID] == spec.Valid})
	}
	return chosen
}

func officialInput(test dataset.Test) Input {
	input := Input{SHA256: outputs.Hash([]byte(test.Input)), Load: func() ([]byte, error) { return []byte(test.Input), nil }, Wrapped: test.Wrapped}
	if !test.Unanswered {
		input.Expected = &test.Output
	}
	return input
}

// underCap returns the positions of at most limit tests, in order. A quarter of them are the
// largest tests of any kind, since those tend to set the baseline; the rest are drawn from
// the public tests, then the private, then the mutated.
func underCap(tests []dataset.Test, limit int, random *rand.Rand) []int {
	order := random.Perm(len(tests))
	if limit > 0 && limit < len(tests) {
		size := func(i int) int { return len(tests[i].Input) + len(tests[i].Output) }
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(size(b), size(a)) })

		rest := order[(limit+3)/4:]
		shuffle(random, rest)
		preference := []dataset.TestKind{dataset.Public, dataset.Private, dataset.Mutated}
		rank := func(i int) int { return slices.Index(preference, tests[i].Kind) }
		slices.SortStableFunc(rest, func(a, b int) int { return cmp.Compare(rank(a), rank(b)) })
		order = order[:limit]
	}
	slices.Sort(order)
	return order
}

// largest returns the n tests with the longest inputs, longest first.
func largest(tests []dataset.Test, n int) []dataset.Test {
	sorted := slices.SortedStableFunc(slices.Values(tests), func(a, b dataset.Test) int { return len(b.Input) - len(a.Input) })
	return sorted[:min(n, len(sorted))]
}

func shuffle[T any](random *rand.Rand, s []T) {
	random.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] })
}
