package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// subject is what a predicate speaks of.
type subject struct {
	variables []*layout.Variable
	// formulas are compound subjects, such as n·m.
	formulas []spec.Expr
	// tuple is set when the variables are taken together, as a point.
	tuple bool
	// pooled is set when their values are taken as one collection.
	pooled bool
	// length, absolute and sum take that of the variables; eachSum gives each its own sum.
	length, absolute, sum, eachSum bool
	// inDigits is set when the length is that of a number.
	inDigits bool
	// overCases and withinCase say how far a sum reaches, and inLine that the subject is a row at a time.
	overCases, withinCase, inLine bool
	from                          int
}

func (u subject) empty() bool { return len(u.variables) == 0 && len(u.formulas) == 0 }

func (u *subject) modify(meaning string) {
	u.length, u.inDigits = u.length || meaning == "length" || meaning == "digits", u.inDigits || meaning == "digits"
	u.absolute, u.withinCase, u.inLine = u.absolute || meaning == "absolute", u.withinCase || meaning == "in-case", u.inLine || meaning == "in-line"
}

// terms lists the numbers that the subject stands for.
func (u subject) terms() ([]spec.Expr, bool) {
	terms := slices.Clone(u.formulas)
	for _, v := range u.variables {
		switch {
		case v.IsString() && (u.length || u.sum), u.inDigits:
			terms = append(terms, lengthOf(v))
		case v.IsString() || u.length:
			return nil, false
		default:
			terms = append(terms, valueOf(v))
		}
	}
	return terms, len(terms) > 0
}

var (
	subjectFillers = prose.Words(`the a all each every both of and , is has do will also in it its they them their these those this which whose
		given input well as pairwise mutually strictly always must should guarantee to i-th for with at on moreover additionally furthermore
		besides here note that consist contain among listed lie located can not value such any - however therefore so then written ( )
		neither nor similarly binary ordered up — either go come`)
	numberNouns    = prose.Words("number integer element")
	stringNouns    = prose.Words("string word name text line row pattern title password")
	characterNouns = prose.Words("character letter digit bracket bit")
	listNouns      = prose.Words("array sequence list")
	pointNouns     = prose.Words("point coordinate position location cell pair")
	sumWords       = prose.Words("sum total summation overall summary combined add added summed totalled totaled altogether")
	lengthWords    = prose.Words("length size")
	caseWords      = prose.Words("test case input file set scenario data")

	modifiers    = clause.Table("modifiers")
	reachWords   = prose.Words("over by overall across in for among amongst of on from through throughout per")
	reachFillers = prose.Words("all a one the of single given")
)

var elements = prose.Stem("element")

// subjectBefore finds the subject of the predicate at a position, and marks its words as used.
func (s *sentence) subjectBefore(at int) (subject, bool) {
	if s.given != nil {
		return *s.given, true
	}
	if declared := s.declaredAt(at); len(declared) > 0 {
		return subject{variables: declared, from: at}, true
	}
	for from := s.subjectFrom; from <= at; from++ {
		// A new clause may start after a comma or "and", unless that is within a list of names.
		inList := s.At(from-2).Kind == prose.Math && s.At(from).Kind == prose.Math && !s.At(from-2).Expr.Constant()
		if from > s.subjectFrom && (inList || !s.At(from-1).Is(",") && !s.At(from-1).Is("and") && !s.At(from-1).Is("with")) {
			continue
		}
		if u, ok := s.readSubject(from, at); ok {
			return u, true
		}
	}
	if u, ok := s.cuedSubject(at); ok {
		return u, true
	}
	return s.sharedSubject(at)
}

// cuedSubject reads the subject of "Each word is non-empty", whose first words were taken to announce a line or to describe a polygon.
func (s *sentence) cuedSubject(at int) (subject, bool) {
	c := s.ClauseAt(at)
	if s.subjectFrom <= c.From || s.subjectFrom > at || !s.inFormat[s.subjectFrom-1] && !s.figure.isPolygon() || s.declaresVariable() {
		return subject{}, false
	}
	return s.readSubject(c.From, at)
}

