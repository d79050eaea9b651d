package section

import (
	"regexp"
	"strings"

	"stab/stages/parse/internal/markup"
)

var (
	// subtaskLabel matches "Subtask #2 (30 points):", "Test cases 2-5 satisfy" and "For 20 points,".
	subtaskLabel = regexp.MustCompile(`(?i)^[-*•$#\s]*(?:` +
		`\(?(?:sub-?\s?task|(?:test )?group|test set)\s*#?\s*\d+\)?(?:[\s:*$(\[—–-]*\d+\$?\s*(?:points?|pts?|marks?|%)\.?[)\]]?)?` +
		`|(?:in |for )?(?:test ?cases?|tests?|inputs?) \$?\d+(?:[-–,\s]+\d+)*\$?(?::|,| satisfy| satisfies| have| has)` +
		`|(?:for |in |\()(?:another |an additional |at least )?\$?\d+\$? ?(?:points?|pts|marks|\\?%\$? of (?:the )?(?:total )?(?:test ?cases|tests|test data|points|score))\)?` +
		`|\d+ (?:points|pts) ?:)[\s:*,.—–-]*`)
	everyTest    = regexp.MustCompile(`(?i)^[-*•$\s]*(?:for|in) (?:all|every|each) (?:the |of the )?(?:sub-?tasks?|test ?cases?|tests?|(?:test )?groups?|inputs?)\b[\s:,]*(?:it holds that)?`)
	unrestricted = regexp.MustCompile(`(?i)\b(?:original|no (?:additional|further|other|extra|special|more)) (?:constraint|restriction|limit)|^\W*(?:none|no constraints|no restrictions)?\W*$`)
	points       = regexp.MustCompile(`[\s:(—–-]+\d+ (?:points|pts)[).]*$`)
	// pointsFor matches the limits in "one point for $n \le 100$, another for $n \le 5000$."
	pointsFor   = regexp.MustCompile(`(?:points?|another) for (\$[^$]+\$)[,.]`)
	aboutSome   = regexp.MustCompile(`(?i)point|score|group|task|test|%`)
	figuresOnly = regexp.MustCompile(`^[\s$\d,%\\—–-]*$`)
)

// subtasks collects the limits that hold for only some of the tests.
type subtasks struct {
	texts []string
}

// take removes the subtasks from a section. In one on scoring, only what is said of all tests is left.
func (s *subtasks) take(text string, onScoring bool) (rest string) {
	if !onScoring && !mayHaveSubtasks(text) {
		return text
	}
	var general strings.Builder
	// listing is set while the lines below a bare label are its limits.
	listing, forAll := false, !onScoring
	for line := range strings.Lines(text) {
		label, all := subtaskLabel.FindString(line), everyTest.FindString(line)
		switch {
		case strings.TrimSpace(line) == "":
			general.WriteString(line)
		case all != "" && (onScoring || listing):
			general.WriteString(line[len(all):])
			listing, forAll = false, true
		case label != "":
			limits := points.ReplaceAllString(strings.Trim(line[len(label):], "$ \n"), "")
			s.texts, listing, forAll = append(s.texts, limits), limits == "", !onScoring
		case onScoring && strings.Contains(line, markup.CellBreak):
			s.row(line)
			listing, forAll = false, false
		case listing:
			s.texts[len(s.texts)-1] += "\n" + line
			listing = !unrestricted.MatchString(line)
		case forAll, strings.Contains(line, "guaranteed") && !aboutSome.MatchString(line):
			general.WriteString(line)
		case strings.HasPrefix(line, "- "), unrestricted.MatchString(line) && strings.ContainsAny(line, "oO"):
			s.texts = append(s.texts, line)
		default:
			for _, m := range pointsFor.FindAllStringSubmatch(line, -1) {
				s.texts = append(s.texts, m[1])
			}
		}
	}
	return general.String()
}

func mayHaveSubtasks(text string) bool {
	for _, mark := range [...]string{"ubtask", "UBTASK", "ub task", "ub-task", " points)", " points:", "% of"} {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

// row reads a table's row, in which the first cells number the subtask and give its points.
func (s *subtasks) row(line string) {
	cells := strings.Split(line, markup.CellBreak)
	if !strings.ContainsAny(cells[0], "0123456789") {
		return
	}
	limits := ""
	for _, cell := range cells[1:] {
		if !figuresOnly.MatchString(cell) {
			limits += cell + "\n"
		}
	}
	s.texts = append(s.texts, limits)
}

// limits returns nil if some subtask has only the general limits.
func (s *subtasks) limits() []string {
	for _, text := range s.texts {
		if unrestricted.MatchString(text) {
			return nil
		}
	}
	return s.texts
}
