package rules

import (
	"strings"

	"stab/stages/parse/internal/prose"
)

const (
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

// characterClasses are the names of sets of characters.
var characterClasses = map[string]string{
	"lowercase": lowercase, "small": lowercase, "lower": lowercase, "uppercase": uppercase, "capital": uppercase, "upper": uppercase,
	"big": uppercase, "large": uppercase, "digit": digits, "binary": "01", "bit": "01", "alphanumeric": lowercase + uppercase + digits,
}

// characterNames are the names of single characters.
var characterNames = map[string]string{
	"dot": ".", "period": ".", "comma": ",", "question": "?", "exclamation": "!", "asterisk": "*", "star": "*", "underscore": "_",
	"hyphen": "-", "minus": "-", "plus": "+", "slash": "/", "space": " ", "hash": "#", "colon": ":", "semicolon": ";",
	"parenthesis": "()", "bracket": "()",
}

var (
	// alphabetWords may stand anywhere in a description of characters.
	alphabetWords = prose.Words(`lowercase uppercase small capital lower upper latin english letter alphabet alphabetic alphabetical digit
		binary character`)
	characterLinks   = prose.Words("and or , of the a either both only case mark sign ( ) / : also from to through - decimal round opening closing")
	exceptions       = prose.Words("except excluding other besides")
	exceptionLeadIns = prose.Words("for than the letter character digit")
	// notOfDigits are binary without being made of zeros and ones.
	notOfDigits = prose.Words("tree search heap operation operator relation")
	listLeadIns = prose.Words("of either character letter digit only is contain")
)

// caseAdjectives name a class of letters only if one of letterWords follows within widestClass tokens.
var (
	caseAdjectives = prose.Words("small capital lower upper")
	letterWords    = prose.Words("case letter latin english character alphabet alphabetic alphabetical symbol lowercase uppercase")
)

const widestClass = 7

// characters is one description of characters.
type characters struct {
	// classes are named as a whole, and listed one by one.
	classes, listed string
	words           []string
	// excepted are left out of the classes. named is set when the list follows "letters" at once, as in "letters 'z'".
	excepted string
	named    bool
}

func (c characters) empty() bool { return c.classes == "" && c.listed == "" && len(c.words) == 0 }

// chars reads "lowercase letters 'a' and 'b'" as those two, and "lowercase letters and '?'" as all 27.
func (c characters) chars() string {
	if c.excepted != "" {
		all := c
		all.excepted = ""
		return without(all.chars(), c.excepted)
	}
	if (len(c.listed) > 1 || c.named) && covers(c.classes, c.listed) {
		return c.listed
	}
	classes := c.classes
	for _, class := range []string{lowercase, uppercase, digits} {
		// In "letters 'a' to 'f', or a dot" the list narrows its own class, though it goes beyond it.
		if len(c.listed)-len(without(c.listed, class)) > 1 {
			classes = without(classes, class)
		}
	}
	return classes + c.listed
}

func without(text, chars string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(chars, r) {
			return -1
		}
		return r
	}, text)
}

func startsCharacters(s *prose.Sentence, at int) bool {
	t := s.At(at)
	switch t.Kind {
	case prose.Quote:
		return true
	case prose.Word:
		if t.In(caseAdjectives) && s.Find(letterWords, at+1, at+widestClass) < 0 { // "the upper left cell"
			return false
		}
		return t.In(alphabetWords) && !t.Is("character") && (!t.Is("binary") || !s.At(at+1).In(notOfDigits)) || t.Is("first") && s.At(at+1).Quantity() != nil ||
			t.Is("zero") && t.Plural || t.Is("one") && t.Plural || characterNames[t.Text] != "" && (t.Plural && s.At(at-1).In(listLeadIns) || s.At(at-2).Is("either"))
	case prose.Math, prose.Mark:
		next := s.At(at + 1)
		continues := next.In(characterLinks) && !next.Is("of") || next.Is("if") && s.Find(characterNouns, 0, at) >= 0
		return continues && bareCharacter(t) != "" && s.At(at-1).In(listLeadIns)
	default:
		return false
	}
}

var bareList = prose.Compile("letter a|# ,|and|or|( ~ #")

// isBareList recognises "letters a, b and c", whose letters stand without quotes.
func isBareList(s *prose.Sentence, from int) bool {
	for at := from; s.At(at).In(alphabetWords); at++ {
		if m, ok := bareList.At(s, at); ok && len(s.At(at+1).Raw) == 1 && len(s.At(m.To-1).Raw) == 1 && s.At(at).Plural {
			return true
		}
	}
	return false
}

