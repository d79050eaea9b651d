package notation

import (
	"regexp"
	"strings"
)

var (
	describedBound = regexp.MustCompile(`^([-* ]*?)(-?\d[\d^{}·*, ]*?) *≤ *([A-Za-z][^≤<>≥=]*?) *≤ *([\d(][\d^{}·*,.() +-]*?|[A-Za-z])\.? *$`)
	twoWords       = regexp.MustCompile(`(^| )[A-Za-z]{3,} +[A-Za-z|]|[A-Za-z] [a-z]{3,}`)
)

// InWords rewrites each line such as "1 ≤ sum of N over all cases ≤ 100", whose middle is no formula, as a sentence.
func InWords(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if strings.Count(line, "≤") == 2 {
			m := describedBound.FindStringSubmatch(strings.TrimSuffix(line, "\n"))
			if m != nil && twoWords.MatchString(m[3]) && !strings.Contains(m[3], " mod ") {
				line = m[3] + " is between " + m[2] + " and " + m[4] + ".\n"
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

var rewordings = [...]struct {
	hint    string
	pattern *regexp.Regexp
	to      string
}{
	{"length-", regexp.MustCompile(`\blength-(\w+) ((?:binary )?strings?)\b( [A-Za-z]\b)?`), "$2$3 of length $1"},
	{"-letter ", regexp.MustCompile(`\b(\d+)-letter (strings?|words?)\b( [A-Za-z](?: and [A-Za-z])?\b)?`), "$2$3 of length $1"},
	{"-character ", regexp.MustCompile(`\b(\d+|[A-Za-z])-character (strings?|words?)\b( [A-Za-z](?: and [A-Za-z])?\b)?`), "$2$3 of length $1"},
	{"of length ", regexp.MustCompile(`\bof length (\d+) to `), "of length from $1 to "},
	{"s between ", regexp.MustCompile(`\b(characters|letters) between ([aA][-—][zZ])\b`), "$1 $2"},
	{`"`, regexp.MustCompile(`("[aA0]") ?(?:--|—) ?("[zZ9]")`), "$1-$2"},
	{"--", regexp.MustCompile(`\b(\d+) ?-- ?(\d+) ((?:\w+ ){0,2}(?:letters|characters|digits))`), "between $1 and $2 $3"},
	{" million", regexp.MustCompile(`\b(?:one|a|1) million\b`), "10^6"},
	{" billion", regexp.MustCompile(`\b(?:one|a|1) billion\b`), "10^9"},
	// A full stop that has lost its quotes.
	{" .", regexp.MustCompile(`(?m)( (?:or|and|one|is|with)) \.(\.?) *$`), `$1 "."$2`},
}

// Reworded writes "a length-3 string" and its like in the usual way.
func Reworded(text string) string {
	for _, r := range rewordings {
		if strings.Contains(text, r.hint) {
			text = r.pattern.ReplaceAllString(text, r.to)
		}
	}
	return text
}
