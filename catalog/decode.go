package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// fields maps the keys of an entry to pointers to where their values go.
type fields map[string]any

// documents parses YAML or JSON text.
func documents(text string) ([]yaml.Node, error) {
	if json.Valid([]byte(text)) {
		text = jsonString.ReplaceAllStringFunc(text, requote)
	}
	var roots []yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return roots, nil
		} else if err != nil {
			return nil, explain(err, text)
		}
		if root := document.Content[0]; root.ShortTag() != "!!null" {
			roots = append(roots, *root)
		}
	}
}

var pastingFaults = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile("(?m)^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`\A\s*(//|/\*)`), "JSON has no comments"},
	{regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`), "replace the no-break space by a plain one"},
	{regexp.MustCompile(`(?m)^\t+[\w-]`), "indent with spaces, not tabs"},
}

// explain adds the likely cause to a syntax error, as the parser's own words rarely name it.
func explain(err error, text string) error {
	for _, fault := range pastingFaults {
		if at := fault.pattern.FindStringIndex(text); at != nil {
			return fmt.Errorf("line %d: %s (%w)", 1+strings.Count(text[:at[1]], "\n"), fault.advice, err)
		}
	}
	return err
}

var jsonString = regexp.MustCompile(`"(?:\\.|[^"\\])*"`)

// requote rewrites a JSON string without the escapes that YAML lacks, such as surrogate pairs.
func requote(literal string) string {
	var text string
	if err := json.Unmarshal([]byte(literal), &text); err != nil {
		return literal
	}
	return strconv.Quote(text)
}

// decode fills the fields from a mapping. It goes on after a fault, so that the caller learns the
// entry's id wherever that stands.
func (f fields) decode(node *yaml.Node) error {
	if node.Kind != yaml.MappingNode {
		return fmt.Errorf("expected the keys %s", f.keys())
	}
	var faults []string
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0].Value, pair[1]
		switch target, known := f[key]; {
		case !known:
			faults = append(faults, fmt.Sprintf("unknown key %q (the keys are %s)", key, f.keys()))
		case seen[key]:
			faults = append(faults, fmt.Sprintf("the key %s is given twice", key))
		case !store(value, target):
			faults = append(faults, fmt.Sprintf("%s must be %s", key, describe(target)))
		}
		seen[key] = true
	}
	if len(faults) > 0 {
		return errors.New(strings.Join(faults, "; "))
	}
	return nil
}

// store decodes a value. A number may be quoted or have an exponent, but not a fraction.
func store(value *yaml.Node, target any) bool {
	if _, ok := target.(*Priorities); ok {
		for _, number := range value.Content {
			number.Tag, number.Style = "", 0 // JSON quotes its keys.
		}
	}
	whole, isWhole := target.(*int64)
	if tag := value.ShortTag(); !isWhole || tag == "!!int" || tag == "!!null" {
		return value.Decode(target) == nil
	}
	number, err := strconv.ParseFloat(value.Value, 64)
	*whole = int64(number)
	return err == nil && math.Abs(number) < 1<<63 && number == math.Trunc(number)
}

func (f fields) keys() string { return strings.Join(slices.Sorted(maps.Keys(f)), ", ") }

func describe(target any) string {
	switch target.(type) {
	case *[]yaml.Node:
		return "a list of entries"
	case *[]string, *[]Trait:
		return "a list, such as [a, b]"
	case *Priorities:
		return "tests and their priorities, such as {1: 60}"
	case *map[int][]string:
		return "tests and their constructions, such as {4: [a, b]}"
	case *int64:
		return "a whole number"
	case *bool:
		return "true or false"
	default:
		return "text"
	}
}
