package progress

import (
	"strings"
	"unicode"
)

// Plain replaces the characters that a terminal would obey instead of showing, as a dataset's text may hold them.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}
