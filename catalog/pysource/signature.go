package pysource

import "strings"

// Callable reports whether name is a function that accepts so many positional arguments.
func (l *Library) Callable(name string, arguments int) bool {
	header, ok := strings.CutPrefix(l.blocks[name].header, "def")
	if !ok || strings.TrimLeft(header, " \t") == header {
		return false
	}
	required, accepted := 0, 0
	for _, parameter := range parameters(header) {
		switch {
		case parameter == "" || parameter == "/":
		case parameter == "*" || strings.HasPrefix(parameter, "**"):
			return required <= arguments && arguments <= accepted
		case parameter[0] == '*':
			return required <= arguments
		case strings.Contains(parameter, "="):
			accepted++
		default:
			required++
			accepted++
		}
	}
	return required <= arguments && arguments <= accepted
}

// parameters splits the first bracket of a header at its own commas, without spaces or comments.
func parameters(header string) []string {
	list, depth := []string{""}, 0
	for header != "" {
		text := nextToken(header)
		header = header[len(text):]
		switch {
		case text == "(" || text == "[" || text == "{":
			depth++
		case text == ")" || text == "]" || text == "}":
			if depth--; depth == 0 {
				return list
			}
		case depth != 1 || text[0] == '#':
		case text == ",":
			list = append(list, "")
		default:
			list[len(list)-1] += strings.TrimSpace(text)
		}
	}
	return list
}
