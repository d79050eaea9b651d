package parse

import (
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

var (
	entities   = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`)
	blankLines = regexp.MustCompile(`(?i)(^|[^-n])(empty|blank) (line|row|string[^.]*(between|before|separat))`)
)

// restored undoes what copying from a page does to examples: HTML entities, and a blank line after every line.
func restored(examples []spec.Example, description string) []spec.Example {
	examples = slices.Clone(examples)
	for i := range examples {
		input := &examples[i].Input
		*input = entities.Replace(*input)
		if !strings.Contains(*input, "\n") { // Its lines may end as on old Macs.
			*input = strings.ReplaceAll(*input, "\r", "\n")
		}
		if doubled, longer := spacing(*input); doubled && (longer || !blankLines.MatchString(description)) {
			*input = strings.ReplaceAll(strings.ReplaceAll(*input, "\n\n\n\n", "\n\n\n"), "\n\n", "\n")
		}
	}
	return examples
}

// spacing reports whether a blank line follows every line, and whether some gap is longer, as a real blank line makes it.
func spacing(input string) (doubled, longer bool) {
	input = strings.TrimSpace(input)
	for i := range len(input) {
		if input[i] == '\n' && input[i-1] != '\n' && input[i+1] != '\n' {
			return false, false
		}
	}
	return strings.Contains(input, "\n"), strings.Contains(input, "\n\n\n")
}
