package pysource

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// line is a logical line: physical ones joined by brackets, backslashes or long strings.
type line struct {
	number int
	text   string
}

// scan splits source, which ends in a newline, into logical lines.
func scan(source string) ([]line, error) {
	var lines []line
	current, start, depth := line{number: 1}, 0, 0
	for at := 0; at < len(source); {
		text := nextToken(source[at:])
		at += len(text)
		switch text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		case `"`, "'":
			return nil, fmt.Errorf("line %d: a string is never closed", current.number)
		case "\n":
			if depth == 0 {
				current.text, start = source[start:at], at
				lines = append(lines, current)
				current = line{number: current.number + strings.Count(current.text, "\n")}
			}
		}
		if depth < 0 {
			return nil, fmt.Errorf("line %d: %s closes nothing", current.number, text)
		}
	}
	if start < len(source) {
		return nil, fmt.Errorf("line %d: the statement is never finished", current.number)
	}
	return lines, nil
}

// nextToken returns the comment, string, word, attribute, line continuation or single character
// that source starts with. A string that is never closed is its quote alone.
func nextToken(source string) string {
	first, size := utf8.DecodeRuneInString(source)
	switch {
	case first == '#':
		text, _, _ := strings.Cut(source, "\n")
		return text
	case first == '"' || first == '\'':
		size = max(1, stringLength(source))
	case strings.HasPrefix(source, "\\\n"):
		size = 2
	case first == '.' || inName(first):
		size = len(source) - len(strings.TrimLeftFunc(source[size:], inName))
		if isPrefix := size <= 2 && strings.Trim(source[:size], "rbufRBUF") == ""; isPrefix {
			size += stringLength(source[size:])
		}
	}
	return source[:size]
}

// stringLength measures the string that source starts with, or returns 0.
func stringLength(source string) int {
	for _, quote := range []string{`"""`, "'''", `"`, "'"} {
		if !strings.HasPrefix(source, quote) {
			continue
		}
		for at := len(quote); at < len(source) && (source[at] != '\n' || len(quote) > 1); at++ {
			if source[at] == '\\' {
				at++
			} else if strings.HasPrefix(source[at:], quote) {
				return at + len(quote)
			}
		}
		break
	}
	return 0
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// Names lists the identifiers in code, other than attributes and what is in comments and plain
// strings. Every word of an f-string counts.
func Names(code string) []string {
	var names []string
	for code != "" {
		text := nextToken(code)
		code = code[len(text):]
		first, _ := utf8.DecodeRuneInString(text)
		if first != '_' && !unicode.IsLetter(first) {
			continue
		}
		if quote := strings.IndexAny(text, `"'`); quote < 0 {
			names = append(names, text)
		} else if strings.ContainsAny(text[:quote], "fF") {
			names = append(names, strings.FieldsFunc(text[quote:], func(r rune) bool { return !inName(r) })...)
		}
	}
	return names
}
