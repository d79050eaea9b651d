package call

import (
	"regexp"
	"slices"
	"strings"
)

// subject is what a sentence speaks of, as in "all the characters of words[i]".
type subject struct {
	// noun is singular, and empty if the sentence has none.
	noun  string
	terms []term
	// isTuple is set for "(ui, vi)".
	isTuple bool
}

const nouns = `(element|value|integer|number|digit|entry|entrie|string|word|name|character|letter|pair|tuple|point|row|interval|edge)s?`

var (
	determiners = regexp.MustCompile(`^(?i:(?:all|each|every|both|the|given|input|of) )*`)
	nounOf      = regexp.MustCompile(`^` + nouns + ` (?:of|in|on) (?:the |each )?(?:given |input )?(?:array |string |matrix |list )?`)
	nounAlone   = regexp.MustCompile(`^` + nouns + ` (?:(?:of|in) (?:the |each )?(?:given |input )?(array|string|matrix|list|grid) )?`)
	pathList    = regexp.MustCompile(`^(` + paths + `) (?:both |each |all )?`)
	tuple       = regexp.MustCompile(`^[(\[](` + paths + `)[)\]] `)
	pathBreak   = regexp.MustCompile(`,? and |, `)
	plural      = regexp.MustCompile(`^(?:string|word|character|letter)$`)
)

// subjectOf splits a sentence into its subject and its predicate.
func (r *reader) subjectOf(sentence string) (s subject, predicate string, ok bool) {
	sentence = sentence[len(determiners.FindString(sentence)):]
	for _, opening := range []*regexp.Regexp{nounOf, nil, nounAlone} {
		s, rest := subject{}, sentence
		if opening != nil {
			m := opening.FindStringSubmatch(sentence)
			if m == nil {
				continue
			}
			s.noun, rest = m[1], sentence[len(m[0]):]
		}
		for _, list := range []*regexp.Regexp{pathList, tuple} {
			if m := list.FindStringSubmatch(rest); m != nil {
				if s.terms, s.isTuple = r.termsIn(m[1]), list == tuple; s.terms != nil {
					return s, rest[len(m[0]):], true
				}
			}
		}
		if opening == nounAlone {
			s.terms = wholes(r.meantBy(s.noun, strings.Contains(sentence[:len(sentence)-len(rest)], " each ")))
			if s.noun == "row" && s.terms != nil {
				s.terms[0].indices = []int{each}
			}
			return s, rest, s.terms != nil
		}
	}
	return s, "", false
}

// termsIn returns nil unless every name in a list is a part of an argument.
func (r *reader) termsIn(list string) (terms []term) {
	for _, path := range pathBreak.Split(list, -1) {
		t, ok := r.term(path)
		if !ok || t.length {
			return nil
		}
		terms = append(terms, t)
	}
	return terms
}

// meantBy finds the arguments of a subject that names none, as in "all strings".
func (r *reader) meantBy(noun string, several bool) []*argument {
	isList := func(a *argument) bool { return a.depth > 0 }
	switch {
	case plural.MatchString(noun):
		return r.where((*argument).isString)
	case several:
		return r.where(isList)
	case slices.Contains([]string{"pair", "tuple", "point", "row", "interval", "edge"}, noun):
		return r.only(func(a *argument) bool { return a.depth == 2 })
	}
	return r.only(isList)
}

func wholes(arguments []*argument) (terms []term) {
	for _, a := range arguments {
		terms = append(terms, term{argument: a})
	}
	return terms
}
