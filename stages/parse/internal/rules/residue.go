package rules

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/notation"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// fillers carry no demand of their own.
var fillers = prose.Words(`it is that the a all also and each every of in for both will has do given input guarantee , ; : ( ) — - . *
	these this those they them their its which there here to with moreover additionally furthermore besides addition finally further
	note please you may can assume safely additional constraint on hold satisfy satisfied condition following follow true
	integer number value inclusive respectively always must should i-th such as well so therefore thus hence then where while
	test case data file pairwise mutually strictly consist contain only string character element sequence array line one single
	by be at case-sensitive quote without real up made any kind decimal notation itself themselves formally version problem described above statement exactly either or`)

// demands are words that restrict the input wherever they stand in the input section.
var demands = prose.Words(`distinct different unique sorted increasing decreasing nondecreasing nonincreasing permutation prime even odd
	positive nonnegative nonzero nonempty exceed divisible coprime convex clockwise counterclockwise counter-clockwise anticlockwise
	least most exactly only no not never none neither nor always exist less greater smaller larger bigger connected acyclic
	balanced regular valid correct palindrome symmetric once twice same chronological alphabetical lexicographical lexicographically
	between must negative higher lower longer shorter`, notation.Picture)

// firmDemands restrict the input even within the description of a value, where the others are mostly narrative.
var firmDemands = prose.Words(`distinct sorted increasing decreasing nondecreasing nonincreasing permutation convex clockwise
	counterclockwise counter-clockwise anticlockwise exceed coprime prime composite divisible symmetric`)

var (
	// explainers start the description of a value.
	explainers = prose.Words(`— - denote describe represent indicate mean where which correspond stand specify specifying giving
		showing show defining define determining if otherwise`)
	// narration marks a sentence that explains, or allows more, instead of demanding.
	narration = prose.Words(`if otherwise denote describe represent indicate mean correspond stand numbered indexed enumerated labeled
		labelled numeration separated may might can could allowed necessarily possibly possible consider considered here see
		description multiple several specify define defined refer respectively format ignore need print output should want
		undirected directed rooted root read order assume 1-based 0-based 1-indexed 0-indexed fast example sample`)
	// advice is about programming, not about the input.
	advice       = prose.Words("32-bit 64-bit lld specificator specifier cin cout scanf printf recommended preferred independent independently")
	permissions  = prose.Words("may might can could allowed necessarily necessary possibly need required")
	abilities    = prose.Words("reach reached get travel only obtain obtained")
	relatives    = prose.Words("that which")
	contrasts    = prose.Words("but however")
	travels      = prose.Words("reach reached travel")
	conditions   = prose.Words("if when whenever unless otherwise whether")
	restatements = new(prose.Table[bool]).Add(true, "i.e.", ", that is", "that is ,", "in other word", "formally", "more formally|precisely", "that mean")
	theorems     = new(prose.Table[bool]).Add(true,
		"can|could is easily? shown|proven|proved|demonstrated", "we|one can show|prove", "is possible|easy to show|prove",
		"for any|every possible|valid input",
		"under|with|for|within the|these|such|this? given|problem|problem's|above? constraint|limit|limitation|restriction",
		"no additional|other|further? constraint|limit|restriction", "is not guarantee", "not guarantee", "no guarantee")
)