// announced returns the one value of each line, if this sentence announces the lines and the next declares that value.
func (s *sentence) announced() *layout.Variable {
	next := filter(s.Variables, func(v *layout.Variable) bool { return v.Declared.Sentence == s.index+1 })
	if !s.formatted || s.declaresVariable() || len(next) != 1 || !next[0].Repeated() || next[0].Innermost().InLine {
		return nil
	}
	return next[0]
}

func (s *sentence) declaresVariable() bool {
	return slices.ContainsFunc(s.Variables, func(v *layout.Variable) bool { return v.Declared.Sentence == s.index })
}

// sharedSubject gives "... and are distinct" the subject of the clause before.
func (s *sentence) sharedSubject(at int) (subject, bool) {
	c := s.ClauseAt(at)
	if c.From == 0 || !s.At(c.From).Is("and") || c.Predicate.From != c.From+1 || slices.ContainsFunc(s.Tokens[c.From:max(at, c.From)], func(t prose.Token) bool { return !t.In(subjectFillers) }) {
		return subject{}, false
	}
	before := s.ClauseAt(c.From - 1)
	if before.Force != clause.Demand || before.Attached || before.Predicate.Empty() || before.Quantifier > clause.Each || s.declares(before) {
		return subject{}, false
	}
	u, ok := s.readSubject(before.Subject.From, before.Subject.To)
	u.from = c.From
	return u, ok
}

// accept records that the predicate took the subject.
func (s *sentence) accept(u subject, at int) {
	s.use(u.from, at)
	s.previous = u
}

func (s *sentence) declaredAt(at int) []*layout.Variable {
	return filter(s.Variables, func(v *layout.Variable) bool {
		return s.mode == described && v.Declared.Sentence == s.index && v.Declared.From <= at && at < v.Declared.To
	})
}

// readSubject fails on any word that it does not know, since that word might narrow the subject.
func (s *sentence) readSubject(from, to int) (subject, bool) {
	u := subject{from: from}
	var nouns []prose.Token
	for at := from; at < to; at++ {
		t := s.At(at)
		if end := s.glossInSum(at); end > at {
			at = end - 1
			continue
		}
		if modifier, m, ok := modifiers.At(s.Prose, at); ok {
			u.modify(modifier.Meaning)
			at = m.To - 1
			continue
		}
		if end := s.reach(at); end > at && (u.sum || !t.Is("of") && s.At(end-1).In(caseWords)) {
			u.overCases, at = true, end-1
			continue
		}
		if v, end := s.numberOf(at, to); v != nil {
			if s.At(end-2).Is("of") && s.countsOneKind(v) {
				s.giveUp(origin{source: s.Text})
				return u, false
			}
			u.variables, at = append(u.variables, v), end-1
			continue
		}
		switch {
		case t.Kind == prose.Word && !t.In(sumWords) && !t.In(lengthWords) && !t.In(demands) && !t.In(positions) && s.At(at-1).Is("the") && at+1 < to && s.At(at+1).Name() != nil && (!t.Plural || !isGeneric(t) && len(s.At(at+1).Name().Args) > 0):
			// "the count n"
		case t.Kind == prose.Math:
			if !s.addFormula(&u, at, to) {
				return u, false
			}
		case t.Quantity() != nil && s.At(at+1).Plural && (s.At(at-1).Is("these") || s.At(at-1).Is("all")): // "these three strings"
		case t.In(sumWords):
			u.eachSum, u.sum = u.eachSum || t.Plural || u.sum && !u.empty(), true
		case t.Is("size") && t.Plural && !slices.ContainsFunc(s.Variables, (*layout.Variable).IsString) && !u.sum && s.At(at+1).In(subjectFillers) && !s.At(at+1).Is("of"):
			nouns = append(nouns, elements) // The values are the sizes.
		case t.In(lengthWords):
			u.length = true
		case t.In(subjectFillers), t.Is("or") && s.captured != nil && s.At(at+1).Name() != nil:
		case t.Kind == prose.Word:
			nouns = append(nouns, t)
		default:
			return u, false
		}
	}
	return u, s.complete(&u, nouns, to) && (u.sum || !u.overCases || len(nouns) > 0)
}

