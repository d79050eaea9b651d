package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
)

var (
	stringNouns = prose.Words("string word")
	// subjectWords may stand among the names in "Each of S and T is".
	subjectWords    = prose.Words("each of and , both all the ( )")
	stringPredicate = prose.Compile("is|consist all|both|each|only|either|a|of|nonempty|lowercase|uppercase|english|latin|binary* string|letter|character|consist")
)

// namesString reports whether the text treats the name as a string.
func namesString(sentences []prose.Sentence, base string) bool {
	for i := range sentences {
		s := &sentences[i]
		for at, t := range s.Tokens {
			if t.Kind == prose.Relation && boundsLength(t.Chain, base) || t.Name() != nil && t.Name().Text == base && isCalledString(s, at) {
				return true
			}
		}
	}
	return false
}

// boundsLength recognises 1 ≤ |s|, which is seldom said of a number.
func boundsLength(c *formula.Chain, base string) bool {
	isLength := func(n *formula.Node) bool {
		return n.Kind == formula.Function && (n.Text == "abs" || n.Text == "len") && n.Args[0].Text == base && !isAxis(base)
	}
	least, _ := c.Terms[0][0].Int()
	return (least > 0 || c.Relations[0] == "=") && slices.ContainsFunc(c.Terms, func(term []*formula.Node) bool { return slices.ContainsFunc(term, isLength) })
}

func isAxis(base string) bool { return len(base) == 1 && base[0]|0x20 >= 'x' }

func isCalledString(s *prose.Sentence, at int) bool {
	before := s.At(at - 1)
	if before.In(stringNouns) || (before.Is("of") || before.Is("in")) && (s.At(at-2).Is("length") || s.At(at-2).Is("character")) {
		return true
	}
	verb := 0
	for s.At(verb).In(subjectWords) || s.At(verb).Name() != nil || s.At(verb).Kind == prose.Relation && s.At(verb).Aside {
		verb++
	}
	if verb < at || s.Between(verb, verb+4, "integer") {
		return false
	}
	_, described := stringPredicate.At(s, verb)
	quoted := s.At(verb+1).Kind == prose.Quote || s.At(verb+2).Kind == prose.Quote
	return described || s.At(verb).Is("consist") || s.At(verb).Is("is") && quoted
}
