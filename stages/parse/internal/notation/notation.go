// Package notation rewrites LaTeX, HTML, Markdown and typographic variants into one plain notation.
package notation

import (
	"strings"
	"unicode/utf8"
)

// Normalize returns text with relations as ≤ ≥ ≠ ∈, products as ·, powers as ^, subscripts as _,
// ellipses as "...", dashes as —, and literal text in straight quotes. Markup that means nothing is dropped.
func Normalize(text string) string {
	text = strings.ReplaceAll(text, " not= ", " ≠ ") // what the dataset made of \not=
	n := normalizer{text: text, codeIsMath: hasCodeFormula(text)}
	n.out = make([]byte, 0, len(text))
	for n.at < len(text) {
		start := n.at
		for n.at < len(text) && !special[text[n.at]] {
			n.at++
		}
		n.out = append(n.out, text[start:n.at]...)
		if n.at < len(text) {
			n.rewrite()
		}
	}
	return string(n.out)
}

type normalizer struct {
	text string
	at   int
	out  []byte
	// closers holds what each open brace is to be closed with.
	closers []string
	// codeIsMath is set for Markdown that puts formulas, not literal text, in backticks.
	codeIsMath bool
}

var special = func() (table [256]bool) {
	for _, c := range []byte("\\${}~&<>!*`]_\t\r") {
		table[c] = true
	}
	for c := utf8.RuneSelf; c < len(table); c++ {
		table[c] = true
	}
	return table
}()

func (n *normalizer) emit(consumed int, text string) {
	n.at += consumed
	n.out = append(n.out, text...)
}

func (n *normalizer) rewrite() {
	rest := n.text[n.at:]
	switch c := rest[0]; {
	case c >= utf8.RuneSelf:
		n.unicode(rest)
	case n.quoted():
		n.emit(1, rest[:1])
	case c == '_':
		n.underscore(rest)
	case strings.HasPrefix(rest, `\not`) && strings.HasPrefix(strings.TrimLeft(rest[len(`\not`):], " "), "="):
		n.emit(strings.IndexByte(rest, '=')+1, "≠")
	case c == '\\':
		n.command(rest)
	case c == '{' && !strings.HasPrefix(rest, "{,}"):
		n.open(1, "{", "}")
	case c == '}' && len(n.closers) > 0:
		last := len(n.closers) - 1
		n.emit(1, n.closers[last])
		n.closers = n.closers[:last]
	case c == '$', c == '\r', c == '`' && n.codeIsMath:
		n.at++
	case c == '~', c == '\t':
		n.emit(1, " ")
	case strings.HasPrefix(rest, "**"):
		n.doubleStar(rest)
	case strings.HasPrefix(rest, "](http"):
		n.emit(max(1, strings.IndexByte(rest[:min(len(rest), longestLink)], ')')+1), "]")
	default:
		n.sequence(rest)
	}
}

// underscore closes up "A _ i".
func (n *normalizer) underscore(rest string) {
	last := len(n.out) - 1
	spaced := last > 0 && n.out[last] == ' ' && isLetter(n.out[last-1]) && len(rest) > 2 && rest[1] == ' '
	if spaced && (rest[2] == '{' || isDigit(rest[2]) || isLetter(rest[2]) && (len(rest) == 3 || !isLetter(rest[3]))) {
		n.out = n.out[:last]
		n.emit(2, "_")
		return
	}
	n.emit(1, "_")
}

const (
	longestLink  = 300
	longestSpace = 20
)

// quoted reports whether the current character stands alone between quotes, as in "$".
func (n *normalizer) quoted() bool {
	if n.at == 0 || n.at+1 >= len(n.text) {
		return false
	}
	mark := n.text[n.at-1]
	return mark == n.text[n.at+1] && (mark == '"' || mark == '\'' || mark == '`') && n.text[n.at] != '`'
}

func (n *normalizer) open(consumed int, opener, closer string) {
	n.emit(consumed, opener)
	n.closers = append(n.closers, closer)
}

// doubleStar tells Python's power from Markdown's bold.
func (n *normalizer) doubleStar(rest string) {
	if n.at > 0 && len(rest) > 2 && isDigit(n.text[n.at-1]) && (isDigit(rest[2]) || isLetter(rest[2])) {
		n.emit(2, "^")
		return
	}
	n.at += 2
}

