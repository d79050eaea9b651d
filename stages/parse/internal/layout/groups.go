package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

func (sc *scanner) areNew(names []*formula.Node) bool {
	return slices.ContainsFunc(names, func(n *formula.Node) bool {
		return n.Kind == formula.Name && (sc.advanced || !sc.declared[n.Label()] && !sc.declared[n.Text])
	})
}

// accepts decides whether a phrase declares values, or only speaks of ones that are declared.
func (sc *scanner) accepts(s *prose.Sentence, d declaration) bool {
	lead := d.from - 1
	for s.At(lead).In(determiners) {
		lead--
	}
	before, fresh := s.At(lead), len(d.names) > 0 && sc.areNew(d.names)
	announcedHere := sc.next.at.Sentence == sc.sentence && sc.next.at.To > 0
	switch {
	case d.noun == "string" && len(d.names) == 0 && s.At(d.to).Is("contain") && declaresIntegers(s, d.to+1), // It means a line.
		sc.isSupposed(s, d.from), before.In(limitWords) && !fresh, (before.Is(formula.Ordinal) || before.In(unitWords)) && !fresh,
		d.listed && d.quantity == nil && sc.next.rows != nil && before.In(summarizers),
		announcedHere && len(d.names) == 0 && d.quantity == nil && !d.plural && !before.In(announcers) && sc.describesNames(d),
		!sc.advanced && (sc.menu.attached || sc.describesLast(d)):
		return false
	case sc.expecting:
		return fresh || len(d.names) == 0 && (d.quantity != nil || before.In(announcers) || announcedHere && !before.Is("of") && !d.plural)
	case sc.describing:
		return (before.Is("and") || before.Is(",")) && sc.continuesLine(s, d, fresh)
	}
	follows := s.At(skipAside(s, d.to)).Is("follow") || before.Is("follow") || before.Is("following") || before.Is("next")
	return fresh && (follows || sc.bounded[d.names[0].Label()] && !before.Is("of")) || follows && d.quantity != nil
}

var (
	summarizers  = prose.Words("represent describe of")
	limitWords   = prose.Words("most least than exceed")
	suppositions = prose.Words("if when guarantee")
)

// describesNames recognises the last noun of "the line contains the length n of the sequence", which declares nothing.
func (sc *scanner) describesNames(d declaration) bool {
	return sc.expecting && len(sc.looseNames(sc.here(sc.next.at.To, 0), sc.here(d.from, 0), true)) > 0
}

// isSupposed reports whether a position is within a condition or a guarantee that no cue has ended.
func (sc *scanner) isSupposed(s *prose.Sentence, at int) bool {
	from := 0
	if sc.advanced && sc.next.at.Sentence == sc.sentence {
		from = sc.next.at.From
	}
	return s.Find(suppositions, from, at) >= 0
}

// continuesLine decides whether a phrase after "and" declares more, or is part of the description.
func (sc *scanner) continuesLine(s *prose.Sentence, d declaration, fresh bool) bool {
	adjacent := d.from <= skipAside(s, sc.last().at.To)+2
	if len(d.names) == 0 {
		bounded := s.At(d.to).Kind == prose.Relation && sc.areNew(s.At(d.to).Chain.Names())
		return d.quantity != nil && (adjacent || bounded || !d.quantity.Constant() && s.At(d.from-1).Is("and") && d.kind != "")
	}
	return fresh && (adjacent || sc.bounded[d.names[0].Label()] && !d.listed || d.quantity != nil && d.kind != "")
}

func (sc *scanner) declare(d declaration) int {
	at := sc.here(d.from, d.to)
	items, vague := d.items(at)
	if vague && d.kind == spec.Word && sc.next.rows != nil { // "n lines contain strings"
		items, vague = []item{scalar(&Field{Type: spec.Word, Noun: d.noun, Declared: at})}, false
	}
	for _, name := range d.names {
		sc.declared[name.Label()] = true
	}
	if len(sc.groups) == 1 && sc.first && len(d.names) == 1 && len(sc.groups[0].items) == 1 && sc.groups[0].fields()[0].label() == d.names[0].Label() && !vague {
		// "The input contains T cases. The first line contains T."
		sc.first, sc.expecting, sc.describing = false, false, true
		return sc.mark(d.from, d.to)
	}
	last := sc.last()
	switch {
	case sc.describing:
		sc.next.join = sameLine
		sc.add(items, vague, at)
	case !sc.advanced && last != nil && last.unnamed() && last.options == nil &&
		(len(last.items) == 0 || len(d.names) > 0 && at.Sentence <= last.at.Sentence+2 && sc.next.join != sameLine):
		last.items, last.vague, last.at = items, vague, at
		sc.next, sc.expecting, sc.describing = group{}, false, true
	default:
		sc.add(items, vague, at)
	}
	return d.to
}

func (sc *scanner) add(items []item, vague bool, at Span) {
	g := sc.next
	g.items, g.vague, g.at = items, vague, at
	if g.opens == nil && sc.first && len(sc.groups) == 1 && len(sc.groups[0].items) == 1 {
		if counter := sc.groups[0].items[0].fields[0].Symbol; counter != nil {
			g.opens = &block{count: counter, wide: true, cases: true}
		}
	}
	if g.opens != nil {
		sc.looped[g.opens.count.Label()] = true
	}
	if g.rows != nil {
		sc.looped[g.rows.Label()] = true
	}
	if !sc.advanced && g.each && sc.last() != nil && sc.last().rows != nil {
		g.each, g.join = false, eitherLine
	}
	for _, f := range g.fields() {
		sc.declared[f.label()] = true
	}
	sc.groups = append(sc.groups, &g)
	sc.next, sc.first, sc.advanced, sc.expecting, sc.describing = group{}, false, false, false, true
}

// describesLast recognises "The i-th of them is a_i" after "n integers".
func (sc *scanner) describesLast(d declaration) bool {
	last := sc.last()
	return last != nil && !sc.describing && len(last.items) == 1 && last.items[0].array && d.quantity == nil && !d.plural &&
		!slices.ContainsFunc(d.names, isDots)
}

func declaresIntegers(s *prose.Sentence, at int) bool {
	d, ok := readDeclaration(s, at)
	return ok && d.noun == "integer"
}
