package clause

import "stab/stages/parse/internal/prose"

var (
	markers     = Table("clauses")
	quantifiers = Table("quantifiers")
	scopes      = Table("scopes")
	verbs       = Words("verb")
	leadIns     = Words("lead-in")
)

// Split divides a sentence, which must not be empty.
func Split(text *prose.Sentence) Sentence {
	s := splitter{Sentence: Sentence{Prose: text, Guarantee: -1, owners: make([]uint8, len(text.Tokens)), Clauses: make([]Clause, 1, 4)}}
	for at := 0; at < len(text.Tokens); {
		end := s.step(at)
		for ; at < end; at++ {
			s.take(at)
		}
	}
	for i := range s.Clauses {
		s.describe(&s.Clauses[i])
	}
	return s.Sentence
}

type splitter struct {
	Sentence
	// open is the clause being read, and hosts are those that its parentheses interrupt.
	open  int
	hosts []int
}

func (s *splitter) current() *Clause { return &s.Clauses[s.open] }

func (s *splitter) take(at int) {
	c, t := s.current(), &s.Tokens[at]
	s.owners[at], c.To = uint8(s.open), at+1
	if c.Predicate.Empty() && at >= c.Subject.From && (t.Kind == prose.Relation || t.In(verbs)) {
		c.Predicate = Span{at, at + 1}
	}
	if c.Force == Supposition && c.Condition.From == c.From {
		c.Condition.To = at + 1
	}
	if last := len(s.hosts) - 1; t.Is(")") && last >= 0 {
		s.open, s.hosts = s.hosts[last], s.hosts[:last]
	}
}

// start opens a clause at a marker, unless the marker is the first of the open one. The new clause takes on what governs the old.
func (s *splitter) start(m prose.Match, force Force) *Clause {
	if old := *s.current(); old.To > old.Subject.From || old.Force == Supposition {
		s.open = len(s.Clauses)
		s.Clauses = append(s.Clauses, Clause{Span: Span{m.From, m.From}, Guaranteed: old.Guaranteed, Aside: old.Aside, Condition: old.Condition})
	}
	c := s.current()
	c.Force, c.Subject.From = force, m.To
	return c
}

// step reads the marker at a position, if there is one, and returns its end.
func (s *splitter) step(at int) int {
	if s.At(at).Is("(") {
		host := *s.current()
		s.hosts, s.open = append(s.hosts, s.open), len(s.Clauses)
		s.Clauses = append(s.Clauses, Clause{
			Span: Span{at, at}, Subject: Span{From: at + 1}, Guaranteed: host.Guaranteed, Aside: true, Attached: true, Condition: host.Condition,
		})
		return at + 1
	}
	if c := s.current(); c.Aside && c.Force == Demand && s.At(at).Is(",") && s.At(at-1).Kind == prose.Relation && s.quantifiesAt(at+1) {
		s.start(prose.Match{From: at, To: at + 1}, Demand).Attached = true
		return at + 1
	}
	m, ok := markers.Try(s.Prose, at, s.follow)
	if !ok || s.Between(m.From, m.To, "(", ")") {
		return at + 1
	}
	return m.To
}

// follow acts on a marker, and reports whether it is one where it stands.
func (s *splitter) follow(marker Entry, m prose.Match) bool {
	old := *s.current()
	hasVerb := !old.Predicate.Empty()
	switch marker.Meaning {
	case "plain":
	case "guarantee":
		s.guarantee(m, hasVerb)
	case "if":
		s.start(m, Supposition).Condition = Span{m.From, m.To}
		s.current().From = min(s.current().From, m.From)
		s.current().Condition.From = s.current().From
	case "then":
		if old.Aside && m.From == old.From+1 && marker.Argument == "" { // "0 (then the cell is empty)"
			s.current().Force = Definition
			return true
		}
		if old.Force != Supposition || !hasVerb && marker.Argument == "," {
			return false
		}
		s.start(m, Demand)
	case "otherwise":
		s.start(m, Demand).Condition = Span{m.From, m.To}
	case "defines":
		return s.turn(m, Definition, old)
	case "waives":
		turned := s.turn(m, Remark, old)
		s.current().Waived = turned
		return turned
	case "remarks":
		return s.turn(m, Remark, old)
	case "apposition":
		switch {
		case s.verbFollows(m.To) && !old.Attached:
			s.start(prose.Match{From: m.From, To: m.From + 1}, Demand).Attached = true
		case !s.At(m.To-1).Is("the") || old.Force == Supposition:
			return false
		default:
			s.start(m, Definition).Attached = true
		}
	case "explains":
		if old.Guaranteed && !hasVerb || old.Force == Supposition && !hasVerb {
			return false
		}
		s.start(m, Definition).Attached = true
	case "example":
		c := s.start(m, Remark)
		c.Attached, c.Guaranteed = true, false
	case "attached":
		if old.To <= old.Subject.From {
			return false
		}
		c := s.start(m, old.Force)
		c.Attached, c.Waived = true, old.Waived
	case "and":
		if old.Force == Supposition || !hasVerb || old.Force == Definition && marker.Argument == "" || !s.verbFollows(m.To) {
			return false
		}
		s.start(m, Demand).Attached = old.Attached || old.Force == Definition
	case "next":
		m.To = min(m.To, m.From+1)
		s.start(m, Demand).Attached = old.Aside
	}
	return true
}

