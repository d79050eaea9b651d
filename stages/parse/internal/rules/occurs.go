package rules

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	amounts     = clause.Table("amounts")
	recordNouns = clause.Words("record")
	vertexNouns = clause.Words("vertex")
	valueRange  = prose.Compile("from|between|in? # to|and|through # inclusive?")
	valueSeries = prose.Compile("# , #? ,?")
	timesWords  = map[string]int64{"once": 1, "twice": 2, "thrice": 3}
)

// amount reads "at most twice" or "exactly k" into the bounds of an Occurs, and returns its end, or 0.
func (s *sentence) amount(at int, o *spec.Occurs) int {
	relation := "="
	if e, m, ok := amounts.At(s.Prose, at); ok {
		relation, at = e.Meaning, m.To
	}
	var count spec.Expr = spec.Integer(timesWords[s.At(at).Text])
	if same(count, spec.Integer(0)) {
		ok := s.At(at).Quantity() != nil
		if ok {
			count, ok = s.Expr(s.At(at).Quantity(), s.place(at), nil)
		}
		if !ok {
			return 0
		}
	}
	if relation != "≤" {
		o.Least = count
	}
	if relation != "≥" {
		o.Most = count
	}
	if s.At(at + 1).Is("time") {
		at++
	}
	return at + 1
}

// multiplicity is a rule on occurrences whose variables are chosen once all their ranges are known.
type multiplicity struct {
	spec.Occurs
	// candidates are the variables that the values may be read into. Where it is nil, the rule is on degrees.
	candidates []*layout.Variable
	// ends is "out" or "in" for a degree that counts one end of the edges, and "children" for the number of those.
	ends string
	at   layout.Span
	origin
}

// occurrences reads "each number from 1 to n appears exactly twice", and "each pair is listed at most once".
func occurrences(s *sentence, m prose.Match) int {
	c, rule := s.ClauseAt(m.From), multiplicity{origin: s.origin()}
	end, subjectEnd := 0, m.From
	if s.At(m.From).Is("contain") { // "the array contains each number twice"
		c = &clause.Clause{Span: c.Span, Subject: clause.Span{From: m.From + 2}}
	}
	for at := m.From + 1; end == 0 && at < m.To; at++ {
		t := s.At(at)
		if _, _, starts := amounts.At(s.Prose, at); starts || timesWords[t.Text] > 0 || s.At(at+1).Is("time") {
			if end = s.amount(at, &rule.Occurs); c.Subject.From > m.From {
				subjectEnd = at
			}
		} else if c.Subject.From <= m.From && !t.In(fillers) && !t.Is("among") && !t.Is("up") && !t.In(wholes) && t.Name() == nil {
			return 0
		}
	}
	if end == 0 || s.mode == told || !rule.quantify(c.Quantifier, s.Between(m.From, end, "more")) {
		return 0
	}
	if s.characterOccurs(c.Subject.From, subjectEnd, rule.Occurs) {
		s.use(c.From, end)
		return end
	}
	if record := s.recordIn(c.Subject.From, subjectEnd); record != nil && same(rule.Most, spec.Integer(1)) {
		return s.stateRecordsDistinct(record, c.From, end)
	}
	return s.stateMultiplicity(rule, c.From, clause.Span{From: c.Subject.From, To: subjectEnd}, end)
}

// quantify turns "no value occurs more than twice" into an upper bound, and fails on what has no rule.
func (m *multiplicity) quantify(q clause.Quantifier, strictlyMore bool) bool {
	if strictlyMore && m.Most == nil {
		m.Least, m.Most = nil, m.Least
		return q == clause.None
	}
	return q == clause.Each || q == clause.Unquantified
}

// stateMultiplicity reads the values that a rule is on, such as "number from 1 to n", and returns end if it can.
func (s *sentence) stateMultiplicity(rule multiplicity, from int, values clause.Span, end int) int {
	for at := values.From; at < values.To; at++ {
		if span, ok := valueRange.At(s.Prose, at); ok && (span.Values[0].Constant() || !s.At(at).Is("in")) {
			var okFrom, okTo bool
			rule.From, okFrom = s.Expr(span.Values[0], s.place(at), nil)
			rule.To, okTo = s.Expr(span.Values[len(span.Values)-1], s.place(at), nil)
			if at = span.To - 1; !okFrom || !okTo {
				return 0
			}
		} else if span, ok := valueSeries.At(s.Prose, at); ok && s.At(span.To).IsDots() && s.At(span.To+2).Quantity() != nil {
			rule.From, _ = s.Expr(span.Values[0], s.place(at), nil)
			if rule.To, ok = s.Expr(s.At(span.To+2).Quantity(), s.place(at), nil); !ok || rule.From == nil {
				return 0
			}
			at = span.To + 2
		} else if t := s.At(at); !t.In(fillers) && !t.Is("index") && !t.In(universalWords) && !s.isBoundName(at) && !s.isQuantified(at) && !s.namesValues(t) {
			return 0
		}
	}
	if rule.candidates = s.latest(values.From, isArray); len(rule.candidates) == 0 {
		return 0
	}
	s.multiplicities = append(s.multiplicities, rule)
	s.use(from, end)
	return end
}

