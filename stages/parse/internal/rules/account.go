package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/notation"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	fillers           = clause.Words("filler")
	demands           = clause.Words("restricting")
	firmDemands       = clause.Words("firm")
	plainQualities    = clause.Words("plain-quality")
	harmlessSentences = clause.Table("harmless sentences")
	harmlessClauses   = clause.Table("harmless clauses")
	restatements      = clause.Table("restatements")
)

var exampleMarks = prose.Words("e.g. example instance")

// restricts reports whether a clause of a binding sentence is neither understood nor known to be harmless.
func (s *sentence) restricts() bool {
	if kind, _, ok := harmlessSentences.Find(s.Prose); ok && s.facts == 0 && (kind.Meaning != "advice" || s.Guarantee < 0 && !s.formatted) {
		return false
	}
	if _, m, restated := restatements.Find(s.Prose); restated && s.facts > 0 {
		// Either wording will do.
		if s.accountedFor(0, m.From) || s.accountedFor(m.To, len(s.Tokens)) && !s.Between(0, m.From, "and") {
			return false
		}
	}
	for i := range s.Clauses {
		if c := &s.Clauses[i]; (s.mode != promised || c.Guaranteed) && s.isUnread(c) {
			return true
		}
	}
	// "It is guaranteed that and ." has lost its formulas.
	return s.facts == 0 && s.Guarantee >= 0 && !s.promising && !s.isAboutType()
}

// isUnread holds a demand to every word, and any other clause to the words that can restrict.
func (s *sentence) isUnread(c *clause.Clause) bool {
	switch {
	case s.isExample(c):
		return false
	case c.Guaranteed && (!c.Aside || s.At(s.Guarantee).Aside || c.Force != clause.Definition):
		return s.anyOwn(c, s.hasContent)
	case c.Force == clause.Supposition:
		return s.anyOwn(c, s.singlesOutDiagonal)
	case s.anyOwn(c, s.isUnusedBound):
		return true
	case c.Force == clause.Definition:
		return s.anyOwn(c, s.restrictsInDefinition)
	case (!c.Condition.Empty() || c.To < len(s.Tokens) && s.ClauseAt(c.To).Force == clause.Supposition) && !s.declares(c):
		// "If a_i = 0, the jar is empty" explains a value; "if t = 1, x is even" restricts one.
		return c.Force == clause.Demand && s.isVariable(c.Subject) &&
			s.anyOwn(c, func(at int) bool {
				return s.restrictsHere(at) || (s.At(at).In(numberQualities) || s.Between(at, at+1, "power", "multiple") && s.At(at+1).Is("of")) && !s.used[at]
			})
	case c.Force == clause.Remark:
		return c.Quantifier == clause.None && s.anyOwn(c, s.hasContent) || s.anyOwn(c, s.limitsPermission)
	case s.formatted && c.Attached && !c.Aside && s.Find(demands, c.From, c.Predicate.From+2) < 0 || s.formatted && c.Attached && !c.Aside && c.Subject.To > c.Subject.From+1:
		return s.anyOwn(c, s.restrictsInDefinition)
	case s.mode == described && (s.isHarmless(c) || c.Attached && (s.formatted || s.Clauses[0].Force != clause.Demand || c.Aside) || s.declares(c) || s.formatted && c.Predicate.Empty()):
		return s.anyOwn(c, s.restrictsHere)
	}
	return s.anyOwn(c, s.hasContent)
}

func (s *sentence) isExample(c *clause.Clause) bool {
	return c.Force == clause.Remark && s.At(c.Subject.From-1).In(exampleMarks)
}

func (s *sentence) anyOwn(c *clause.Clause, test func(at int) bool) bool {
	for at := range s.Own(c) {
		if test(at) {
			return true
		}
	}
	return false
}

// declares reports whether the clause was read as part of the format.
func (s *sentence) declares(c *clause.Clause) bool {
	return s.formatted && slices.Contains(s.inFormat[c.From:c.To], true)
}

// isVariable reports whether a subject is nothing but variables of the input.
func (s *sentence) isVariable(subject clause.Span) bool {
	named := false
	for at := subject.From; at < subject.To; at++ {
		t := s.At(at)
		if name := t.Name(); name != nil && len(s.Lookup(name, s.place(at))) > 0 {
			named = true
		} else if !t.In(fillers) {
			return false
		}
	}
	return named
}

func (s *sentence) isHarmless(c *clause.Clause) bool {
	if t := s.At(c.Subject.To - 1); t.Kind == prose.Quote && s.At(c.Predicate.From).Is("is") { // '#' is a wall
		return true
	}
	return s.anyOwn(c, func(at int) bool {
		_, m, ok := harmlessClauses.At(s.Prose, at)
		if ok {
			s.use(m.From, m.From+2)
		}
		return ok
	})
}

func (s *sentence) accountedFor(from, to int) bool {
	for at := from; at < to; at++ {
		if s.hasContent(at) {
			return false
		}
	}
	return slices.Contains(s.used[from:to], true)
}

