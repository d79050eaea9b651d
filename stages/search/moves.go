package search

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/recipe"
)

// move changes one choice of a point.
type move func(*Point)

// The bands that are tried on a size, on a number that a case has once, and on a column.
var (
	sizeBands   = []band{{0, 0.5, true}, {0, 0.1, true}, {0, 0.5, false}, {0, 0.8, true}, {0, 1, false}}
	scalarBands = []band{
		{1, 1, false}, {0, 0, false}, {0.48, 0.52, false}, {0.48, 0.52, true}, {0.1, 0.15, true}, {0.9, 0.99, false},
		{0.72, 0.78, true}, {0.24, 0.3, true}, {0.05, 0.15, false}, {0, 1, false},
	}
	columnBands = []band{
		{0, 0.1, true}, {0.9, 1, false}, {0, 0.5, true}, {0.5, 1, false}, {0, 0.25, true}, {0, 0.4, false},
		{0.45, 0.55, false}, {0, 0.75, true}, {0, 0, false}, {0, 1, false},
	}
)

// neighbourhood holds the moves of a space, in groups that each decide one thing.
type neighbourhood struct {
	rng    *rand.Rand
	groups [][]move
	// parts are those of the input that have a group of constructions already.
	parts map[string]bool
	// untried is what is left of a sweep through all the moves.
	untried []move
}

func (s *Space) neighbourhood(ctx context.Context, rng *rand.Rand) *neighbourhood {
	n := &neighbourhood{rng: rng, parts: map[string]bool{}}
	var variations, boundaries []move
	for _, vary := range recipe.Variations() {
		variations = append(variations, func(p *Point) { vary(&p.recipe) })
	}
	rng.Shuffle(len(variations), func(i, j int) { variations[i], variations[j] = variations[j], variations[i] })
	// Most of them do nothing to a given input, and cost nothing then, so they get several turns in a round.
	n.groups = slices.Collect(slices.Chunk(variations, len(scalarBands)))
	all, _ := s.boundaries(ctx, nil)
	for _, b := range all {
		boundaries = append(boundaries, func(p *Point) { p.recipe.Boundary = b })
	}
	n.add(boundaries)
	for i, q := range s.quantities {
		n.add(bandMoves(q))
		if q.Aspect == spec.Value && !q.isCases {
			n.add(ruleMoves(q, s.quantities[:i]))
		} else if q.Aspect == spec.Len {
			n.add(alphabetMoves(q.Name, alphabetOf(s.Spec.Rules, q.Name)))
		}
	}
	for _, rule := range s.Spec.Rules {
		if c, ok := rule.Constraint.(spec.OneOf); ok {
			n.add(tokenMoves(c))
		}
	}
	return n
}

// tokenMoves make a word always the same one of those that it may be.
func tokenMoves(all spec.OneOf) (moves []move) {
	key := all.Name + " in"
	for _, token := range all.Tokens {
		moves = append(moves, func(p *Point) { p.rules[key] = spec.OneOf{Name: all.Name, Tokens: []string{token}} })
	}
	return append(moves, func(p *Point) { delete(p.rules, key) })
}

func (n *neighbourhood) add(group []move) {
	if len(group) > 0 {
		n.groups = append(n.groups, group)
	}
}

func bandMoves(q quantity) (moves []move) {
	bands := scalarBands
	if q.isSize {
		bands = sizeBands
	} else if q.isColumn || q.Aspect == spec.Count {
		bands = columnBands
	}
	for _, b := range bands {
		moves = append(moves, func(p *Point) { p.bands[q.Ref] = b })
	}
	return moves
}

// ruleMoves fix a value's parity, which leaves many searches without an answer, or make it equal to the one before it.
func ruleMoves(q quantity, earlier []quantity) (moves []move) {
	rules := []spec.Constraint{remainder(q.Ref, 2, 0), remainder(q.Ref, 2, 1)}
	if last := len(earlier) - 1; last >= 0 && isValue(q) && isValue(earlier[last]) && earlier[last].isColumn == q.isColumn {
		rules = append(rules, spec.Compare{Left: q.Ref, Relation: spec.Equal, Right: earlier[last].Ref})
	}
	for _, rule := range rules {
		moves = append(moves, func(p *Point) { p.rules[q.Name] = rule })
	}
	return append(moves, func(p *Point) { delete(p.rules, q.Name) })
}

