package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// mostGroups bounds the work on a text that declares without end.
const mostGroups = 40

// scanner reads an input section written in prose, from left to right.
type scanner struct {
	outline
	sentences []prose.Sentence
	// bounded holds the labels that stand in some relation.
	bounded  map[string]bool
	declared map[string]bool
	// looped holds the labels that already count a block.
	looped map[string]bool
	menu   menu

	// next is what is known of the coming group.
	next group
	// first is set when the coming group is called a first line.
	first bool
	// expecting is set when a line was announced whose values have not come yet,
	// and describing once they have: what follows then explains them.
	expecting, describing bool
	// advanced is set when the coming group is known to differ from the last.
	advanced bool
	sentence int
}

func readProse(sentences []prose.Sentence, described int) outline {
	sc := scanner{
		sentences: sentences, bounded: boundedLabels(sentences), declared: map[string]bool{}, looped: map[string]bool{},
		menu: findMenu(sentences[:described], 0), advanced: true,
	}
	for sc.sentence = 0; sc.sentence < described && len(sc.groups) < mostGroups; sc.sentence++ {
		sc.read(&sentences[sc.sentence])
	}
	sc.flushRows()
	sc.nameLooseFields(described)
	return sc.outline
}

func boundedLabels(sentences []prose.Sentence) map[string]bool {
	labels := map[string]bool{}
	for _, s := range sentences {
		for _, t := range s.Tokens {
			if t.Kind == prose.Relation {
				for _, name := range t.Chain.Names() {
					labels[name.Label()] = true
				}
			}
		}
	}
	return labels
}

func (sc *scanner) here(from, to int) Span { return Span{sc.sentence, from, to} }

func (sc *scanner) mark(from, to int) int {
	sc.spans = append(sc.spans, sc.here(from, to))
	return to
}

func (sc *scanner) read(s *prose.Sentence) {
	sc.describing, sc.expecting = false, len(sc.groups) == 0 || sc.next.rows != nil
	sc.next.join = eitherLine
	announced := -1
	for at := 0; at < len(s.Tokens) && len(sc.groups) < mostGroups; {
		if sc.menu.startsAt(sc.here(at, at)) {
			sc.attachMenu()
		}
		at = max(at+1, sc.step(s, at))
		if !sc.expecting {
			announced = -1
		} else if announced < 0 && s.At(at-1).In(announcers) && sc.next.at.Sentence == sc.sentence && sc.next.at.To > 0 {
			announced = at
		}
	}
	if sc.expecting && announced >= 0 {
		sc.undeclared(s, announced)
	}
	if last := sc.last(); last != nil && last.at.Sentence == sc.sentence {
		sc.learnCounts(s)
	}
}

// step reads one cue or declaration, and returns its end.
func (sc *scanner) step(s *prose.Sentence, at int) int {
	if s.At(at).Aside && sc.describing {
		return at
	}
	if end := sc.numberedLines(s, at); end > at {
		return end
	}
	if end := sc.countedLines(s, at); end > at {
		return end
	}
	if m, ok := cues.Try(s, at, func(c cue, m prose.Match) bool { return sc.follow(s, c, m) }); ok {
		return sc.mark(m.From, m.To)
	}
	if end := sc.unit(s, at); end > at {
		return end
	}
	if sc.menu.covers(sc.here(at, at)) && !sc.advanced {
		return at
	}
	if d, ok := readDeclaration(s, at); ok && sc.expecting && sc.advanced && d.limitsCharacters(s) {
		from := at - 2
		if !s.Between(from, at, "most", "up") {
			from--
		}
		return sc.declare(declaration{noun: "string", kind: spec.Word, from: max(from, 0), to: d.to})
	} else if ok && sc.accepts(s, d) {
		return sc.declare(d)
	}
	if end := sc.countedThings(s, at); end > at {
		return end
	}
	if name := s.At(at).Name(); name != nil && sc.describing && boundsFollow(s, at) {
		if end := sc.lateName(s, at); end > at {
			return end
		}
	}
	if t := s.At(at); t.Kind == prose.Quote && sc.expecting && sc.advanced { // a line of the form "a b c"
		if names := quotedNames(t.Text); slices.ContainsFunc(names, func(n *formula.Node) bool { return sc.bounded[n.Label()] }) {
			return sc.declare(declaration{names: names, from: at, to: at + 1})
		}
	}
	afterCue := sc.next.at.Sentence == sc.sentence && sc.next.at.To > 0 && (at == sc.next.at.To || at == sc.next.at.To+1 && s.At(at-1).Is(","))
	if sc.expecting && (s.At(at-1).In(announcers) || afterCue && sc.advanced && s.At(at).Name() != nil && s.Has(givenWords)) {
		if names, to := readNames(s, at); len(names) > 0 && sc.areNew(names) && !s.At(at+1).Plural {
			if d := (declaration{names: names, from: at, to: to}); sc.advanced || !sc.describesLast(d) {
				return sc.declare(d)
			}
		}
	}
	return at
}

// boundsFollow reports whether the name at a position is followed by its bounds in a parenthesis.
func boundsFollow(s *prose.Sentence, at int) bool {
	c, name := s.At(at+2).Chain, s.At(at).Name().String()
	return s.At(at+1).Is("(") && c != nil && slices.ContainsFunc(c.Names(), func(n *formula.Node) bool { return n.String() == name })
}

