package formula

import (
	"strings"
	"unicode/utf8"
)

// Class is the kind of a Lexeme.
type Class uint8

// The classes of lexemes.
const (
	Word Class = iota + 1
	Numeral
	Symbol
	// Quotation is literal text; its Text is what stands between the quotes.
	Quotation
	Newline
)

// Lexeme is the smallest unit of normalised text.
type Lexeme struct {
	Text       string
	Start, End int32
	Class      Class
	// Spaced is set when white space comes before it.
	Spaced bool
}

// Is reports whether l is the given symbol.
func (l Lexeme) Is(symbol string) bool { return l.Class == Symbol && l.Text == symbol }

// Ordinal is the Text of "i-th", "j'th", "kth" and the like.
const Ordinal = "i-th"

// Lex splits normalised text into lexemes.
func Lex(text string) []Lexeme {
	l := lexer{text: text, out: make([]Lexeme, 0, len(text)/3+8), spaced: true}
	for l.at < len(text) {
		switch c := text[l.at]; {
		case c == ' ':
			l.at++
			l.spaced = true
		case c == '\n':
			l.emit(Newline, "\n", l.at+1)
			l.spaced = true
		case isLetter(c):
			l.word()
		case isDigit(c):
			l.numeral()
		case c == '"' || c == '\'' || c == '`':
			l.quotation()
		default:
			l.symbol()
		}
	}
	return l.out
}

type lexer struct {
	text   string
	at     int
	spaced bool
	out    []Lexeme
}

func (l *lexer) emit(class Class, text string, end int) {
	l.out = append(l.out, Lexeme{Class: class, Text: text, Start: int32(l.at), End: int32(end), Spaced: l.spaced})
	l.at, l.spaced = end, false
}

func (l *lexer) peek(at int) byte {
	if at >= 0 && at < len(l.text) {
		return l.text[at]
	}
	return 0
}

func (l *lexer) skip(at int, test func(byte) bool) int {
	for test(l.peek(at)) {
		at++
	}
	return at
}

// ordinalEnd returns the end of a suffix such as "-th" at the position, or 0.
func (l *lexer) ordinalEnd(at int) int {
	if c := l.peek(at); c != '-' && c != '\'' && c != '^' && c != 't' && c != ':' {
		return 0
	}
	for _, suffix := range [...]string{"-th", "'th", ":th", "^{th}", "^th", "th"} {
		if end := at + len(suffix); strings.HasPrefix(l.text[at:], suffix) && !isLetter(l.peek(end)) {
			return end
		}
	}
	return 0
}

// letterRange emits "a-z" as the quotation that it stands for.
func (l *lexer) letterRange() bool {
	first := l.text[l.at]
	if first|0x20 != 'a' {
		return false
	}
	last := string(first + 'z' - 'a')
	for _, dash := range [...]string{"-", "—", "--", "..", "..."} {
		if end := l.at + len(dash) + 2; strings.HasPrefix(l.text[l.at+1:], dash) && l.peek(end-1) == last[0] && !isLetter(l.peek(end)) && l.peek(end) != '_' {
			l.emit(Quotation, string(first)+"-"+last, end)
			return true
		}
	}
	return false
}

func (l *lexer) word() {
	if !isLetter(l.peek(l.at+1)) && l.letterRange() {
		return
	}
	end := l.skip(l.at, isLetter)
	if l.peek(l.at-1) == '_' && l.peek(end) == '_' { // a_ib_i
		l.emit(Word, l.text[l.at:l.at+1], l.at+1)
		return
	}
	if l.peek(l.at-1) == ')' && l.text[l.at:end] == "th" {
		l.emit(Word, Ordinal, end)
		return
	}
	if stop := l.ordinalEnd(l.at + 1); stop > 0 && l.peek(l.at-1) != '_' {
		l.emit(Word, Ordinal, stop)
		return
	}
	for _, abbreviation := range [...]string{"i.e.", "i. e.", "i.e", "e.g.", "e. g."} {
		if end == l.at+1 && strings.HasPrefix(l.text[l.at:], abbreviation) {
			l.emit(Word, abbreviation[:1]+"."+strings.Trim(abbreviation[1:], ". ")+".", l.at+len(abbreviation))
			return
		}
	}
	if word := l.text[l.at:end]; l.peek(end) == '.' && (l.peek(end+1) == ' ' || l.peek(end+1) == '\n') {
		if abbreviations[word] {
			l.emit(Word, word, end+1)
			l.at, l.spaced = l.at+1, true
			return
		}
		if strings.EqualFold(word, "no") && strings.HasPrefix(l.text[end:], ". of") {
			l.emit(Word, "number", end+1)
			return
		}
	}
	end = l.wordEnd(end)
	l.emit(Word, l.text[l.at:end], end)
}

// abbreviations have a full stop that ends no sentence.
var abbreviations = set("Mr Mrs Ms Dr Prof St Mt Jr Sr Capt Lt Sgt Gen Col Rev vs cf resp approx incl Fig")

