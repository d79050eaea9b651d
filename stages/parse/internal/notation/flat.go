package notation

import "strings"

// LostMarkup reports whether text was copied from a rendered page, so that 10^5 became 105 and a_i became ai.
// That takes both the absence of any surviving power or subscript and a trace of the rendering.
func LostMarkup(text string) bool {
	if keepsScripts(text) {
		return false
	}
	// Rendered formulas pad their operators with thin spaces.
	return strings.Contains(text, "\u2009") || hasFlatScript(text)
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

// hasFlatScript looks for "≤ ai", "a1, a2", "2·105" and "109 + 7".
func hasFlatScript(text string) bool {
	if strings.Contains(text, "109 + 7") || strings.Contains(text, "109+7") {
		return true
	}
	previous := ""
	for field := range strings.FieldsSeq(text) {
		word := strings.Trim(field, "(),.;")
		bounded := previous == "≤" || previous == "<="
		switch {
		case bounded && len(word) == 2 && isLetter(word[0]) && (word[1] == 'i' || word[1] == 'j'),
			len(word) == 2 && isLetter(word[0]) && word[1] == '2' && previous == word[:1]+"1",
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
