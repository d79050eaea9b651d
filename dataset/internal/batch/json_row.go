package batch

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
	"github.com/tidwall/gjson"
)

// rowBuilder gathers JSON objects into a record.
type rowBuilder struct {
	*array.RecordBuilder
	columns []Column
}

func newRowBuilder(columns []Column) rowBuilder {
	fields := make([]arrow.Field, len(columns))
	for i, column := range columns {
		fields[i] = arrow.Field{Name: column.Name, Type: column.arrowType(), Nullable: true}
	}
	return rowBuilder{array.NewRecordBuilder(memory.DefaultAllocator, arrow.NewSchema(fields, nil)), columns}
}

func (c Column) arrowType() arrow.DataType {
	var item arrow.DataType
	switch c.Kind {
	case Text, Label, JSON, Fault:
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

func (b rowBuilder) appendRow(object string) error {
	if forgives(b.columns) {
		b.appendForgiving(object)
		return nil
	}
	row, err := members(object)
	if err != nil {
		return err
	}
	for i, column := range b.columns {
		name, _, _ := strings.Cut(column.Name, ".")
		value, found := row[name]
		if !found && column.Required {
			return missing("key", name, slices.Sorted(maps.Keys(row)))
		}
		if err := column.appendValue(b.Field(i), value); err != nil {
			return err
		}
	}
	return nil
}

// stringOrNaN finds NaN outside strings. It is not JSON, but Python writes it for a missing value.
var stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN`)

func members(object string) (map[string]gjson.Result, error) {
	if !gjson.Valid(object) {
		object = stringOrNaN.ReplaceAllStringFunc(object, func(token string) string {
			if token == "NaN" {
				return "null"
			}
			return token
		})
		// The standard parser is slower, but says what is wrong.
		if err := json.Unmarshal([]byte(object), new(json.RawMessage)); err != nil {
			return nil, fmt.Errorf("malformed JSON: %w", err)
		}
	}
	row := map[string]gjson.Result{}
	for key, value := range gjson.Parse(object).ForEach {
		if _, repeated := row[key.Str]; repeated {
			return nil, fmt.Errorf("key %.40q appears twice", key.Str)
		}
		row[key.Str] = value
	}
	return row, nil
}

// appendValue appends the column's part of a row's top-level value.
func (c Column) appendValue(builder array.Builder, value gjson.Result) error {
	name, member, nested := strings.Cut(c.Name, ".")
	if nested && value.Type != gjson.Null {
		switch {
		case value.IsObject():
			if value = value.Get(member); !value.Exists() && !c.Omissible {
				return fmt.Errorf("%s has no key %q", name, member)
			}
		case value.IsArray() && c.List:
			return c.appendMembers(builder, value, member)
		default:
			return fmt.Errorf("%s is %.40s, but must be an object with the key %q", name, value.Raw, member)
		}
	}
	list, isList := builder.(*array.ListBuilder)
	if !isList || value.Type == gjson.Null {
		return c.appendItem(builder, value)
	}
	if !value.IsArray() {
		return c.mismatch(value)
	}
	list.Append(true)
	for _, item := range value.ForEach {
		if err := c.appendItem(list.ValueBuilder(), item); err != nil {
			return err
		}
	}
	return nil
}

// appendMembers appends one member of each object of an array, as a list.
func (c Column) appendMembers(builder array.Builder, objects gjson.Result, member string) error {
	list, isList := builder.(*array.ListBuilder)
	if !isList {
		return c.mismatch(objects)
	}
	list.Append(true)
	for _, object := range objects.ForEach {
		item := object.Get(member)
		if !item.Exists() {
			return fmt.Errorf("%s is missing from the item %.40s", c.Name, object.Raw)
		}
		if err := c.appendItem(list.ValueBuilder(), item); err != nil {
			return err
		}
	}
	return nil
}

// appendItem appends a single value. Numbers and truth values may be quoted, and text may be a bare number.
func (c Column) appendItem(builder array.Builder, value gjson.Result) error {
	text := value.Raw
	if value.Type == gjson.String {
		text = value.Str
	}
	if value.Type == gjson.Null || text == "" && c.Kind != Text {
		builder.AppendNull()
		return nil
	}
	switch builder := builder.(type) {
	case *array.StringBuilder:
		if value.Type == gjson.String || value.Type == gjson.Number || c.Kind == JSON {
			builder.Append(text)
			return nil
		}
	case *array.Float64Builder:
		if number, err := strconv.ParseFloat(text, 64); err == nil && (c.Kind == Real || number == math.Trunc(number)) {
			builder.Append(number)
			return nil
		}
	case *array.BooleanBuilder:
		if truth, err := strconv.ParseBool(text); err == nil {
			builder.Append(truth)
			return nil
		}
	}
	return c.mismatch(value)
}

func (c Column) mismatch(value gjson.Result) error {
	return fmt.Errorf("%s holds %.40s, but must be %s", c.Name, value.Raw, c.expectation())
}
