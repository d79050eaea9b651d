package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var inPassing = clause.Table("in passing")

// doubtPassingDemands lists each sentence that demands something in passing, within a description or the story, where no rule of that kind was read.
func (r *reader) doubtPassingDemands() {
	for part, sentences := range [][]prose.Sentence{r.Binding[:r.Described], r.Legend} {
		for i := range sentences {
			s := &sentences[i]
			unruled := func(kind clause.Entry, m prose.Match) bool {
				return (part == 0 || kind.Argument != "input") && r.isAsserted(s, kind.Meaning, m.From, part > 0) && r.lacks(kind.Meaning, s.At(m.To-1))
			}
			if _, ok := inPassing.First(s, unruled); ok || chainsRelation(s) && r.lacks("transitive", prose.Token{}) {
				r.giveUp(origin{source: s.Text})
			}
		}
	}
}

var conclusions = prose.Words("then")

// chainsRelation recognises "if x knows y and y knows z, then x knows z", which the listed pairs may have to obey.
func chainsRelation(s *prose.Sentence) bool {
	from := s.Find(conditions, 0, len(s.Tokens))
	if from < 0 {
		return false
	}
	then := s.Find(conclusions, from, len(s.Tokens))
	if then < 0 || s.Between(then, len(s.Tokens), "not", "can", "may") {
		return false
	}
	premise, conclusion := namesIn(s.Tokens[from:then]), namesIn(s.Tokens[then:])
	if len(premise) < 4 || len(conclusion) != 2 || conclusion[0] == conclusion[1] {
		return false
	}
	links := premise[len(premise)-4:]
	middle := filter(links, func(name string) bool { return !slices.Contains(conclusion, name) })
	return len(middle) == 2 && middle[0] == middle[1] && slices.Contains(links, conclusion[0]) && slices.Contains(links, conclusion[1])
}

// namesIn also counts the "a" of "if a knows b", which looks like an article.
func namesIn(tokens []prose.Token) (found []string) {
	for i, t := range tokens {
		if t.Name() != nil || t.Is("a") && i > 0 && (tokens[i-1].In(conditions) || tokens[i-1].In(conclusions)) {
			found = append(found, t.Raw)
		}
	}
	return found
}

// isAsserted reports whether a wording is said of the input, and is not supposed, proved, counted or asked for.
func (r *reader) isAsserted(s *prose.Sentence, kind string, at int, inStory bool) bool {
	if harmless, _, ok := harmlessSentences.Find(s); ok && harmless.Meaning == "proof" || s.Find(conditions, 0, at) >= 0 || s.At(at-1).Is("number") {
		return false
	}
	if kind == "promise" {
		return !slices.Contains(r.understood, s.Text)
	}
	if kind == "degree" { // "Can" is part of the limit here.
		return inStory && !slices.ContainsFunc(s.Tokens, func(t prose.Token) bool { return (t.In(instructions) || t.In(wishes)) && !t.Is("can") && !t.Is("may") })
	}
	return !inStory || !s.Has(instructions) && (kind == "figure" || !s.Has(wishes))
}

// lacks reports whether the input has values that a kind of demand could restrict, and no rule of that kind. last ends the wording.
func (r *reader) lacks(kind string, last prose.Token) bool {
	listed := filter(r.Variables, (*layout.Variable).Repeated)
	switch kind {
	case "order":
		return slices.ContainsFunc(listed, isNumeric) && !r.hasRule(isAboutOrder)
	case "order-of-events":
		return len(r.moments()) > 0 && !r.hasRule(isAboutOrder)
	case "repeats":
		return len(listed) > 0 && !r.rulesOutRepeats()
	case "repeats-of":
		return !r.rulesOutRepeats() && slices.ContainsFunc(listed, func(v *layout.Variable) bool {
			return says(head(r.description(v)), last.Text) || v.IsString() && last.Is(v.Noun)
		})
	case "sum":
		return len(listed) > 0 && !r.hasRule(func(c spec.Constraint) bool { return c.Kind() == spec.Total{}.Kind() })
	case "witness":
		return len(listed) > 0 && !r.hasRule(func(c spec.Constraint) bool { return c.Kind() == spec.Exists{}.Kind() })
	case "remainder":
		return !r.hasRule(isAboutRemainders)
	case "comparison":
		return !r.hasRule(func(c spec.Constraint) bool {
			k, _ := c.(spec.Compare)
			return isRef(k.Left) && isRef(k.Right) && r.deepest(k.Left).Line == r.deepest(k.Right).Line
		})
	case "counts":
		return !last.In(fillers) && r.inDeclarations(last.Text) && !r.hasRule(func(c spec.Constraint) bool {
			k, _ := c.(spec.Compare)
			return isRef(k.Left) && isRef(k.Right) && !r.deepest(k.Left).Repeated() && !r.deepest(k.Right).Repeated()
		})
	case "degree":
		return len(r.multiplicities) == 0 && len(r.edgeLists()) > 0
	case "transitive":
		return len(r.edgeLists()) > 0
	case "letters":
		return slices.ContainsFunc(r.Variables, (*layout.Variable).IsString) && !r.hasRule(func(c spec.Constraint) bool { _, is := c.(spec.Is); return is })
	case "figure":
		return len(filter(listed, isAxis)) >= 2 && !r.hasRule(isPolygon) && !r.figure.general
	case "grid":
		return slices.ContainsFunc(listed, (*layout.Variable).IsString)
	}
	return true
}