func (n *normalizer) sequence(rest string) {
	for _, s := range sequences {
		if strings.HasPrefix(rest, s.from) {
			n.emit(len(s.from), s.to)
			return
		}
	}
	n.emit(1, rest[:1])
}

func (n *normalizer) unicode(rest string) {
	r, size := utf8.DecodeRuneInString(rest)
	switch to, known := characters[r]; {
	case strings.HasPrefix(rest, "⋅⋅⋅"), strings.HasPrefix(rest, "···"):
		n.emit(3*size, "...")
	case known:
		n.emit(size, to)
	case superscripts[r] != 0:
		n.script("^{", superscripts)
	case subscripts[r] != 0:
		n.script("_{", subscripts)
	default:
		n.emit(size, rest[:size])
	}
}

func (n *normalizer) script(opener string, plain map[rune]byte) {
	n.emit(0, opener)
	for {
		r, size := utf8.DecodeRuneInString(n.text[n.at:])
		if plain[r] == 0 {
			break
		}
		n.at += size
		n.out = append(n.out, plain[r])
	}
	n.emit(0, "}")
}

func (n *normalizer) command(rest string) {
	start := 1
	if strings.HasPrefix(rest, `\ `) { // Machine translation writes "\ le".
		start++
	}
	end := start
	for end < len(rest) && isLetter(rest[end]) {
		end++
	}
	name, braced := rest[start:end], strings.HasPrefix(rest[end:], "{")
	if name == "" || start > 1 && (commands[name] == "" || name == "in" || name == "over") {
		n.escape(rest)
		return
	}
	switch to, known := commands[name]; {
	case known && strings.HasPrefix(rest[end:], "{}"):
		n.emit(end+2, to+" ")
	case known:
		n.emit(end, to)
	case braced && strings.HasSuffix(name, "frac"):
		n.open(end+1, "{", "}/")
	case strings.HasSuffix(name, "frac"):
		n.bareFraction(rest, end)
	case braced && name == "texttt" && !n.afterQuote():
		n.open(end+1, `"`, `"`)
	case braced && fonts[name]:
		n.open(end+1, "", "")
	case fonts[name]:
		n.at += end
	case spacers[name]:
		n.emit(end+strings.IndexByte(rest[end:min(len(rest), end+longestSpace)], '}')+1, " ")
	case len(name) > 2 && commands[name[:len(name)-1]] != "" && !isLetter(commands[name[:len(name)-1]][0]) && (len(name) > 4 || name[len(name)-1] <= 'Z'):
		n.emit(end-1, commands[name[:len(name)-1]]) // It ran into a name, as in \ldotsa_n.
	default:
		n.emit(end, " "+name+" ")
	}
}

func (n *normalizer) afterQuote() bool {
	return len(n.out) > 0 && (n.out[len(n.out)-1] == '"' || n.out[len(n.out)-1] == '\'')
}

// escape handles a backslash before anything but a letter.
func (n *normalizer) escape(rest string) {
	switch {
	case len(rest) == 1:
		n.at++
	case strings.IndexByte(",;:! ", rest[1]) >= 0:
		n.emit(2, " ")
	case strings.IndexByte("()[]", rest[1]) >= 0:
		n.at += 2
	case strings.IndexByte("{}_#%&$*|", rest[1]) >= 0:
		n.emit(2, rest[1:2])
	default:
		n.at++
	}
}

func hasCodeFormula(text string) bool {
	for {
		_, rest, opened := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !opened || !closed {
			return false
		}
		if len(code) > len(" <= ") && (strings.Contains(code, "<=") || strings.Contains(code, "≤")) {
			return true
		}
		text = after
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// bareFraction handles a numerator of one character, as in \frac n 2 and \frac12.
func (n *normalizer) bareFraction(rest string, end int) {
	for end < len(rest) && rest[end] == ' ' {
		end++
	}
	switch {
	case end == len(rest):
		n.at += end
	case rest[end] == '{':
		n.open(end+1, "{", "}/")
	default:
		n.emit(end+1, rest[end:end+1]+"/")
	}
}
