package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
)

var (
	fillers           = clause.Words("filler")
	demands           = clause.Words("restricting")
	firmDemands       = clause.Words("firm")
	plainQualities    = clause.Words("plain-quality")
	harmlessSentences = clause.Table("harmless sentences")
	harmlessClauses   = clause.Table("harmless clauses")
	scenery           = clause.Table("scenery")
	restatements      = clause.Table("restatements")
)

// speakers start a clause that only leads up to its bounds: "you have k coins (1 ≤ k ≤ 9)".
var speakers = prose.Words("we you")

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
	case c.Waived, s.isExample(c):
		return false
	case s.definesTerm(c):
		return s.anyOwn(c, s.restrictsInDefinition)
	case c.Guaranteed && (!c.Aside || s.At(s.Guarantee).Aside || c.Force != clause.Definition):
		return s.anyOwn(c, func(at int) bool { return s.hasContent(at) && (at != c.From || !s.At(at).Is("if")) })
	case c.Force == clause.Supposition:
		return s.anyOwn(c, s.singlesOutDiagonal)
	case s.anyOwn(c, s.isUnusedBound):
		return true
	case c.Force == clause.Definition && s.At(c.Subject.From-2).Is("where") && c.Quantifier > clause.Each, // "where no three are equal"
		c.Force == clause.Definition && c.From == 0 && c.Quantifier == clause.None,
		c.Force == clause.Definition && s.At(c.Subject.From-1).Is("where") && s.At(c.Subject.From).Is("exactly"):
		return s.anyOwn(c, s.hasContent)
	case c.Force == clause.Definition:
		return s.anyOwn(c, s.restrictsInDefinition) || s.demandsByDefining(c)
	case c.Force == clause.Remark:
		return c.Condition.Empty() && (c.Quantifier == clause.None && s.anyOwn(c, s.hasContent) || s.anyOwn(c, s.limitsPermission))
	case (!c.Condition.Empty() || c.To < len(s.Tokens) && s.ClauseAt(c.To).Force == clause.Supposition) && !s.declares(c):
		// "If a_i = 0, the jar is empty" explains a value; "if t = 1, x is even" restricts one.
		return (s.isVariable(c.Subject) || s.isCollection(c)) && s.anyOwn(c, s.restrictsUnderCondition)
	case c.Attached && s.formatted && s.describesDeclared(c):
		return s.anyOwn(c, s.restrictsDeclared)
	case c.Attached && s.mode == described && s.Between(c.From-2, c.From, "order"): // "in the order in which they stand"
		return s.anyOwn(c, s.restrictsHere)
	case s.isNarration(c):
		return s.anyOwn(c, s.restrictsInDefinition)
	case s.mode == described && (s.isHarmless(c) || s.facts > 0 && s.At(c.Subject.From).In(speakers) || c.Attached && (s.formatted || s.Clauses[0].Force != clause.Demand || c.Aside) || s.declares(c) || s.formatted && c.Predicate.Empty()):
		return s.anyOwn(c, s.restrictsHere)
	}
	if !s.anyOwn(c, s.hasContent) {
		return false
	}
	return !s.setsScene(c) && !s.introduces() || s.anyOwn(c, s.restrictsHere)
}

var atVertex = prose.Compile("the _ is at|in _ #")

// setsScene recognises "Bob lives at station 1".
func (s *sentence) setsScene(c *clause.Clause) bool {
	_, _, first := scenery.At(s.Prose, c.Subject.From)
	_, _, second := scenery.At(s.Prose, c.Subject.From+1)
	_, landmark := atVertex.At(s.Prose, c.Subject.From)
	if landmark = landmark && s.At(c.Subject.From+4).In(vertexNouns); landmark && s.inDeclarations(s.At(c.Subject.From+1).Text) {
		return false // The input gives its place too.
	}
	return s.mode == described && c.Quantifier == clause.Unquantified && (first || second && !s.At(c.Subject.From).Plural || landmark)
}

var newTerm = prose.Compile("where a _ is a|defined")

// definesTerm recognises "where a route is a sequence of roads", which demands nothing even within a guarantee.
func (s *sentence) definesTerm(c *clause.Clause) bool {
	_, ok := newTerm.At(s.Prose, c.Subject.From-1)
	return ok && s.facts > 0
}

var contentVerbs = prose.Words("consist contain has")

// isNarration recognises a relative clause that tells what a value is for, and not what it is or holds.
func (s *sentence) isNarration(c *clause.Clause) bool {
	if !s.formatted || !c.Attached || c.Aside {
		return false
	}
	return c.Subject.To > c.Subject.From+1 || s.Find(demands, c.From, c.Predicate.From+2) < 0 && (c.Predicate.Empty() || !s.At(c.Predicate.From).In(contentVerbs))
}

