package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/spec"
)

// shape is one way to lay out a group's values.
type shape struct {
	lines [][]item
	// rows is set when the shape has a line for each element of an array.
	rows *formula.Node
	// replacesRows is set when the shape accounts for the group's stated number of lines.
	replacesRows bool
	cost         int
}

func oneLine(cost int, items ...item) shape { return shape{lines: [][]item{items}, cost: cost} }

// shapes lists the ways to lay out a group, the likeliest first.
func shapes(g *group, rows []row, v view, budget int) []shape {
	var all []shape
	if g.options != nil {
		all = append(all, menuShape(g))
	}
	switch {
	case len(g.items) == 0:
		return append(all, shownShapes(g, rows, v, 0)...)
	case len(g.items) == 1 && g.items[0].array:
		all = append(all, arrayShapes(g, rows)...)
	default:
		all = append(all, scalarShapes(g, rows, budget)...)
	}
	if budget >= serious {
		all = append(all, paddedShapes(g, v)...)
	}
	if g.unnamed() && budget >= serious {
		all = append(all, shownShapes(g, rows, v, serious)...)
	}
	return all
}

func menuShape(g *group) shape {
	tag := &Field{Type: spec.Word, Declared: g.at}
	if len(g.items) > 0 && !g.items[0].array {
		tag.Symbol = g.items[0].fields[0].Symbol
	}
	s := oneLine(0, item{fields: []*Field{tag}, options: g.options})
	if len(g.items) > 1 && !slices.ContainsFunc(g.fields(), func(f *Field) bool { return f.Symbol == nil }) {
		s.cost = slight // The text names every value of a line of fixed width.
	}
	return s
}

func scalarShapes(g *group, rows []row, budget int) []shape {
	all := []shape{oneLine(0, g.items...)}
	fixed, _ := g.rows.Int()
	if len(g.items) > 1 {
		apart := shape{cost: moderate, replacesRows: fixed == len(g.items)}
		for _, it := range g.items {
			apart.lines = append(apart.lines, []item{it})
		}
		if apart.replacesRows || g.items[0].fields[0].Type == spec.Word {
			apart.cost = slight
		}
		all = append(all, apart)
	}
	if fixed > 1 && len(g.items) > fixed && len(g.items)%fixed == 0 { // "Two lines contain x1, y1 and x2, y2."
		all = append(all, shape{lines: slices.Collect(slices.Chunk(g.items, len(g.items)/fixed)), replacesRows: true, cost: slight})
	}
	if budget == 0 {
		return all
	}
	last := len(g.items) - 1
	replaceLast := func(cost int, it item) {
		all = append(all, oneLine(cost, append(slices.Clone(g.items[:last]), it)...))
	}
	switch it := g.items[last]; {
	case it.array:
	case it.fields[0].Type == spec.Word:
		replaceLast(moderate, it.retyped(spec.Text))
	case it.fields[0].Symbol != nil && it.fields[0].Symbol.Running():
		for _, count := range counters(rows, lastBlocks(rows), false) {
			replaceLast(moderate, item{fields: it.fields, array: true, count: count})
		}
	}
	open := make([]item, len(g.items))
	for i, it := range g.items {
		open[i] = it.retyped("")
	}
	return append(all, oneLine(moderate, open...))
}

func lastBlocks(rows []row) []*block {
	if len(rows) == 0 {
		return nil
	}
	return rows[len(rows)-1].blocks
}

func arrayShapes(g *group, rows []row) []shape {
	it := g.items[0]
	if it.count != nil {
		all := countedShapes(g, it, 0)
		if power := asPower(it.count); power != nil {
			all = append(all, countedShapes(g, item{fields: it.fields, array: true, count: power}, slight)...)
		}
		if mentions(it.count, &formula.Node{Kind: formula.Name, Text: "i"}) {
			all = append(all, oneLine(slight, item{fields: it.fields, array: true}))
		}
		return all
	}
	var all []shape
	if g.rows != nil || g.each || g.opens != nil {
		all = append(all, oneLine(0, scalars(it)...))
	}
	counts := counters(rows, lastBlocks(rows), false)
	for i, count := range counts {
		all = append(all, countedShapes(g, item{fields: it.fields, array: true, count: count}, min(i, 1))...)
	}
	if len(it.fields) == 1 {
		cost := moderate
		if characterNouns.Has(it.fields[0].Noun) {
			cost = slight
		}
		all = append(all, oneLine(cost, it.asWord()), oneLine(serious, it.asText()))
	}
	for _, count := range counts {
		all = append(all, oneLine(moderate, item{fields: it.fields, array: true, count: lessOne(count)}))
	}
	return append(all, oneLine(grave, it))
}

