// Package markup turns a statement in LaTeX, HTML or Markdown into plain text: a heading, a paragraph,
// an item or a table's row on each line, and literal text in straight quotes. Formulas stay in TeX.
package markup

import (
	"fmt"
	"regexp"
	"strings"
)

// MostNesting is how deep groups, elements and lists may nest.
const MostNesting = 100

var errNesting = fmt.Errorf("the statement nests its markup more than %d deep", MostNesting)

// CellBreak parts the cells of a table's row.
const CellBreak = " ¦ "

// Plain detects the markup of a text whose lines end in \n, and removes it. Plain text is returned as it is.
func Plain(text string) (string, error) {
	switch {
	case isLaTeX(text):
		return fromLaTeX(text)
	case isMarkdown(text):
		return fromMarkdown(withoutEchoes(text))
	case isHTML(text):
		return fromHTML(text)
	}
	return withoutEchoes(text), nil
}

func containsAny(text string, marks ...string) bool {
	for _, mark := range marks {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

func isLaTeX(text string) bool {
	return containsAny(text, `\section`, `\subsection`, `\problemname`, `\InputFile`, `\begin{problem}`, `\begin{Input}`)
}

// A problem may be about tags or have a grid of #, so only the markup of a heading counts, or of the text's start.
var (
	htmlStart       = regexp.MustCompile(`(?i)^\s*<(!doctype|(html|body|div|p|h[1-6]|section|article|span)[\s>])`)
	htmlHeading     = regexp.MustCompile(`(?i)<(h[1-6]|b|strong|p)\b[^<>]*>\s*(input|constraints)[a-z :]*</`)
	markdownHeading = regexp.MustCompile(`(?im)^(#{1,6}[ *]*|\*\*)(input|constraints)\b|^(input|constraints)[a-z :]*\n(---|===)`)
)

func isHTML(text string) bool {
	return strings.Contains(text, "</") && (htmlStart.MatchString(text) || htmlHeading.MatchString(text))
}

func isMarkdown(text string) bool {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") || strings.HasPrefix(line, "**") || strings.Trim(line, "-=\n") == "" && len(line) > len("---") {
			return markdownHeading.MatchString(text)
		}
	}
	return false
}
