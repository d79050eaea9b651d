package batch

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
)

// Kind is what a column's values are.
type Kind string

// The kinds of values, worded for messages.
const (
	Text    Kind = "text"
	Integer Kind = "an integer"
	Real    Kind = "a number"
	Boolean Kind = "true or false"
	// Label values are integer codes or names.
	Label Kind = "a code or a name"
	// JSON values are texts of JSON. A JSON Lines file may also hold them unquoted.
	JSON Kind = "JSON text"
)

// Column describes a column to read.
type Column struct {
	Name string
	Kind Kind
	List bool
	// Required columns must be in the file. Others may be absent, but a struct that is there
	// must have each of its members, unless that is Omissible.
	Required, Omissible bool
	// Bare lets a single value stand for the struct of which this is a member.
	Bare bool
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// snakeCase gives the name by which a column such as publicTests is found.
func snakeCase(name string) string {
	if name == "" || name[0] < 'a' || name == strings.ToLower(name) {
		return name
	}
	return strings.ToLower(wordStart.ReplaceAllString(name, "${1}_$2"))
}

func (c Column) expectation() string {
	if c.List {
		return "a list, each item " + string(c.Kind)
	}
	return string(c.Kind)
}

func (c Column) arrowType() arrow.DataType {
	var item arrow.DataType
	switch c.Kind {
	case Text, Label, JSON:
		item = arrow.BinaryTypes.String
	case Integer, Real:
		item = arrow.PrimitiveTypes.Float64
	case Boolean:
		item = arrow.FixedWidthTypes.Boolean
	}
	if c.List {
		return arrow.ListOf(item)
	}
	return item
}

// missing says that a required column or key is not among those present.
func missing(what, name string, present []string) error {
	return fmt.Errorf("no %s %q among %.40q", what, name, present[:min(len(present), 30)])
}
