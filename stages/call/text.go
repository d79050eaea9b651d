package call

import (
	"regexp"
	"strings"
)

// statement is the text in its parts.
type statement struct {
	whole string
	// story has the sentences before the examples, and remarks those among and after them.
	story, remarks []string
	// constraints has a sentence for each.
	constraints []string
}

var (
	plainCharacters = strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u200b", "", "\ufeff", "", "\t", " ", "`", "", "≤", "<=", "≥", ">=", "≠", "!=",
		"×", "x", "·", "*", "⋅", "*", "−", "-", "’", "'", "‘", "'", "“", `"`, "”", `"`, "&lt;", "<", "&gt;", ">",
		"<code>", "", "</code>", "", "<sup>", "^", "</sup>", "", "<sub>", "", "</sub>", "")
	superscript = regexp.MustCompile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
	raisedDigit = strings.NewReplacer("⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

	exampleHeading    = regexp.MustCompile(`(?im)^[ #*]*(examples?( ?\d+)?\**:?\**\s*$|examples?( ?\d+)?\**:|input\**:|>>>)`)
	constraintHeading = regexp.MustCompile(`(?im)^[ #*]*constraints?\**(:\**|\s*$)`)
	noteHeading       = regexp.MustCompile(`(?im)^[ #*]*notes?\**:`)
	afterConstraints  = regexp.MustCompile(`(?im)^[ #*]*(follow[- ]?up|(note: )?this (question|problem) is the same as|examples?( ?\d+)?\**:|class \w+.*:\s*$|def \w+\(|Definition for)`)

	bullet        = regexp.MustCompile(`^([-*•]|\d+\.) +`)
	sentenceBreak = regexp.MustCompile(`[a-z0-9\])'"]{2}[.?!]\)? +[A-Z]|[ \]]\w[.?!] +[A-Z]`)
)

func split(text string) statement {
	text = superscript.ReplaceAllStringFunc(plainCharacters.Replace(text), func(digits string) string { return "^" + raisedDigit.Replace(digits) })
	s := statement{whole: text}
	heading := constraintHeading.FindStringIndex(text)
	if example := exampleHeading.FindStringIndex(text); heading == nil && example != nil { // Older statements list them as notes.
		if heading = noteHeading.FindStringIndex(text[example[0]:]); heading != nil {
			heading[0], heading[1] = heading[0]+example[0], heading[1]+example[0]
		}
	}
	if heading != nil {
		listed, rest := cutAt(text[heading[1]:], afterConstraints)
		s.constraints, text = sentencesOf(listed), text[:heading[0]]+"\n"+rest
	}
	story, remarks := cutAt(text, exampleHeading)
	s.story, s.remarks = sentencesOf(story), sentencesOf(remarks)
	return s
}

func cutAt(text string, mark *regexp.Regexp) (before, rest string) {
	if at := mark.FindStringIndex(text); at != nil {
		return text[:at[0]], text[at[0]:]
	}
	return text, ""
}

func sentencesOf(text string) (sentences []string) {
	for line := range strings.SplitSeq(text, "\n") {
		line = bullet.ReplaceAllString(strings.Join(strings.Fields(line), " "), "")
		start := 0
		for _, at := range sentenceBreak.FindAllStringIndex(line, -1) {
			sentences, start = append(sentences, strings.TrimSpace(line[start:at[1]-1])), at[1]-1
		}
		if line != "" {
			sentences = append(sentences, line[start:])
		}
	}
	return sentences
}
