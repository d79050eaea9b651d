package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// mode says how binding a sentence is.
type mode int

const (
	// described sentences are in the input section, and listed ones among the constraints.
	described mode = iota
	listed
	// promised sentences are guarantees outside those sections.
	promised
	// told sentences are the rest of the legend.
	told
)

// sentence is the state of reading one sentence. Each token that a rule or the format accounts for is marked used.
type sentence struct {
	*reader
	clause.Sentence
	index int
	mode  mode
	used  []bool
	// inFormat marks the tokens that were read as format.
	inFormat []bool
	// subjectFrom is where the words of the coming subject start.
	subjectFrom int
	// previous is the subject of the last predicate.
	previous subject
	// formatted is set when the sentence describes the format.
	formatted bool
	// facts counts what has been understood.
	facts int
	// captured, unless nil, takes the rules that are stated, and given is then the subject of any predicate.
	captured *[]spec.Constraint
	given    *subject
	// glosses are the parentheses that follow a phrase which was understood.
	glosses []int
}

func (r *reader) open(text *prose.Sentence, index int, mode mode) *sentence {
	marks := make([]bool, 2*len(text.Tokens))
	return &sentence{reader: r, Sentence: clause.Split(text), index: index, mode: mode, used: marks[:len(text.Tokens)], inFormat: marks[len(text.Tokens):]}
}

func (r *reader) read(text *prose.Sentence, index int, mode mode) {
	s := r.open(text, index, mode)
	if mode == described {
		if _, _, ok := hackAdvice.Find(text); ok {
			return
		}
		s.markFormat()
	}
	if r.promising && s.Guarantee < 0 && !s.formatted && mode <= listed {
		s.Guarantee = 0
		for i := range s.Clauses {
			s.Clauses[i].Guaranteed = true
		}
	} else {
		r.promising = s.Guarantee >= 0 && text.At(len(text.Tokens)-1).Is(":")
	}
	r.Within = s.readOptionScope()
	defer func() { r.Within = nil }()
	s.readPreconditions()
	for i := range s.Clauses {
		if c := &s.Clauses[i]; (mode != promised || c.Guaranteed) && !c.Empty() && !s.used[c.To-1] && s.quantified(c) {
			s.facts++
		}
	}
	whole := slices.Clone(s.used)
	for at := 0; at < len(text.Tokens); {
		if c := s.ClauseAt(at); at == c.From && c.Guaranteed && !c.Aside && s.At(at).Is("in") && c.Quantifier == clause.Unquantified {
			s.use(at, c.Subject.From) // "In all tests"
			at, s.subjectFrom = max(at, c.Subject.From), c.Subject.From
		}
		if at == len(text.Tokens) {
			break
		}
		if whole[at] && !s.inFormat[at] {
			at++
			s.subjectFrom = at
			continue
		}
		if end := s.glossInSum(at); end > at {
			at = end
			continue
		}
		if end := s.step(at); end > at {
			s.use(at, end)
			s.facts++
			if t := s.At(end - 1); t.Kind == prose.Word && s.At(end).Is("(") && !t.Aside {
				s.glosses = append(s.glosses, end)
			}
			at, s.subjectFrom = end, end
			continue
		}
		if s.endsSubject(at) {
			s.subjectFrom = at + 1
		}
		at++
	}
	s.passGlosses()
	if mode != told || slices.ContainsFunc(text.Tokens, s.isInputName) {
		r.note(text, s.facts > 0 || s.formatted)
	}
	if mode == told && s.asserts() || mode != told && s.restricts() {
		r.giveUp(origin{source: s.Text})
	}
}

func (s *sentence) isInputName(t prose.Token) bool {
	return t.Name() != nil && len(s.Lookup(t.Name(), s.place(0))) > 0
}

// hackAdvice starts a rule for the contestants' own tests, which the real ones need not keep.
var hackAdvice = new(prose.Table[bool]).Add(true, "in|for hack you|the")

var subjectBounds = prose.Words("; ( ) — : that where i.e. guarantee but while whereas")

func (s *sentence) inSum(at int) bool { return s.Find(sumWords, s.subjectFrom, at) >= 0 }

// glossInSum passes over the parenthesis in "the sum of |s| (the length of s) is at most".
func (s *sentence) glossInSum(at int) int {
	if s.isQuantified(at) && s.inSum(at) {
		return at + 1
	}
	if !s.At(at).Is("(") || !s.inSum(at) || s.At(at+1).In(additions) {
		return at
	}
	end := s.asideEnd(at)
	for i := at; i < end; i++ {
		if s.At(i).Kind == prose.Relation && !s.isQuantifier(i) {
			return at
		}
	}
	return end
}

var supplements = prose.Words("and also but with moreover besides where")

// passGlosses accounts for the parenthesis in "n is prime (it has two divisors)". It was searched for rules like any other text.
func (s *sentence) passGlosses() {
	for _, open := range s.glosses {
		if end := s.asideEnd(open); !s.formatted && !s.At(open+1).In(supplements) && s.At(open+1).Kind == prose.Word {
			s.use(open, end)
		}
	}
}

var additions = prose.Words("as and")

