package batch

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/tidwall/gjson"
)

// readJSON adds every row of a file to the batches. With lenient, a faulty row is no error.
func readJSON(source io.Reader, lenient bool, b *batcher) error {
	b.unit = "line"
	size := 0
	for row, err := range splitJSON(source, lenient) {
		if err != nil {
			return err
		}
		fault := b.appendJSON(row)
		if fault != nil && !lenient {
			return fmt.Errorf("line %d: %w", row.line, fault)
		}
		b.endRow(row.line, fault)
		if size += len(row.text); size >= targetBytes || len(b.places) == maxRows {
			if size = 0; !b.flush() {
				return nil
			}
		}
	}
	b.flush()
	return nil
}

// jsonNames returns the keys of the first sound row.
func jsonNames(source io.Reader) ([]string, error) {
	const mostMalformed = 10
	tried := 0
	for row, err := range splitJSON(source, true) {
		members, malformed := row.members()
		if tried++; err != nil || malformed == nil || tried == mostMalformed {
			return slices.Sorted(maps.Keys(members)), cmp.Or(err, malformed)
		}
	}
	return nil, nil
}

// appendJSON appends a row, and returns its first fault. Only a column that is a list is left unfinished by one.
func (b *batcher) appendJSON(r jsonRow) error {
	row, malformed := r.members()
	fault := malformed
	for i, column := range b.columns {
		name, _, _ := strings.Cut(column.Name, ".")
		value, found := row[name]
		if flat, flattened := row[column.Name]; flattened && !found {
			value, found, column.Name = flat, true, strings.ReplaceAll(column.Name, ".", " ")
		}
		switch {
		case malformed != nil && column.Kind == Label:
			// The labels may say whose row it is, but a value that ends the line may have been cut short.
			if kept := gjson.Get(r.text, name); kept.Index+len(kept.Raw) < len(r.text) {
				value = kept
			}
		case !found && column.Required:
			fault = cmp.Or(fault, missing("key", name, slices.Sorted(maps.Keys(row))))
		}
		if err := column.appendValue(b.Field(i), value); err != nil {
			b.Field(i).AppendNull()
			fault = cmp.Or(fault, err)
		}
	}
	return fault
}

// members leaves the values undecoded, since most passes want few of them.
func (r jsonRow) members() (map[string]gjson.Result, error) {
	if r.malformed != nil {
		return nil, r.malformed
	}
	row := map[string]gjson.Result{}
	for key, value := range gjson.Parse(r.text).ForEach {
		if _, repeated := row[snakeCase(key.Str)]; repeated {
			return nil, fmt.Errorf("key %.40q appears twice", key.Str)
		}
		row[snakeCase(key.Str)] = value
	}
	return row, nil
}

// isNull holds for NaN too, which Python writes for a missing value.
func isNull(value gjson.Result) bool { return value.Type == gjson.Null || value.Raw == "NaN" }

// appendValue appends the column's part of a row's top-level value.
func (c Column) appendValue(builder array.Builder, value gjson.Result) error {
	name, member, nested := strings.Cut(c.Name, ".")
	listOfObjects := nested && c.List && value.IsArray()
	if nested && !listOfObjects && !isNull(value) && (!c.Bare || value.IsObject()) {
		if !value.IsObject() && !c.Omissible {
			return fmt.Errorf("%s is %.40s, but must be an object with the key %q", name, value.Raw, member)
		}
		if value = value.Get(member); !value.Exists() && !c.Omissible {
			return fmt.Errorf("%s has no key %q", name, member)
		}
	}
	list, isList := builder.(*array.ListBuilder)
	if !isList || isNull(value) {
		return c.appendItem(builder, value)
	}
	if !value.IsArray() {
		return c.mismatch(value)
	}
	list.Append(true)
	for _, item := range value.ForEach {
		if object := item; listOfObjects {
			if item = object.Get(member); !item.Exists() {
				return fmt.Errorf("%s is missing from the item %.40s", c.Name, object.Raw)
			}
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
	if isNull(value) || text == "" && c.Kind != Text {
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
