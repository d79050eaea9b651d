package markup

import (
	"fmt"
	"regexp"
	"strings"
)

// mostGrowth is how many bytes the macros of a document may add to it.
const mostGrowth = 1 << 20

var definition = regexp.MustCompile(`^\\(?:(?:re)?newcommand\*?|providecommand|def)\s*(?:\{\\([a-zA-Z]+)\}|\\([a-zA-Z]+))(\[\d\]|(?:#\d)+)?`)

// expandMacros replaces the author's own commands without arguments, such as \maxn, and drops all definitions.
func expandMacros(text string) (string, error) {
	if !containsAny(text, "newcommand", "providecommand", `\def`) {
		return text, nil
	}
	e := expander{macros: map[string]string{}}
	if text = e.expand(text, true); e.growth > mostGrowth {
		return "", fmt.Errorf("the statement's macros add more than %d bytes to it", mostGrowth)
	}
	return text, nil
}

type expander struct {
	// macros holds bodies that are expanded already, so none can call itself.
	macros map[string]string
	growth int
}

func (e *expander) expand(text string, defining bool) string {
	const longestHead = 80
	var out strings.Builder
	for e.growth <= mostGrowth {
		at := strings.IndexByte(text, '\\')
		if at < 0 || at == len(text)-1 {
			break
		}
		out.WriteString(text[:at])
		text = text[at:]
		if m := definition.FindStringSubmatch(text[:min(len(text), longestHead)]); m != nil && defining {
			var body string
			if body, text = cutGroup(text[len(m[0]):]); m[3] == "" {
				e.macros[m[1]+m[2]] = e.expand(body, false)
			}
			continue
		}
		name, rest := cutName(text[1:])
		if body, defined := e.macros[name]; defined {
			out.WriteString(body)
			text, e.growth = strings.TrimPrefix(rest, "{}"), e.growth+len(body)
			continue
		}
		end := 1 + max(1, len(name))
		out.WriteString(text[:end])
		text = text[end:]
	}
	return out.String() + text
}