// wordEnd extends a run of letters over digits, hyphenated parts, contractions and primes.
func (l *lexer) wordEnd(end int) int {
	if isDigit(l.peek(end)) && l.peek(l.at-1) != '_' {
		end = l.skip(end, isDigit)
		if isLetter(l.peek(end)) && !isLetter(l.peek(end+1)) && !isDigit(l.peek(end+1)) { // a2n
			end++
		}
		return end
	}
	for l.peek(end) == '-' {
		next := l.skip(end+1, isLetter)
		if next-end <= len("-to") && (next == end+1 || end-l.at <= len("max")) || l.peek(next) == '_' {
			break
		}
		end = next
	}
	if l.peek(end) == '\'' {
		if next := l.skip(end+1, isLetter); next > end+1 || end == l.at+1 {
			return next
		}
	}
	return end
}

var ordinals = map[string]string{"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}

func (l *lexer) numeral() {
	end := l.skip(l.at, isDigit)
	if l.peek(l.at-1) == '_' {
		l.emit(Numeral, l.text[l.at:end], end)
		return
	}
	if l.compound(end) {
		return
	}
	digits := l.text[l.at:end]
	for groups := 0; groups < mostGroups; groups++ {
		next := l.digitGroup(end)
		if next == 0 {
			break
		}
		digits, end = digits+l.text[next-3:next], next
	}
	tail := end
	if l.peek(end) == '.' && isDigit(l.peek(end+1)) {
		end = l.skip(end+1, isDigit)
	}
	if c := l.peek(end + 1); l.peek(end)|0x20 == 'e' && (isDigit(c) || (c == '-' || c == '+') && isDigit(l.peek(end+2))) {
		end = l.skip(end+2, isDigit)
	}
	l.emit(Numeral, digits+l.text[tail:end], end)
}

const mostGroups = 12

// compound emits "2nd", "1-based" or "64-bit" as one word.
func (l *lexer) compound(digitsEnd int) bool {
	start := digitsEnd
	if l.peek(start) == '-' {
		start++
	}
	end := l.skip(start, isLetter)
	if end-start < 2 {
		return false
	}
	if name, ok := ordinals[l.text[l.at:digitsEnd]+l.text[start:end]]; ok {
		l.emit(Word, name, end)
		return true
	}
	if l.text[start:end] == "th" || start > digitsEnd && end-start > 2 && l.peek(end) != '(' {
		l.emit(Word, l.text[l.at:end], end)
		return true
	}
	return false
}

// digitGroup returns the end of a group of thousands that follows the position, or 0.
func (l *lexer) digitGroup(at int) int {
	start := at
	if l.peek(at) == '.' { // One dot may be a decimal point, but two are not.
		if l.skip(at+1, isDigit) == at+4 && (l.peek(at-4) == '.' && isDigit(l.peek(at-5)) || l.peek(at+4) == '.' && l.skip(at+5, isDigit) == at+8) {
			return at + 4
		}
		return 0
	}
	comma := l.peek(start) == ','
	if comma {
		start++
	}
	for start < at+3 && l.peek(start) == ' ' {
		start++
	}
	if start == at || l.skip(start, isDigit) != start+3 {
		return 0
	}
	if comma && l.text[start] != '0' {
		// In "n ≤ 50,100 ≤ m" the comma separates two bounds.
		after := strings.TrimLeft(l.text[start+3:min(len(l.text), start+9)], " ")
		if start > at+1 || strings.HasPrefix(after, "≤") || strings.HasPrefix(after, "<") {
			return 0
		}
	}
	return start + 3
}

const longestQuotation = 60

func (l *lexer) quotation() {
	mark := l.text[l.at]
	rest := l.text[l.at+1 : min(len(l.text), l.at+longestQuotation)]
	length := -1
	if rest != "" {
		length = strings.IndexByte(rest[1:], mark) + 1
	}
	apostrophe := mark == '\'' && (isLetter(l.peek(l.at-1)) || isDigit(l.peek(l.at-1)) || isLetter(l.peek(l.at+length+2)))
	if length <= 0 || apostrophe || strings.Contains(rest[:length], "\n") {
		l.symbol()
		return
	}
	text := rest[:length]
	if trimmed := strings.TrimSpace(text); trimmed != "" {
		text = trimmed
	}
	l.emit(Quotation, text, l.at+length+2)
}

func (l *lexer) symbol() {
	rest := l.text[l.at:]
	switch _, size := utf8.DecodeRuneInString(rest); {
	case strings.HasPrefix(rest, ".."):
		l.emit(Symbol, "...", l.skip(l.at, func(c byte) bool { return c == '.' }))
	case strings.HasPrefix(rest, ". . ."):
		l.emit(Symbol, "...", l.at+len(". . ."))
	case strings.HasPrefix(rest, "--"):
		l.emit(Symbol, "—", l.skip(l.at, func(c byte) bool { return c == '-' }))
	case strings.HasPrefix(rest, "=="):
		l.emit(Symbol, "=", l.at+2)
	case (rest[0] == '-' || rest[0] == '^') && !l.spaced && l.ordinalEnd(l.at) > 0: // (i + 1)-th
		l.emit(Word, Ordinal, l.ordinalEnd(l.at))
	default:
		l.emit(Symbol, rest[:size], l.at+size)
	}
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
