package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/spec"
)

// Costs of departing from what the text seems to say.
const (
	slight   = 1
	moderate = 2
	serious  = 3
	grave    = 4
	// mostCost is the dearest reading that is still believed.
	mostCost = 6
)

// A search replays at most baseWork tokens, and beyond that the examples mostReplays times.
const (
	baseWork    = 100_000
	mostReplays = 100
)

// arrangement is the outcome of a search.
type arrangement struct {
	rows []row
	cost int
	// skipped are the groups that the examples have no room for.
	skipped []*group
}

// search tries the readings of each group in turn, depth first, within a budget of cost.
type search struct {
	groups  []*group
	samples []sample
	replay  replay
	found   *arrangement
	skipped []*group
	// floor are the blocks around every row.
	floor []*block
}

// arrange returns the cheapest reading that fits all the samples, or nil.
func arrange(o outline, samples []sample) *arrangement {
	s := search{groups: o.groups, samples: samples, replay: newReplay(samples)}
	floors := [][]*block{nil}
	if o.ending != nil {
		floors = [][]*block{{o.ending}, nil}
	}
	for budget := 0; budget <= mostCost && s.replay.fuel > 0; budget++ {
		for i, floor := range floors {
			if s.floor = floor; budget >= i*moderate && s.extend(nil, 0, budget-i*moderate) {
				s.found.cost = budget
				return s.found
			}
		}
	}
	return nil
}

// view is what the examples show after a partial reading.
type view struct {
	// rest are the tokens left on the last line, and next the line after it.
	rest, next []string
}

func (s *search) fits(rows []row, partial bool) (v view, ok bool) {
	s.replay.rows, s.replay.partial = rows, partial
	s.replay.fuel -= len(rows) + 1
	seen := false
	for _, example := range s.samples {
		if !s.replay.run(example) {
			return v, false
		}
		if len(s.replay.rest) > 0 && v.rest == nil {
			v.rest = s.replay.rest
		}
		if !seen && len(s.replay.lines) > 0 {
			v.next, seen = s.replay.lines[0], s.replay.reached || len(rows) == 0
		}
	}
	return v, s.replay.fuel > 0
}

// extend reads groups[index:] after the rows, spending at most the budget.
func (s *search) extend(rows []row, index, budget int) bool {
	if s.replay.fuel <= 0 {
		return false
	}
	if index == len(s.groups) {
		return s.finish(rows)
	}
	v, ok := s.fits(rows, true)
	if !ok {
		return false
	}
	if blocks := lastBlocks(rows); len(blocks) > 0 && !blocks[len(blocks)-1].wide {
		v = s.viewPastRows(rows, v)
	}
	g := s.groups[index]
	for _, shape := range shapes(g, rows, v, budget) {
		left := budget - shape.cost
		if left >= 0 && (s.join(rows, index, shape, left) || v.rest == nil && s.place(rows, index, shape, v, left)) {
			return true
		}
	}
	if cost := skipCost(g); cost <= budget && len(s.samples) > 0 {
		s.skipped = append(s.skipped, g)
		defer func() { s.skipped = s.skipped[:len(s.skipped)-1] }()
		return s.extend(rows, index+1, budget-cost)
	}
	return false
}

// viewPastRows looks at the line after all the repetitions of the last row, if they are complete as they stand.
func (s *search) viewPastRows(rows []row, v view) view {
	s.replay.wholeRows = true
	defer func() { s.replay.wholeRows = false }()
	if past, ok := s.fits(rows, true); ok && past.rest == nil {
		v.next = past.next
	}
	return v
}

// finish accepts a whole reading, as it is or with a blank line after each case.
func (s *search) finish(rows []row) bool {
	if len(rows) == 0 {
		return false
	}
	readings := [][]row{rows}
	if blocks := lastBlocks(rows); len(blocks) > 0 && blocks[0].wide {
		readings = append(readings, append(slices.Clip(rows), row{blocks: blocks[:1]}))
	}
	for _, reading := range readings {
		if _, ok := s.fits(reading, false); ok {
			s.found = &arrangement{rows: reading, skipped: slices.Clone(s.skipped)}
			return true
		}
	}
	return false
}

func skipCost(g *group) int {
	switch {
	case g.opens != nil && len(g.items) > 0:
		return grave
	case g.unnamed() && g.rows == nil:
		return slight
	case g.unnamed():
		return moderate
	}
	return serious
}

// join continues the last line with the shape.
func (s *search) join(rows []row, index int, shape shape, budget int) bool {
	g := s.groups[index]
	cost := map[joining]int{sameLine: 0, eitherLine: slight, newLine: moderate}[g.join]
	if g.rows != nil || g.opens != nil {
		cost = grave
	}
	if len(rows) == 0 || len(shape.lines) != 1 || shape.rows != nil || cost > budget {
		return false
	}
	joined := slices.Clone(rows)
	last := &joined[len(joined)-1]
	if end := last.items[len(last.items)-1]; end.options != nil || end.fields[0].Type == spec.Text {
		return false
	}
	last.items = slices.Concat(last.items, shape.lines[0])
	return s.extend(joined, index+1, budget-cost)
}

// place starts a new line with the shape, after closing and opening blocks.
func (s *search) place(rows []row, index int, shape shape, v view, budget int) bool {
	g := s.groups[index]
	if g.join == sameLine && len(rows) > 0 && g.rows == nil && g.opens == nil {
		budget -= slight
	}
	for _, kept := range s.keptBlocks(rows, g) {
		for _, opened := range openings(g, rows, kept, budget) {
			for _, repeated := range repetitions(g, shape, rows, opened, budget) {
				if repeated.cost > budget {
					continue
				}
				for _, added := range newRows(shape, opened.blocks, repeated.blocks, len(s.samples) > 0 && len(v.next) == 0 && v.next != nil) {
					if s.extend(slices.Concat(rows, added), index+1, budget-repeated.cost) {
						return true
					}
				}
			}
		}
	}
	return false
}

