package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
)

// countedLines reads "n lines" and "the two following lines".
func (sc *scanner) countedLines(s *prose.Sentence, at int) int {
	count, end := s.At(at).Quantity(), skipAside(s, at+1)
	if count == nil {
		return at
	}
	for s.At(end).In(lineAdjectives) {
		end++
	}
	if s.At(end).Plural && s.At(end+1).Is("of") && s.At(end+2).Is("line") { // "k pairs of lines"
		end += 2
	}
	isRows := s.At(end).Is("row") && (s.At(at-1).In(lineAdjectives) || s.At(end+1).Is("follow") || s.At(at-2).Is("consist") && !sc.describing)
	if !s.At(end).Is("line") && !isRows {
		return at
	}
	fixed, isFixed := count.Int()
	last := sc.last()
	switch restated := s.At(at-1).Is("these") || s.At(at-1).Is("those"); {
	case fixed == 1:
		return at
	case restated && sc.next.rows == nil, isFixed && s.At(end+1).Is("per"), isFixed && s.At(end+1).Is("for"):
	case sc.describing && last.rows == nil && !s.At(at-1).In(lineAdjectives) && !s.At(at-1).Is("by") && !s.At(end+1).Is("follow"):
		return sc.mark(at, end+1)
	case sc.next.opens != nil && mentions(count, sc.next.opens.count):
	default:
		if sc.next.rows != nil && sc.next.rows.String() != count.String() && !sc.isOverview(sc.next.rows) {
			sc.flushRows()
		}
		sc.next.rows, sc.advanced, sc.first = count, true, false
	}
	sc.announce(at, end+1, newLine)
	return sc.mark(at, end+1)
}

// isOverview reports whether a count of lines sums up lines that are then described one by one.
func (sc *scanner) isOverview(count *formula.Node) bool {
	return count.Constant() || len(sc.groups) == 0 || sc.next.opens != nil
}

func mentions(n, name *formula.Node) bool {
	return name != nil && n.Any(func(part *formula.Node) bool { return part.Kind == formula.Name && part.Label() == name.Label() })
}

// countedThings reads "q queries follow" and "descriptions of n roads".
func (sc *scanner) countedThings(s *prose.Sentence, at int) int {
	count := s.At(at).Quantity()
	if count == nil || count.Constant() || sc.describing && !s.At(at-1).Is("by") || !sc.knows(count) {
		return at
	}
	noun, end := headNoun(s, at+1)
	if noun == "" || !s.At(end-1).Plural {
		return at
	}
	announced := sc.expecting || s.Says("follow")
	if !announced || sc.next.rows != nil {
		return at
	}
	if sc.next.opens == nil && !sc.looped[count.Label()] || !mentions(count, sc.casesCount()) {
		sc.next.rows, sc.advanced = count, true
		sc.announce(at, end, newLine)
	}
	return sc.mark(at, end)
}

func (sc *scanner) knows(count *formula.Node) bool {
	return !slices.ContainsFunc(count.Names(), func(n *formula.Node) bool { return !sc.declared[n.Label()] })
}

func (sc *scanner) casesCount() *formula.Node {
	if sc.next.opens != nil {
		return sc.next.opens.count
	}
	for _, g := range sc.groups {
		if g.opens != nil && g.opens.cases {
			return g.opens.count
		}
	}
	return nil
}

func (sc *scanner) follow(s *prose.Sentence, c cue, m prose.Match) bool {
	if c != ignored && s.Between(m.From, m.To, "row") && !s.At(m.To).In(announcers) && !s.At(m.To).Is("of") {
		return false
	}
	switch c {
	case firstLine, nextLine:
		if sc.describing && !s.At(m.To).In(announcers) && !s.At(m.To).Is("of") && !s.At(m.To-1).In(announcers) {
			return false
		}
		sc.singleLine(s, c, m)
	case thisLine:
		if sc.describing && (!s.At(m.To).In(announcers) && !s.At(m.To-1).In(announcers) || s.At(m.To).Is("is")) || m.From > 0 && s.At(m.From).Is("it") {
			return false
		}
		announces := s.At(m.To).In(announcers) || s.At(m.To-1).In(announcers) || s.At(m.To).Is("of")
		if !sc.advanced && (!announces || s.At(m.To).Is("is") && s.At(m.To-1).Is("them")) {
			return false
		}
		sc.announce(m.From, m.To, newLine)
		sc.next.each = sc.next.each || s.Find(manyWords, m.From, m.To) >= 0
	case follower, further:
		if s.Find(conditionWords, 0, m.From) >= 0 || s.At(m.From).Is("next") && m.From > 0 {
			return false
		}
		join := eitherLine
		if c == follower {
			join = sameLine
		}
		if !sc.expecting || sc.next.at.Sentence != sc.sentence {
			sc.announce(m.From, m.From, join)
		}
	case ignored:
	}
	return true
}

