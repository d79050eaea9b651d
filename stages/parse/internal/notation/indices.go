package notation

import (
	"regexp"
	"strings"
)

var (
	flatRow   = regexp.MustCompile(`(?m)^(?:\w+ )*([A-Za-z])1,1 +[A-Za-z.]`)
	flatIndex = regexp.MustCompile(`\b([A-Za-z])(\d+|[A-Za-z](?:-1)?),(\d+|[A-Za-z](?:-1)?)\b`)
)

// WithIndices restores c_{1,1} for c1,1 in the texts, if the first has a diagram that lost its subscripts.
func WithIndices(texts ...*string) {
	if !strings.Contains(*texts[0], "1,1 ") {
		return
	}
	bases := ""
	for _, m := range flatRow.FindAllStringSubmatch(*texts[0], -1) {
		bases += m[1]
	}
	for _, text := range texts {
		*text = flatIndex.ReplaceAllStringFunc(*text, func(name string) string {
			if !strings.Contains(bases, name[:1]) {
				return name
			}
			return name[:1] + "_{" + name[1:] + "}"
		})
	}
}
