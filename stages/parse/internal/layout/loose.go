package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// nameLooseFields gives names to values declared without any, from the names mentioned before the next group.
func (sc *scanner) nameLooseFields(described int) {
	for i, g := range sc.groups {
		end := Span{Sentence: described}
		if i+1 < len(sc.groups) {
			end = sc.groups[i+1].at
		}
		if g.options == nil {
			sc.nameGroup(g, end)
		}
		g.laterText = sc.sentences[g.at.Sentence].Find(textWords, g.at.To, len(sc.sentences[g.at.Sentence].Tokens))
		g.ofPairs = sc.sentences[g.at.Sentence].Says("pair")
		for at := g.at.Sentence; at == g.at.Sentence || at < min(end.Sentence, g.at.Sentence+lookAhead); at++ {
			g.ofText = g.ofText || sc.sentences[at].Has(textWords)
		}
	}
}

var textWords = prose.Words("character letter word string grid maze length")

func (sc *scanner) nameGroup(g *group, end Span) {
	var blanks []*Field
	for _, f := range g.fields() {
		if f.Symbol == nil {
			blanks = append(blanks, f)
		}
	}
	if len(blanks) == 0 && !g.vague {
		return
	}
	start := Span{Sentence: g.at.Sentence, From: g.at.To}
	names := sc.looseNames(start, end, true)
	if len(names) < max(1, len(blanks)) {
		if all := sc.looseNames(start, end, false); len(all) == len(blanks) || g.vague && start.Sentence == end.Sentence {
			names = all
		}
	}
	switch {
	case len(names) == 0:
		return
	case g.vague:
		g.items, g.vague = sc.vagueItems(g, names), false
	case len(g.items) == len(blanks) && len(blanks) > 1 && len(names) == 1 && names[0].Running():
		blanks[0].Symbol = names[0]
		g.items = []item{{fields: blanks[:1], array: true, count: formula.Integer(len(blanks))}}
	default:
		fill(g, blanks, names)
	}
	for _, f := range g.fields() {
		sc.declared[f.label()] = true
	}
}

func fill(g *group, blanks []*Field, names []*formula.Node) {
	if len(g.items) == 1 && g.items[0].array { // An array's name shows a subscript, if any name does.
		names = names[max(0, slices.IndexFunc(names, (*formula.Node).Running)):]
	}
	for i, f := range blanks[:min(len(blanks), len(names))] {
		f.Symbol = names[i]
	}
}

func (sc *scanner) vagueItems(g *group, names []*formula.Node) []item {
	var items []item
	for _, name := range names {
		f := &Field{Symbol: name, Declared: g.at}
		if namesString(sc.sentences, name.Text) {
			f.Type = spec.Word
		}
		items = append(items, scalar(f))
	}
	if depth := len(names[0].Args); len(names) == 1 && names[0].Running() && (g.rows == nil && !g.each || depth > 1) {
		items[0].array = true
	}
	return items
}

var indexLetters = prose.Words("i j")

// looseNames lists the undeclared names from start to end: first those that stand alone, then those in relations.
// The members of a series such as a_1, ..., a_n count as one running name.
func (sc *scanner) looseNames(start, end Span, boundedOnly bool) []*formula.Node {
	var (
		alone, related []*formula.Node
		measures       []string
	)
	for i := start.Sentence; i <= end.Sentence && i < len(sc.sentences) && i <= start.Sentence+lookAhead; i++ {
		s := &sc.sentences[i]
		for at, t := range s.Tokens {
			switch here := (Span{Sentence: i, From: at}); {
			case here.Before(start) || !here.Before(end):
			case t.Name() != nil && isMeasure(s, at):
				measures = append(measures, t.Name().Label())
			case t.Kind == prose.Relation && here.From == start.From && i == start.Sentence: // "two integers a ≠ b"
				alone = append(alone, t.Chain.Names()...)
			case t.Kind == prose.Relation:
				related = append(related, t.Chain.Names()...)
			case t.Name() != nil && inSeries(s, at):
				alone = append(alone, running(t.Name(), len(t.Name().Args)-1))
			case t.Kind == prose.Math || t.Kind == prose.Quote:
				alone = append(alone, namesIn(t)...)
			}
		}
	}
	var names []*formula.Node
	for _, name := range append(alone, related...) {
		label := name.Label()
		seen := slices.Contains(measures, label) || slices.ContainsFunc(names, func(n *formula.Node) bool { return n.Label() == label })
		if !seen && sc.isUndeclared(name) && (sc.bounded[label] || !boundedOnly) && len(names) < mostGroups {
			names = append(names, name)
		}
	}
	return names
}

// isMeasure recognises the n of "a string of length n" and of "n lowercase letters".
func isMeasure(s *prose.Sentence, at int) bool {
	noun := at + 1
	for s.At(noun).In(adjectives) {
		noun++
	}
	return s.At(at-1).Is("length") && (s.At(at-2).Is("of") || s.At(at-2).Is("with")) || s.At(noun).In(characterNouns) && s.At(noun).Plural
}

// isUndeclared rules out indices, declared names, their elements and their products.
func (sc *scanner) isUndeclared(name *formula.Node) bool {
	if product := asProduct(name); product != nil && len(name.Args) == 0 && sc.knows(product) {
		return false
	}
	element := len(name.Args) > 0 && !name.Running() && sc.declared[name.Text]
	return name.Kind == formula.Name && !element && !indexLetters.Has(name.Label()) && !sc.declared[name.Label()] && !sc.declared[name.Spelling()]
}

// lookAhead is how many sentences after a declaration may still name its values.
const lookAhead = 3

func inSeries(s *prose.Sentence, at int) bool {
	const reach = 6
	if len(s.At(at).Name().Args) == 0 {
		return false
	}
	for i := at - reach; i <= at+reach; i++ {
		if s.At(i).IsDots() {
			return true
		}
	}
	return false
}

// assignCounts pairs the descriptions in "n and m — the number of rows and columns" with the fields, in order.
func assignCounts(s *prose.Sentence, fields []*Field) {
	next := 0
	for at := 0; at < len(s.Tokens) && next < len(fields); at++ {
		t := s.At(at)
		if t.Aside || !s.At(at+1).Is("of") || t.Kind != prose.Word {
			continue
		}
		if !t.In(countNouns) {
			if t.Is("length") || t.Is("size") {
				fields[next].Counts = t.Text
				next++
			}
			continue
		}
		for at++; next < len(fields); at++ {
			noun, end := headNoun(s, at+1)
			if noun == "" || countNouns.Has(noun) {
				break
			}
			fields[next].Counts = noun
			next++
			if at = end; !s.At(at).Is("and") && !s.At(at).Is(",") {
				break
			}
			at--
		}
		at--
	}
}
