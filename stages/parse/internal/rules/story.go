package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	givenDemands = prose.Words("distinct sorted increasing decreasing nondecreasing nonincreasing convex coprime")
	givenPhrases = clause.Table("givens")
)

// asserts reports whether a sentence of the legend says something of the given values that no rule holds.
func (s *sentence) asserts() bool {
	if s.At(len(s.Tokens) - 1).Is("?") {
		return false
	}
	if s.restrictsGiven() || s.generalizes() || s.relatesByDivision() || s.describesGiven() || s.breaksOffList() {
		return true
	}
	_, m, given := givenPhrases.Find(s.Prose)
	if !given || !slices.ContainsFunc(s.Variables, (*layout.Variable).Repeated) {
		return false
	}
	if kind, class, ok := givenClasses.Find(s.Prose); ok && s.Has(givenWords) && class.From >= m.To-1 && s.isUnruled(kind, class) {
		return true
	}
	if s.At(m.From).Is("no") {
		return m.From == 0 && !s.used[0] && !s.rulesOutRepeats()
	}
	for at := s.Find(givenDemands, m.From, len(s.Tokens)); at >= 0; at = s.Find(givenDemands, at+1, len(s.Tokens)) {
		ruled := s.hasRule(isAboutOrder) || s.At(at).Is("distinct") && s.rulesOutRepeats()
		if !s.used[at] && !s.isHypothetical(at) && !s.At(at-2).Is("number") && !ruled {
			return true
		}
	}
	return false
}

var (
	universalWords = prose.Words("every each any")
	universals     = clause.Table("generalities")
	// wishes mark a sentence about what is allowed or sought.
	wishes = clause.Words("wish")
)

// restrictsGiven recognises a clause of the story that is about the input, and that says more of it than the rules do.
func (s *sentence) restrictsGiven() bool {
	if s.Has(wishes) {
		return false
	}
	known := knowledge.In(s.Prose)
	for i := range s.Clauses {
		c := &s.Clauses[i]
		if c.Force != clause.Demand || !c.Condition.Empty() || c.Attached && !s.Has(givenWords) && !known || c.Aside {
			continue
		}
		restricted := func(at int) bool {
			t := s.At(at)
			return (t.In(numberQualities) || t.In(storyDemands)) && !s.used[at] && !s.isHedged(at) && !s.isRuledAlready(at)
		}
		switch about := s.isAboutInput(c); {
		case about && (s.anyOwn(c, restricted) || c.Quantifier == clause.None && !s.used[c.Subject.From] && !s.isRuledAlready(c.Subject.From) && s.At(c.Subject.From).Quantity() != nil):
		case c.Quantifier != clause.None && (about || s.isCollection(c) || c.Quantifier == clause.Each && s.isGraphPart(c)) && s.anyOwn(c, s.startsStoryPredicate):
		case about && known && s.anyOwn(c, s.isUnknownClass):
		case s.isVariable(c.Subject) && s.At(c.Subject.To-1).Raw != "t" && s.isUnknownClass(c.Predicate.From):
		default:
			continue
		}
		return true
	}
	return false
}

var (
	knowledge    = clause.Table("knowledge")
	storyDemands = clause.Words("story-restricting")
	plainClasses = clause.Words("plain-class")
)

var (
	storyPredicates = clause.Table("story predicates")
	givenClasses    = clause.Table("given classes")
)

func (s *sentence) startsStoryPredicate(at int) bool {
	kind, m, ok := storyPredicates.At(s.Prose, at)
	return ok && s.isUnruled(kind, m)
}

// isUnruled reports whether a phrase of the story is asserted, and no rule of its kind has been read.
func (s *sentence) isUnruled(kind clause.Entry, m prose.Match) bool {
	if s.used[m.To-1] || s.condition(m.From) >= 0 || s.ClauseAt(m.From).Force != clause.Demand {
		return false
	}
	switch kind.Meaning {
	case "repeats":
		return !s.rulesOutRepeats()
	case "order":
		return !s.hasRule(isAboutOrder)
	case "degree":
		return len(s.multiplicities) == 0 && len(s.edgeLists()) > 0
	case "graph":
		return len(s.edgeLists()) > 0
	case "number":
		return !s.hasRule(func(c spec.Constraint) bool { _, is := c.(spec.Is); return is || isAboutRemainders(c) })
	}
	return true
}

func (s *sentence) isGraphPart(c *clause.Clause) bool {
	return s.At(c.Subject.From).In(vertexNouns) || s.At(c.Subject.From).In(edgeNouns)
}

// isAboutInput reports whether a clause's subject is variables of the input, or the things that it lists.
func (s *sentence) isAboutInput(c *clause.Clause) bool {
	if c.Predicate.Empty() {
		return false
	}
	u, ok := s.readSubject(c.Subject.From, c.Subject.To)
	return ok && !u.empty() && !c.Subject.Empty() || c.Quantifier == clause.None && s.At(c.Subject.From).Quantity() != nil && s.isListedThing(s.At(c.Subject.From+1))
}