// isBoundName recognises the x of "for each x".
func (s *sentence) isBoundName(at int) bool {
	name := s.At(at).Name()
	return name != nil && len(name.Args) == 0 && len(s.Lookup(name, s.place(at))) == 0
}

// ofEach reads "there are exactly two cards of each colour" and "for each x there is at least one index i with a_i = x".
func ofEach(s *sentence, m prose.Match) int {
	rule, from := multiplicity{origin: s.origin()}, m.From
	if s.At(from).Is("number") { // "the number of cards of each colour is at most 5"
		end := s.amount(m.To, &rule.Occurs)
		if end == 0 || !s.Has(universalWords) || s.formatted || s.mode == told || !s.namesValues(s.At(m.To-2)) || s.counter(s.At(from+2).Text) == nil {
			return 0
		}
		return s.stateMultiplicity(rule, 0, clause.Span{To: from}, end)
	}
	if s.At(from - 1).Is("at") {
		from--
	}
	if s.amount(from, &rule.Occurs) == 0 || !s.Has(universalWords) || s.formatted || s.mode == told {
		return 0
	}
	end := m.To
	if s.At(m.From+2).Is("index") || !s.At(m.To-2).In(fillers) {
		for end < len(s.Tokens) && s.At(end).Kind != prose.Relation && (s.At(end).In(fillers) || s.isBoundName(end)) {
			end++
		}
		c := s.At(end).Chain
		if end++; c == nil || c.Relations[0] != "=" || !c.Terms[0][0].Running() || c.Terms[1][0].Kind != formula.Name {
			return 0
		}
	} else if !s.namesValues(s.At(m.To - 1)) {
		return 0
	}
	return s.stateMultiplicity(rule, 0, clause.Span{To: from}, end)
}

// namesValues recognises "colour" in "each colour occurs twice", where the array's description has that word.
func (s *sentence) namesValues(t prose.Token) bool {
	arrays := s.latest(len(s.Tokens), isArray)
	return t.Kind == prose.Word && !t.In(demands) && len(arrays) == 1 && s.Binding[arrays[0].Declared.Sentence].Says(t.Text)
}

// degree reads "the degree of each vertex is at most 3" and "every vertex has exactly two neighbours".
func degree(ends string) predicate {
	return func(s *sentence, m prose.Match) int {
		c, rule := s.ClauseAt(m.From), multiplicity{origin: s.origin(), ends: ends, at: s.place(m.From)}
		found, ofEach := false, c.Quantifier == clause.Each
		for at := c.Subject.From; at < c.To; at++ {
			t := s.At(at)
			ofEach = ofEach || t.In(universalWords)
			_, _, starts := amounts.At(s.Prose, at)
			if !found && (starts || t.Quantity() != nil && t.Quantity().Constant()) {
				end := s.amount(at, &rule.Occurs)
				if found, at = end > 0, max(at, end-1); !found {
					return 0
				}
			} else if !t.In(fillers) && !t.In(degreeWords) && !t.In(vertexNouns) && !t.In(edgeNouns) && s.counter(t.Text) == nil {
				return 0
			}
		}
		if !rule.quantify(c.Quantifier, s.Between(c.From, c.To, "more", "greater")) {
			return 0
		}
		if ofEach = ofEach || c.Quantifier == clause.None; !found || !ofEach || len(s.edgeLists()) == 0 && len(s.parentArrays()) == 0 {
			return 0
		}
		s.multiplicities = append(s.multiplicities, rule)
		s.use(c.From, c.To)
		return c.To
	}
}

// fixedDegree makes the predicate of a phrase that bounds degrees by itself.
func fixedDegree(ends string, o spec.Occurs) predicate {
	return func(s *sentence, m prose.Match) int {
		s.multiplicities = append(s.multiplicities, multiplicity{Occurs: o, ends: ends, at: s.place(m.From), origin: s.origin()})
		return m.To
	}
}