// bareCharacter returns a digit, capital or sign that stands without quotes.
func bareCharacter(t prose.Token) string {
	if len(t.Raw) == 1 && (t.Kind == prose.Math || t.Kind == prose.Mark && strings.ContainsAny(t.Raw, "#.*?+_@")) {
		return t.Raw
	}
	if t.Raw == "0s" || t.Raw == "1s" {
		return t.Raw[:1]
	}
	return ""
}

func readCharacters(s *prose.Sentence, from int) (c characters, end int) {
	var letters, ranged bool
	first := 0
	// A rule for the length may have taken the "lowercase" of "k lowercase Latin letters".
	for s.At(from-1).In(alphabetWords) && s.At(from).In(alphabetWords) {
		from--
	}
	for at := from; at < len(s.Tokens); at++ {
		t := s.At(at)
		single := bareCharacter(t)
		if t.Raw == "a" && s.At(at-1).Is("letter") && isBareList(s, from) {
			single = "a"
		}
		if t.Kind == prose.Quote {
			single = t.Text
		}
		switch next := s.At(at + 1); {
		case t.Is("first") && next.Quantity() != nil:
			first, _ = next.Quantity().Int()
			if at++; first == 0 {
				return characters{}, from
			}
		case t.In(exceptions) && c.classes != "" || t.In(exceptions) && letters:
			from := at + 1
			for s.At(from).In(exceptionLeadIns) {
				from++
			}
			if left, to := readCharacters(s, from); left.classes == "" && left.listed != "" {
				c.excepted = left.listed
				return c.finished(letters, first), to
			}
			return c.finished(letters, first), end
		case t.Is("(") && c.listed != "" && next.Kind == prose.Word && wordsEnd(s, at) > at && !startsCharacters(s, at+1): // U (climb)
			at = wordsEnd(s, at) - 1
		case t.IsDots(), t.Is("to"), t.Is("through"), t.Is("-"):
			ranged = c.listed != ""
			continue
		case len(single) == 1 && (t.Kind == prose.Quote || !next.Plural && (single[0] <= 'Z' || ranged || s.At(at-1).Is("from") || isBareList(s, from))):
			c.named = c.listed == "" && t.Kind == prose.Quote && (s.At(at-1).Is("letter") || s.At(at-1).Is("digit"))
			c.listed, ranged = extended(c.listed, single[0], ranged), false
		case t.Kind == prose.Quote && len(single) == 3 && single[1] == '-':
			c.listed = extended(c.listed+single[:1], single[2], true)
		case t.Kind == prose.Quote && !strings.Contains(single, " "):
			c.words = append(c.words, single)
		case t.Is("zero"), t.Is("one") && (t.Plural || c.listed == "0"):
			c.listed += t.Quantity().Text
		case t.Kind == prose.Word && characterClasses[t.Text] != "":
			if !t.Is("digit") || !s.At(at-1).Is("binary") {
				c.classes += characterClasses[t.Text]
			}
		case t.Kind == prose.Word && characterNames[t.Text] != "" && (!s.At(at-1).Is("a") || !t.Is("space")):
			c.listed += characterNames[t.Text]
		case t.In(alphabetWords):
			letters = letters || t.Is("latin") || t.Is("english") || t.Is("alphabetic")
		case t.In(characterLinks):
			continue
		default:
			return c.finished(letters, first), end
		}
		end = at + 1
	}
	return c.finished(letters, first), end
}

func (c characters) finished(letters bool, first int) characters {
	switch hasLetters := strings.ContainsAny(c.classes, "aA"); {
	case first > 0 && first <= len(lowercase):
		if !hasLetters {
			c.classes = lowercase
		}
		c.classes = c.classes[:first]
	case letters && !hasLetters:
		c.classes += lowercase + uppercase
	}
	return c
}

// extended adds a character, or with ranged all those up to it.
func extended(listed string, last byte, ranged bool) string {
	if !ranged || listed[len(listed)-1] >= last {
		return listed + string(last)
	}
	chars := []byte(listed)
	for c := listed[len(listed)-1]; c < last; c++ {
		chars = append(chars, c+1)
	}
	return string(chars)
}

// wordsEnd passes over a parenthesis of plain words, which says what a character means.
func wordsEnd(s *prose.Sentence, open int) int {
	end := open + 1
	for s.At(end).Kind == prose.Word && !s.At(end).In(demands) {
		end++
	}
	if s.At(end).Is(")") {
		return end + 1
	}
	return open
}