// isUnknownClass recognises "is a derangement" and "form a mountain".
func (s *sentence) isUnknownClass(at int) bool {
	noun := s.At(at + 2)
	return (s.At(at).Is("is") || s.At(at).Is("form")) && s.At(at+1).Is("a") && noun.Kind == prose.Word && !s.used[at+2] &&
		!noun.In(fillers) && !noun.In(plainClasses) && !isGeneric(noun) && !noun.In(alphabetWords) && !s.isRuledAlready(at+2)
}

// isRuledAlready reports whether the story only repeats, at a position, a kind of rule that was read elsewhere.
func (s *sentence) isRuledAlready(at int) bool {
	switch t := s.At(at); {
	case t.In(distinctWords), t.Is("permutation"), t.Is("two"), t.Is("same"):
		return s.rulesOutRepeats()
	case t.In(orderWords):
		return s.hasRule(isAboutOrder)
	case t.Is("three"):
		return s.figure.strict
	case t.In(numberQualities):
		return s.hasRule(func(c spec.Constraint) bool { _, is := c.(spec.Is); return is || isAboutRemainders(c) })
	}
	return false
}

// generalizes recognises "every element has at most 7 divisors", said of things that the input lists.
func (s *sentence) generalizes() bool {
	_, m, ok := universals.Find(s.Prose)
	if !ok || s.Has(wishes) || slices.Contains(s.used[m.From:m.To], true) || !slices.ContainsFunc(s.Variables, (*layout.Variable).Repeated) {
		return false
	}
	defining := s.At(m.From).Aside || s.At(m.From-1).Is("which") && !s.Between(0, m.From, "given") || s.At(m.From-1).Is("where")
	if defining || (s.At(m.To-1).In(distinctWords) || s.At(m.To+1).Is("once")) && s.rulesOutRepeats() {
		return false
	}
	return s.At(m.From+1).Is("of") && s.At(m.From-1).Is(",") || slices.ContainsFunc(s.Tokens[m.From+1:m.To], func(t prose.Token) bool {
		return s.isListedThing(t)
	})
}

var (
	givenFacts = clause.Table("facts of givens")
	relatives  = prose.Words("that which")
)

// describesGiven recognises "all of the given segments share a point" and "the routes will not overlap".
func (s *sentence) describesGiven() bool {
	_, m, ok := givenFacts.Find(s.Prose)
	return ok && s.facts == 0 && !s.Has(wishes) && s.Find(relatives, 0, m.To) < 0
}

var listTails = prose.Compile("and|, at? least|most? exactly? #")

// breaksOffList recognises the second count of "at least one 'x' and one 'y'", where only the first became a rule.
func (s *sentence) breaksOffList() bool {
	for at := 1; at < len(s.Tokens); at++ {
		if !s.used[at-1] || s.used[at] {
			continue
		}
		if m, ok := listTails.At(s.Prose, at); ok && s.At(m.To).Kind == prose.Quote && !s.used[m.To] {
			return true
		}
	}
	return false
}

func (s *sentence) isListedThing(t prose.Token) bool {
	return t.In(listedThings) || t.Kind == prose.Word && s.isListed(t.Text) || s.isInputName(t)
}

// isListed reports whether the input has a value or a line for each of the things that the noun names.
func (r *reader) isListed(noun string) bool {
	count := r.counter(noun)
	return count != nil && slices.ContainsFunc(r.Variables, func(v *layout.Variable) bool {
		return v.Repeated() && same(v.Innermost().Count, valueOf(count))
	})
}

var (
	listedThings  = prose.Words("element number integer value cell character letter")
	distinctWords = prose.Words("distinct different unique")
	divisions     = new(prose.Table[bool]).Add(true, "divide #", "is divisible by #", "is a multiple|divisor of #")
)

// relatesByDivision recognises "it is known that k divides n", where no rule takes a remainder.
func (s *sentence) relatesByDivision() bool {
	_, m, ok := divisions.Find(s.Prose)
	return ok && !s.used[m.From] && s.Find(givenWords, 0, m.From) >= 0 && !s.Has(wishes) && !s.hasRule(isAboutRemainders)
}

func isAboutRemainders(c spec.Constraint) bool {
	compared, _ := c.(spec.Compare)
	remainder, _ := compared.Left.(spec.Binary)
	return remainder.Op == '%'
}

func (r *reader) hasRule(test func(spec.Constraint) bool) bool {
	return slices.ContainsFunc(r.drafts, func(d draft) bool { return test(d.Constraint) })
}

// rulesOutRepeats reports whether some rule, or some claim that is yet to be settled, forbids repeats.
func (r *reader) rulesOutRepeats() bool {
	return r.hasRule(isAboutRepeats) || len(r.claims) > 0 || len(r.permutations) > 0 || len(r.multiplicities) > 0 || r.figure.isPolygon()
}

func isAboutRepeats(c spec.Constraint) bool {
	compared, _ := c.(spec.Compare)
	_, distinct := c.(spec.Distinct)
	return distinct || compared.Relation == spec.NotEqual || isAboutOrder(c) && compared.Relation == spec.Less
}

func isAboutOrder(c spec.Constraint) bool {
	compared, ok := c.(spec.Compare)
	return ok && slices.ContainsFunc(spec.Refs(compared.Left, compared.Right), func(ref spec.Ref) bool { return ref.Aspect == spec.Prev })
}
