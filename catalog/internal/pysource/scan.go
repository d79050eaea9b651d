package pysource

import (
	"fmt"
	"regexp"
	"strings"
)

// line is a logical line: physical ones joined by brackets, backslashes or long strings.
type line struct {
	number int
	text   string
	// names are the identifiers outside strings and comments, less attributes.
	names []string
}

const stringPattern = `"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`

var (
	token      = regexp.MustCompile(`(?s)^(?:#[^\n]*|(?i:[rbuf]{0,2})(?:` + stringPattern + `)|\.?[\pL\pN_]+|\\\n| +|.)`)
	identifier = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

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
		default:
			current.names = append(current.names, namesIn(text)...)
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

func nextToken(source string) string {
	if strings.IndexByte(" \n()[]{}:,=+-*/<>", source[0]) >= 0 {
		return source[:1]
	}
	return token.FindString(source)
}

// namesIn gives the identifier that a token is, or every word of an f-string.
func namesIn(text string) []string {
	if strings.IndexByte("#. :,=", text[0]) >= 0 {
		return nil
	}
	if quote := strings.IndexAny(text, `"'`); quote >= 0 {
		if !strings.ContainsAny(text[:quote], "fF") {
			return nil
		}
		text = text[quote:]
	}
	return identifier.FindAllString(text, -1)
}
