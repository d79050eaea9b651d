package batch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// leaf is a column as a Parquet file stores it.
type leaf struct {
	*parquet.Column
	// name is its path without the groups that only wrap a list's items.
	name string
	// itemLevel is the least definition level of a list's item. Below it, the list is null or empty.
	itemLevel int
	// position is its place among the columns asked for.
	position int
	unsigned bool
}

// meaning returns the logical type, or nil.
func (l leaf) meaning() format.LogicalTypeValue {
	if logical := l.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// untyped holds for a column of nothing but nulls.
func (l leaf) untyped() bool {
	_, null := l.meaning().(*format.NullType)
	return null
}

// blank holds for a column of reals that are all null, as pandas stores an empty one of any type.
func (l leaf) blank(file *parquet.File) bool {
	return l.Type().Kind() == parquet.Double && !slices.ContainsFunc(file.Metadata().RowGroups, func(g format.RowGroup) bool {
		return g.Columns[l.Index()].MetaData.Statistics.NullCount != g.NumRows
	})
}

// flatten returns the leaves under a node. wrapped says that the node is the repeated group of a list.
func flatten(node leaf, wrapped bool) []leaf {
	if node.Repeated() {
		node.itemLevel = node.MaxDefinitionLevel()
	}
	if node.Leaf() {
		integer, isInteger := node.meaning().(*format.IntType)
		node.unsigned = isInteger && !integer.IsSigned
		return []leaf{node}
	}
	_, isList := node.meaning().(*format.ListType)
	var leaves []leaf
	for _, column := range node.Columns() {
		child := leaf{Column: column, name: node.name, itemLevel: node.itemLevel}
		if !isList && (!wrapped || len(node.Columns()) > 1) {
			child.name = strings.TrimPrefix(node.name+"."+snakeCase(column.Name()), ".")
		}
		leaves = append(leaves, flatten(child, isList)...)
	}
	return leaves
}

// project returns the leaves of those columns that the file has, or says which has the wrong type.
func project(file *parquet.File, columns []Column) ([]leaf, error) {
	stored := flatten(leaf{Column: file.Root()}, false)
	var found []leaf
	for position, column := range columns {
		top, member, nested := strings.Cut(column.Name, ".")
		i := slices.IndexFunc(stored, func(l leaf) bool { return l.name == column.Name })
		if i < 0 && column.Bare {
			i = slices.IndexFunc(stored, func(l leaf) bool { return l.name == top })
		}
		absent := i < 0 && !slices.Contains(names(file), top)
		switch {
		case absent && column.Required:
			return nil, missing("column", top, names(file))
		case absent, i >= 0 && stored[i].untyped(), i < 0 && column.Omissible:
		case slices.ContainsFunc(stored, func(l leaf) bool { return l.name == top && (l.untyped() || l.blank(file) && !column.accepts(l)) }):
		case i < 0 && nested:
			return nil, fmt.Errorf("column %s has no member %q", top, member)
		case i < 0:
			return nil, fmt.Errorf("column %s is a struct, but must be %s", top, column.expectation())
		case !column.accepts(stored[i]):
			lists := strings.Repeat("a list of ", stored[i].MaxRepetitionLevel())
			return nil, fmt.Errorf("column %s is %s%s, but must be %s", column.Name, lists, stored[i].Type(), column.expectation())
		default:
			stored[i].position = position
			found = append(found, stored[i])
		}
	}
	return found, nil
}

func names(file *parquet.File) []string {
	var list []string
	for _, column := range file.Root().Columns() {
		list = append(list, snakeCase(column.Name()))
	}
	return list
}

func (c Column) accepts(stored leaf) bool {
	if lists := stored.MaxRepetitionLevel(); lists > 1 || (lists == 1) != c.List {
		return false
	}
	kind := stored.Type().Kind()
	_, integer := stored.meaning().(*format.IntType) // and not a date or a decimal
	// pandas stores integers as reals once one is missing.
	number := integer || kind == parquet.Float || kind == parquet.Double
	switch c.Kind {
	case Text, JSON:
		return kind == parquet.ByteArray
	case Integer, Real:
		return number
	case Boolean:
		return kind == parquet.Boolean
	default:
		return kind == parquet.ByteArray || number
	}
}