// describesDeclared recognises "n integers (...), which alternate": a clause on the very values that were just declared.
func (s *sentence) describesDeclared(c *clause.Clause) bool {
	before := c.From - 1
	for s.At(before).Aside || s.At(before).Is(",") {
		before--
	}
	marker := s.At(c.Subject.From - 1)
	return before >= 0 && s.inFormat[before] && (marker.Is("whose") || marker.In(relatives) && (c.Subject.Empty() || c.Predicate.Empty()))
}

// restrictsDeclared also takes "is a mountain", "the sum" and "the maximum" to restrict.
func (s *sentence) restrictsDeclared(at int) bool {
	t := s.At(at)
	return s.restrictsHere(at) || !s.used[at] && (s.isUnknownClass(at) || t.In(sumWords) || t.In(extremes) || t.In(traitWords))
}

func (s *sentence) restrictsUnderCondition(at int) bool {
	t, next := s.At(at), s.At(at+1)
	return s.restrictsHere(at) || !s.used[at] && (t.In(numberQualities) || (t.Is("power") || t.Is("multiple")) && next.Is("of") || t.Is("equal") && next.Kind == 0)
}

// isCollection reports whether a clause is about all the values of an array, a string or a list.
func (s *sentence) isCollection(c *clause.Clause) bool {
	noun := s.At(c.Subject.To - 1)
	whole := noun.In(listNouns) || noun.Is("string") || noun.Is("graph") || noun.Plural && !noun.In(rowWords)
	return !c.Subject.Empty() && whole && (s.isAboutInput(c) || noun.In(edgeNouns) || noun.Is("graph"))
}

var (
	positions  = clause.Words("position")
	extremes   = clause.Words("extreme")
	traitWords = clause.Words("trait")
	tallies    = clause.Table("tallies")
	depicts    = prose.Compile("represent|describe|encode|correspond|define to? a")
)

// demandsByDefining recognises "a_1 is the largest" and "the array represents a heap", which only look like definitions.
func (s *sentence) demandsByDefining(c *clause.Clause) bool {
	if _, m, ok := tallies.Find(s.Prose); ok && s.ClauseAt(m.From) == c {
		return true
	}
	if s.formatted || c.Attached || !c.Condition.Empty() {
		return false
	}
	for at := c.From; at < c.To; at++ {
		if m, ok := depicts.At(s.Prose, at); ok {
			class := s.At(m.To)
			return !s.used[m.To] && !class.In(fillers) && !class.In(plainClasses) && !class.In(wholes) && !class.In(edgeNouns) &&
				s.isCollection(&clause.Clause{Subject: clause.Span{From: c.Subject.From, To: at}, Predicate: clause.Span{From: at, To: c.To}})
		}
	}
	one := slices.ContainsFunc(s.Tokens[c.Subject.From:c.Subject.To], func(t prose.Token) bool {
		return t.In(positions) || s.isInputName(t) && len(t.Expr.Args) == 1 && t.Expr.Args[0].Constant() && s.Lookup(t.Expr, s.place(0))[0].Repeated()
	})
	return one && s.At(c.Subject.To+2).In(extremes) && !s.Between(c.Subject.From, c.Subject.To, "number", "integer", "line")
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
	case s.facts > 0 && (s.isLabel(at) || s.isEveryRecord(at)):
		return false
	case t.In(fillers), t.IsDots(), t.Is("length") && s.isDeclaredLength(at+1), t.Kind == prose.Math && (s.facts > 0 || s.isAboutType() && !t.Expr.Constant()):
		return false
	case inGraph && t.In(graphDemands) && !t.Aside && (!t.In(hedges) || !s.deniesClaim(at)):
		return true
	case inGraph && (t.In(graphWords) || t.Kind == prose.Word && !t.In(demands) && s.inDeclarations(t.Text)):
		return false
	}
	return s.facts == 0 || !t.In(wholes) && !t.Is("word") && !t.Is("nor") && (!t.Aside || !t.In(sumWords))
}

// isLabel recognises the noun in "the length n satisfies 1 ≤ n ≤ 9".
func (s *sentence) isLabel(at int) bool {
	t := s.At(at)
	return t.Kind == prose.Word && s.At(at-1).Is("the") && s.isInputName(s.At(at+1)) && s.At(at+2).Is("satisfy") && !t.In(demands) && !t.In(extremes) && !t.In(positions)
}

// isEveryRecord recognises the noun in "l ≤ r for every query", which a relation takes for granted.
func (s *sentence) isEveryRecord(at int) bool {
	t := s.At(at)
	return (t.Is("query") || t.Kind == prose.Word && s.isListed(t.Text)) && s.Between(at-1, at, "each", "every", "all") && s.Between(at-2, at-1, "for", "in") &&
		(s.At(at-3).Kind == prose.Relation || s.At(at+1).Kind == prose.Relation || s.At(at+1).Is(",") && s.At(at+2).Kind == prose.Relation)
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
