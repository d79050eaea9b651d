// Package prose turns normalised text into sentences of words, formulas and quotations,
// and matches phrases in them.
package prose

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
)

// Kind is the kind of a Token.
type Kind uint8

// The kinds of tokens.
const (
	// Word has its stem in Text.
	Word Kind = iota + 1
	// Math has an Expr, and Relation a Chain.
	Math
	Relation
	Quote
	Mark
)

// Token is a word, a whole formula, a quotation or a punctuation mark.
type Token struct {
	// Text is empty for formulas; Raw is the token as written, without its quotes.
	Text, Raw string
	Expr      *formula.Node
	Chain     *formula.Chain
	Kind      Kind
	// Plural is set when the stem lost an s.
	Plural bool
	// Spaced is set when white space comes before the token, and Aside within parentheses.
	Spaced, Aside bool
	bucket        uint8
}

// In reports whether the token is one of the words or marks.
func (t Token) In(words *Set) bool {
	return words.holds(t.bucket, t.Text) && t.Kind != Quote
}

// Is reports whether the token is the word or mark.
func (t Token) Is(text string) bool { return t.Kind != Quote && t.Text == text }

// Name returns the token's expression if that is a bare name.
func (t Token) Name() *formula.Node {
	if t.Kind == Math && t.Expr.Kind == formula.Name {
		return t.Expr
	}
	return nil
}

// IsDots reports whether the token is an ellipsis.
func (t Token) IsDots() bool { return t.Kind == Math && t.Expr.Kind == formula.Dots }

// Quantity returns the expression of a formula or of a number in words, or nil.
func (t Token) Quantity() *formula.Node {
	if t.In(numberWords) {
		return numbers[t.Text]
	}
	if t.Kind == Math && t.Expr.Kind <= formula.Function {
		return t.Expr
	}
	return nil
}

// Sentence is a sentence, or a line that lacks a full stop.
type Sentence struct {
	Text   string
	Tokens []Token
}

// At returns the token at i, or the zero Token beyond the ends.
func (s *Sentence) At(i int) Token {
	if i < 0 || i >= len(s.Tokens) {
		return Token{}
	}
	return s.Tokens[i]
}

// Has reports whether any of the words is in the sentence.
func (s *Sentence) Has(words *Set) bool { return s.Find(words, 0, len(s.Tokens)) >= 0 }

// Find returns the position of the first of the words within [from, to), or -1.
func (s *Sentence) Find(words *Set, from, to int) int {
	for i := max(from, 0); i < min(to, len(s.Tokens)); i++ {
		if t := &s.Tokens[i]; words.holds(t.bucket, t.Text) && t.Kind != Quote {
			return i
		}
	}
	return -1
}

// Says is Has for a few words that need no Set.
func (s *Sentence) Says(words ...string) bool { return s.Between(0, len(s.Tokens), words...) }

// Between reports whether any of the words is within [from, to).
func (s *Sentence) Between(from, to int, words ...string) bool {
	for i := max(from, 0); i < min(to, len(s.Tokens)); i++ {
		if s.Tokens[i].Kind != Quote && slices.Contains(words, s.Tokens[i].Text) {
			return true
		}
	}
	return false
}

// longestSentence bounds the tokens of a sentence, so that work within one is constant.
const longestSentence = 250

// Read divides text, already split into lexemes, into sentences.
func Read(text string, lexemes []formula.Lexeme, vocabulary *formula.Vocabulary) []Sentence {
	r := reader{text: text, tokens: make([]Token, 0, len(lexemes))}
	spans := vocabulary.Find(lexemes)
	for i := 0; i < len(lexemes); {
		l := lexemes[i]
		if len(spans) > 0 && spans[0].From == i {
			r.formula(spans[0], l, lexemes[spans[0].To-1])
			i, spans = spans[0].To, spans[1:]
			continue
		}
		switch {
		case r.endsSentence(lexemes, i):
			if l.Class != formula.Newline {
				r.end = l.End
			}
			r.flush()
		case l.Class != formula.Newline:
			r.plain(l)
		}
		i++
	}
	r.flush()
	return r.sentences
}

