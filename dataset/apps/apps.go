// Package apps decodes the JSON texts of the APPS benchmark: a problem's tests, solutions and metadata.
// Numbers are never converted, so an integer of any length comes through digit for digit.
package apps

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"stab/dataset/pyjson"
)

// Case is one test. If the problem calls a function, Input has one JSON argument a line and Output is JSON.
type Case struct{ Input, Output string }

// Tests is the content of input_output.
type Tests struct {
	// Function is empty when programs read the standard input.
	Function string
	Cases    []Case
	// Wrapped is set if every output of a function was a list of one item. The Cases then have those items.
	Wrapped bool
}

// DecodeTests reads input_output. A blank text holds no tests. After an error, Function may still be set.
func DecodeTests(text string) (Tests, error) {
	object, err := parseObject(text)
	if err != nil {
		return Tests{}, err
	}
	name := object["fn_name"]
	if name.Type != gjson.Null && name.Type != gjson.String {
		return Tests{}, fmt.Errorf("fn_name is %.40s, but must be a name", name.Raw)
	}
	tests := Tests{Function: strings.Clone(strings.TrimSpace(name.Str))}
	for _, key := range []string{"inputs", "outputs"} {
		if list := object[key]; list.Type != gjson.Null && !list.IsArray() {
			return tests, fmt.Errorf("%s is %.40s, but must be a list", key, list.Raw)
		}
	}
	inputs, outputs := Items(object["inputs"]), Items(object["outputs"])
	if len(inputs) != len(outputs) {
		return tests, fmt.Errorf("inputs has %d items, but outputs has %d", len(inputs), len(outputs))
	}
	tests.Wrapped = tests.Function != "" && len(outputs) > 0 && !slices.ContainsFunc(outputs, func(o gjson.Result) bool { return len(Items(o)) != 1 })
	for i, output := range outputs {
		if tests.Wrapped {
			output = Items(output)[0]
		}
		if tests.Function == "" {
			tests.Cases = append(tests.Cases, Case{plainText(inputs[i], "\n"), plainText(output, "\n")})
		} else {
			tests.Cases = append(tests.Cases, Case{ArgumentLines(inputs[i]), output.Raw})
		}
	}
	return tests, nil
}

// ArgumentLines puts each item of a list on a line. Any other value is the only argument.
func ArgumentLines(list gjson.Result) string {
	arguments := Items(list)
	if !list.IsArray() {
		arguments = []gjson.Result{list}
	}
	var lines []byte
	for _, argument := range arguments {
		lines = append(append(lines, pretty.Ugly([]byte(argument.Raw))...), '\n')
	}
	return string(lines)
}

// Items is gjson's Array, which drops the first letter of Infinity.
func Items(list gjson.Result) (all []gjson.Result) {
	if list.IsArray() {
		for _, item := range list.ForEach {
			all = append(all, item)
		}
	}
	return all
}

// plainText spells a value out. A list is of lines, and a list inside it is of words.
func plainText(value gjson.Result, separator string) string {
	switch {
	case value.Type == gjson.String, value.Type == gjson.Null:
		return value.Str
	case !value.IsArray():
		return value.Raw
	}
	var parts []string
	for _, item := range value.ForEach {
		parts = append(parts, plainText(item, " "))
	}
	return strings.Join(parts, separator)
}

// DecodeSolutions reads a list of sources. A blank text holds none.
func DecodeSolutions(text string) ([]string, error) {
	list, err := parse(text)
	if err != nil || list.Type == gjson.Null {
		return nil, err
	}
	if !list.IsArray() {
		return nil, fmt.Errorf("it is %.40s, but must be a list of programs", list.Raw)
	}
	var sources []string
	for i, item := range Items(list) {
		if item.Type != gjson.String {
			return nil, fmt.Errorf("item %d is %.40s, but must be a program's text", i, item.Raw)
		}
		sources = append(sources, item.Str)
	}
	return sources, nil
}

// DecodeMetadata reads a problem folder's metadata.json.
func DecodeMetadata(text string) (difficulty, address string, err error) {
	object, err := parseObject(text)
	return object["difficulty"].Str, object["url"].Str, err
}

// Judge returns the site of a problem's address, such as "codeforces"; "" if there is none.
func Judge(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	labels := strings.Split(strings.ToLower(parsed.Hostname()), ".")
	return labels[max(0, len(labels)-2)]
}

func parseObject(text string) (map[string]gjson.Result, error) {
	value, err := parse(text)
	if err == nil && value.Type != gjson.Null && !value.IsObject() {
		err = fmt.Errorf("it is %.40s, but must be an object", value.Raw)
	}
	return value.Map(), err
}

func parse(text string) (gjson.Result, error) {
	if strings.TrimSpace(text) == "" {
		return gjson.Result{}, nil
	}
	if err := pyjson.Check(text); err != nil {
		return gjson.Result{}, err
	}
	return gjson.Parse(text), nil
}
