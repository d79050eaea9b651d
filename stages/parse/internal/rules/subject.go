package rules

import (
	"slices"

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
	// length, absolute and sum take that of the variables; eachSum gives each its own sum.
	length, absolute, sum, eachSum bool
	// inDigits is set when the length is that of a number.
	inDigits bool
	// overCases and withinCase say how far a sum reaches, and inLine that the subject is a row at a time.
	overCases, withinCase, inLine bool
	from                          int
}

func (u subject) empty() bool { return len(u.variables) == 0 && len(u.formulas) == 0 }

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
		similarly should`)
	numberNouns    = prose.Words("number integer element")
	stringNouns    = prose.Words("string word name text line row")
	characterNouns = prose.Words("character letter digit bracket bit")
	listNouns      = prose.Words("array sequence list")
	pointNouns     = prose.Words("point coordinate position location cell pair")
	sumWords       = prose.Words("sum total summation overall summary combined")
	lengthWords    = prose.Words("length size")
	caseWords      = prose.Words("test case input file set scenario")

	modifiers = new(prose.Table[func(*subject)]).
			Add(func(u *subject) { u.length = true }, "number|amount of character|letter").
			Add(func(u *subject) { u.length, u.inDigits = true, true }, "number|amount of digit").
			Add(func(u *subject) { u.absolute = true }, "absolute value").
			Add(func(u *subject) { u.withinCase = true }, "in|for|within each|every|a|one single? test? case", "per test? case").
			Add(func(u *subject) { u.inLine = true }, "in|on|within each|every|a|one|the|this single|same? line|row")
	reaches = prose.Compile("over|overall|across|in|for|among|amongst|of|on|from|through|throughout|per all|a|one|the|each? of? the? single|given|input? #? _ case|file|data|set?")
)

// subjectBefore finds the subject of the predicate at a position, and marks its words as used.
func (s *sentence) subjectBefore(at int) (subject, bool) {
	if declared := s.declaredAt(at); len(declared) > 0 {
		return subject{variables: declared, from: at}, true
	}
	for from := s.clause; from <= at; from++ {
		// A new clause may start after a comma or "and", unless that is within a list of names.
		inList := s.At(from-2).Kind == prose.Math && s.At(from).Kind == prose.Math && !s.At(from-2).Expr.Constant()
		if from > s.clause && (inList || !s.At(from-1).Is(",") && !s.At(from-1).Is("and") && !s.At(from-1).Is("with")) {
			continue
		}
		if u, ok := s.readSubject(from, at); ok {
			return u, true
		}
	}
	return subject{}, false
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
		if m, ok := modifiers.Try(s.Sentence, at, func(modify func(*subject), m prose.Match) bool { modify(&u); return true }); ok {
			at = m.To - 1
			continue
		}
		if end := s.reach(at); end > at && (u.sum || !t.Is("of")) {
			u.overCases, at = true, end-1
			continue
		}
		switch {
		case t.Kind == prose.Math:
			if !s.addFormula(&u, at, to) {
				return u, false
			}
		case t.In(sumWords):
			u.eachSum, u.sum = u.sum && !u.empty(), true
		case t.In(lengthWords):
			u.length = true
		case t.In(subjectFillers):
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
	m, ok := reaches.At(s.Sentence, at)
	if !ok || s.At(at+1).Is("each") {
		return at
	}
	noun := s.At(m.To - 1)
	if noun.In(caseWords) || noun.Is("data") {
		return m.To
	}
	if v := s.counter(noun.Text); v != nil && len(v.Loops) == 0 && s.At(at+1).Is("all") && !s.At(at).Is("of") || noun.Is("query") && noun.Plural && !s.At(at).Is("of") {
		return m.To
	}
	return at
}

func (s *sentence) addFormula(u *subject, at, to int) bool {
	n := s.At(at).Expr
	parts := []*formula.Node{n}
	switch {
	case n.Kind == formula.Dots:
		return true
	case at+1 < to && s.At(at+1).Plural: // "the n values"
		return true
	case n.Kind == formula.Tuple:
		u.tuple, parts = true, n.Args
	case n.Kind == formula.Function && n.Text == "sum":
		u.sum, parts = true, n.Args
	}
	series := slices.ContainsFunc(s.Tokens[u.from:to], prose.Token.IsDots)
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
			} else if !indexLetters[part.Text] {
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

// complete resolves the nouns, or takes the subject from the context where there is none.
func (s *sentence) complete(u *subject, nouns []prose.Token, at int) bool {
	named := !u.empty()
	if !named && s.byDescription(u, nouns, at) {
		return true
	}
	for _, noun := range slices.Backward(nouns) {
		switch {
		case s.qualifiesCounted(noun.Text):
			continue
		case !isGeneric(noun) && s.counter(noun.Text) == nil:
			return false
		case u.empty():
			u.variables = s.things(noun, u, at)
		}
		if noun.In(pointNouns) && !named && len(u.variables) > 1 {
			u.variables, u.tuple = coordinates(u.variables), true
		}
		if noun.Is("number") && !noun.Plural && !named && len(nouns) > 1 { // "the number of rows"
			if v := s.counter(nouns[len(nouns)-1].Text); v != nil && len(nouns) == 2 {
				u.variables, u.length = []*layout.Variable{v}, false
			} else {
				return false
			}
		}
	}
	if u.empty() && len(nouns) == 0 {
		s.inherit(u, at)
	}
	return !u.empty()
}

func (s *sentence) inherit(u *subject, at int) {
	if s.At(at-1).Is("of") || s.At(at-1).Is("the") || s.At(at-1).Is("in") && !s.formatted && u.from == 0 {
		return
	}
	switch declared := s.latest(at, func(v *layout.Variable) bool { return !u.length || v.IsString() }); {
	case !s.previous.empty() && (len(declared) == 0 || declared[0].Declared.Sentence != s.index || declared[0].Declared.From <= s.previous.from):
		u.variables, u.formulas, u.tuple = s.previous.variables, s.previous.formulas, s.previous.tuple
		if s.Find(prose.Set{"its": true, "their": true}, u.from, at) < 0 && s.At(u.from).Is("and") {
			u.length, u.sum = u.length || s.previous.length, u.sum || s.previous.sum
		}
	case s.mode != described || len(declared) == 0:
	case declared[0].Declared.Sentence == s.index && s.guarantee < 0 || s.Find(pronouns, u.from, at) >= 0:
		u.variables = declared
	}
}

var pronouns = prose.Words("it its they them their these all each both length sum")

// latest returns the variables of the last declaration before a position that pass the test.
func (s *sentence) latest(at int, test func(*layout.Variable) bool) []*layout.Variable {
	var found []*layout.Variable
	for _, v := range s.Variables {
		if !test(v) || s.mode == described && s.place(at).Before(v.Declared) {
			continue
		}
		if len(found) > 0 && found[0].Declared != v.Declared && s.mode == described {
			found = nil
		}
		found = append(found, v)
	}
	return found
}

// things returns the variables that a noun stands for.
func (s *sentence) things(noun prose.Token, u *subject, at int) []*layout.Variable {
	everything := s.Find(prose.Set{"input": true}, u.from, at) >= 0
	if counter := s.counter(noun.Text); counter != nil && !noun.In(numberNouns) && !noun.In(characterNouns) {
		found := filter(s.Variables, func(v *layout.Variable) bool {
			return v.Repeated() && same(v.Innermost().Count, valueOf(counter)) && (!u.length || v.IsString())
		})
		if len(found) > 0 {
			return filter(found, func(v *layout.Variable) bool { return v.Innermost() == found[0].Innermost() })
		}
	}
	switch {
	case u.inDigits && !slices.ContainsFunc(s.Variables, (*layout.Variable).IsString):
		return s.latest(at, isNumeric)
	case noun.In(stringNouns), noun.In(characterNouns), u.length:
		found := s.latest(at, (*layout.Variable).IsString)
		many := noun.Plural && !noun.In(characterNouns) || s.Find(prose.Set{"each": true}, u.from, at) >= 0 && !s.formatted
		if len(found) > 0 && many && (!found[0].Repeated() || u.sum) {
			return filter(s.Variables, (*layout.Variable).IsString)
		}
		return found
	case noun.In(numberNouns) && everything && !u.sum:
		return filter(s.Variables, isNumeric)
	case noun.In(listNouns), noun.Is("element"):
		return s.latest(at, func(v *layout.Variable) bool { return isNumeric(v) && v.Repeated() })
	case noun.In(pointNouns):
		return s.points(at)
	case noun.In(numberNouns) && s.mode <= listed:
		return s.latest(at, isNumeric)
	}
	return nil
}

// points returns the coordinates that were declared last.
func (s *sentence) points(at int) []*layout.Variable {
	if found := s.latest(at, isAxis); len(found) > 0 {
		return found
	}
	return s.latest(at, func(v *layout.Variable) bool { return isNumeric(v) && v.Repeated() })
}

func isAxis(v *layout.Variable) bool {
	return isNumeric(v) && v.Symbol != nil && len(v.Symbol.Text) == 1 && v.Symbol.Text[0]|0x20 >= 'x'
}

// coordinates leaves out what is read beside a point, such as its weight.
func coordinates(variables []*layout.Variable) []*layout.Variable {
	if axes := filter(variables, isAxis); len(axes) > 0 {
		return axes
	}
	return variables[:2]
}

// counter returns the variable that is "the number of" the noun, or nil.
func (r *reader) counter(noun string) *layout.Variable {
	for _, v := range r.Variables {
		if v.Counts == noun && noun != "" && !lengthWords[noun] {
			return v
		}
	}
	return nil
}

// qualifiesCounted reports whether the word is part of the name of something counted, as "fence" in "the number of fence posts".
func (r *reader) qualifiesCounted(word string) bool {
	for _, v := range r.Variables {
		s := &r.Binding[v.Declared.Sentence]
		for at := 0; v.Counts != "" && at < len(s.Tokens); at++ {
			if s.At(at).Is(word) && s.At(at+1).Is(v.Counts) && s.At(at-1).Is("of") {
				return true
			}
		}
	}
	return false
}

// byDescription resolves "the prices" to the one repeated variable whose declaration speaks of prices.
func (s *sentence) byDescription(u *subject, nouns []prose.Token, at int) bool {
	specific := func(t prose.Token) bool {
		return !isGeneric(t) && s.counter(t.Text) == nil && !s.qualifiesCounted(t.Text)
	}
	if !slices.ContainsFunc(nouns, specific) && (!u.length || slices.ContainsFunc(s.Variables, (*layout.Variable).IsString)) ||
		slices.ContainsFunc(nouns, func(t prose.Token) bool { return t.In(demands) }) {
		return false
	}
	found := filter(s.Variables, func(v *layout.Variable) bool {
		text := &s.Binding[v.Declared.Sentence]
		mentions := func(word string) bool { return text.Find(prose.Set{word: true}, v.Declared.To, len(text.Tokens)) >= 0 }
		return v.Repeated() && len(nouns) > 0 && (s.mode != described || v.Declared.Sentence != s.index || v.Declared.To <= at) &&
			!slices.ContainsFunc(nouns, func(t prose.Token) bool { return !isGeneric(t) && s.counter(t.Text) == nil && !mentions(t.Text) }) &&
			(!u.length || v.IsString() || mentions("length") || mentions("size"))
	})
	if len(found) != 1 {
		return false
	}
	u.variables, u.length = found, u.length && found[0].IsString()
	return true
}

func isGeneric(noun prose.Token) bool {
	return noun.In(numberNouns) || noun.In(stringNouns) || noun.In(characterNouns) || noun.In(listNouns) || noun.In(pointNouns)
}
