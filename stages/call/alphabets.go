package call

import (
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

const (
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

var (
	letterRange   = regexp.MustCompile(`(?:from )?['"]?\b([a-zA-Z0-9])\b['"]?(?:-| to | through )['"]?\b([a-zA-Z0-9])\b['"]?`)
	alphabetToken = regexp.MustCompile(`'.'|'[^'\w ]+'|"[^"]+"|[A-Za-z]+|\d|\S`)
	caseWords     = regexp.MustCompile(`(?i)\b(lower|upper)[- ]?(case)?\b`)

	// fillers name characters, or join their names, and add none.
	fillers = strings.Fields(`a an the and or of only both either english latin alphabet character characters symbol symbols special following from set
		inclusive any valid , ( ) [ ] { } : / letter letters digit digits lowercase uppercase square bracket brackets vertical bar bars star stars asterisk asterisks
		dot dots plus minus exclamation mark question hyphen underscore comma commas dash dashes zeroes zeros ones and`)
	namedCharacters = map[string]string{"space": " ", "spaces": " ", "parentheses": "()", "zeroes": "0", "zeros": "0", "ones": "1", "alphanumeric": lowercase + uppercase + digits}
	// unnamed are the fillers that need the characters spelt out beside them.
	unnamed = regexp.MustCompile(`\b(symbol|special|bracket|bar|star|asterisk|dot|plus|minus|mark|hyphen|underscore|comma|dash)(e?s)?\b`)
	// ownList is a class whose members follow it: "the letters 'a' and 'b'", "digits from 1 to 9".
	ownList = regexp.MustCompile(`(?:(?:lowercase|uppercase|English) )*(?:letters?|digits?):? (?:from the set )?[(\[{]?(['"\x00]|\d\b)|(['"]|\d) (?:letters?|digits?|characters?)$`)
)

// alphabetOf reads a list of characters and classes of them. It fails on a word that it does not know.
func alphabetOf(words string) (letters string, ok bool) {
	words = caseWords.ReplaceAllStringFunc(words, func(w string) string { return strings.ToLower(w[:5]) + "case " })
	words = letterRange.ReplaceAllStringFunc(strings.Join(strings.Fields(strings.ReplaceAll(words, "' '", "space")), " "), func(span string) string {
		m := letterRange.FindStringSubmatch(span)
		letters += characterRange(m[1][0], m[2][0])
		return "\x00"
	})
	words = ownList.ReplaceAllString(words, "$1$2")
	says, spelt := map[string]bool{}, false
	for _, token := range alphabetToken.FindAllString(words, -1) {
		word := strings.ToLower(token)
		switch says[word] = true; {
		case len(token) > 2 && (token[0] == '\'' || token[0] == '"'):
			letters, spelt = letters+token[1:len(token)-1], true
		case namedCharacters[word] != "":
			letters += namedCharacters[word]
		case word == "ascii" || word == "printable":
			letters += characterRange(' ', '~')
		case slices.Contains(fillers, word) || token == "\x00":
		case len(token) == 1 && strings.ContainsAny(token, digits+"*#"):
			letters, spelt = letters+token, true
		default:
			return "", false
		}
	}
	cased := says["lowercase"] || says["uppercase"]
	for class, said := range map[string]bool{
		lowercase: says["lowercase"] || !cased && (says["letter"] || says["letters"]),
		uppercase: says["uppercase"] || !cased && (says["letter"] || says["letters"]),
		digits:    says["digit"] || says["digits"],
	} {
		if said {
			letters += class
		}
	}
	return letters, letters != "" && (spelt || !unnamed.MatchString(words))
}

func characterRange(first, last byte) (letters string) {
	for c := first; c <= last; c++ {
		letters += string(rune(c))
	}
	return letters
}

var unrepeatedLetters = regexp.MustCompile(`^(?:distinct|unique) `)

// characters reads "consists of lowercase letters", and "is a digit" for a character or a string of one.
func (r *reader) characters(s subject, groups []string) bool {
	words := unrepeatedLetters.ReplaceAllString(groups[1], "")
	letters, ok := alphabetOf(words)
	return ok && every(s.terms, func(t term) bool {
		single := groups[0] == "is" && !t.isCharacter() && s.noun != "character" && s.noun != "letter"
		if !t.isString() || len(t.indices) > t.depth && !t.isCharacter() || !r.restrictTo(t, letters) {
			return false
		}
		if words != groups[1] && !having(spec.DistinctLetters)(r, subject{terms: []term{t}}, nil) {
			return false
		}
		return !single || t.cells == spec.Letters || r.onColumns([]term{t}, func(field string) spec.Constraint {
			return spec.Compare{Left: spec.Ref{Name: field, Aspect: spec.Len}, Relation: spec.AtMost, Right: spec.Integer(1)}
		}) && r.onColumns([]term{t}, func(field string) spec.Constraint {
			return spec.Compare{Left: spec.Integer(1), Relation: spec.AtMost, Right: spec.Ref{Name: field, Aspect: spec.Len}}
		})
	})
}

func (r *reader) restrictTo(t term, letters string) bool {
	letters = string(slices.Compact(slices.Sorted(slices.Values([]rune(letters)))))
	return r.onColumns([]term{t}, func(field string) spec.Constraint { return spec.Alphabet{Name: field, Chars: letters} })
}