// reach reads "over all test cases", and returns its end.
func (s *sentence) reach(at int) int {
	if !s.At(at).In(reachWords) {
		return at
	}
	end := at + 1
	for s.At(end).In(reachFillers) || s.At(end).Kind == prose.Math && s.At(end+1).Kind == prose.Word {
		end++
	}
	if s.At(end).In(caseWords) {
		for s.At(end).In(caseWords) {
			end++
		}
		return end
	}
	// "over all queries" also reaches everything, whatever the things are called.
	if s.At(at+1).Is("all") && !s.At(at).Is("of") {
		for noun := end; noun < end+2 && s.At(noun).Kind == prose.Word; noun++ {
			if s.At(noun).Plural && !isGeneric(s.At(noun)) {
				return noun + 1
			}
		}
	}
	return at
}

// sumsOverCases recognises "the sum of n values over all cases", which are the values of n.
func (s *sentence) sumsOverCases(u *subject, at int) bool {
	if !u.sum || !s.At(at+1).Is("value") || s.At(at-1).Is("these") || s.At(at).Name() == nil {
		return false
	}
	found := s.Lookup(s.At(at).Name(), s.place(at))
	return len(found) == 1 && len(found[0].Loops) > 0 && (s.ClauseAt(at).Scope == clause.WholeInput || s.At(at-1).Is("of"))
}

// numberOf reads "number of rows", if a variable is that, and returns its end.
func (s *sentence) numberOf(at, to int) (*layout.Variable, int) {
	if !s.At(at).Is("number") || s.At(at).Plural || !s.At(at+1).Is("of") {
		return nil, 0
	}
	for end := at + 2; end < min(to, at+4) && s.At(end).Kind == prose.Word; end++ {
		if v := s.counter(s.At(end).Text); v != nil && !s.At(end).In(characterNouns) && (end == at+2 || s.qualifiesCounted(s.At(at+2).Text)) {
			return v, end + 1
		}
	}
	return nil, 0
}

// countsOneKind recognises the b of "a and b, the number of red and blue balls", which is not the number of balls.
func (r *reader) countsOneKind(v *layout.Variable) bool {
	text := &r.Binding[v.Declared.Sentence]
	for at, t := range text.Tokens {
		if first := text.At(at - 3); t.Is(v.Counts) && text.At(at-2).Is("and") && text.At(at-4).Is("of") && first.Kind == prose.Word && !first.Plural && !text.At(at-1).In(fillers) {
			return true
		}
	}
	return false
}

func (s *sentence) addFormula(u *subject, at, to int) bool {
	n := s.At(at).Expr
	parts, series := []*formula.Node{n}, slices.ContainsFunc(s.Tokens[u.from:to], prose.Token.IsDots)
	switch {
	case n.Kind == formula.Dots:
		return true
	case at+1 < to && s.At(at+1).Plural && !s.sumsOverCases(u, at): // "the n values"
		return true
	case n.Kind == formula.Tuple && slices.ContainsFunc(n.Args, func(part *formula.Node) bool { return part.Kind == formula.Dots }): // (p_1, ..., p_n)
		parts, series = n.Args[:1], true
	case n.Kind == formula.Tuple:
		u.tuple, parts = true, n.Args
	case n.Kind == formula.Function && n.Text == "sum":
		u.sum, parts = true, n.Args
	}
	for _, part := range parts {
		if part.Kind != formula.Name {
			e, ok := s.Expr(part, s.place(at), nil)
			if u.formulas = append(u.formulas, e); !ok || part.Constant() {
				return false
			}
			continue
		}
		found := s.Lookup(part, s.place(at))
		if len(found) == 0 {
			e, ok := s.Expr(part, s.place(at), nil)
			if ok {
				u.formulas = append(u.formulas, e)
			} else if !indexLetters.Has(part.Text) {
				return false
			}
		}
		for _, v := range found {
			if !series && s.element(part, v) != wholeArray {
				return false
			}
			if !slices.Contains(u.variables, v) {
				u.variables = append(u.variables, v)
			}
		}
	}
	return true
}