// endsSubject reports whether a subject can start only after the position.
func (s *sentence) endsSubject(at int) bool {
	switch t := s.At(at); {
	case t.Is("guarantee"):
		return !s.At(at+1).Is("to") && !s.At(at+2).Is("to") && !s.At(at-1).Is("same")
	case t.Is("(") && s.At(at+1).In(additions), t.Is("that") && s.Between(at-1, at, "of", "with", "in", "on", "for"):
		return false
	case t.Is(")") && s.At(s.subjectFrom).Kind != 0 && !s.At(s.subjectFrom).Aside && s.subjectFrom < at:
		return false
	default:
		return t.In(subjectBounds) && (!t.Is("—") || !s.At(at+1).Is("is")) || t.Kind == prose.Relation || s.used[at]
	}
}

var connectives = prose.Words("then next finally further afterward")

func (s *sentence) markFormat() {
	mark := func(span layout.Span, declares bool) {
		s.formatted = s.formatted || span.Sentence == s.index
		for i := span.From; i < span.To && span.Sentence == s.index; i++ {
			// A declaration may enclose bounds and adjectives, which must still be understood.
			t := s.At(i)
			s.inFormat[i] = true
			s.used[i] = t.Kind != prose.Relation && (declares || !s.isUnknownQuality(i) && !t.In(firmDemands)) && (!declares || !t.In(demands) || t.Is("exactly") || t.Is("only"))
		}
	}
	declares := s.declaresVariable()
	for _, span := range s.Spans {
		if declares || span.To > span.From+1 || !s.At(span.From).In(connectives) { // A lone "then" describes no line.
			mark(span, false)
		}
	}
	for _, v := range s.Variables {
		mark(v.Declared, true)
	}
}

// step reads the rule that starts at a position, and returns its end.
func (s *sentence) step(at int) int {
	t := s.At(at)
	if t.Kind == prose.Mark && (t.Is(",") || t.Is("(") || t.Is(")")) {
		return at
	}
	if s.mode == promised && at < s.Guarantee && !s.At(s.Guarantee-1).Is("is") {
		return at
	}
	if c := s.ClauseAt(at); c.Waived || s.isExample(c) || s.formatted && s.isNarrative(at) {
		return at
	}
	if t.Kind == prose.Relation {
		return s.relation(at)
	}
	if t.Kind == prose.Word || t.Is("≤") || t.Is("<") {
		if m, ok := graphPhrases.Try(s.Prose, at, s.claim); ok {
			return m.To
		}
		end := at
		if _, ok := predicates.Try(s.Prose, at, func(e clause.Entry, m prose.Match) bool {
			if s.isHypothetical(at) && (e.Meaning != "occurrences" || s.condition(at) >= 0 || s.ClauseAt(at).Quantifier != clause.None) {
				return false
			}
			end = readers[e](s, m)
			return end > at
		}); ok {
			return end
		}
	}
	if end := s.statedLength(at); end > at {
		return end
	}
	return s.alphabet(at)
}

func (s *sentence) use(from, to int) {
	for i := max(from, 0); i < min(to, len(s.used)); i++ {
		s.used[i] = true
	}
}

func (s *sentence) origin() origin { return origin{source: s.Text, inferred: s.mode == told} }

func (s *sentence) place(at int) layout.Span {
	if s.mode >= promised {
		return layout.Span{Sentence: -1}
	}
	return layout.Span{Sentence: s.index, From: at, To: at}
}

func (s *sentence) state(constraints ...spec.Constraint) {
	if s.captured != nil {
		*s.captured = append(*s.captured, constraints...)
		return
	}
	for _, c := range constraints {
		s.add(c, s.origin())
	}
}

var hedges = prose.Words("necessarily necessary may might possibly not non no")

// condition returns the position of the "if" that governs a position, or -1.
func (s *sentence) condition(at int) int {
	c := s.ClauseAt(at)
	if c.Condition.Empty() {
		return -1
	}
	for i := c.Condition.From; i < at && c.Aside && !s.At(c.Condition.From+1).Aside; i++ {
		if len(s.declaredAt(i)) > 0 { // The bounds of what the sentence declares hold in any case.
			return -1
		}
	}
	return s.Find(conditions, c.Condition.From, len(s.Tokens))
}

var conditions = prose.Words("if when whenever unless otherwise whether other")

// isHedged reports whether the words at a position are denied or only allowed.
func (s *sentence) isHedged(at int) bool {
	for i := at - 1; i >= at-5; i-- {
		if t := s.At(i); t.In(hedges) || t.Is("can") && s.Guarantee < 0 {
			return true
		} else if !t.In(fillers) && !t.Is("pairwise") || t.Is("and") || t.Is(",") || t.In(subjectBounds) && !t.Is("guarantee") {
			break
		}
	}
	return false
}

// isHypothetical reports whether the words at a position are supposed or denied, not asserted.
func (s *sentence) isHypothetical(at int) bool {
	return s.isHedged(at) || s.condition(at) >= 0 && !s.inOption()
}

// asideEnd returns the end of the parenthesis around a position, or of the sentence.
func (s *sentence) asideEnd(at int) int {
	if !s.At(at).Aside {
		return len(s.Tokens)
	}
	for s.At(at).Aside {
		at++
	}
	return at
}

// inOption reports whether the sentence describes an option of a Choice.
func (s *sentence) inOption() bool {
	for _, v := range s.Variables {
		if v.Choice != nil && v.Declared.Sentence == s.index && s.mode == described {
			return true
		}
	}
	return false
}