type reader struct {
	text      string
	sentences []Sentence
	// tokens[first:] and text[start:end] are the open sentence.
	tokens     []Token
	first      int
	start, end int32
	depth      int
}

func (r *reader) add(t Token, first, last formula.Lexeme) {
	if len(r.tokens)-r.first >= longestSentence {
		r.flush()
	}
	if len(r.tokens) == r.first {
		r.start = first.Start
	}
	t.Spaced, t.Aside, r.end = first.Spaced, r.depth > 0, last.End
	t.bucket = bucket(t.Text)
	r.tokens = append(r.tokens, t)
}

var rangeWords = Words("range between from")

func (r *reader) formula(span formula.Span, first, last formula.Lexeme) {
	t := Token{Kind: Math, Expr: span.Expr, Chain: span.Chain, Raw: r.text[first.Start:last.End]}
	if span.Chain != nil {
		t.Kind = Relation
	}
	if open := r.tokens[r.first:]; t.IsDots() && len(open) > 1 && open[len(open)-1].Quantity() != nil && open[len(open)-2].In(rangeWords) {
		t = Token{Kind: Word, Text: "to", Raw: t.Raw} // "in the range 1..n"
	}
	r.add(t, first, last)
}

func (r *reader) plain(l formula.Lexeme) {
	t := Token{Kind: Mark, Text: l.Text, Raw: l.Text}
	switch {
	case l.Class == formula.Word:
		t.Kind = Word
		t.Text, t.Plural = stem(l.Text)
	case l.Class == formula.Quotation:
		t.Kind = Quote
	case len(r.tokens) == r.first && (l.Is("*") || l.Is("-")): // a bullet
		return
	case l.Is("("):
		r.depth++
	case l.Is(")"):
		defer func() { r.depth = max(0, r.depth-1) }()
	}
	r.add(t, l, l)
}

func (r *reader) flush() {
	if end := len(r.tokens); end > r.first {
		text := r.text[r.start:r.end]
		if strings.Contains(text, "  ") || strings.Contains(text, "\n") {
			text = strings.Join(strings.Fields(text), " ")
		}
		r.sentences = append(r.sentences, Sentence{Text: text, Tokens: r.tokens[r.first:end:end]})
		r.first = end
	}
	r.depth = 0
}

// wrapWidth is the least length of a line that may have been broken in mid-sentence.
const wrapWidth = 55

func (r *reader) endsSentence(lexemes []formula.Lexeme, i int) bool {
	l, next := lexemes[i], formula.Lexeme{Class: formula.Newline, Text: "\n"}
	if i+1 < len(lexemes) {
		next = lexemes[i+1]
	}
	capital := next.Class == formula.Word && next.Text[0] <= 'Z'
	switch {
	case l.Class == formula.Newline:
		wrapped := r.end-r.start >= wrapWidth && i > 0 && !lexemes[i-1].Is(":") && (next.Class == formula.Word && !capital && len(next.Text) > 1 || next.Is("("))
		return !wrapped && !r.dangles(lexemes, i)
	case l.Is("."):
		// A dot with space on both sides may be a character of a grid.
		return capital || next.Class == formula.Newline || !l.Spaced && next.Spaced
	case l.Is("!"), l.Is("?"):
		return !l.Spaced && capital
	}
	return false
}

// danglers cannot end a sentence.
var danglers = Words("the of and or at to than is between with most least each in not by that which contain exceed")

// dangles reports whether the line that ends at i has broken off within a phrase or a parenthesis.
func (r *reader) dangles(lexemes []formula.Lexeme, i int) bool {
	const shortest = 4
	next := i + 1
	if next < len(lexemes) && lexemes[next].Class == formula.Newline {
		next++
	}
	if len(r.tokens)-r.first < shortest || next >= len(lexemes) || i > 1 && lexemes[i-1].Class == formula.Newline && lexemes[i-2].Class == formula.Newline {
		return false
	}
	l, last := lexemes[next], r.tokens[len(r.tokens)-1]
	if l.Class == formula.Newline || l.Is("-") || l.Is("*") || l.Class == formula.Word && len(l.Text) > 2 && l.Text[0] <= 'Z' {
		return false
	}
	return last.In(danglers) || r.depth > 0 && last.Is(",")
}
