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
	case !t.In(demands), t.Is("must") && s.ClauseAt(at).Attached && next.Is("is"), s.isHedged(at), t.Is("not") && next.Is("necessarily"),
		t.Is("always") && before.Is("we") && next.Is("has") && s.At(at+2).Kind == prose.Relation:
		return false
	case s.formatted && s.isNarrative(at), t.Is("even") && (next.Is("though") || next.In(conditions)):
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
	case t.In(firmDemands), t.Is(notation.Picture) && t.Aside, t.Is("most") && s.Between(at-2, at-1, "with", ",", "each", "all", "both") && s.At(at+1).Quantity() != nil:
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
