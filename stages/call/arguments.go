package call

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"stab/stages/spec"
)

// argument is one parameter of the function, and what has been learnt of it.
type argument struct {
	name string
	// depth counts the lists around its values. A list of characters counts as a string.
	depth int
	cell  spec.Type
	cells spec.Cells
	// isNodes is set for a linked list or a binary tree, and isTree for the latter.
	isNodes, isTree bool
	// samples are its values in the examples.
	samples []any

	// labels are the statement's names for the columns of a short row, if it has any.
	labels []string
	// fields hold its values: one, or one for each column.
	fields []string
	// isRagged is set where each of its rows has a length of its own.
	isRagged bool
	// graph gathers what is said of a list of edges; nil while nothing is.
	graph *spec.Graph
	// graphSource is the sentence that last added to graph.
	graphSource string
}

func (a *argument) isString() bool { return a.cell == spec.Word || a.cell == spec.Text }

// levels counts the lengths that it has: those of its lists, and that of its strings.
func (a *argument) levels() int {
	if a.isString() {
		return a.depth + 1
	}
	return a.depth
}

var (
	listType  = regexp.MustCompile(`(?i)\b(list|sequence)\[`)
	cellType  = regexp.MustCompile(`^[\]'" ]*(?:Optional\[|typing\.|[lL]ist\[|Sequence\[|['"])*(\w+)[\]'" ]*(\| *None)?$`)
	cellTypes = map[string]spec.Type{"int": spec.Int, "bool": spec.Int, "float": spec.Real, "str": spec.Word, "ListNode": spec.Int, "TreeNode": spec.Int}
)

// describe gives each parameter its type, from its annotation or else from the examples.
func describe(s signature, examples []spec.Example, text string) ([]*argument, error) {
	if len(s.parameters) == 0 {
		return nil, errNoArgument
	}
	var all []*argument
	for i, p := range s.parameters {
		a := &argument{name: p.name, samples: samplesAt(i, len(s.parameters), examples)}
		a.annotate(p.annotation)
		if a.cell == "" {
			walk(a.samples, -1, a.infer)
		}
		if a.cell == "" || a.depth > 2 || !identifier.MatchString(a.name) {
			return nil, fmt.Errorf("%s is not a number, a string, a list of them or of lists of them, a linked list or a binary tree", p.name)
		}
		if a.isString() {
			a.refineStrings(text)
		}
		all = append(all, a)
	}
	return all, nil
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (a *argument) annotate(annotation string) {
	m := cellType.FindStringSubmatch(annotation)
	if m == nil {
		return
	}
	a.cell, a.depth = cellTypes[m[1]], len(listType.FindAllString(annotation, -1))
	switch m[1] {
	case "bool":
		a.cells = spec.Booleans
	case "ListNode", "TreeNode":
		a.depth, a.isNodes, a.isTree = a.depth+1, true, m[1] == "TreeNode"
		if a.isTree && a.depth > 1 {
			a.depth++ // A list of trees has no layout.
		}
	}
}

func samplesAt(position, count int, examples []spec.Example) (samples []any) {
	for _, example := range examples {
		lines := strings.Split(strings.TrimSpace(example.Input), "\n")
		var value any
		if len(lines) != count {
			continue
		}
		decoder := json.NewDecoder(strings.NewReader(lines[position]))
		if decoder.UseNumber(); decoder.Decode(&value) == nil {
			samples = append(samples, value)
		}
	}
	return samples
}

// walk visits a value and all within it, with the number of lists around each.
func walk(value any, depth int, visit func(value any, depth int)) {
	if depth >= 0 {
		visit(value, depth)
	}
	if items, ok := value.([]any); ok {
		for _, item := range items {
			walk(item, depth+1, visit)
		}
	}
}

// infer takes the type of one value. Examples of mixed types are refused later, when they are replayed.
func (a *argument) infer(value any, depth int) {
	switch value := value.(type) {
	case json.Number:
		if a.cell = cmp.Or(a.cell, spec.Int); strings.ContainsAny(string(value), ".eE") {
			a.cell = spec.Real
		}
	case string:
		a.cell = spec.Word
	case bool:
		a.cell, a.cells = spec.Int, spec.Booleans
	default:
		return
	}
	a.depth = depth
}

// refineStrings recognises lists of characters, and strings with spaces.
func (a *argument) refineStrings(text string) {
	strs, longest := 0, 0
	walk(a.samples, -1, func(value any, _ int) {
		if s, ok := value.(string); ok {
			if strs, longest = strs+1, max(longest, utf8.RuneCountInString(s)); s == "" {
				longest = 2
			}
			if strings.Contains(s, " ") {
				a.cell = spec.Text
			}
		}
	})
	ownLength := regexp.MustCompile(`\b` + a.name + strings.Repeat(`\[\w+\]`, a.depth) + `\.length|\b` + a.name + `\[\w\] ==? \[`)
	if a.depth > 0 && strs > 0 && longest == 1 && !ownLength.MatchString(text) {
		a.depth, a.cells = a.depth-1, spec.Letters
	}
	if a.depth == 2 { // Several share a line.
		a.cell = spec.Word
	}
}

// lengthsAt lists the lengths that the examples have at a level, from 0.
func (a *argument) lengthsAt(level int) (lengths [][]int) {
	for _, sample := range a.samples {
		var found []int
		walk(sample, 0, func(value any, depth int) {
			switch items, isList := value.([]any); {
			case depth != level:
			case isList:
				found = append(found, len(items))
			default:
				text, _ := value.(string)
				found = append(found, utf8.RuneCountInString(text))
			}
		})
		lengths = append(lengths, slices.Compact(found))
	}
	return lengths
}

func (r *reader) argument(name string) *argument {
	if i := slices.IndexFunc(r.arguments, func(a *argument) bool { return a.name == name }); i >= 0 {
		return r.arguments[i]
	}
	return nil
}

func (r *reader) where(match func(*argument) bool) []*argument {
	return slices.DeleteFunc(slices.Clone(r.arguments), func(a *argument) bool { return !match(a) })
}
