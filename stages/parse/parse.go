// Package parse reads a problem's statement: the format of its input, the rules on that input,
// its examples, and how its answers are judged.
//
// The work is done in layers, each a package under internal: section splits the statement, notation makes
// its mathematics plain, formula and prose turn it into sentences of tokens, layout finds the format with
// the help of the examples, and rules reads the constraints.
package parse

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/notation"
	"stab/stages/parse/internal/prose"
	"stab/stages/parse/internal/rules"
	"stab/stages/parse/internal/section"
	"stab/stages/spec"
)

// Result is what was read from a statement.
type Result struct {
	Spec spec.Spec
	// Examples are those given to Parse or, without any, those printed in the statement.
	Examples []spec.Example
	Task     spec.Task
}

// Parse reads a statement. The examples are the dataset's public tests, and may be empty.
//
// A statement that cannot be understood gives a Spec whose status is Unknown, with the reason in Unread.
// An error is a refusal: the statement is over 1 MB, is nested absurdly, or has a bound too large to hold.
func Parse(statement string, examples []spec.Example) (Result, error) {
	if len(statement) > mostBytes {
		return Result{}, fmt.Errorf("the statement has %d bytes; at most %d are read", len(statement), mostBytes)
	}
	statement = section.Clean(statement)
	parts := section.Split(statement)
	if len(examples) == 0 {
		examples = parts.Examples
	}
	text, restored, err := tokenize(parts)
	if err != nil {
		return Result{}, err
	}
	result := Result{Examples: examples, Task: readTask(text, parts.Interaction)}
	result.Spec = readSpec(text, withPrinted(examples, parts.Examples), result.Task)
	if len(restored) > 0 && result.Spec.Status != spec.Unknown {
		result.Spec.Notes = append(result.Spec.Notes, "The text has lost its exponents: read "+strings.Join(restored, ", ")+".")
	}
	return result, nil
}

// withPrinted returns the examples to replay. Datasets often keep only the first of those in the statement.
func withPrinted(given, printed []spec.Example) [][]spec.Example {
	all := slices.Clone(given)
	for _, p := range printed {
		if !slices.ContainsFunc(given, func(g spec.Example) bool { return strings.TrimSpace(g.Input) == strings.TrimSpace(p.Input) }) {
			all = append(all, p)
		}
	}
	if len(all) == len(given) {
		return [][]spec.Example{given}
	}
	return [][]spec.Example{all, given}
}

// readSpec tries each set of examples in turn.
func readSpec(text rules.Statement, attempts [][]spec.Example, task spec.Task) spec.Spec {
	switch {
	case task.Interactive:
		return unknown("The problem is interactive, so its input is a dialogue.")
	case text.Described == 0:
		return unknown("The statement does not describe its input.")
	}
	for _, examples := range attempts {
		if l := layout.Read(text.Binding, text.Described, examples); l.Format != nil {
			return rules.Read(text, &l, examples)
		}
	}
	if len(attempts[0]) == 0 {
		return unknown("No format could be read from the description of the input.")
	}
	return unknown("No reading of the description of the input fits the examples.")
}

func unknown(reason string) spec.Spec {
	return spec.Spec{Status: spec.Unknown, Unread: []string{reason}}
}

// tokenize returns the sentences, and the powers in the constraints whose markup it restored.
func tokenize(parts section.Statement) (text rules.Statement, restored []string, err error) {
	headless := strings.TrimSpace(parts.Input) == ""
	if headless {
		parts.Legend, parts.Input = "", parts.Legend
	}
	vocabulary := formula.Vocabulary{Flat: notation.LostMarkup(parts.Input + "\n" + parts.Constraints + "\n" + parts.Legend)}
	sections := [...]string{parts.Input, parts.Constraints, parts.Legend, parts.Output + "\n" + parts.Notes}
	const binding = 2
	var (
		lexemes   [len(sections)][]formula.Lexeme
		sentences [len(sections)][]prose.Sentence
	)
	for i := range sections {
		sections[i] = notation.Normalize(sections[i])
		if lexemes[i] = formula.Lex(sections[i]); i < binding {
			vocabulary.Learn(lexemes[i])
		}
		if err := refuseNesting(lexemes[i]); err != nil {
			return text, nil, err
		}
	}
	for i := range sections {
		if sentences[i] = prose.Read(sections[i], lexemes[i], &vocabulary); i < binding {
			restored = slices.Compact(slices.Sorted(slices.Values(vocabulary.Restored)))
		}
	}
	input, legend := sentences[0], sentences[2]
	if headless {
		legend, input = splitLegend(input)
	}
	text = rules.Statement{Binding: slices.Concat(input, sentences[1]), Described: len(input), Legend: legend, Remarks: sentences[3]}
	return text, restored, refuseTowers(text.Binding)
}

var inputStarts = new(prose.Table[bool]).Add(true, "first|only|single input? line", "input consist|contain|is")

// splitLegend finds where a statement without headings starts to describe its input.
func splitLegend(sentences []prose.Sentence) (legend, input []prose.Sentence) {
	for i := range sentences {
		if _, _, ok := inputStarts.Find(&sentences[i]); ok {
			return sentences[:i], sentences[i:]
		}
	}
	return sentences, nil
}
