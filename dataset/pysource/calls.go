package pysource

import (
	"regexp"
	"strings"
)

var called = regexp.MustCompile(`\b(\w+) *\(`)

// FirstCalled returns the first function that a text calls among those that a source defines; "" if there is none.
func FirstCalled(text, source string) string {
	for _, match := range called.FindAllStringSubmatch(text, -1) {
		if _, defined := FindSignature(source, match[1]); defined {
			return match[1]
		}
	}
	return ""
}

// CallArguments returns the arguments, as written, of the first call of a function in a text.
func CallArguments(text, function string) []string {
	for _, at := range called.FindAllStringSubmatchIndex(text, -1) {
		if text[at[2]:at[3]] == function {
			arguments, _ := Split(text[at[1]:])
			return arguments
		}
	}
	return nil
}

// Like writes a JSON value with tuples and sets where an example literal has them. If it has none, the value stays JSON.
func Like(value, example string) string {
	if restored := like(value, example); restored != value {
		return Python(restored)
	}
	return value
}

func like(value, example string) string {
	if !strings.HasPrefix(value, "[") || example == "" || !strings.ContainsAny(example[:1], "[({") {
		return value
	}
	items, _ := Split(value[1:])
	examples, _ := Split(example[1:])
	for i := 0; i < len(items) && len(examples) > 0; i++ {
		items[i] = like(items[i], examples[min(i, len(examples)-1)])
	}
	switch inside := strings.Join(items, ","); {
	case example[0] == '[':
		return "[" + inside + "]"
	case example[0] == '(' && len(items) == 1:
		return "(" + inside + ",)"
	case example[0] == '(':
		return "(" + inside + ")"
	case len(items) == 0:
		return "set()"
	default:
		return "{" + inside + "}"
	}
}
