package markup

import (
	"strings"
)

// latex reads a document from left to right. Commands that it does not know are left for the reader of notations.
type latex struct {
	page
	rest string
	// closers holds what to do at the end of each open group.
	closers []func()
	// tables counts the open tables.
	tables int
	// inSingle is set after a ` that a ' is to close.
	inSingle bool
}

func fromLaTeX(text string) (string, error) {
	text, err := expandMacros(withoutComments(text))
	if err != nil {
		return "", err
	}
	l := latex{rest: text}
	for l.rest != "" {
		if l.step(); len(l.closers) > MostNesting {
			return "", errNesting
		}
	}
	l.endLine()
	return l.String(), nil
}

// withoutComments drops each % and the rest of its line, except in verbatim text.
func withoutComments(text string) string {
	var out strings.Builder
	verbatim, cut := false, false
	for line := range strings.Lines(text) {
		if cut && strings.TrimSpace(line) == "" {
			out.WriteByte('\n') // The comment took the first of the two line ends that close a paragraph.
		}
		cut = false
		verbatim = (verbatim || containsAny(line, `\begin{verbatim}`, `\begin{lstlisting}`)) && !containsAny(line, `\end{verbatim}`, `\end{lstlisting}`)
		for i := 0; i < len(line) && !verbatim; i++ {
			switch {
			case strings.HasPrefix(line[i:], `\verb`) && i+len(`\verb|`) < len(line):
				i += len(`\verb|`) + max(0, strings.IndexByte(line[i+len(`\verb|`):], line[i+len(`\verb`)]))
			case line[i] == '\\':
				i++
			case line[i] == '%':
				line, cut = line[:i], true
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

func (l *latex) accept(prefix string) (ok bool) {
	l.rest, ok = strings.CutPrefix(l.rest, prefix)
	return ok
}

func (l *latex) step() {
	if plain := strings.IndexAny(l.rest, "\\${}&~`'<>\n"); plain != 0 {
		if plain < 0 {
			plain = len(l.rest)
		}
		l.flow(l.rest[:plain])
		l.rest = l.rest[plain:]
		return
	}
	switch {
	case l.formula(), l.quote():
	case l.accept("\n"):
		if l.rest = strings.TrimLeft(l.rest, " \t"); strings.HasPrefix(l.rest, "\n") {
			l.endLine()
		}
		l.flow(" ")
	case l.accept("~"):
		l.flow(" ")
	case l.accept("{"):
		l.closers = append(l.closers, func() {})
	case l.accept("}"):
		if last := len(l.closers) - 1; last >= 0 {
			l.closers[last]()
			l.closers = l.closers[:last]
		}
	case l.tables > 0 && l.accept("&"):
		l.flow(CellBreak)
	case l.accept(`\\`):
		l.option()
		l.endRow(l.tables > 0)
	case l.accept(`\`):
		l.command()
	default:
		l.flow(l.rest[:1])
		l.rest = l.rest[1:]
	}
}

func (l *latex) endRow(more bool) {
	l.inRow = false
	l.endLine()
	l.inRow = more
}

var mathDelimiters = [...][2]string{{"$$$", "$$$"}, {"$$", "$$"}, {"$", "$"}, {`\(`, `\)`}, {`\[`, `\]`}}

// formula copies mathematics onto one line.
func (l *latex) formula() bool {
	for _, d := range mathDelimiters {
		if l.accept(d[0]) {
			l.math(l.until(d[1]))
			return true
		}
	}
	return false
}

func (l *latex) math(source string) {
	if l.quotes > 0 {
		source = strings.ReplaceAll(source, `\texttt`, `\text`)
	}
	l.flow("$" + source + "$")
}

// until takes the text up to a closer, or all that is left.
func (l *latex) until(closer string) (text string) {
	text, l.rest, _ = strings.Cut(l.rest, closer)
	return text
}

func (l *latex) quote() bool {
	switch {
	case l.accept("``"), l.accept("<<"):
		l.openQuote()
	case l.inSingle && l.accept("'"):
		l.inSingle = false
		l.closeQuote()
	case l.quotes > 0 && (l.accept("''") || l.accept(">>")):
		l.closeQuote()
	case l.accept("''"):
		l.raw(`"`)
	case l.accept("`"):
		l.inSingle = true
		l.openQuote()
	default:
		return false
	}
	return true
}

// argument takes a group in braces, if one follows.
func (l *latex) argument() (text string) {
	text, l.rest = cutGroup(l.rest)
	return text
}

// cutGroup returns what is within the braces that the text starts with, and what follows them.
func cutGroup(text string) (group, rest string) {
	trimmed := strings.TrimLeft(text, " \t\n")
	if !strings.HasPrefix(trimmed, "{") {
		return "", text
	}
	for i, depth := 0, 0; i < len(trimmed); i++ {
		switch trimmed[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return trimmed[1:i], trimmed[i+1:]
			}
		}
	}
	return trimmed[1:], ""
}

// option takes an argument in square brackets, if one follows.
func (l *latex) option() string {
	if !l.accept("[") {
		return ""
	}
	return l.until("]")
}

// group reads the coming group as text, and calls end after it.
func (l *latex) group(end func()) {
	if l.rest = strings.TrimLeft(l.rest, " "); l.accept("{") {
		l.closers = append(l.closers, end)
	} else {
		end()
	}
}

func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && isLetter(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