// lateName reads the k of "n, the number of rows, and k (1 ≤ k ≤ n), the number of moves".
func (sc *scanner) lateName(s *prose.Sentence, at int) int {
	name, g := s.At(at).Name(), sc.last()
	fields := g.fields()
	if slices.ContainsFunc(fields, func(f *Field) bool { return f.label() == name.Label() }) {
		return at
	}
	if len(g.items) == 1 && g.items[0].array && len(fields) == 1 && name.Running() && s.At(at-1).Is("and") && g.at.Sentence == sc.sentence {
		if count, _ := g.items[0].count.Int(); count == 2 { // "two integers s_k, ..., and p_k"
			second := *fields[0]
			second.Symbol = nil
			g.items = []item{scalar(fields[0]), scalar(&second)}
			fields = g.fields()
		}
	}
	if s.At(at-3).Is("and") && s.At(at-2).In(possessives) && s.At(at-1).Kind == prose.Word && sc.isUndeclared(name) && len(fields) == 1 && fields[0].Type == spec.Word {
		return sc.declare(declaration{names: []*formula.Node{name}, from: at, to: at + 1}) // "a name and its score s"
	}
	// The names in between, as in "n, then r_1, r_2 (1 ≤ r_1 ≤ r_2)", must come first.
	skipped := sc.looseNames(sc.here(g.at.To, 0), sc.here(at, at), true)
	if blank := slices.IndexFunc(fields, func(f *Field) bool { return f.Symbol == nil }); blank > 0 && len(skipped) == 0 && s.At(at-2).Name() == nil {
		fields[blank].Symbol, sc.declared[name.Label()] = name, true
		return at + 1
	} else if blank < 0 && s.At(at-1).Is("and") && sc.isUndeclared(name) && s.At(skipAside(s, at+1)).In(glossStarts) {
		return sc.declare(declaration{names: []*formula.Node{name}, from: at, to: at + 1})
	}
	return at
}

var possessives = prose.Words("its their his her the a")

var glossStarts = prose.Words("— - , : denote represent indicate which")

func (sc *scanner) last() *group {
	if len(sc.groups) == 0 {
		return nil
	}
	return sc.groups[len(sc.groups)-1]
}

func (sc *scanner) announce(from, to int, join joining) {
	sc.expecting, sc.describing = true, false
	sc.next.join, sc.next.at = join, sc.here(from, to)
}

// oneOfEach matches "the heights of the pupils".
var oneOfEach = prose.Compile("the _ of all? the? _")

// undeclared handles "The line contains the number of rows n", where no noun says what the values are.
func (sc *scanner) undeclared(s *prose.Sentence, at int) {
	loose := sc.looseNames(sc.here(at, at), sc.here(len(s.Tokens), 0), true)
	overview := s.Find(caseNouns, at, len(s.Tokens)) >= 0 || s.Between(at, len(s.Tokens), "line")
	if len(loose) == 0 && (sc.next.rows != nil || overview && s.Find(countNouns, at, at+3) < 0 || !sc.advanced || sc.next.inCase && !sc.first) {
		return
	}
	if len(loose) > 0 && !sc.advanced && (!sc.next.each || sc.last().unnamed()) {
		return
	}
	if len(loose) == 0 && s.At(at).Is("the") && s.At(at+1).Is("number") && s.At(at+2).Is("of") && !s.Between(at, len(s.Tokens), "and", "each") && !sc.next.each {
		if _, end := headNoun(s, at+3); s.At(end).Is(",") || s.At(end).Is("(") || end == len(s.Tokens) {
			sc.add([]item{scalar(&Field{Type: spec.Int, Noun: "integer", Declared: sc.here(at, end)})}, false, sc.here(at, end))
			return
		}
	}
	if m, ok := oneOfEach.At(s, at); ok && len(loose) == 0 && !sc.next.each && s.At(at+1).Plural && s.At(m.To-1).Plural {
		if count := sc.counted(s.At(m.To - 1).Text); count != nil {
			sc.add([]item{{fields: []*Field{{Noun: "number", Declared: sc.here(at, at+1)}}, array: true, count: count}}, false, sc.here(at, at+1))
			return
		}
	}
	sc.add(nil, true, sc.here(at, at))
	sc.nameGroup(sc.last(), sc.here(len(s.Tokens), 0))
}

// flushRows keeps lines that were counted but never described, for the examples to fill in.
func (sc *scanner) flushRows() {
	if sc.next.rows != nil || sc.next.opens != nil && len(sc.groups) == 1 {
		at := sc.next.at
		at.From = at.To
		sc.add(nil, true, at)
	}
}

// learnCounts ties "the number of rows and the number of columns" to the values declared in the sentence.
func (sc *scanner) learnCounts(s *prose.Sentence) {
	g := sc.last()
	if g.unnamed() && len(g.items) > 0 && !g.items[0].array {
		sc.nameGroup(g, sc.here(len(s.Tokens), 0))
	}
	var fields []*Field
	for _, g := range sc.groups {
		for _, it := range g.items {
			if g.at.Sentence == sc.sentence && !it.array {
				fields = append(fields, it.fields...)
			}
		}
	}
	assignCounts(s, fields)
	if len(sc.groups) == 1 && len(fields) == 1 && sc.next.opens == nil && caseNouns.Has(fields[0].Counts) {
		if fields[0].Symbol == nil {
			fields[0].Symbol = &formula.Node{Kind: formula.Name, Text: "t"}
		}
		sc.next.opens, sc.advanced = &block{count: fields[0].Symbol, wide: true, cases: true}, true
	}
}
