package python

import (
	"iter"
	"strings"
)

// identifiers yields the names in code, other than attributes and what is in comments and plain
// strings. The text of an f-string counts as code.
func identifiers(code string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(code) {
			for at := 0; at < len(line) && line[at] != '#'; {
				start := at
				switch at++; {
				case line[start] == '"':
					at = start + stringLength(line[start:])
				case strings.HasPrefix(line[start:], `f"`) && (start == 0 || !inName(line[start-1])):
					at++
				case startsName(line[start]):
					for at < len(line) && inName(line[at]) {
						at++
					}
					if (start == 0 || line[start-1] != '.') && !yield(line[start:at]) {
						return
					}
				}
			}
		}
	}
}

// stringLength measures the string that opens a line. One that does not close there is its quote alone.
func stringLength(line string) int {
	const triple = `"""`
	if rest, ok := strings.CutPrefix(line, triple); ok {
		if end := strings.LastIndex(rest, triple); end >= 0 {
			return end + 2*len(triple)
		}
	}
	for at := 1; at < len(line); at++ {
		switch line[at] {
		case '\\':
			at++
		case '"':
			return at + 1
		}
	}
	return 1
}

func startsName(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' }

func inName(c byte) bool { return startsName(c) || '0' <= c && c <= '9' }