func remainder(ref spec.Ref, modulus, rest int64) spec.Compare {
	return spec.Compare{Left: spec.Binary{Op: '%', Left: ref, Right: spec.Integer(modulus)}, Relation: spec.Equal, Right: spec.Integer(rest)}
}

func alphabetMoves(name string, letters []rune) (moves []move) {
	n := len(letters)
	if n < 2 {
		return nil
	}
	for _, subset := range [][]rune{letters[:2], letters[n-1:], letters[:1], letters[n-2:], letters[:min(n, 3)], letters[:(n+1)/2], letters} {
		moves = append(moves, func(p *Point) { p.rules[name] = spec.Alphabet{Name: name, Chars: string(subset)} })
	}
	return moves
}

// offer adds the constructions of parts that are new: on each alone, and on all the parts of one shape at once.
func (n *neighbourhood) offer(alternatives map[string][]string) {
	parts := slices.Sorted(maps.Keys(alternatives))
	for _, part := range parts {
		if n.parts[part] {
			continue
		}
		n.parts[part] = true
		shape, _, _ := strings.Cut(part, " ")
		alike := slices.DeleteFunc(slices.Clone(parts), func(other string) bool { return !strings.HasPrefix(other, shape+" ") })
		alone, together := []move{func(p *Point) { delete(p.recipe.Constructions, part) }}, []move(nil)
		for _, id := range alternatives[part] {
			alone = append(alone, func(p *Point) { p.recipe.Constructions[part] = id })
			if len(alike) > 1 && part == alike[0] {
				together = append(together, func(p *Point) {
					for _, other := range alike {
						p.recipe.Constructions[other] = id
					}
				})
			}
		}
		n.add(alone)
		n.add(together)
	}
}

// sweep gives every move once before it gives any again. The groups take turns.
func (n *neighbourhood) sweep() move {
	if len(n.untried) == 0 {
		for turn, more := 0, true; more; turn++ {
			more = false
			for _, i := range n.rng.Perm(len(n.groups)) {
				if group := n.groups[i]; turn < len(group) {
					n.untried, more = append(n.untried, group[turn]), true
				}
			}
		}
	}
	next := n.untried[0]
	n.untried = n.untried[1:]
	return next
}

// step returns a point near another. Single moves find what is one change away, several at once what needs
// parts to work together, and nudges the best place within a range.
func (n *neighbourhood) step(from Point) Point {
	p := from.clone()
	switch roll := n.rng.Float64(); {
	case roll < 0.55:
		n.sweep()(&p)
	case roll < 0.7:
		n.nudge(&p)
	default:
		n.scatter(&p, 2.5/float64(len(n.groups)))
	}
	return p
}

// leap returns a point far from another.
func (n *neighbourhood) leap(from Point) Point {
	p := from.clone()
	n.scatter(&p, 0.4)
	return p
}

// scatter makes a random move of each group with some probability.
func (n *neighbourhood) scatter(p *Point, probability float64) {
	for _, group := range n.groups {
		if n.rng.Float64() < probability {
			group[n.rng.IntN(len(group))](p)
		}
	}
}

// nudge shifts one band a little, or else draws the input anew.
func (n *neighbourhood) nudge(p *Point) {
	refs := slices.SortedFunc(maps.Keys(p.bands), func(a, b spec.Ref) int { return strings.Compare(a.String(), b.String()) })
	i := n.rng.IntN(len(refs) + 1)
	if i == len(refs) {
		p.recipe.Seed = n.rng.Uint64()
		return
	}
	b, shift := p.bands[refs[i]], n.rng.NormFloat64()/8
	if b.from > 0 {
		b.from = min(max(b.from+shift, 0), 1)
	}
	b.to = min(max(b.to+shift, b.from), 1)
	p.bands[refs[i]] = b
}
