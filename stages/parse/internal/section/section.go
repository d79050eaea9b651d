// Package section splits a statement at its headings and collects the examples printed in it.
package section

import (
	"regexp"
	"strings"

	"stab/stages/spec"
)

// Statement is a statement's text by section. Sections of one kind are joined.
type Statement struct {
	Legend, Input, Constraints, Output, Notes string
	// Subtasks are the further limits of each group of tests. There are none if some group has no further limits.
	Subtasks []string
	// Resources are the lines that limit time and memory.
	Resources string
	// Interaction is set when there is a section on a dialogue with the judge.
	Interaction bool
	Examples    []spec.Example
}

type kind int

const (
	legend kind = iota
	input
	constraints
	output
	notes
	interaction
	scoring
	examples
	sampleInput
	sampleOutput
	kinds
)

var headings = func() map[string]kind {
	table := map[string]kind{}
	for k, titles := range map[kind]string{
		legend: "problem|problem statement|statement|description|problem description|task",
		input: "input|inputs|input format|input specification|input description|input data|the input|input section|" +
			"input and output|input/output",
		constraints: "constraints|constraint|limits|limitations|restrictions|input constraints|constrains|bounds|" +
			"contraints|constraints and subtasks|constraints and scoring|input limits",
		output: "output|outputs|output format|output specification|output description|output data|the output|output section",
		notes: "note|notes|explanation|explanations|hint|hints|sample explanation|example explanation|output details|input details|" +
			"explanation of sample|explanation of sample input|explanation of the sample|explanation of samples|sample description|problem credits",
		interaction: "interaction|interaction protocol",
		scoring:     "scoring|subtasks|subtask|partial score|partial scores|partial points|score|grading|sub tasks|sub-tasks|test groups|subtasks and scoring",
		examples:    "example|examples|sample|samples|sample tests|sample test|sample cases|test case|example case",
		sampleInput: "sample input|example input|input example|sample inputs",
		sampleOutput: "sample output|example output|output example|sample outputs|output for the sample input|" +
			"output for sample input",
	} {
		for title := range strings.SplitSeq(titles, "|") {
			table[title] = k
		}
	}
	return table
}()

var plainSpacing = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "", "\u00a0", " ", "\u202f", " ")

// Clean removes the differences that mean nothing: line endings, byte order marks and non-breaking spaces.
func Clean(text string) string {
	if !strings.Contains(text, "\r") && !strings.Contains(text, "\u00a0") && !strings.Contains(text, "\ufeff") && !strings.Contains(text, "\u202f") {
		return text
	}
	return plainSpacing.Replace(text)
}

// Split divides clean text into sections.
func Split(text string) Statement {
	var s splitter
	start, at, resources := 0, 0, ""
	for line := range strings.Lines(text) {
		if at < start {
			at += len(line)
			continue
		}
		if length := resourceLines(text[at:]); length > 0 && s.current < examples {
			s.add(text[start:at])
			start = at + length
			resources += text[at:start]
		} else if k, length, ok := heading(line); ok {
			s.add(text[start:at])
			s.enter(k, strings.Contains(strings.ToLower(line[:length]), "format"))
			start = at + length
		}
		at += len(line)
	}
	s.add(text[start:])
	join := func(k kind) string { return strings.Join(s.parts[k], "\n") }
	var groups subtasks
	described := groups.take(join(input), false)
	general := groups.take(join(constraints), false) + "\n" + groups.take(join(scoring), true)
	return Statement{
		Legend: join(legend), Input: described, Constraints: general, Output: join(output), Subtasks: groups.limits(), Resources: resources,
		Notes: join(notes), Interaction: len(s.parts[interaction]) > 0, Examples: s.examples,
	}
}

type splitter struct {
	current    kind
	parts      [kinds][]string
	inExamples bool
	examples   []spec.Example
}

