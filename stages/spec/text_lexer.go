package spec

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

var errTooDeep = errors.New("the nesting is too deep")

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	quotedToken
	symbolToken
)

type token struct {
	kind tokenKind
	text string
}

// parser reads one line of the text form. After the first error it sees only the end of the line.
type parser struct {
	token token
	rest  string
	depth int
	err   error
}

func newParser(line string) *parser {
	p := &parser{rest: line}
	p.advance()
	return p
}

// symbolSpellings maps the symbols longer than a byte, as people type or paste them, to ours.
var symbolSpellings = [][2]string{
	{"<=", "<="}, {">=", ">="}, {"!=", "!="}, {"==", "="}, {"**", "^"},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"⋅", "*"}, {"·", "*"}, {"×", "*"}, {"−", "-"},
}

func (p *parser) advance() { p.token, p.rest = nextToken(p.rest) }

func (p *parser) peek() token {
	t, _ := nextToken(p.rest)
	return t
}

func nextToken(text string) (token, string) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	first, size := utf8.DecodeRuneInString(text)
	take := func(kind tokenKind, rest string) (token, string) {
		return token{kind, text[:len(text)-len(rest)]}, rest
	}
	switch {
	case text == "" || first == '#':
		return token{}, ""
	case unicode.IsLetter(first) || first == '_':
		return take(nameToken, strings.TrimLeftFunc(text, isNamePart))
	case '0' <= first && first <= '9':
		return take(numberToken, strings.TrimLeft(text, "0123456789."))
	case first == '"':
		if quoted, err := strconv.QuotedPrefix(text); err == nil {
			return take(quotedToken, text[len(quoted):])
		}
	}
	for _, spelling := range symbolSpellings {
		if rest, found := strings.CutPrefix(text, spelling[0]); found {
			return token{symbolToken, spelling[1]}, rest
		}
	}
	return take(symbolToken, text[size:])
}

func isNamePart(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '\''
}

// isName reports whether the text form can hold a variable of that name.
func isName(name string) bool {
	t, _ := nextToken(name)
	return t.kind == nameToken && t.text == name && name != "until"
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.token, p.rest = token{}, ""
}

func (p *parser) unexpected(wanted string) {
	found := "the end of the line"
	if p.token.kind != endToken {
		found = excerpt(p.token.text)
	}
	p.fail(fmt.Errorf("expected %s, found %s", wanted, found))
}

func (p *parser) finish() error {
	if p.token.kind != endToken {
		p.unexpected("the end of the line")
	}
	return p.err
}

// descend counts one level of nesting until the returned function is called.
func (p *parser) descend() func() {
	if p.depth++; p.depth > maxNesting {
		p.fail(errTooDeep)
	}
	return func() { p.depth-- }
}

func (p *parser) accept(text string) bool {
	if p.token.text != text {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(strconv.Quote(text))
	}
}

func (p *parser) take(kind tokenKind, what string) string {
	if p.token.kind != kind {
		p.unexpected(what)
	}
	text := p.token.text
	p.advance()
	return text
}

func (p *parser) name() string { return p.take(nameToken, "a name") }

func (p *parser) quoted() string {
	text, _ := strconv.Unquote(p.take(quotedToken, "text in double quotes")) // The lexer has checked it.
	return text
}

// literal reads a token of the input: quoted text, or a bare number.
func (p *parser) literal() string {
	if p.accept("-") {
		return "-" + p.take(numberToken, "a number")
	}
	if p.token.kind == numberToken {
		return p.take(numberToken, "a number")
	}
	return p.quoted()
}

func (p *parser) smallInteger() int {
	text := p.literal()
	n, err := strconv.Atoi(text)
	if err != nil {
		p.fail(fmt.Errorf("expected a small integer, found %s", excerpt(text)))
	}
	return n
}

// excerpt quotes the start of a text for a message.
func excerpt[T string | []byte](text T) string {
	const most = 30
	if len(text) > most {
		return strconv.Quote(strings.ToValidUTF8(string(text[:most]), "")) + "..."
	}
	return strconv.Quote(string(text))
}
