// Package parse reads a problem's statement: the format of its input, the rules on that input,
// its examples, and how its answers are judged.
//
// The work is done in layers, each a package under internal: markup makes the text plain, section splits it, notation makes
// its mathematics plain, formula and prose turn it into sentences of tokens, layout finds the format with
// the help of the examples, and rules reads the constraints.
package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/markup"
	"stab/stages/parse/internal/notation"
	"stab/stages/parse/internal/prose"
	"stab/stages/parse/internal/rules"
	"stab/stages/parse/internal/section"
	"stab/stages/spec"
)

// Edition changes with a release whose reader calls other tests valid, so that a resumed run keeps no old verdict.
const Edition = "2"

// Result is what was read from a statement.
type Result struct {
	Spec spec.Spec
	// Examples are those given to Parse or, without any, those printed in the statement.
	Examples []spec.Example
	Task     spec.Task
	// Sentences are those that speak of the input.
	Sentences []spec.Sentence
}

// Parse reads a statement. The examples are the dataset's public tests, and may be empty.
//
// A statement that cannot be understood gives a Spec whose status is Unknown, with the reason in Unread.
// An error is a refusal: the statement is over 1 MiB, is nested absurdly, or has a bound too large to hold.
func Parse(statement string, examples []spec.Example) (Result, error) {
	statement, err := plainText(statement)
	if err != nil {
		return Result{}, err
	}
	parts := section.Split(statement)
	width := markup.WrapWidth(parts.Legend, parts.Input, parts.Output)
	for _, part := range []*string{&parts.Legend, &parts.Input, &parts.Output, &parts.Notes} {
		*part = markup.Unwrap(*part, width)
	}
	if len(examples) == 0 {
		examples = parts.Examples
	}
	examples, parts.Examples = restored(examples, parts.Input), restored(parts.Examples, parts.Input)
	scripts := notation.Inspect(cmp.Or(parts.Input, parts.Legend)+"\n"+parts.Constraints, parts.Legend, parts.Output)
	result, powers, err := read(parts, examples, scripts == notation.Lost)
	if err != nil || len(powers) == 0 || scripts == notation.Kept || result.Spec.Status == spec.Unknown {
		return result, err
	}
	note := "The text has lost its exponents, so these are read as powers: "
	if scripts == notation.Doubtful {
		// Examples that break a bound of 105 show that it was a power.
		if flat, _, err := read(parts, examples, true); err == nil && len(flat.Spec.Unread) < len(result.Spec.Unread) {
			result = flat
		} else {
			note = "Nothing shows that the text has lost its exponents, so these are not read as powers: "
		}
	}
	result.Spec.Notes = append(result.Spec.Notes, note+strings.Join(powers, ", ")+".")
	return result, nil
}

// ReadTask reads only how a statement's programs are run and judged. It also returns the statement as plain text.
func ReadTask(statement string) (task spec.Task, plain string, err error) {
	if plain, err = plainText(statement); err != nil {
		return task, "", err
	}
	parts := section.Split(plain)
	text, _, err := tokenize(parts, false)
	return readTask(text, parts), plain, err
}

func plainText(statement string) (string, error) {
	if len(statement) > mostBytes {
		return "", fmt.Errorf("the statement has %d bytes; at most %d are read", len(statement), mostBytes)
	}
	plain, err := markup.Plain(section.Clean(statement))
	return section.Clean(plain), err
}

// read also returns the numbers in the constraints that look like flattened powers.
func read(parts section.Statement, examples []spec.Example, flat bool) (Result, []string, error) {
	text, powers, err := tokenize(parts, flat)
	if err != nil {
		return Result{}, nil, err
	}
	result := Result{Examples: examples, Task: readTask(text, parts)}
	result.Spec, result.Sentences = readSpec(text, withPrinted(examples, parts.Examples), result.Task)
	return result, powers, nil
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
func readSpec(text rules.Statement, attempts [][]spec.Example, task spec.Task) (spec.Spec, []spec.Sentence) {
	switch {
	case task.Interactive:
		return unknown("The problem is interactive, so its input is a dialogue.")
	case text.Described == 0:
		return unknown("The statement does not describe its input.")
	case countTokens(text.Binding) > mostTokens:
		return unknown(fmt.Sprintf("The description of the input has more than %d words.", mostTokens))
	}
	for _, examples := range attempts {
		if l := layout.Read(text.Binding, text.Described, text.Legend, examples); l.Format != nil {
			return readRules(text, &l, examples)
		}
	}
	if len(attempts[0]) == 0 {
		return unknown("No format could be read from the description of the input.")
	}
	return unknown("No reading of the description of the input fits the examples.")
}

func readRules(text rules.Statement, l *layout.Layout, examples []spec.Example) (spec.Spec, []spec.Sentence) {
	quoteLiterals(text.Binding, l)
	markGlosses(text.Binding, l)
	s, sentences := rules.Read(text, l, examples)
	if names := sharedNames(l, s.Rules); len(names) > 0 {
		if sharing, ok := l.Sharing(names); ok {
			if again, standings := rules.Read(text, &sharing, examples); again.Status == s.Status && len(again.Unread) <= len(s.Unread) {
				return again, standings
			}
		}
	}
	return s, sentences
}

// mostTokens is several times the longest real description. It keeps the search, which looks back and ahead, from growing with the text.
const mostTokens = 4000

func countTokens(sentences []prose.Sentence) int {
	count := 0
	for _, s := range sentences {
		count += len(s.Tokens)
	}
	return count
}

func unknown(reason string) (spec.Spec, []spec.Sentence) {
	return spec.Spec{Status: spec.Unknown, Unread: []string{reason}}, nil
}
