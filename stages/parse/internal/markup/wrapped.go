package markup

import (
	"slices"
	"strings"
)

// Text is wrapped at some width between these.
const (
	narrowest = 50
	widest    = 125
)

// WrapWidth returns the width at which the lines of some texts were broken, or 0 if they were not.
func WrapWidth(texts ...string) int {
	var broken []int
	for _, text := range texts {
		previous := ""
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); len(line) > widest {
				return 0
			}
			if line != "" && breaksOff(previous) && 'a' <= line[0] && line[0] <= 'z' {
				broken = append(broken, len(previous))
			}
			if line != "" {
				previous = line
			}
		}
	}
	if len(broken) < 2 {
		return 0
	}
	slices.Sort(broken)
	return broken[len(broken)/2]
}

// breaksOff reports whether a long line of prose lacks an end.
func breaksOff(line string) bool {
	return len(line) >= narrowest && strings.IndexByte(".:;!?", line[len(line)-1]) < 0 && countWords(line) > 2
}

// countWords counts the runs of three or more letters between spaces.
func countWords(line string) (count int) {
	for field := range strings.FieldsSeq(line) {
		if name, _ := cutName(field); len(name) > 2 {
			count++
		}
	}
	return count
}

// Unwrap joins each line that was broken at the width to the next.
func Unwrap(text string, width int) string {
	if width == 0 {
		return text
	}
	const slack = 8
	lines := strings.Split(text, "\n")
	var out strings.Builder
	for i := 0; i < len(lines); i++ {
		line, next := strings.TrimSpace(lines[i]), i+1
		// Some copies have a blank line after every line.
		gap := next+1 < len(lines) && strings.TrimSpace(lines[next]) == ""
		if gap {
			next++
		}
		word := ""
		if next < len(lines) {
			word, _, _ = strings.Cut(strings.TrimSpace(lines[next]), " ")
		}
		out.WriteString(line)
		if word != "" && word != "-" && word != "*" && word != "```" && breaksOff(line) && len(line)+len(word)+slack >= width && (!gap || word[0] < 'A' || word[0] > 'Z' || len(word) < 3) {
			if !strings.HasSuffix(line, "-") || !isLetter(line[len(line)-2]) {
				out.WriteByte(' ')
			}
			i = next - 1
		} else {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
