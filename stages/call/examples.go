package call

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
)

const (
	mostExamples = 20
	mostNesting  = 20
)

var (
	inputLabel  = regexp.MustCompile(`(?m)^[ *]*Input\**:?\**`)
	outputLabel = regexp.MustCompile(`^[\s.]*\**Output\**:?\**`)
	keyword     = regexp.MustCompile(`^\s*(\w+) *[=:]`)
	comma       = regexp.MustCompile(`^\s*,`)
	yields      = regexp.MustCompile(`^\s*\)[ #]*(==>|==|=>|->|➞|returns|should return|=|\n)?`)
	atom        = regexp.MustCompile(`^(-?\d+(\.\d+)?([eE][-+]?\d+)?|[A-Za-z]+\b|"([^"\\\n]|\\.)*"|'([^'\\\n]|\\.)*')`)
	constants   = map[string]string{"true": "true", "false": "false", "null": "null", "none": "null"}
)

// printedExamples finds those written as "Input: a = 1, b = [2]" or as calls. It also gives the names that the first one uses.
func printedExamples(text string, s signature) (examples []spec.Example, names []string) {
	starts, ending := inputLabel.FindAllStringIndex(text, mostExamples), outputLabel
	if len(starts) == 0 && s.name != "" {
		starts, ending = regexp.MustCompile(`\b`+s.name+`\(`).FindAllStringIndex(text, mostExamples), yields
	}
	for _, at := range starts {
		l := &literals{rest: text[at[1]:]}
		keywords, values := l.arguments()
		if !l.skip(ending) || len(values) == 0 || s.name != "" && len(values) != len(s.parameters) {
			continue
		}
		ordered := slices.Clone(values)
		if !slices.ContainsFunc(s.parameters, func(p parameter) bool { return !slices.Contains(keywords, p.name) }) {
			for i, p := range s.parameters {
				ordered[i] = values[slices.Index(keywords, p.name)]
			}
		}
		example := spec.Example{Input: strings.Join(ordered, "\n") + "\n"}
		if output, ok := l.value(0); ok && lineEnd.MatchString(l.rest) {
			example.Output = output + "\n"
		}
		if examples = append(examples, example); names == nil && !slices.Contains(keywords, "") {
			names = keywords
		}
	}
	return examples, names
}

var lineEnd = regexp.MustCompile(`^[ .]*(#.*)?(\n|$)`)

// literals reads values as JSON or Python writes them, and gives them as JSON.
type literals struct{ rest string }

func (l *literals) skip(pattern *regexp.Regexp) bool {
	at := pattern.FindStringIndex(l.rest)
	if at != nil {
		l.rest = l.rest[at[1]:]
	}
	return at != nil
}

func (l *literals) accept(mark string) (found bool) {
	rest, found := strings.CutPrefix(strings.TrimLeft(l.rest, " \n"), mark)
	if found {
		l.rest = rest
	}
	return found
}

func (l *literals) arguments() (keywords, values []string) {
	for {
		before, name := l.rest, ""
		if m := keyword.FindStringSubmatch(l.rest); m != nil && m[1] != "Output" {
			name, l.rest = m[1], l.rest[len(m[0]):]
		}
		value, ok := l.value(0)
		if !ok {
			l.rest = before
			return keywords, values
		}
		keywords, values = append(keywords, name), append(values, value)
		l.skip(comma)
	}
}

func (l *literals) value(depth int) (string, bool) {
	for _, pair := range []string{"[]", "()"} {
		if depth == mostNesting || !l.accept(pair[:1]) {
			continue
		}
		var items []string
		for !l.accept(pair[1:]) {
			item, ok := l.value(depth + 1)
			if !ok {
				return "", false
			}
			items = append(items, item)
			l.skip(comma)
		}
		return "[" + strings.Join(items, ",") + "]", true
	}
	l.rest = strings.TrimLeft(l.rest, " \n")
	text := atom.FindString(l.rest)
	l.rest = l.rest[len(text):]
	if constant, ok := constants[strings.ToLower(text)]; ok {
		return constant, true
	}
	if inner, ok := strings.CutPrefix(text, "'"); ok {
		text = strconv.Quote(strings.ReplaceAll(inner[:len(inner)-1], `\'`, "'"))
	}
	return text, json.Valid([]byte(text))
}
