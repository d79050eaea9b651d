package parse

import (
	"slices"
	"strings"

	"stab/stages/spec"
)

var entities = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&", "&quot;", `"`)

// restored undoes what copying from a page does to examples: HTML entities, and a blank line after every line.
func restored(examples []spec.Example, description string) []spec.Example {
	examples = slices.Clone(examples)
	for i := range examples {
		input := &examples[i].Input
		*input = entities.Replace(*input)
		if isDoubleSpaced(*input) && !strings.Contains(description, "empty") && !strings.Contains(description, "blank") {
			*input = strings.ReplaceAll(*input, "\n\n", "\n")
		}
	}
	return examples
}

func isDoubleSpaced(input string) bool {
	input = strings.TrimSpace(input)
	gaps := strings.Count(input, "\n\n")
	return gaps > 1 && strings.Count(input, "\n") == 2*gaps
}
