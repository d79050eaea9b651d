// Package pysource reads the pieces of Python in datasets, without running any: literals, arguments and signatures.
package pysource

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"stab/dataset/pyjson"
)

// token matches a string, a number, a name or a mark of punctuation.
var token = regexp.MustCompile(`^(?s:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[A-Za-z_]\w*)|[][(){},:])`)

var constants = map[string]string{
	"True": "true", "False": "false", "None": "null", "true": "true", "false": "false", "null": "null",
	"inf": "Infinity", "-inf": "-Infinity", "nan": "NaN", "Infinity": "Infinity", "-Infinity": "-Infinity", "NaN": "NaN",
}

// JSON returns a literal of Python or JSON as JSON on one line. Tuples become lists, and numbers keep their digits.
func JSON(literal string) (string, error) {
	var out []byte
	for rest := strings.TrimSpace(literal); rest != ""; {
		word := rest[:1]
		if !strings.ContainsAny(word, "[],") { // These are most of a large literal.
			word = token.FindString(rest)
		}
		switch {
		case word == "":
			return "", fmt.Errorf("%.40q is not a literal", literal)
		case word == "(":
			out = append(out, '[')
		case word == ")" || word == "]" || word == "}":
			if len(out) > 0 && out[len(out)-1] == ',' {
				out = out[:len(out)-1]
			}
			out = append(out, strings.Replace(word, ")", "]", 1)...)
		case word[0] == '"' && json.Valid([]byte(word)):
			out = append(out, word...)
		case word[0] == '"' || word[0] == '\'':
			out = append(out, Quote(unquote(word))...)
		case constants[word] != "":
			out = append(out, constants[word]...)
		default:
			if len(out) > 0 && !strings.ContainsAny(word, ",:[]{}") && !strings.ContainsRune("[{,:", rune(out[len(out)-1])) {
				return "", fmt.Errorf("%.40q is not a literal", literal)
			}
			out = append(out, standardNumber(word)...)
		}
		rest = strings.TrimSpace(rest[len(word):])
	}
	if pyjson.Check(string(out)) != nil {
		return "", fmt.Errorf("%.40q is not a literal", literal)
	}
	return string(out), nil
}

// standardNumber spells +1, .5 and 5. as JSON does. Other words stay as they are.
func standardNumber(word string) string {
	word = strings.Replace(strings.TrimPrefix(word, "+"), "-.", "-0.", 1)
	if strings.HasPrefix(word, ".") {
		word = "0" + word
	}
	if strings.HasSuffix(word, ".") {
		word += "0"
	}
	return word
}

// unquote keeps the backslash of an unknown escape, as Python does.
func unquote(quoted string) string {
	var b strings.Builder
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, quoted[0])
		if err != nil {
			var size int
			if strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\'`) {
				rest = rest[1:]
			}
			r, size = utf8.DecodeRuneInString(rest)
			tail = rest[size:]
		}
		b.WriteRune(r)
		rest = tail
	}
	return b.String()
}

// Quote returns a text as a string of JSON, which is also one of Python.
func Quote(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(b.String(), "\n")
}

var jsonWord = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|true|false|null|Infinity|NaN`)

var pythonWords = map[string]string{"true": "True", "false": "False", "null": "None", "Infinity": "float('inf')", "NaN": "float('nan')"}

// Python returns a value of JSON as an expression of Python.
func Python(value string) string {
	return jsonWord.ReplaceAllStringFunc(strings.TrimSpace(value), func(word string) string { return cmp.Or(pythonWords[word], word) })
}

// Split cuts a text at the commas outside brackets and strings. It stops at a bracket that it did not open, and
// returns what follows that.
func Split(text string) (parts []string, rest string) {
	depth, start, quote := 0, 0, byte(0)
	end := len(text)
	for i := 0; i < end; i++ {
		switch c := text[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			if depth--; depth < 0 {
				end, rest = i, text[i+1:]
			}
		case c == ',' && depth == 0:
			parts, start = append(parts, strings.TrimSpace(text[start:i])), i+1
		}
	}
	if last := strings.TrimSpace(text[start:end]); last != "" {
		parts = append(parts, last)
	}
	return parts, rest
}

var keyword = regexp.MustCompile(`^(\w+)\s*=`)

// Arguments turns "a = [1, 2], b = 'x'" into one JSON value a line, in the order of the parameters.
// Arguments keep their own order if any name is not a parameter's.
func Arguments(text string, parameters []Parameter) (string, error) {
	parts, rest := Split(text)
	if rest != "" {
		return "", errors.New("its brackets do not match")
	}
	values, named := make([]string, len(parts)), map[string]string{}
	for i, part := range parts {
		name := ""
		if match := keyword.FindStringSubmatch(part); match != nil {
			name, part = match[1], part[len(match[0]):]
		}
		value, err := JSON(part)
		if err != nil {
			return "", err
		}
		values[i], named[name] = value+"\n", value+"\n"
	}
	var ordered []string
	for _, p := range parameters {
		if value, found := named[p.Name]; found {
			ordered = append(ordered, value)
		}
	}
	if len(ordered) == len(values) {
		values = ordered
	}
	return strings.Join(values, ""), nil
}
