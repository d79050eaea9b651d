package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"
	"github.com/tidwall/sjson"

	"stab/dataset/pysource"
)

// ErrNoRows is WriteSource's error for a split that was not read from files of rows.
var ErrNoRows = errors.New("the problems come from folders or packages, and so have no rows to write again")

// WriteSource writes rows of a split as JSON Lines in their own schema, with every column, so that the dataset's harness
// can use them. newTests is asked about each problem, in order, for the tests to add, of which Input and Output are used.
// A row is left out unless keep is set. It returns the number of rows written.
func (s *Split) WriteSource(ctx context.Context, w io.Writer, newTests func(Problem) (tests []Test, keep bool, err error)) (rows int, err error) {
	if s.outline != nil {
		if s, err = s.outline.source(); err != nil {
			return 0, err
		}
	}
	if s.schema == nil || s.schema.addTests == nil || s.parts[0].rows == nil {
		return 0, ErrNoRows
	}
	next, stop := iter.Pull2(s.storedRows)
	defer stop()
	for p, err := range s.Problems(ctx, PublicTests|HiddenTests) {
		text, readErr, _ := next()
		if err := cmp.Or(err, readErr); err != nil {
			return rows, err
		}
		tests, keep, err := newTests(p)
		if err != nil {
			return rows, err
		}
		if !keep || text == "" {
			continue
		}
		row := sourceRow{text: text}
		if len(tests) > 0 && len(p.Faults) == 0 {
			s.schema.addTests(&row, p, tests)
		}
		if row.err != nil {
			return rows, fmt.Errorf("problem %s: %w", p.ID, row.err)
		}
		if _, err := w.Write(append(pretty.Ugly([]byte(row.text)), '\n')); err != nil {
			return rows, err
		}
		rows++
	}
	return rows, nil
}

// storedRows yields each problem's row, which is empty if it is malformed.
func (s *Split) storedRows(yield func(string, error) bool) {
	position := -1
	for _, part := range s.parts {
		for text, err := range part.rows {
			if position++; (err != nil || s.copies[position] == "") && !yield(text, err) {
				return
			}
		}
	}
}

// sourceRow is a JSON object that is being changed. Whatever is not changed keeps its text.
type sourceRow struct {
	text string
	err  error
}

func (r *sourceRow) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *sourceRow) get(path string) gjson.Result { return gjson.Get(r.text, path) }

func (r *sourceRow) set(path, value string) {
	text, err := sjson.SetRaw(r.text, path, value)
	r.text = text
	r.fail(err)
}

// extend adds to a list, which may be missing.
func (r *sourceRow) extend(path string, items []string) {
	r.set(path, extended(r.get(path).Raw, items))
}

// addPairs adds to a list of objects, or to an object of lists.
func (r *sourceRow) addPairs(path string, tests []Test) {
	if !r.get(path).IsObject() {
		r.extend(path, each(tests, func(t Test) string { return fmt.Sprintf(`{"input":%s,"output":%s}`, quote(t.Input), quote(t.Output)) }))
		return
	}
	r.extend(path+".input", each(tests, func(t Test) string { return quote(t.Input) }))
	r.extend(path+".output", each(tests, func(t Test) string { return quote(t.Output) }))
}

// extended takes anything but a JSON list for an empty one.
func extended(list string, items []string) string {
	if inside, isList := strings.CutPrefix(strings.TrimSpace(list), "["); isList {
		if inside = strings.TrimSpace(strings.TrimSuffix(inside, "]")); inside != "" {
			items = append([]string{inside}, items...)
		}
	}
	return "[" + strings.Join(items, ",") + "]"
}

func each(tests []Test, spell func(Test) string) []string {
	texts := make([]string, len(tests))
	for i, t := range tests {
		texts[i] = spell(t)
	}
	return texts
}

func quote(text string) string { return pysource.Quote(text) }

func argumentsOf(t Test) []string {
	return strings.FieldsFunc(t.Input, func(c rune) bool { return c == '\n' })
}

// argumentList gives a call's arguments as one JSON list.
func argumentList(t Test) string { return extended("", argumentsOf(t)) }
