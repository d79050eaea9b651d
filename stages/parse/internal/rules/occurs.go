package rules

import (
	"slices"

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
	end := 0
	for at := m.From + 1; end == 0 && at < m.To; at++ {
		if !s.At(at).In(fillers) && !s.At(at).In(listNouns) && !s.At(at).Is("among") && s.At(at).Name() == nil || s.At(at).Is("exactly") || s.At(at).Is("only") {
			end = max(s.amount(at, &rule.Occurs), -1)
			if end == 0 && !s.At(at).Is("up") {
				return 0
			}
		}
	}
	if end == 0 || c.Quantifier == clause.Some || c.Quantifier == clause.None {
		return 0
	}
	if record := s.recordIn(c.Subject.From, m.From); record != nil && same(rule.Most, spec.Integer(1)) {
		return s.stateRecordsDistinct(record, c.From, end)
	}
	for at := c.Subject.From; at < m.From; at++ {
		if span, ok := valueRange.At(s.Prose, at); ok {
			var okFrom, okTo bool
			rule.From, okFrom = s.Expr(span.Values[0], s.place(at), nil)
			rule.To, okTo = s.Expr(span.Values[1], s.place(at), nil)
			if at = span.To - 1; !okFrom || !okTo {
				return 0
			}
		} else if t := s.At(at); !t.In(fillers) && !t.Is("index") && !indexLetters.Has(t.Raw) && !s.isQuantified(at) && !s.namesValues(t) {
			return 0
		}
	}
	// Without a range, "at least once" could mean every value that is allowed, or nothing.
	if rule.candidates = s.latest(m.From, isArray); len(rule.candidates) == 0 || rule.From == nil && rule.Most == nil {
		return 0
	}
	s.multiplicities = append(s.multiplicities, rule)
	s.use(c.From, m.From)
	return end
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
			if ofEach = ofEach || t.In(universalWords); t.Quantity() != nil || !t.In(fillers) || t.Is("exactly") {
				if end := s.amount(at, &rule.Occurs); end > 0 && !found {
					found, at = true, end-1
				} else if !t.In(degreeWords) && !t.In(vertexNouns) && !t.In(edgeNouns) && s.counter(t.Text) == nil && (at < m.From || at >= m.To) {
					return 0
				}
			}
		}
		if c.Quantifier == clause.None && rule.Least != nil && rule.Most == nil && s.Between(c.From, c.To, "more", "greater") {
			rule.Least, rule.Most, ofEach = nil, rule.Least, true
		} else if s.Between(c.From, c.To, "more", "greater") && rule.Most == nil {
			return 0
		}
		if !found || !ofEach || len(s.edgeLists()) == 0 && len(s.parentArrays()) == 0 {
			return 0
		}
		s.multiplicities = append(s.multiplicities, rule)
		s.use(c.From, c.To)
		return c.To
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
		case t.In(fillers), t.Is("ordered"), t.In(listNouns), t.In(appearing):
		case t.Kind == prose.Word && !t.In(demands) && (record == nil || t.In(recordNouns)):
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
	counter := s.counter(noun.Text)
	line := s.latest(at, func(v *layout.Variable) bool {
		return v.Repeated() && !v.Innermost().InLine && (counter != nil && same(v.Innermost().Count, valueOf(counter)) ||
			counter == nil && (noun.In(recordNouns) || s.Binding[v.Declared.Sentence].Says(noun.Text)))
	})
	if len(line) == 0 {
		return nil
	}
	line = filter(s.Variables, func(v *layout.Variable) bool { return v.Line == line[len(line)-1].Line })
	if len(line) > 2 && (noun.In(pointNouns) || noun.In(edgeNouns)) {
		return coordinates(line)
	}
	return line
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
	for at := m.From + 1; at < c.To; at++ {
		if t := s.At(at); t.In(fillers) || t.In(likenessWords) || t.In(listNouns) || t.Is("among") {
			continue
		}
		for rest := at + 1; rest < c.To; rest++ {
			if t := s.At(rest); !t.In(fillers) && !t.In(likenessWords) && !t.In(listNouns) {
				return 0
			}
		}
		if record := s.recordIn(at, at+1); record != nil && !s.At(c.To-1).Is("line") {
			return s.stateRecordsDistinct(record, c.From, c.To)
		}
		return 0
	}
	return 0
}
