package batch

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"stab/dataset/pyjson"
	"stab/dataset/textfile"
)

const maxRowBytes = 512 << 20

var errLongRow = errors.New("the row is longer than the limit of 512 MiB")

// jsonRow is the text of a row, and the line on which it starts.
type jsonRow struct {
	text string
	line int
	// malformed says why a line is not a JSON object. The lines after it can still be read.
	malformed error
}

// splitJSON yields the rows of a file, whether they come one a line, indented, or in an array.
// With lenient, a first line that breaks off is a malformed row, and not the start of a longer one.
func splitJSON(source io.Reader, lenient bool) iter.Seq2[jsonRow, error] {
	return sequence(func(yield func(jsonRow) bool) error {
		rows := asJSON(source)
		defer rows.Close()
		text := bufio.NewReader(textfile.NewReader(rows))
		head, err := text.Peek(text.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		first, _, whole := strings.Cut(strings.TrimSpace(string(head)), "\n")
		if err := otherFormat(first); err != nil {
			return err
		}
		closed := strings.HasPrefix(first, "{") && strings.HasSuffix(strings.TrimRight(first, " \t,"), "}")
		if closed || strings.HasPrefix(first, `{"`) && (lenient || !whole) {
			return splitLines(text, maxRowBytes, yield)
		}
		if first != "" && first[0] != '{' && first[0] != '[' {
			return fmt.Errorf("expected Parquet, or a JSON object for each row, but found %.40q", first)
		}
		return splitValues(&tape{source: text, limit: maxRowBytes, line: 1}, yield)
	})
}

func splitLines(text io.Reader, limit int, yield func(jsonRow) bool) error {
	lines, line := bufio.NewScanner(text), 1
	lines.Buffer(nil, limit)
	// The scanner offers a long line again after every read, so its start is not searched twice.
	searched := 0
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if !atEOF && bytes.IndexByte(data[searched:], '\n') < 0 {
			searched = len(data)
			return 0, nil, nil
		}
		searched = 0
		return bufio.ScanLines(data, atEOF)
	})
	// After an error, the scanner gives what it has of a line.
	for ; lines.Scan() && lines.Err() == nil; line++ {
		if object := bytes.Trim(lines.Bytes(), " \t,"); len(object) > 0 {
			row := jsonRow{text: string(object), line: line}
			if row.malformed = notObject(row.text); row.malformed == nil {
				row.malformed = pyjson.Check(row.text)
			}
			if !yield(row) {
				return nil
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", line, errLongRow)
	}
	return lines.Err()
}

// splitValues reads objects, and arrays of objects, however they are laid out.
func splitValues(text *tape, yield func(jsonRow) bool) error {
	decoder, inArray := json.NewDecoder(text), false
	for {
		more := decoder.More()
		text.take(decoder.InputOffset())
		if !more || !inArray && bytes.HasPrefix(text.unused.Bytes(), []byte("[")) {
			_, err := decoder.Token()
			if errors.Is(err, io.EOF) && !inArray {
				return nil
			} else if err != nil {
				return text.explain(err)
			}
			inArray = !inArray
			continue
		}
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return text.explain(err)
		}
		object := strings.TrimLeft(text.take(decoder.InputOffset()), ", \t\n")
		if !yield(jsonRow{object, text.line - strings.Count(object, "\n"), notObject(object)}) {
			return nil
		}
	}
}

// tape keeps what a decoder has read and not yet used, to count its lines and to bound a row.
type tape struct {
	source io.Reader
	unused bytes.Buffer
	limit  int
	// offset and line are where unused starts.
	offset int64
	line   int
}

func (t *tape) Read(p []byte) (int, error) {
	if t.unused.Len() > t.limit {
		return 0, errLongRow
	}
	return io.TeeReader(t.source, &t.unused).Read(p)
}

// take returns the unused text before an offset.
func (t *tape) take(offset int64) string {
	text := string(t.unused.Next(int(offset - t.offset)))
	t.offset, t.line = offset, t.line+strings.Count(text, "\n")
	return text
}

// explain adds to a decoder's error the line on which the row starts.
func (t *tape) explain(err error) error {
	_, malformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF) && errors.Unwrap(err) == nil:
		err = errors.New("the JSON is never closed; is the file truncated?")
	case malformed && strings.Contains(err.Error(), "'N' looking for beginning of value"):
		err = errors.New("NaN is read only in a file with one row a line: write null in its place")
	case malformed:
		err = fmt.Errorf("malformed JSON in the row that starts here: %w", err)
	case !errors.Is(err, errLongRow):
		return err
	}
	rest := t.unused.Bytes()
	gap := rest[:len(rest)-len(bytes.TrimLeft(rest, ", \t\n"))]
	return fmt.Errorf("line %d: %w", t.line+bytes.Count(gap, []byte("\n")), err)
}

func notObject(text string) error {
	if !strings.HasPrefix(text, "{") {
		return fmt.Errorf("expected a JSON object, but found %.40q", text)
	}
	return nil
}
