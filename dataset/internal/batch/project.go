package batch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/parquet/pqarrow"
)

// project returns a flat field for each of the columns that a Parquet schema has.
func project(fields []pqarrow.SchemaField, columns []Column) ([]pqarrow.SchemaField, error) {
	var flat []pqarrow.SchemaField
	for _, column := range columns {
		name, member, nested := strings.Cut(column.Name, ".")
		field, found := find(fields, name)
		if !found && column.Required {
			return nil, missing("column", name, names(fields))
		}
		if !found || leaf(field).Field.Type.ID() == arrow.NULL && field.Field.Type.ID() != arrow.STRUCT {
			continue
		}
		if nested {
			stored := field.Field.Type
			if field, found = findMember(field, member); !found {
				if column.Omissible {
					continue
				}
				return nil, fmt.Errorf("column %s is %s, which has no member %q", name, stored, member)
			}
		}
		if leaf(field).Field.Type.ID() == arrow.NULL {
			continue
		}
		if !column.accepts(field.Field.Type) {
			return nil, fmt.Errorf("column %s is %s, but must be %s", column.Name, field.Field.Type, column.expectation())
		}
		field.Field = &arrow.Field{Name: column.Name, Type: field.Field.Type, Nullable: true}
		flat = append(flat, field)
	}
	return flat, nil
}

func find(fields []pqarrow.SchemaField, name string) (pqarrow.SchemaField, bool) {
	if i := slices.Index(names(fields), name); i >= 0 {
		return fields[i], true
	}
	return pqarrow.SchemaField{}, false
}

// findMember returns a member of a struct, or of a list of structs as a list.
func findMember(field pqarrow.SchemaField, name string) (pqarrow.SchemaField, bool) {
	if field.Field.Type.ID() != arrow.LIST {
		return find(field.Children, name)
	}
	member, found := find(field.Children[0].Children, name)
	if found {
		field.Field = &arrow.Field{Type: arrow.ListOfField(*member.Field)}
		field.Children = []pqarrow.SchemaField{member}
	}
	return field, found
}

func leaf(field pqarrow.SchemaField) pqarrow.SchemaField {
	for len(field.Children) > 0 {
		field = field.Children[0]
	}
	return field
}

func names(fields []pqarrow.SchemaField) []string {
	list := make([]string, len(fields))
	for i, field := range fields {
		list[i] = field.Field.Name
	}
	return list
}

// MissingError says that a required column or key is not among those present.
type MissingError struct {
	what, name string
	Present    []string
}

func (e *MissingError) Error() string {
	return fmt.Sprintf("no %s %q among %.40q", e.what, e.name, e.Present[:min(len(e.Present), 30)])
}

func missing(what, name string, present []string) error { return &MissingError{what, name, present} }

func (c Column) accepts(stored arrow.DataType) bool {
	list, isList := stored.(*arrow.ListType)
	if isList != c.List {
		return false
	}
	if isList {
		stored = list.Elem()
	}
	id := stored.ID()
	text := id == arrow.STRING || id == arrow.BINARY
	// pandas stores integers as reals once one is missing.
	number := arrow.IsInteger(id) || id == arrow.FLOAT32 || id == arrow.FLOAT64
	switch c.Kind {
	case Text, JSON:
		return text
	case Integer, Real:
		return number
	case Boolean:
		return id == arrow.BOOL
	default:
		return text || number
	}
}