// newRows lays out a shape. Before a blank line in the example, it offers each place for that line.
func newRows(shape shape, outer, blocks []*block, blank bool) [][]row {
	if shape.rows != nil {
		blocks = append(slices.Clip(blocks), &block{count: shape.rows})
	}
	var rows []row
	for _, items := range shape.lines {
		rows = append(rows, row{blocks: blocks, items: items})
	}
	if !blank {
		return [][]row{rows}
	}
	return [][]row{append([]row{{blocks: outer}}, rows...), append([]row{{blocks: blocks}}, rows...), rows}
}

// nesting is a choice of blocks around a line, and the cost so far.
type nesting struct {
	blocks []*block
	cost   int
}

func (n nesting) with(b *block, cost int) nesting {
	return nesting{append(slices.Clip(n.blocks), b), n.cost + cost}
}

// keptBlocks lists which blocks of the last row may stay open.
func (s *search) keptBlocks(rows []row, g *group) []nesting {
	if len(rows) == 0 {
		return []nesting{{blocks: s.floor}}
	}
	open := rows[len(rows)-1].blocks
	natural := len(open)
	for natural > 0 && !open[natural-1].wide && (g.join == newLine || g.rows != nil) {
		natural--
	}
	choices := []nesting{{blocks: open[:natural]}}
	for keep := len(open); keep >= len(s.floor); keep-- {
		switch {
		case keep > natural:
			choices = append(choices, nesting{open[:keep], moderate})
		case keep < natural && (open[keep].cases || g.inCase && keep == 0):
			choices = append(choices, nesting{open[:keep], serious})
		case keep < natural:
			choices = append(choices, nesting{open[:keep], slight})
		}
	}
	return choices
}

// openings lists the blocks of several lines that may start at a group.
func openings(g *group, rows []row, n nesting, budget int) []nesting {
	if g.opens != nil {
		return []nesting{n.with(g.opens, 0), {n.blocks, n.cost + moderate}}
	}
	choices := []nesting{n}
	if n.cost+serious <= budget {
		for _, count := range counters(rows, n.blocks, true) {
			choices = append(choices, n.with(&block{count: count, wide: true, cases: len(rows) == 1 && len(rows[0].items) == 1}, serious))
		}
	}
	return choices
}

// repetitions lists how many times a group's line may be repeated.
func repetitions(g *group, shape shape, rows []row, n nesting, budget int) []nesting {
	var choices []nesting
	guess, once := serious, 0
	switch {
	case g.rows != nil && shape.replacesRows:
		return []nesting{n}
	case g.rows != nil:
		choices, guess, once = append(choices, n.with(&block{count: g.rows}, 0)), grave, moderate
		if power := asPower(g.rows); power != nil {
			choices = append(choices, n.with(&block{count: power}, slight))
		}
	case g.each && g.opens == nil:
		guess, once = slight, slight
	}
	if n.cost+guess <= budget {
		counts := counters(rows, n.blocks, false)
		for i, count := range counts {
			choices = append(choices, n.with(&block{count: count}, guess+min(i, 1)))
		}
		for _, count := range counts {
			choices = append(choices, n.with(&block{count: lessOne(count)}, guess+slight))
		}
	}
	return append(choices, nesting{n.blocks, n.cost + once})
}

func lessOne(count *formula.Node) *formula.Node { return formula.Apply(count, "-", formula.Integer(1)) }

// asPower reads 2n as 2^n, which it is in text that lost its markup.
func asPower(count *formula.Node) *formula.Node {
	if count == nil || count.Kind != formula.Operation {
		return nil
	}
	if count.Text == "*" && count.Args[0].Text == "2" {
		return formula.Apply(count.Args[0], "^", count.Args[1])
	}
	if power := asPower(count.Args[0]); power != nil {
		return formula.Apply(power, count.Text, count.Args[1])
	}
	return nil
}

// counters lists the integers that could count something inside the blocks: first those that count nothing yet.
func counters(rows []row, blocks []*block, unusedOnly bool) []*formula.Node {
	const most = 5
	var unused, used []*formula.Node
	for _, r := range slices.Backward(rows) {
		if len(r.blocks) > len(blocks) || !slices.Equal(r.blocks, blocks[:len(r.blocks)]) {
			continue
		}
		for _, it := range r.items {
			f := it.fields[0]
			switch {
			case it.array || it.options != nil || f.Symbol == nil || f.Type != spec.Int && f.Type != "":
			case slices.ContainsFunc(blocks, func(b *block) bool { return b.count != nil && mentions(b.count, f.Symbol) && b.cases }):
			case countsSomething(rows, f.Symbol):
				used = append(used, f.Symbol)
			default:
				unused = append(unused, f.Symbol)
			}
		}
	}
	if !unusedOnly {
		unused = append(unused, used...)
	}
	return unused[:min(most, len(unused))]
}

func countsSomething(rows []row, name *formula.Node) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return slices.ContainsFunc(r.blocks, func(b *block) bool { return b.count != nil && mentions(b.count, name) }) ||
			slices.ContainsFunc(r.items, func(it item) bool { return it.count != nil && mentions(it.count, name) })
	})
}
