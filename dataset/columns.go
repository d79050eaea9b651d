package dataset

import (
	"slices"
	"strings"

	"stab/dataset/internal/batch"
)

// hasAll recognises a file that has each of these columns.
func hasAll(wanted ...string) func([]string) bool {
	return func(names []string) bool {
		return !slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) })
	}
}

func columnsOf(like batch.Column, names []string) []batch.Column {
	columns := make([]batch.Column, len(names))
	for i, name := range names {
		columns[i], columns[i].Name = like, name
	}
	return columns
}

func texts(names ...string) []batch.Column { return columnsOf(batch.Column{Kind: batch.Text}, names) }

// required columns hold texts or numbers.
func required(names ...string) []batch.Column {
	return columnsOf(batch.Column{Kind: batch.Label, Required: true}, names)
}

// pairColumns are those of a list of tests.
func pairColumns(name string) []batch.Column {
	return textLists(name+".input", name+".output")
}

// choose returns the columns if any of the parts is asked for.
func (c Columns) choose(parts Columns, columns ...batch.Column) []batch.Column {
	if c&parts == 0 {
		return nil
	}
	return columns
}

// textItems leaves out the empty items of a list.
func textItems(list batch.Cell) (items []string) {
	for _, item := range list.Items() {
		if text := item.Text(); text != "" {
			items = append(items, text)
		}
	}
	return items
}

// pythonSolutions returns a reference solution, unless it is blank.
func pythonSolutions(source string) []Solution {
	if strings.TrimSpace(source) == "" {
		return nil
	}
	return []Solution{{Language: Python, Source: source}}
}

func jsonTexts(names ...string) []batch.Column {
	return columnsOf(batch.Column{Kind: batch.JSON}, names)
}

func reals(names ...string) []batch.Column { return columnsOf(batch.Column{Kind: batch.Real}, names) }

func textLists(names ...string) []batch.Column {
	return columnsOf(batch.Column{Kind: batch.Text, List: true}, names)
}

// readPairTests reads the pairColumns of that name.
func readPairTests(r batch.Row, name string, kind TestKind) (tests []Test, err error) {
	inputs, outputs, err := readPairs(r, pairColumns(name))
	for i := range inputs {
		tests = append(tests, Test{ID: testID(kind, i), Kind: kind, Input: inputs[i].Bytes(), Output: outputs[i].Bytes()})
	}
	return tests, err
}