// asText takes an array for free text, which is a guess unless it is one of characters.
func (it item) asText() item {
	f := it.retyped(spec.Text).fields[0]
	f.shown = it.fields[0].Type != spec.Word
	return scalar(f)
}

func scalars(it item) []item {
	items := make([]item, len(it.fields))
	for i, f := range it.fields {
		items[i] = scalar(f)
	}
	return items
}

// countedShapes lays out an array in a line, as one string, or a value to a line.
func countedShapes(g *group, it item, base int) []shape {
	f := it.fields[0]
	inLine, asString, perLine := oneLine(base, it), oneLine(base+moderate, it.asWord()), oneLine(base+slight, scalars(it)...)
	perLine.rows, perLine.replacesRows = it.count, g.rows != nil
	switch {
	case len(it.fields) > 1:
		return []shape{inLine, perLine}
	case characterNouns.Has(f.Noun):
		asString.cost, inLine.cost = base, base+slight
		if f.Noun == "digit" || f.Noun == "bit" {
			inLine.lines = [][]item{{it.retyped(spec.Int)}}
		}
		return []shape{asString, inLine, perLine}
	case f.Type == spec.Word && f.Noun != "":
		perLine.cost = base
		return []shape{perLine, inLine}
	}
	return []shape{inLine, perLine, asString, oneLine(base+moderate, it.retyped(""))}
}

// shownShapes takes the shape of a line that the text does not describe from the examples.
func shownShapes(g *group, rows []row, v view, base int) []shape {
	blank := func(kind spec.Type) *Field { return &Field{Type: kind, Declared: g.at, shown: true} }
	width := len(v.next)
	if width == 0 {
		return nil
	}
	var all []shape
	if width <= mostUnnamedScalars {
		fixed := make([]item, width)
		for i := range fixed {
			fixed[i] = scalar(blank(""))
			fixed[i].fields[0].shown = (!g.ofPairs || width != 2) && (!g.ofText || width != 1 || typeOf(v.next[0]) != spec.Word)
		}
		all = append(all, oneLine(base+slight, fixed...))
	}
	for _, count := range counters(rows, lastBlocks(rows), false) {
		if g.ofPairs && width == 2 {
			break
		}
		if width > 1 {
			all = slices.Insert(all, 0, oneLine(base+slight, item{fields: []*Field{blank("")}, array: true, count: count}))
		} else if len(v.next[0]) > 1 && (g.rows != nil || typeOf(v.next[0]) == spec.Word) {
			characters := blank("")
			characters.shown = !g.ofText
			all = slices.Insert(all, 0, oneLine(base+slight, item{fields: []*Field{characters}, count: count}.asWord()))
		}
	}
	if g.rows == nil && slices.ContainsFunc(v.next, func(token string) bool { return typeOf(token) == spec.Word }) {
		all = append(all, oneLine(base+serious, scalar(blank(spec.Text))))
	}
	return all
}

// paddedShapes adds the word that the examples have before or after a line's values, where no declaration of it was found.
func paddedShapes(g *group, v view) (all []shape) {
	if len(v.next) != len(g.items)+1 || g.options != nil || slices.ContainsFunc(g.items, func(it item) bool { return it.array || it.fields[0].Type == spec.Word }) {
		return nil
	}
	word := func(at int) item {
		return scalar(&Field{Type: spec.Word, Declared: Span{g.at.Sentence, at, at}, shown: !g.ofText})
	}
	if typeOf(v.next[0]) == spec.Word {
		all = append(all, oneLine(serious, slices.Concat([]item{word(g.at.From)}, g.items)...))
	}
	if typeOf(v.next[len(g.items)]) == spec.Word {
		all = append(all, oneLine(serious, append(slices.Clip(g.items), word(max(g.at.To, g.laterText)))...))
	}
	return all
}