// enter starts a section. A formal title, such as "Output format", is never that of an example.
func (s *splitter) enter(k kind, formal bool) {
	described := len(s.parts[input]) > 0
	switch {
	case k == examples || k == sampleInput:
		// An example in the legend does not end the statement.
		s.inExamples = described || s.inExamples
	case k == input && (s.inExamples || len(s.parts[output]) > 0 && described):
		k, s.inExamples = sampleInput, true
	case k == output && s.current == sampleInput && !formal:
		k = sampleOutput
	}
	s.current = k
}

func (s *splitter) add(body string) {
	switch s.current {
	case sampleInput:
		if text := sample(body); text != "" {
			s.examples = append(s.examples, spec.Example{Input: text})
		}
	case sampleOutput:
		if last := len(s.examples) - 1; last >= 0 && s.examples[last].Output == "" {
			s.examples[last].Output = sample(body)
		}
	default:
		s.parts[s.current] = append(s.parts[s.current], body)
	}
}

// sample takes an example out of its code fence and its surrounding blank lines.
func sample(body string) string {
	if _, rest, fenced := strings.Cut(body, "```"); fenced {
		_, rest, _ = strings.Cut(rest, "\n")
		body, _, _ = strings.Cut(rest, "```")
	}
	body = strings.TrimSpace(body)
	if body == "" {
		return ""
	}
	var text strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(body, "Copy\n")) {
		text.WriteString(strings.TrimSpace(line))
		text.WriteByte('\n')
	}
	return text.String()
}

const longestHeading = 80

var resourceLine = regexp.MustCompile(`(?i)^[-*#$ \t]*(?:(?:time|memory) limit(?: per test)?[\s:=*$]*(?:is )?\d[^\n]{0,50}|` +
	`(?:in|out)put(?: file)?[\s:]*(?:standard (?:in|out)put|std(?:in|out))) *(?:\n|$)`)

// resourceLines returns the length of "time limit: 1 second" or "input: standard input" at the start of a text. Either may take two lines.
func resourceLines(text string) int {
	const longest = 120
	text = text[:min(len(text), longest)]
	word := strings.TrimLeft(text, "-*#$ \t")
	for _, start := range [...]string{"time l", "memory l", "input", "output"} {
		if len(word) > len(start) && strings.EqualFold(word[:len(start)], start) && (start[len(start)-1] == 'l' || strings.Contains(word[:min(len(word), 20)], "st")) {
			return len(resourceLine.FindString(text))
		}
	}
	return 0
}

// heading recognises a line that is a title, or that starts with a title and a colon.
// It returns how many bytes the title takes.
func heading(line string) (k kind, length int, ok bool) {
	if len(line) <= longestHeading {
		if k, ok = lookUp(line); ok && (k != scoring || !subtaskLabel.MatchString(line)) {
			return k, len(line), true
		}
	}
	colon := strings.IndexByte(line[:min(len(line), longestHeading)], ':')
	if colon < 0 || colon > 2 && strings.ContainsAny(line[:colon], "-–") && subtaskLabel.MatchString(line) {
		return 0, 0, false
	}
	k, ok = lookUp(line[:colon])
	// "Note: ..." and "Example: ..." are remarks within a section.
	return k, colon + 1, ok && (k == input || k == output || k == constraints || k == sampleInput || k == sampleOutput || strings.HasPrefix(line, "SCORING") ||
		strings.HasPrefix(line, "Problem credits"))
}

func lookUp(title string) (kind, bool) {
	title = strings.TrimLeft(title, "#*-_=[ \t")
	// "INPUT FORMAT (file cows.in):"
	if name, rest, found := strings.Cut(title, " ("); found && name == strings.ToUpper(name) && strings.HasSuffix(strings.TrimRight(rest, ":* \n"), ")") {
		title = name
	}
	title = strings.TrimRight(title, "#*-_=:]0123456789 \t\n")
	if len(title) < len("note") {
		return 0, false
	}
	k, ok := headings[strings.ToLower(title)]
	return k, ok
}