var degreeWords = clause.Words("degree")

// settleMultiplicities comes after the graphs, which say how vertices are numbered.
func (r *reader) settleMultiplicities() {
	for _, m := range r.multiplicities {
		if m.candidates == nil {
			r.settleDegree(m)
			continue
		}
		pool := filter(m.candidates, func(v *layout.Variable) bool { return m.To == nil || r.highest(v) == nil || same(r.highest(v), m.To) })
		if len(pool) == 0 || len(pool) > 1 && m.To == nil {
			r.giveUp(m.origin)
			continue
		}
		if m.From == nil && m.Most == nil { // "At least once" is then said of every value that is allowed.
			if m.From, m.To = spec.Integer(int64(r.lowest(pool[0]))), r.highest(pool[0]); m.To == nil {
				r.giveUp(m.origin)
				continue
			}
		}
		once := same(m.Most, spec.Integer(1))
		for _, v := range pool {
			if m.To != nil && r.highest(v) == nil && m.Least != nil {
				r.add(compare(m.From, spec.AtMost, valueOf(v)), m.origin)
				r.add(compare(valueOf(v), spec.AtMost, m.To), m.origin)
			}
		}
		if m.Names = names(pool); once && (m.Least == nil || m.To == nil) {
			r.add(spec.Distinct{Names: m.Names}, m.origin)
		} else {
			r.add(m.Occurs, m.origin)
		}
	}
}

func (r *reader) settleDegree(m multiplicity) {
	e := r.claimed(claim{at: m.at}, r.edgeLists())
	switch parents := r.parentArrays(); {
	case m.ends == "children" && len(parents) == 1 && m.Least == nil:
		m.Names = names(parents)
	case e == nil || m.ends == "children" || m.ends != "" && !r.isDirected():
		r.giveUp(m.origin)
		return
	default:
		m.Names = map[string][]string{"": {e.from.Name, e.to.Name}, "out": {e.from.Name}, "in": {e.to.Name}}[m.ends]
		if m.Least != nil {
			m.From, m.To = spec.Integer(int64(e.graph.First)), plus(e.graph.Vertices, e.graph.First-1)
		}
	}
	r.add(m.Occurs, m.origin)
}

// recordIn finds the variables that a noun such as "pair" or "segment", or a tuple, stands for. Only fillers may be beside it.
func (s *sentence) recordIn(from, to int) (record []*layout.Variable) {
	for at := from; at < to; at++ {
		switch t := s.At(at); {
		case t.Kind == prose.Math && t.Expr.Kind == formula.Tuple:
			record = nil
			for _, name := range t.Expr.Names() {
				record = append(record, s.Lookup(name, s.place(at))...)
			}
		case t.In(numberNouns) && record == nil:
			return nil
		case t.In(fillers), t.Is("ordered"), t.Is("up"), t.In(listNouns), t.In(appearing):
		case t.Kind == prose.Word && !t.In(demands) && (record == nil || t.In(recordNouns) || t.In(endNouns)):
			if record == nil {
				record = s.recordCalled(t, at)
			}
			if record == nil {
				return nil
			}
		default:
			return nil
		}
	}
	if len(record) < 2 || slices.ContainsFunc(record, func(v *layout.Variable) bool { return !v.Repeated() }) {
		return nil
	}
	return record
}

var appearing = clause.Words("appears")

// recordCalled finds the repeated line that the text calls by a noun.
func (s *sentence) recordCalled(noun prose.Token, at int) []*layout.Variable {
	counter := s.counter(strings.TrimSuffix(noun.Text, "'"))
	line := s.latest(at, func(v *layout.Variable) bool {
		return v.Repeated() && !v.Innermost().InLine && (counter != nil && same(v.Innermost().Count, valueOf(counter)) ||
			counter == nil && (noun.In(recordNouns) || noun.In(endNouns) || s.namesLine(v, noun.Text)))
	})
	if len(line) == 0 {
		// Two arrays of one length also list pairs.
		arrays := filter(s.Variables, isArray)
		if noun.Is("pair") && len(arrays) == 2 && same(arrays[0].Innermost().Count, arrays[1].Innermost().Count) {
			return arrays
		}
		return nil
	}
	line = filter(s.Variables, func(v *layout.Variable) bool { return v.Line == line[len(line)-1].Line })
	if len(line) > 2 && (noun.In(pointNouns) || noun.In(edgeNouns)) {
		return coordinates(line)
	}
	return line
}