// guarantee lets "n is guaranteed to be even" stay one clause.
func (s *splitter) guarantee(m prose.Match, hasVerb bool) {
	if s.Guarantee < 0 {
		s.Guarantee = m.From
	}
	c := s.current()
	switch {
	case s.At(m.To).Is("to"):
	case !hasVerb || c.Predicate.From >= m.From-2 && s.Between(m.From-3, m.From, "it"):
		c.Subject.From, c.Predicate = m.To, Span{}
	default:
		c = s.start(m, Demand)
	}
	c.Force, c.Guaranteed, c.Attached, c.Condition = Demand, true, false, Span{}
}

// turn gives the rest of the clause a force. If a verb has come already, that rest is a clause of its own.
func (s *splitter) turn(m prose.Match, force Force, old Clause) bool {
	switch {
	case old.Force != Demand || old.Guaranteed && !old.Aside:
		return false
	case old.Predicate.Empty() || old.Predicate.From >= m.From-1:
		s.current().Force = force
	default:
		m.To = m.From
		s.start(m, force).Attached = true
	}
	return true
}

// verbFollows reports whether a subject and its verb start at a position.
func (s *splitter) verbFollows(from int) bool {
	const longestSubject = 7
	for at := from; at <= from+longestSubject && at < len(s.Tokens); at++ {
		switch t := &s.Tokens[at]; {
		case t.In(verbs):
			return t.Raw != "containing" && t.Raw != "consisting" && t.Raw != "being"
		case t.Kind == prose.Mark && !t.Is(","), t.Kind == prose.Relation:
			return false
		}
		if _, _, isMarker := markers.At(s.Prose, at); isMarker && !s.At(at).Is("and") && !s.At(at).Is(",") {
			return false
		}
	}
	return false
}

// describe finds the quantifier, the subject and the scope of a clause whose ends are known.
func (s *splitter) describe(c *Clause) {
	for at := range s.Own(c) {
		if scope, m, ok := scopes.At(s.Prose, at); ok && c.Scope == Unscoped {
			if c.Scope = EachCase; scope.Meaning == "input" {
				c.Scope = WholeInput
			}
			if s.skipLeadIns(c.Subject.From) == at {
				c.Subject.From = m.To
			}
		}
	}
	c.Subject.From = min(s.skipLeadIns(c.Subject.From), c.To)
	if q, m, ok := quantifiers.At(s.Prose, c.Subject.From); ok && m.To <= c.To {
		c.Quantifier, c.Subject.From = map[string]Quantifier{"each": Each, "some": Some, "none": None, "not-all": NotAll}[q.Meaning], m.To
	}
	if s.offersChoice(c.Subject.From) && c.Quantifier == Unquantified {
		c.Quantifier = Some
	}
	c.Subject.To, c.Predicate = c.To, Span{}
	for at := range s.Own(c) {
		if t := &s.Tokens[at]; at >= c.Subject.From && (t.Kind == prose.Relation || t.In(verbs)) {
			c.Subject.To, c.Predicate = at, Span{at, c.To}
			return
		}
	}
}

// offersChoice recognises the subject of "m or n is even".
func (s *splitter) offersChoice(at int) bool {
	return s.At(at).Name() != nil && s.At(at+1).Is("or") && s.At(at+2).Name() != nil
}

func (s *splitter) quantifiesAt(at int) bool {
	q, _, ok := quantifiers.At(s.Prose, at)
	return ok && q.Meaning == "some" || s.offersChoice(at)
}

func (s *splitter) skipLeadIns(at int) int {
	for s.At(at).In(leadIns) {
		at++
	}
	return at
}