// restricts reports whether the tokens that are still unused may demand something of the input.
func (s *sentence) restricts() bool {
	from, to := 0, len(s.Tokens)
	if _, _, proven := theorems.Find(s.Sentence); proven && s.facts == 0 || s.guarantee < 0 && !s.formatted && s.Has(advice) {
		return false
	}
	if _, m, restated := restatements.Find(s.Sentence); restated && s.facts > 0 {
		// Either wording will do.
		if s.understood(0, m.From) || s.understood(m.To, to) && !s.Between(0, m.From, "and") {
			return false
		}
	}
	switch {
	case s.guarantee >= 0:
		if s.At(s.guarantee-1).Is("is") && !s.At(s.guarantee-2).Is("it") && !s.formatted {
			return s.leftOver(0, to)
		}
		return s.leftOver(s.guarantee, s.asideEnd(s.guarantee)) || s.mode == described && s.demanding(from, s.guarantee)
	case s.permits():
		// A permission in a relative clause does not excuse the main one, nor any permission what follows a "but".
		but := s.Find(contrasts, s.Find(permissions, from, to), to)
		return s.unusedBound(from, to) || s.demanding(from, s.Find(relatives, from, s.Find(permissions, from, to))) || but > 0 && s.demanding(but, to)
	case !s.formatted && (s.Has(permissions) || s.Says("possible")) && s.Has(travels) && !s.Has(conditions):
		return s.leftOver(from, to)
	case s.mode == described && !s.formatted && s.isHarmless():
		return s.demanding(from, to)
	case s.mode == listed:
		return s.leftOver(from, to)
	case s.formatted || s.explains():
		return s.demanding(from, to)
	}
	return s.leftOver(from, to)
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

func (s *sentence) understood(from, to int) bool {
	for i := from; i < to; i++ {
		if s.used[i] {
			return !s.leftOver(from, to)
		}
	}
	return false
}

// leftOver reports whether any unused token in [from, to) has content.
func (s *sentence) leftOver(from, to int) bool {
	inGraph := len(s.claims) > 0 && s.claims[len(s.claims)-1].source == s.Text
	for i := from; i < to; i++ {
		t := s.At(i)
		switch {
		case s.used[i]:
		case t.Is("exactly") && s.At(i+1).Kind == prose.Math && !s.used[i+1]:
			return true
		case t.In(fillers), t.IsDots():
		case t.Kind == prose.Math && (s.facts > 0 || s.isAboutType()):
		case inGraph && t.In(graphDemands) && !t.Aside && (!t.In(hedges) || !s.deniesClaim(i)):
			return true
		case inGraph && (t.In(graphWords) || t.Kind == prose.Word && !t.In(demands) && s.inDeclarations(t.Text)):
		case s.facts > 0 && (t.In(wholes) || t.Is("word") || t.Is("nor") || t.Aside && t.In(sumWords)):
		default:
			return true
		}
	}
	// "It is guaranteed that and ." has lost its formulas.
	return s.facts == 0 && s.guarantee >= 0 && !s.promising && !s.isAboutType()
}

// graphDemands are the graphWords that still restrict the graph where no claim took them.
var graphDemands = prose.Words("no not most multiple parallel loop multiedge cycle")

// deniesClaim recognises the first "no" of "does not contain any loops, and no multiple edges", which a claim nearby accounts for.
func (s *sentence) deniesClaim(at int) bool {
	const near = 3
	return slices.Contains(s.used[at:min(at+near, len(s.used))], true)
}

// wholes name all that was read, as in "exactly one 'S' in the maze".
var wholes = prose.Words("grid maze field table map matrix board similarly")

// inDeclarations reports whether a sentence that declares variables has the word.
func (r *reader) inDeclarations(word string) bool {
	return slices.ContainsFunc(r.Variables, func(v *layout.Variable) bool { return r.Binding[v.Declared.Sentence].Says(word) })
}

func (s *sentence) isAboutType() bool {
	return s.Says("integer", "real", "string") && !s.Says("only", "exactly")
}

var allowances = new(prose.Table[bool]).Add(true, "is possible that", "not has to is")

// permits reports whether the sentence only says what is allowed.
func (s *sentence) permits() bool {
	at := s.Find(permissions, 0, len(s.Tokens))
	if s.At(at).Aside && s.demanding(0, at) {
		return false
	}
	_, _, allows := allowances.Find(s.Sentence)
	return !s.formatted && (at >= 0 || allows) && !s.Has(abilities) && !s.Says("most", "no", "never")
}

// harmless phrases speak of how the input is written or used. Their sentences restrict it only by a word that demands.
var harmless = new(prose.Table[bool]).Add(true,
	"in decimal notation", "base #", "without any? space", "one after another|the", "in a? random|arbitrary|any order",
	"is not given", "is given by #", "i-th one|integer|number|element|value ~ is # (", "has the? index|id|number #")

func (s *sentence) isHarmless() bool {
	_, _, ok := harmless.Find(s.Sentence)
	return ok
}

var definitions = prose.Compile("is the|a")

func (s *sentence) explains() bool {
	for i, t := range s.Tokens {
		// In "the graph described by the input is stable" nothing is explained.
		mere := (t.Raw == "described" && !s.At(i-1).Is("is") || t.Is("description") && !t.Plural) && !s.formatted && s.Between(i, len(s.Tokens), "is", "form", "contain")
		if (t.In(narration) || t.In(explainers)) && !mere {
			return true
		}
	}
	m, defines := definitions.Find(s.Sentence)
	return defines && (s.At(m.To-1).Is("the") && !s.At(m.To).Is("same") || s.At(m.From-1).Kind == prose.Quote)
}

// demanding looks for words of restriction among the unused tokens.
func (s *sentence) demanding(from, to int) bool {
	explaining := false
	for i := from; i < to; i++ {
		t := s.At(i)
		explaining = explaining || t.In(explainers) && !s.opensCondition(i) || t.Is("the") && (s.At(i-1).Is(",") || s.At(i-1).Is("is") || s.At(i-1).Is(":")) ||
			t.Is("of") && s.At(i-1).Is("number")
		if t.In(consequences) && s.At(i-1).Is(",") && !s.At(i+1).Is("that") {
			explaining = false
		}
		switch {
		case !s.used[i] && !explaining && (s.isStrayQuantity(i) || s.isUnknownQuality(i)):
			return true
		case s.used[i] || !t.In(demands) && !t.In(firmDemands):
		case explaining && (t.Is("permutation") && !s.At(i-1).Is("a") || s.At(i-1).Raw == "be" || s.At(i-1).Raw == "being"):
		case s.At(i-1).Is("of") && s.At(i-2).Is("number"), s.isHypothetical(i), t.Is("not") && s.At(i+1).Is("necessarily"):
		case (t.Is("exactly") || t.Is("only")) && !s.At(i+2).Is("of") && (s.used[min(i+1, len(s.used)-1)] || s.At(i+1).In(fillers) || s.At(i+2).Is("space")),
			t.Is("only") && (s.At(i-1).Is("consist") || i > 0 && s.used[i-1] && s.At(i+1).Kind != prose.Word && s.At(i+1).Quantity() == nil):
		case explaining && (s.isRepeated(t) || t.Is("exceed") && s.At(i-1).Is("to") && s.At(i-2).Is("has")):
		case !explaining || t.In(firmDemands) || !s.formatted && s.isFirmHere(i) || t.Is(notation.Picture) && t.Aside:
			return true
		}
	}
	return s.unusedBound(from, to)
}

// isFirmHere recognises the demands that a sentence of its own makes even within an explanation.
func (s *sentence) isFirmHere(at int) bool {
	t := s.At(at)
	return t.Is("valid") || t.Is("correct") || (t.Is("least") || t.Is("most")) && s.At(at-1).Is("at") && s.At(at-2).Is("has")
}

// isRepeated reports whether a word in a description only repeats a rule of the same sentence, as in "— the favourite prime".
func (s *sentence) isRepeated(t prose.Token) bool {
	return slices.ContainsFunc(s.drafts, func(d draft) bool {
		is, _ := d.Constraint.(spec.Is)
		return d.source == s.Text && (t.Is("prime") && is.Property == spec.Prime || t.In(orderWords) && isAboutOrder(d.Constraint))
	})
}

var orderWords = prose.Words("sorted increasing decreasing nondecreasing nonincreasing")

// opensCondition recognises the "which" of "an integer n, which does not contain zeros".
func (s *sentence) opensCondition(at int) bool {
	return s.At(at).Is("which") && (s.At(at+1).In(demands) || s.At(at+1).Is("consist") || s.At(at+2).In(demands) && !s.At(at+2).Is("must"))
}

var (
	// consequences end an explanation: "they are the stairs, so they are 0".
	consequences = prose.Words("so therefore thus hence but moreover besides")
	// plainQualities say nothing of a value that its bounds do not.
	plainQualities = prose.Words("separated spaced space huge big large long more other initial resulting whole signed")
)

// isUnknownQuality recognises the adjective in "n lucky integers".
func (s *sentence) isUnknownQuality(at int) bool {
	t, noun, before := s.At(at), s.At(at+1), s.At(at-1)
	if !s.formatted || t.Kind != prose.Word || !noun.Is("integer") && !noun.Is("number") && !noun.Is("string") {
		return false
	}
	counted := before.Quantity() != nil || before.Is("a") || before.Is("single")
	return counted && t.Quantity() == nil && !t.In(fillers) && !t.In(demands) && !t.In(plainQualities) && s.counter(t.Text) == nil
}

// isStrayQuantity recognises a count that no rule took, as in "a string of n/2 zeros and n/2 ones".
func (s *sentence) isStrayQuantity(at int) bool {
	t, next := s.At(at), s.At(at+1)
	if !s.formatted || t.Kind != prose.Math || !s.At(at-1).Is("of") {
		return false
	}
	flatHalf := t.Name() != nil && len(t.Expr.Args) == 1 && t.Raw == t.Expr.Text+"2"
	return (t.Expr.Kind == formula.Operation && !t.Expr.Constant() || flatHalf) &&
		next.Kind != prose.Mark && next.Kind != 0 && !next.Is("line")
}

// unusedBound reports whether a relation that was not understood looks like a bound, not a definition.
func (s *sentence) unusedBound(from, to int) bool {
	for i := from; i < to; i++ {
		if t := s.At(i); t.Kind == prose.Relation && !s.used[i] && !s.isDefinition(i) && s.mentionsVariable(t.Chain) {
			return true
		}
		if s.singlesOutDiagonal(i) || s.endsFlatFraction(i) {
			return true
		}
		if t := s.At(i); t.Kind == prose.Mark && t.Aside && (t.Is("≤") || t.Is("<") || t.Is("≠") || s.lostFormula(i)) {
			return true
		}
	}
	return false
}

// lostFormula recognises the gap in "(1 ≤ n ≤ 5, )", where a picture of a formula was not copied.
func (s *sentence) lostFormula(at int) bool {
	t, next := s.At(at), s.At(at+1)
	return (t.Is("(") || t.Is(",") || t.Is(";")) && (next.Is(")") || next.Is(",") || next.Is(";"))
}

// endsFlatFraction recognises the last 2 of "k ≤ n(n+1)2", a fraction that has lost its bar.
func (s *sentence) endsFlatFraction(at int) bool {
	return s.At(at).Kind == prose.Math && !s.At(at).Spaced && !s.used[at] && s.At(at-1).Kind == prose.Relation
}

// singlesOutDiagonal recognises "if i = j" in the description of a matrix, whose diagonal then has values of its own.
func (s *sentence) singlesOutDiagonal(at int) bool {
	c := s.At(at).Chain
	if c == nil || !s.At(at-1).Is("if") || len(c.Relations) != 1 || c.Relations[0] != "=" && c.Relations[0] != "≠" {
		return false
	}
	isMatrix := func(v *layout.Variable) bool {
		return v.Repeated() && (v.IsString() || len(v.Loops) > 1 && !v.Loops[len(v.Loops)-2].Cases)
	}
	return c.Terms[0][0].String() == "i" && c.Terms[1][0].String() == "j" && slices.ContainsFunc(s.Variables, isMatrix) && !s.hasRule(isAboutRepeats)
}

func (s *sentence) mentionsVariable(c *formula.Chain) bool {
	for _, name := range c.Names() {
		if len(s.Lookup(name, s.place(0))) > 0 {
			return true
		}
	}
	// A bound on an unknown name may be meant for a variable that was misnamed.
	return c.Terms[0][0].Constant()
}