// namesLine reports whether a declaration uses a noun, and not only for one value, as in "the id of".
func (r *reader) namesLine(v *layout.Variable, noun string) bool {
	text := &r.Binding[v.Declared.Sentence]
	for at := range text.Tokens {
		if text.At(at).Is(noun) && (!text.At(at-1).Is("the") || !text.At(at+1).Is("of") || text.At(at).In(pointNouns)) {
			return true
		}
	}
	return false
}

// stateRecordsDistinct leaves edges to the graph, where (u, v) and (v, u) may be one.
func (s *sentence) stateRecordsDistinct(record []*layout.Variable, from, end int) int {
	isEdge := slices.ContainsFunc(s.edgeLists(), func(e *edgeList) bool { return e.from == record[0] && len(record) == 2 })
	ordered := s.hasRule(func(c spec.Constraint) bool {
		compared, _ := c.(spec.Compare)
		return compared.Relation != spec.NotEqual && compared.Left == valueOf(record[0]) && compared.Right == valueOf(record[1])
	})
	if isEdge && !ordered && !isAxis(record[0]) || isEdge && !ordered && s.Has(edgeNouns) {
		s.claims = append(s.claims, claim{noMultiEdges, s.place(from), s.origin()})
	} else {
		s.state(spec.Distinct{Names: names(record), Tuples: true})
	}
	s.use(from, end)
	return end
}

// noDuplicates reads "there are no duplicates in the list of segments" and "no segments coincide".
func noDuplicates(s *sentence, m prose.Match) int {
	c := s.ClauseAt(m.From)
	var nouns []int
	for at := c.Subject.From; at < c.To; at++ {
		if t := s.At(at); t.Is("line") || !t.In(fillers) && !t.In(likenessWords) && !t.In(denials) && !t.Is("among") && t.Name() == nil {
			nouns = append(nouns, at)
		}
	}
	switch arrays := s.latest(m.From, isArray); {
	case len(nouns) == 0 && len(arrays) == 1:
		s.stateDistinct(subject{variables: arrays, from: c.From}, m)
		return c.To
	case len(nouns) == 1:
		if record := s.recordIn(nouns[0], nouns[0]+1); record != nil {
			return s.stateRecordsDistinct(record, c.From, c.To)
		}
	}
	return 0
}

var coveringWords = prose.Words("some an index exist least one element equal at")

// coversRange reads "for each x from 1 to m, there is some i with a_i = x".
func coversRange(s *sentence, m prose.Match) int {
	rule := multiplicity{Occurs: spec.Occurs{Least: spec.Integer(1)}, origin: s.origin()}
	last := s.At(len(s.Tokens) - 1).Chain
	there := s.Find(thereWord, m.To, len(s.Tokens))
	if last == nil || there < 0 || s.mode == told || s.formatted || len(last.Relations) != 1 || last.Relations[0] != "=" || !last.Terms[0][0].Running() {
		return 0
	}
	value := last.Terms[1][0]
	for at := m.To; at < len(s.Tokens)-1; at++ {
		t := s.At(at)
		if low, high := rangeOf(t.Chain, value); at < there && low != nil {
			rule.From, _ = s.Expr(low, s.place(at), nil)
			rule.To, _ = s.Expr(high, s.place(at), nil)
		} else if !t.In(fillers) && !t.In(coveringWords) && !s.isBoundName(at) && (at < there || !s.isQuantified(at)) || t.Is("exactly") || t.Is("only") {
			return 0
		}
	}
	rule.candidates = filter(s.Lookup(last.Terms[0][0], s.place(m.From)), isArray)
	if rule.From == nil || rule.To == nil || len(rule.candidates) != 1 {
		return 0
	}
	s.multiplicities = append(s.multiplicities, rule)
	return len(s.Tokens)
}

var thereWord = prose.Words("there")

// rangeOf returns the ends of 1 ≤ x ≤ m, x ∈ {1, ..., m} or x ∈ {1, 2, 3}.
func rangeOf(c *formula.Chain, name *formula.Node) (low, high *formula.Node) {
	switch {
	case c == nil:
	case slices.Equal(c.Relations, []string{"≤", "≤"}) && c.Terms[1][0].String() == name.String():
		return c.Terms[0][0], c.Terms[2][0]
	case c.Relations[0] == "∈" && c.Terms[0][0].String() == name.String() && c.Terms[1][0].Kind == formula.Set:
		members := c.Terms[1][0].Args
		low, high = members[0], members[len(members)-1]
		from, _ := low.Int()
		if to, _ := high.Int(); c.Terms[1][0].Has(formula.Dots) || to-from == len(members)-1 {
			return low, high
		}
	}
	return nil, nil
}
