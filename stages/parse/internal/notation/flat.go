package notation

import "strings"

// Markup says whether a text has kept its exponents and subscripts.
// Copying from a rendered page turns 10^5 into 105 and a_i into ai.
type Markup int

// The states of a text's markup.
const (
	Kept Markup = iota
	// Doubtful text shows neither markup nor signs of its loss.
	Doubtful
	Lost
)

// Inspect judges the markup of the sections that state the constraints, with the legend and the output section as further evidence.
func Inspect(constraints, legend, output string) Markup {
	switch {
	case keepsScripts(constraints):
		return Kept
	case strings.Contains(constraints, "\u2009"): // Rendered formulas pad their operators with thin spaces.
		return Lost
	case keepsScripts(legend):
		return Kept
	case hasFlatScript(constraints), strings.Contains(legend, "\u2009"), hasFlatScript(legend), !keepsScripts(output) && hasFlatScript(output):
		return Lost
	}
	return Doubtful
}

func keepsScripts(text string) bool {
	for i := 1; i+1 < len(text); i++ {
		if c := text[i]; c == '^' || c == '_' {
			before, after := text[i-1], text[i+1]
			power := c == '^' && (isDigit(before) || before == '}') && (isDigit(after) || after == '{')
			subscript := c == '_' && isLetter(before) && (i < 2 || !isLetter(text[i-2])) && (isDigit(after) || isLetter(after) || after == '{')
			if power || subscript {
				return true
			}
		}
	}
	return strings.Contains(text, `\le`) || strings.ContainsAny(text, "⁴⁵⁶⁹")
}

var unglued = strings.NewReplacer("≤", " ≤ ", "<", " ≤ ", ",", ", ", ";", "; ")

// hasFlatScript looks for "≤ ai", "a1, a2", "2·105", "109 + 7", or two bounds such as 105 and 109.
func hasFlatScript(text string) bool {
	if strings.Contains(text, "109 + 7") || strings.Contains(text, "109+7") {
		return true
	}
	previous, oddBounds := "", 0
	// Formulas that a script rendered come with no spaces at all, as in 1≤n≤105.
	if !strings.Contains(text, " ≤ ") && strings.Contains(text, "≤") {
		text, oddBounds = unglued.Replace(text), 1
	}
	for field := range strings.FieldsSeq(text) {
		word := strings.Trim(field, "(),.;")
		bounded := previous == "≤" || previous == "<="
		if bounded && (isScaledPower("*"+word) || word == "1018" || word == "1015" || word == "1012") {
			oddBounds++
		}
		switch {
		case oddBounds > 1, bounded && len(word) == 2 && isLetter(word[0]) && (word[1] == 'i' || word[1] == 'j'),
			len(word) == 2 && isLetter(word[0]) && (word[1] == '2' && previous == word[:1]+"1" || word[1] == '1' && previous == word[:1]+"0"),
			isScaledPower(word):
			return true
		}
		previous = word
	}
	return false
}

func isScaledPower(word string) bool {
	cut := len(word) - len("105")
	if cut < 1 || word[cut:cut+2] != "10" || word[cut+2] < '3' || word[cut+2] > '9' {
		return false
	}
	factor := word[:cut]
	return strings.HasSuffix(factor, "·") || strings.HasSuffix(factor, "⋅") || strings.HasSuffix(factor, "×") || strings.HasSuffix(factor, "*")
}
