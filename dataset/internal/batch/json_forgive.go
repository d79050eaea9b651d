package batch

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/tidwall/gjson"
)

// forgives reports whether malformed rows are wanted as rows.
func forgives(columns []Column) bool {
	return slices.ContainsFunc(columns, func(c Column) bool { return c.Kind == Fault })
}

// rowSource gives each row's text and the line on which it starts, and then "".
type rowSource interface {
	next() (object string, line int, err error)
}

// newRowSource cuts at line ends if malformed rows are forgiven, since brackets
// cannot tell where those end. Indented objects and arrays are still cut by their brackets.
func newRowSource(text io.Reader, forgiving bool) rowSource {
	objects := newObjectScanner(text)
	head, err := objects.text.Peek(2)
	if err != nil { // Peek has used the error up.
		return newObjectScanner(io.MultiReader(bytes.NewReader(head), failedReader{err}))
	}
	if !forgiving || string(head) != `{"` {
		return objects
	}
	lines := bufio.NewScanner(objects.text)
	lines.Buffer(make([]byte, 1<<20), maxRowBytes)
	return &lineScanner{lines: lines}
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

type lineScanner struct {
	lines *bufio.Scanner
	line  int
}

func (s *lineScanner) next() (object string, line int, err error) {
	for s.lines.Scan() {
		s.line++
		if text := bytes.Trim(s.lines.Bytes(), " \t,"); len(text) > 0 {
			return string(text), s.line, nil
		}
	}
	if errors.Is(s.lines.Err(), bufio.ErrTooLong) {
		return "", 0, fmt.Errorf("line %d: the row is longer than the limit of %d bytes", s.line+1, maxRowBytes)
	}
	return "", 0, s.lines.Err()
}

// lineMembers is members for a text that may be anything.
func lineMembers(text string) (map[string]gjson.Result, error) {
	if !strings.HasPrefix(text, "{") {
		return nil, fmt.Errorf("expected a JSON object, but found %.40q", text)
	}
	if strings.Count(text, "[")+strings.Count(text, "{") > shallow {
		if _, err := new(nesting).advance([]byte(text)); err != nil {
			return nil, err
		}
	}
	return members(text)
}

// shallow is a nesting that the parser's recursion can bear, so that most rows need no scan for their depth.
const shallow = 10_000

// appendForgiving appends a row whatever it holds. Of a malformed one it keeps the labels, which may say whose it is.
func (b rowBuilder) appendForgiving(text string) {
	row, malformed := lineMembers(text)
	fault := malformed
	for i, column := range b.columns {
		value, found := row[column.Name]
		switch {
		case column.Kind == Fault:
			continue
		case malformed != nil && column.Kind == Label:
			// A value that ends the line may have been cut short.
			if salvaged := gjson.Get(text, column.Name); salvaged.Index+len(salvaged.Raw) < len(text) {
				value = salvaged
			}
		case !found && column.Required:
			fault = cmp.Or(fault, missing("key", column.Name, slices.Sorted(maps.Keys(row))))
		}
		if err := column.appendItem(b.Field(i), value); err != nil {
			b.Field(i).AppendNull()
			fault = cmp.Or(fault, err)
		}
	}
	for i, column := range b.columns {
		if faults, ok := b.Field(i).(*array.StringBuilder); ok && column.Kind == Fault {
			if fault == nil {
				faults.AppendNull()
			} else {
				faults.Append(fault.Error())
			}
		}
	}
}
