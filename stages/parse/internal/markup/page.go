package markup

import (
	"bytes"
	"strings"
)

// page collects plain text.
type page struct {
	out []byte
	// quotes counts the open quotations; only the outermost is written.
	quotes int
	// inRow is set within a table's row, which stays on one line.
	inRow bool
}

func (p *page) last() byte {
	if len(p.out) == 0 {
		return '\n'
	}
	return p.out[len(p.out)-1]
}

func (p *page) raw(text string) { p.out = append(p.out, text...) }

// flow writes running text, in which any white space is one space.
func (p *page) flow(text string) {
	for i := range len(text) {
		if c := text[i]; c != ' ' && c != '\n' && c != '\t' {
			p.out = append(p.out, c)
		} else if last := p.last(); last != ' ' && last != '\n' {
			p.out = append(p.out, ' ')
		}
	}
}

func (p *page) endLine() {
	if p.inRow {
		p.flow(" ")
		return
	}
	p.out, p.quotes = bytes.TrimRight(p.out, " "), 0
	if bytes.HasSuffix(p.out, []byte("\n-")) { // The item's text is yet to come.
		p.raw(" ")
	} else if p.last() != '\n' {
		p.raw("\n")
	}
}

func (p *page) line(text string) {
	p.endLine()
	p.raw(text)
	p.endLine()
}

func (p *page) item() {
	p.endLine()
	p.flow("- ")
}

func (p *page) openQuote() {
	if p.quotes++; p.quotes == 1 {
		p.raw(`"`)
	}
}

func (p *page) closeQuote() {
	if p.quotes == 1 {
		p.raw(`"`)
	}
	p.quotes = max(0, p.quotes-1)
}

// openLiteral starts text in a typewriter's font, and returns what ends it. The author may have put quotes around it already.
func (p *page) openLiteral() (end func()) {
	if last := p.last(); p.quotes == 0 && (last == '"' || last == '\'') || bytes.HasSuffix(p.out, []byte("“")) || bytes.HasSuffix(p.out, []byte("«")) {
		return func() {}
	}
	p.openQuote()
	return p.closeQuote
}

// block writes lines as they are. A fence shows where an example ends, unless its headings are among the lines.
func (p *page) block(text string) {
	text = strings.Trim(text, "\n")
	if lower := strings.ToLower(text); !strings.Contains(lower, "input") && !strings.Contains(lower, "output") {
		text = "```\n" + text + "\n```"
	}
	p.endLine()
	p.raw(text + "\n")
}

func (p *page) String() string { return string(p.out) }
