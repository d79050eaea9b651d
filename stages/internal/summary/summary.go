// Package summary lays out the plain text that commands print when they end.
package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
)

// Line is a label and its text, aligned with other such lines.
func Line(label, format string, args ...any) string {
	return fmt.Sprintf("%-19s %s\n", label, fmt.Sprintf(format, args...))
}

// Align sets tab-separated cells in columns that are gap spaces apart.
func Align(text string, gap int) string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, gap, ' ', 0)
	_, _ = table.Write([]byte(text)) // A Builder never fails.
	_ = table.Flush()
	return b.String()
}

// Counts counts rows by some column's value.
type Counts map[string]int

// List gives the counts of the values, in that order, leaving out zeros. With no values it lists all, by name.
func (c Counts) List(values ...string) string {
	if len(values) == 0 {
		values = slices.Sorted(maps.Keys(c))
	}
	var parts []string
	for _, value := range values {
		if c[value] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", c[value], value))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Commonest gives at most n values, the most frequent first.
func (c Counts) Commonest(n int) []string {
	values := slices.SortedFunc(maps.Keys(c), func(a, b string) int { return cmp.Or(c[b]-c[a], cmp.Compare(a, b)) })
	return values[:min(n, len(values))]
}

// Grid is a table of text. Rows and Columns are in the order that Set first met them.
type Grid struct {
	Rows, Columns []string
	cells         map[[2]string]string
}

// Set fills a cell.
func (g *Grid) Set(row, column, cell string) {
	if g.cells == nil {
		g.cells = map[[2]string]string{}
	}
	if !slices.Contains(g.Rows, row) {
		g.Rows = append(g.Rows, row)
	}
	if !slices.Contains(g.Columns, column) {
		g.Columns = append(g.Columns, column)
	}
	g.cells[[2]string{row, column}] = cell
}

// Layout shows those of the rows and columns that have a cell. It is empty if none has.
func (g *Grid) Layout(rows, columns []string) string {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c string) bool { return !slices.Contains(g.Columns, c) })
	if len(columns) == 0 {
		return ""
	}
	text := "\t" + strings.Join(columns, "\t") + "\n"
	for _, row := range rows {
		if !slices.ContainsFunc(columns, func(column string) bool { return g.cells[[2]string{row, column}] != "" }) {
			continue
		}
		text += row
		for _, column := range columns {
			text += "\t" + cmp.Or(g.cells[[2]string{row, column}], "-")
		}
		text += "\n"
	}
	return Align(text, 3)
}
