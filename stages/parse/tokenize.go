package parse

import (
	"cmp"
	"slices"
	"strings"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/notation"
	"stab/stages/parse/internal/prose"
	"stab/stages/parse/internal/rules"
	"stab/stages/parse/internal/section"
)

// tokenize returns the sentences, and the numbers in the constraints that look like flattened powers.
func tokenize(parts section.Statement, flat bool) (text rules.Statement, powers []string, err error) {
	headless := strings.TrimSpace(parts.Input) == ""
	if headless {
		parts.Legend, parts.Input = "", parts.Legend
	}
	notation.WithIndices(&parts.Input, &parts.Constraints)
	vocabulary := formula.Vocabulary{Flat: flat}
	sections := [...]string{parts.Input, parts.Constraints, parts.Legend, parts.Output + "\n" + parts.Notes}
	const binding = 2
	var (
		lexemes   [len(sections)][]formula.Lexeme
		sentences [len(sections)][]prose.Sentence
	)
	for i := range sections {
		if sections[i] = notation.Normalize(sections[i]); i == 1 {
			sections[i] = asList(sections[i])
		}
		if i < binding {
			sections[i] = notation.Reworded(sections[i])
		}
		if lexemes[i] = formula.Lex(sections[i]); i < binding {
			vocabulary.Learn(lexemes[i])
		}
		if err := refuseNesting(lexemes[i]); err != nil {
			return text, nil, err
		}
	}
	for i := range sections {
		if sentences[i] = prose.Read(sections[i], lexemes[i], &vocabulary); i < binding {
			powers = slices.Compact(slices.Sorted(slices.Values(vocabulary.Powers)))
		}
	}
	input, legend := sentences[0], sentences[2]
	if headless {
		legend, input = splitLegend(input)
	}
	// What follows a word on hacks is the format of another file.
	if hacks := slices.IndexFunc(input, func(s prose.Sentence) bool { return s.Find(hackWords, 0, 3) >= 0 && !s.Has(lineWord) }); hacks > 0 {
		input = input[:hacks]
	}
	text = rules.Statement{Binding: slices.Concat(input, sentences[1]), Described: len(input), Legend: legend, Remarks: sentences[3]}
	for _, limits := range parts.Subtasks[:min(len(parts.Subtasks), mostSubtasks)] {
		limits = asList(notation.Normalize(limits))
		lexemes := formula.Lex(limits)
		vocabulary.Learn(lexemes)
		sentences := prose.Read(limits, lexemes, &vocabulary)
		if err := cmp.Or(refuseNesting(lexemes), refuseTowers(sentences)); err != nil {
			return text, nil, err
		}
		if countTokens(sentences) <= mostTokens/mostSubtasks {
			text.Subtasks = append(text.Subtasks, sentences)
		}
	}
	return text, powers, refuseTowers(text.Binding)
}

// asList keeps the lines of a list of constraints apart, though they lack capitals and full stops.
func asList(text string) string { return strings.ReplaceAll(notation.InWords(text), "\n", "\n\n") }

const mostSubtasks = 20

var (
	hackWords = prose.Words("hacking hack")
	lineWord  = prose.Words("line")
)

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
