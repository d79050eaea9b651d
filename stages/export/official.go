package export

import (
	"bytes"
	"slices"
	"strings"

	"stab/dataset"
	"stab/stages/internal/icpc"
	"stab/stages/spec"
)

// soundOfficial returns the official tests that a right submission passes, and notes the rest.
func soundOfficial(p Problem, outcome *Outcome) []dataset.Test {
	// Where the examples draw with dots, a test may well end in some.
	dotted := slices.ContainsFunc(p.Tests, func(t dataset.Test) bool { return t.Kind == dataset.Public && strings.Contains(t.Input+t.Output, "..") })
	return slices.DeleteFunc(slices.Clone(p.Tests), func(t dataset.Test) bool {
		switch validity := p.Audit[t.ID]; {
		case t.Kind == dataset.Mutated: // They often break the statement in ways that no rule shows.
		case t.Kind == dataset.Public || p.JuryTests:
			return false
		case !dotted && (isCutShort(t.Output) || isCutShort(t.Input) && validity != spec.Valid):
			outcome.note("the official test %s is left out: it is cut short", t.ID)
		case validity == spec.Invalid:
			outcome.note("the official test %s is left out: it breaks the statement", t.ID)
		default:
			return false
		}
		return true
	})
}

// isCutShort recognises a long test as judges' pages show it.
func isCutShort(text string) bool {
	rest, cut := strings.CutSuffix(strings.TrimSpace(text), "...")
	return cut && rest != "" && !strings.Contains(rest, "..")
}

// unixText gives a data file the line ends that judges demand.
func unixText(content icpc.Content) icpc.Content {
	return func() ([]byte, error) {
		data, err := content()
		if bytes.IndexByte(data, '\r') >= 0 {
			data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), nil)
		}
		if !bytes.HasSuffix(data, []byte("\n")) {
			data = append(slices.Clip(data), '\n')
		}
		return data, err
	}
}
