package reply

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stab/stages/synthesize/internal/script"
)

var (
	startOfCode = regexp.MustCompile(`(?m)^(?:import \w|from \S+ import |def \w+\(|# ?strategy)`)
	// sentence matches a line of prose, which no line of Python starts like.
	sentence        = regexp.MustCompile(`(?m)^[A-Z][a-z]*,? [a-z]+ [a-z]+[^=\n]*$`)
	numberedVariant = regexp.MustCompile(`(?m)^def (generat(?:e|or)_?\w+)\(\s*\)`)
)

// bareCode cuts away the prose before and after unfenced code.
func bareCode(text string) string {
	start := startOfCode.FindStringIndex(text)
	if start == nil {
		return ""
	}
	if sentence.MatchString(text[:start[0]]) || strings.HasSuffix(strings.TrimSpace(text[:start[0]]), ":") {
		text = text[start[0]:]
	}
	if end := sentence.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return text
}

// dedent removes the indentation of the first line from all, as of a block inside a list.
func dedent(code string) string {
	var out strings.Builder
	indent := ""
	for line := range strings.Lines(code) {
		if out.Len() == 0 {
			if strings.TrimSpace(line) == "" {
				continue
			}
			indent = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		out.WriteString(strings.TrimPrefix(line, indent))
	}
	return strings.TrimRight(out.String(), " \t\n") + "\n"
}

// variants lists functions such as generate_1, where a model has put several generators in one
// file. A file that prints is a script instead, and such functions are its helpers.
func variants(code string) []string {
	if script.DefinesGenerate(code) || script.Prints(code) {
		return nil
	}
	var names []string
	for _, match := range numberedVariant.FindAllStringSubmatch(code, -1) {
		names = append(names, match[1])
	}
	return names
}

// separate returns a file for each generator in code.
func separate(code string) []string {
	var files []string
	for _, name := range variants(code) {
		files = append(files, fmt.Sprintf("%s\n\ndef generate() -> str:\n    return %s()\n", code, name))
	}
	if files != nil {
		return files
	}
	return redefinitions(code)
}

// redefinitions splits code that defines generate() several times, at its strategy comments or
// else at the definitions. Each file keeps what precedes it, such as imports and helpers.
func redefinitions(code string) []string {
	var files []string
	var shared, current []string
	defined, inGenerate := false, false
	for line := range strings.Lines(code) {
		defines := script.DefinesGenerate(line)
		if defined && (defines || strategyComment.MatchString(line)) {
			files = append(files, dedent(strings.Join(current, "")))
			current, defined = slices.Clone(shared), false
		}
		if !strings.ContainsAny(line[:1], " \t\n#)") {
			inGenerate = defines
		}
		defined = defined || defines
		if current = append(current, line); !inGenerate && !strategyComment.MatchString(line) {
			shared = append(shared, line)
		}
	}
	if defined {
		files = append(files, dedent(strings.Join(current, "")))
	}
	if len(files) < 2 {
		return []string{code}
	}
	return files
}