// hasContent reports whether a token is unused and says something.
func (s *sentence) hasContent(at int) bool {
	t := s.At(at)
	inGraph := len(s.claims) > 0 && s.claims[len(s.claims)-1].source == s.Text
	switch {
	case s.used[at]:
		return false
	case t.Is("exactly") && s.At(at+1).Kind == prose.Math && !s.used[at+1]:
		return true
	case t.In(fillers), t.IsDots(), t.Is("length") && s.isDeclaredLength(at+1), t.Kind == prose.Math && (s.facts > 0 || s.isAboutType() && !t.Expr.Constant()):
		return false
	case inGraph && t.In(graphDemands) && !t.Aside && (!t.In(hedges) || !s.deniesClaim(at)):
		return true
	case inGraph && (t.In(graphWords) || t.Kind == prose.Word && !t.In(demands) && s.inDeclarations(t.Text)):
		return false
	}
	return s.facts == 0 || !t.In(wholes) && !t.Is("word") && !t.Is("nor") && (!t.Aside || !t.In(sumWords))
}

func (s *sentence) isDeclaredLength(at int) bool {
	length := s.At(at).Quantity()
	return length != nil && slices.ContainsFunc(s.Variables, func(v *layout.Variable) bool { return v.Length.String() == length.String() })
}

var turnWords = clause.Words("turn")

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

// restrictsHere recognises an unused word that restricts, or a count or a quality that nothing took.
func (s *sentence) restrictsHere(at int) bool {
	t, before, next := s.At(at), s.At(at-1), s.At(at+1)
	switch {
	case s.used[at]:
		return false
	case s.isStrayQuantity(at), s.isUnknownQuality(at):
		return true
	case t.In(turnWords) && !slices.ContainsFunc(s.Variables, isAxis): // Things in a circle are listed in some direction.
		return false
	case !t.In(demands), t.Is("must") && s.ClauseAt(at).Attached && next.Is("is"), s.isHedged(at), t.Is("not") && next.Is("necessarily"):
		return false
	case s.formatted && s.isNarrative(at):
		return false
	case s.Between(s.ClauseAt(at).From, at, "number") && s.Between(s.ClauseAt(at).From, at, "of") && !t.In(firmDemands) && s.formatted,
		before.Is("of") && s.At(at-2).Is("number"):
		return false // "the number of cells that are not free"
	case t.Is("exactly") || t.Is("only"):
		counts := !s.At(at+2).Is("of") && (s.used[min(at+1, len(s.used)-1)] || next.In(fillers) || s.At(at+2).Is("space"))
		ends := t.Is("only") && (before.Is("consist") || at > 0 && s.used[at-1] && next.Kind != prose.Word && next.Quantity() == nil)
		return !counts && !ends
	}
	return true
}

var narrative = clause.Table("narrative")

// isNarrative reports whether a restricting word is used in another sense, as in "the price for increasing it".
func (s *sentence) isNarrative(at int) bool {
	_, m, ok := narrative.At(s.Prose, at-1)
	return ok && m.To > at
}

// restrictsInDefinition allows for the narrative that a definition is full of.
func (s *sentence) restrictsInDefinition(at int) bool {
	t, before := s.At(at), s.At(at-1)
	switch {
	case t.Is("form") && before.In(relatives) && !s.used[at] && s.isUnknownClass(at):
		return true
	case !t.In(demands) || !s.restrictsHere(at), before.Raw == "be" || before.Raw == "being", s.isRepeated(t),
		t.Is("permutation") && !before.Is("a"), t.Is("exceed") && before.Is("to") && s.At(at-2).Is("has"):
		return false
	case t.In(firmDemands), t.Is(notation.Picture) && t.Aside:
		return true
	}
	return !s.formatted && (t.Is("valid") || t.Is("correct") || (t.Is("least") || t.Is("most")) && before.Is("at") && s.At(at-2).Is("has"))
}

var limiters = prose.Words("only most never")

// limitsPermission recognises "may only be", and the demand before a permission: "distinct values may be negative".
func (s *sentence) limitsPermission(at int) bool {
	return !s.used[at] && (s.At(at).In(limiters) && (s.facts == 0 || !s.At(at).Is("only")) || at < s.ClauseAt(at).Subject.To && !s.ClauseAt(at).Predicate.Empty() && s.At(at).In(firmDemands))
}

// isRepeated reports whether a word in a description only repeats a rule of the same sentence, as in "— the favourite prime".
func (s *sentence) isRepeated(t prose.Token) bool {
	return slices.ContainsFunc(s.drafts, func(d draft) bool {
		is, _ := d.Constraint.(spec.Is)
		return d.source == s.Text && (t.Is("prime") && is.Property == spec.Prime || t.In(orderWords) && isAboutOrder(d.Constraint))
	})
}

var orderWords = prose.Words("sorted increasing decreasing nondecreasing nonincreasing")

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

// isUnusedBound recognises a relation that was not understood and looks like a bound, or what is left of one.
func (s *sentence) isUnusedBound(at int) bool {
	t := s.At(at)
	return t.Kind == prose.Relation && !s.used[at] && !s.isDefinition(at) && s.mentionsVariable(t.Chain) || s.endsFlatFraction(at) ||
		t.Kind == prose.Mark && t.Aside && (t.Is("≤") || t.Is("<") || t.Is("≠") || s.lostFormula(at)) || t.Is("(") && s.lostFormula(at)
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
	return c.Terms[0][0].String() == "i" && c.Terms[1][0].String() == "j" && slices.ContainsFunc(s.Variables, isMatrix) && !s.rulesOutRepeats()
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
