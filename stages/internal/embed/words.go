package embed

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// meaningfulCommands are the LaTeX commands that plain-text statements spell as words.
var meaningfulCommands = map[string]string{
	"gcd": "gcd", "max": "max", "min": "min", "sum": "sum", "oplus": "xor",
	"mod": "mod", "bmod": "mod", "pmod": "mod",
}

// eachWord visits the stems of a text's words, in a buffer that it reuses. It leaves out what
// differs between notations of one statement: numbers, one-letter names and markup.
func eachWord(text string, visit func(stem []byte)) {
	word := make([]byte, 0, 32)
	for at := 0; at < len(text); {
		start := at
		word, at = readWord(word[:0], text, at)
		switch {
		case at == start:
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
		case start > 0 && text[start-1] == '\\':
			if plain, ok := meaningfulCommands[string(word)]; ok {
				visit(append(word[:0], plain...))
			}
		case start > 0 && text[start-1] == '&' && at < len(text) && text[at] == ';':
			// An HTML entity.
		case len(word) > 2 || len(word) == 2 && word[0] < utf8.RuneSelf:
			visit(stem(word))
		}
	}
}

// readWord appends the letters at text[at:] to word, in lower case, and returns where they end.
func readWord(word []byte, text string, at int) ([]byte, int) {
	for at < len(text) {
		if c := text[at]; c < utf8.RuneSelf {
			if c |= 'a' - 'A'; c < 'a' || c > 'z' {
				break
			}
			word = append(word, c)
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !unicode.IsLetter(r) {
			break
		}
		word = utf8.AppendRune(word, unicode.ToLower(r))
		at += size
	}
	return word, at
}

// endings are tried in order, and the first that fits is replaced.
var endings = []struct{ from, to []byte }{
	{[]byte("ies"), []byte("y")},
	{[]byte("sses"), []byte("ss")},
	{[]byte("ing"), nil},
	{[]byte("ed"), nil},
	{[]byte("ss"), []byte("ss")},
	{[]byte("s"), nil},
}

// stem strips English inflection in place, so that "queries" meets "query" and "moved" "move".
func stem(word []byte) []byte {
	const shortest = 3
	if len(word) <= shortest {
		return word
	}
	if last := word[len(word)-1]; last == 's' || last == 'g' || last == 'd' {
		for _, ending := range endings {
			if root, ok := bytes.CutSuffix(word, ending.from); ok && len(root) >= shortest {
				word = append(word[:len(root)], ending.to...)
				break
			}
		}
	}
	if len(word) > shortest && word[len(word)-1] == 'e' {
		return word[:len(word)-1]
	}
	return word
}