var (
	givenWords     = prose.Words("given written")
	manyWords      = prose.Words("i-th each every these those")
	conditionWords = prose.Words("if when")
)

func (sc *scanner) singleLine(s *prose.Sentence, c cue, m prose.Match) {
	each := s.At(m.From-1).In(manyWords) || s.At(m.To-1).Plural && s.At(m.To-1).Is("line")
	switch {
	case sc.next.rows == nil || each:
	case c == firstLine, sc.isOverview(sc.next.rows) && sc.next.at.Sentence == sc.sentence:
		sc.rowsToBlock()
	default:
		sc.flushRows()
	}
	sc.first, sc.advanced, sc.next.each = c == firstLine, true, each
	sc.announce(m.From, m.To, newLine)
}

// rowsToBlock is for "n descriptions follow. The first line of each ...".
func (sc *scanner) rowsToBlock() {
	count := sc.next.rows
	sc.next.rows = nil
	if count.Kind == formula.Operation && count.Text == "*" && count.Args[0].Constant() {
		count = count.Args[1]
	}
	if !sc.isOverview(count) {
		sc.next.opens = &block{count: count, wide: true}
	}
}

// unit reads "each test case" or "of the query", which place the coming line in a block.
func (sc *scanner) unit(s *prose.Sentence, at int) int {
	t := s.At(at)
	ofLine := s.At(at-2).Is("line") && (s.At(at-1).Is("of") || s.At(at-1).Is("in")) && !t.Is("input") && !s.At(at+1).Is("input") && t.Quantity() == nil
	if sc.describing || !t.In(unitWords) && !ofLine && (at > 1 || !t.Is(formula.Ordinal)) {
		return at
	}
	noun, end := headNoun(s, at+1)
	if ofLine && !s.At(end).In(announcers) && !caseNouns.Has(noun) { // "a line of distinct integers"
		return at
	}
	counter := sc.counterOf(noun)
	if counter == nil && !caseNouns.Has(noun) && !ofLine && (noun == "" || !t.In(unitWords) || sc.next.rows == nil) {
		return at
	}
	sc.next.inCase = caseNouns.Has(noun)
	if counter != nil && !sc.looped[counter.Label()] && sc.next.opens == nil && sc.next.rows == nil {
		switch {
		case sc.first || caseNouns.Has(noun) || sc.countsOnlyLine(counter):
			sc.next.opens = &block{count: counter, wide: true, cases: sc.countsOnlyLine(counter)}
		case s.At(end).In(announcers) && (at <= 1 || ofLine):
			sc.next.rows = counter
		default:
			return at
		}
		sc.advanced = sc.advanced || s.At(end).In(announcers)
	}
	if sc.advanced && !sc.expecting {
		sc.announce(at, end, newLine)
	}
	return sc.mark(at, end)
}

// countsOnlyLine reports whether the counter is all that has been read, as the number of test cases is.
func (sc *scanner) countsOnlyLine(counter *formula.Node) bool {
	return len(sc.groups) == 1 && len(sc.groups[0].items) == 1 && sc.groups[0].items[0].fields[0].Symbol == counter
}

// counted returns the value that the text calls the number of the things, or nil.
func (sc *scanner) counted(noun string) *formula.Node {
	for _, g := range slices.Backward(sc.groups) {
		for _, f := range g.fields() {
			if noun != "" && f.Counts == noun {
				return f.Symbol
			}
		}
	}
	return nil
}

func (sc *scanner) counterOf(noun string) *formula.Node {
	if counter := sc.counted(noun); counter != nil {
		return counter
	}
	if len(sc.groups) == 1 && len(sc.groups[0].items) == 1 && (caseNouns.Has(noun) || sc.first && noun != "input" && noun != "") {
		return sc.groups[0].items[0].fields[0].Symbol
	}
	return nil
}
