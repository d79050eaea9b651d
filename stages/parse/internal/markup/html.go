package markup

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tag matches what can only be a tag, unlike the "<b and c>" of careless formulas.
var tag = regexp.MustCompile(`^<(?:[!?]|/?([a-zA-Z][a-zA-Z0-9-]*)(?:\s*/?>|\s+[a-zA-Z:-]+\s*=\s*["'\w]))`)

var mathElements = strings.Fields("semantics mrow mi mo mn ms mtext msub msup msubsup mfrac mspace mstyle")

// escapeStrayBrackets keeps a tokenizer from swallowing the text after a bare <.
func escapeStrayBrackets(text string) string {
	const longestHead = 80
	var out strings.Builder
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 {
			return out.String() + text
		}
		out.WriteString(text[:at])
		m := tag.FindStringSubmatch(text[at:min(len(text), at+longestHead)])
		if m != nil && (m[1] == "" || atom.Lookup([]byte(strings.ToLower(m[1]))) != 0 || slices.Contains(mathElements, m[1])) {
			out.WriteByte('<')
		} else {
			out.WriteString("&lt;")
		}
		text = text[at+1:]
	}
}

// element is an open element, and what to do at its end.
type element struct {
	name string
	end  func()
}

type htmlReader struct {
	page
	open []element
	// hidden is set within an element that is not read, foreign within the statement in another language, and preformatted within a pre.
	hidden, foreign, preformatted bool
}

func fromHTML(text string) (string, error) {
	var h htmlReader
	tokens := html.NewTokenizer(strings.NewReader(escapeStrayBrackets(text)))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		switch t := tokens.Token(); kind {
		case html.TextToken:
			h.text(t.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			if h.start(t); len(h.open) > MostNesting {
				return "", errNesting
			}
		case html.EndTagToken:
			h.close(t.Data)
		default:
		}
	}
	h.closeFrom(0)
	h.endLine()
	return h.String(), nil
}

func (h *htmlReader) text(text string) {
	switch text = strings.ReplaceAll(text, "\u00a0", " "); {
	case h.hidden:
	case h.preformatted:
		h.raw(text)
	default:
		h.flow(text)
	}
}

func (h *htmlReader) close(name string) {
	for i, e := range slices.Backward(h.open) {
		if e.name == name {
			h.closeFrom(i)
			return
		}
	}
}

func (h *htmlReader) closeFrom(depth int) {
	for _, e := range slices.Backward(h.open[depth:]) {
		e.end()
	}
	h.open = h.open[:depth]
}

func (h *htmlReader) start(t html.Token) {
	switch t.Data {
	case "meta", "link", "input", "col", "wbr":
		return
	case "br", "hr":
		if h.preformatted {
			h.text("\n")
		} else if !h.hidden {
			h.endLine()
		}
		return
	case "img":
		h.text("<image>")
		return
	case "p", "li", "td", "th", "tr", "dt", "dd": // Their end tags are optional.
		for last := len(h.open) - 1; last >= 0 && endsAt(h.open[last].name, t.Data); last-- {
			h.closeFrom(last)
		}
	}
	h.open = append(h.open, element{t.Data, h.enter(t)})
	if t.Type == html.SelfClosingTagToken {
		h.close(t.Data)
	}
}

func endsAt(open, next string) bool {
	isCell := func(name string) bool { return name == "td" || name == "th" }
	return open == next || open == "p" || isCell(open) && (isCell(next) || next == "tr") || open[0] == 'd' && next[0] == 'd' && len(open) == 2
}

func attribute(t html.Token, key string) string {
	if i := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == key }); i >= 0 {
		return t.Attr[i].Val
	}
	return ""
}

// enter starts an element, and returns what ends it.
func (h *htmlReader) enter(t html.Token) (end func()) {
	class, was := attribute(t, "class"), h.hidden
	switch {
	case strings.Contains(class, "lang-ja") && !h.foreign:
		h.hidden, h.foreign = true, true
		return func() { h.hidden, h.foreign = was, false }
	case t.Data == "annotation", t.Data == "script" && strings.HasPrefix(attribute(t, "type"), "math/tex"):
		h.hidden = h.foreign // It is the source of a formula whose rendering is hidden.
		return func() { h.hidden = was }
	case was, slices.Contains(unread, t.Data), containsAny(class, "MathJax", "katex", "btn-copy", "copier"):
		h.hidden = true
		return func() { h.hidden = was }
	case h.preformatted && t.Data != "sub" && t.Data != "sup":
		if t.Data == "div" {
			return h.endLine
		}
		return func() {}
	case t.Data == "code", t.Data == "tt", t.Data == "kbd", t.Data == "samp", strings.Contains(class, "font-style-tt"):
		return h.code()
	}
	return h.structure(t.Data)
}

var unread = strings.Fields("head script style button nav footer")

// code quotes literal text, unless it turns out to be a formula or a name.
func (h *htmlReader) code() (end func()) {
	start, quotes := len(h.out), h.quotes
	closeQuote := h.openLiteral()
	from := len(h.out)
	return func() {
		if from <= len(h.out) && containsAny(string(h.out[from:]), "<=", "≤", " < ") {
			h.out, h.quotes = slices.Delete(h.out, start, from), quotes
			return
		}
		closeQuote()
	}
}

func (h *htmlReader) structure(name string) (end func()) {
	switch name {
	case "sup", "sub":
		h.raw(map[string]string{"sup": "^{", "sub": "_{"}[name])
		return func() { h.raw("}") }
	case "h1", "h2", "h3", "h4", "h5", "h6":
		h.endLine()
		h.raw("## ")
	case "li":
		h.item()
	case "tr":
		h.endLine()
		h.inRow = true
		return func() { h.inRow = false; h.endLine() }
	case "td", "th":
		if h.last() != '\n' {
			h.flow(CellBreak)
		}
		return func() {}
	case "pre":
		outer := h.page
		h.page, h.preformatted = page{}, true
		return func() {
			text := h.String()
			h.page, h.preformatted = outer, false
			h.inRow = false
			h.block(text)
		}
	case "p", "div", "ul", "ol", "dl", "dt", "dd", "table", "section", "blockquote", "center":
		h.endLine()
	default:
		return func() {}
	}
	return h.endLine
}
