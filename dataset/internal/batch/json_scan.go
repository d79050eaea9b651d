package batch

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const (
	maxRowBytes = 512 << 20
	maxDepth    = 64
)

// objectScanner cuts a stream into JSON objects, whether they come one a line, indented,
// or in an array. It matches brackets and counts lines; the objects are parsed elsewhere.
type objectScanner struct {
	text    *bufio.Reader
	line    int
	inArray bool
	limit   int
	object  []byte
}

func newObjectScanner(text io.Reader) *objectScanner {
	return &objectScanner{text: bufio.NewReaderSize(text, 64<<10), line: 1, limit: maxRowBytes}
}

// next returns the next object and the line on which it starts, or "" at the end.
func (s *objectScanner) next() (object string, line int, err error) {
	if found, err := s.seek(); !found {
		return "", 0, err
	}
	line = s.line
	s.object = s.object[:0]
	var state nesting
	for {
		if _, err := s.text.Peek(1); errors.Is(err, io.EOF) {
			return "", 0, fmt.Errorf("line %d: the row that starts here is never closed; is the file truncated?", line)
		} else if err != nil {
			return "", 0, err
		}
		chunk, _ := s.text.Peek(s.text.Buffered()) // what is buffered cannot fail
		used, err := state.advance(chunk)
		if err != nil {
			return "", 0, fmt.Errorf("line %d: %w", line+state.lines, err)
		}
		if len(s.object)+used > s.limit {
			return "", 0, fmt.Errorf("line %d: the row is longer than the limit of %d bytes", line, s.limit)
		}
		s.object = append(s.object, chunk[:used]...)
		_, _ = s.text.Discard(used)
		if state.depth == 0 {
			s.line += state.lines
			return string(s.object), line, nil
		}
	}
}

// seek moves to the brace that opens the next object, if there is one.
func (s *objectScanner) seek() (bool, error) {
	for {
		r, _, err := s.text.ReadRune()
		switch {
		case errors.Is(err, io.EOF) && s.inArray:
			return false, fmt.Errorf("line %d: the array is never closed; is the file truncated?", s.line)
		case errors.Is(err, io.EOF):
			return false, nil
		case err != nil:
			return false, err
		case r == '{':
			return true, s.text.UnreadRune()
		case r == '\n':
			s.line++
		case r == '[' && !s.inArray, r == ']' && s.inArray:
			s.inArray = !s.inArray
		case r == '<' && len(s.object) == 0:
			return false, errors.New("it is an HTML or XML page, not data; did a download fail?")
		case r != ' ' && r != '\t' && r != ',':
			rest, _, _ := s.text.ReadLine() // only to quote it
			found := string(r) + string(rest)
			if advice, known := otherFormats[found[:min(len(found), 4)]]; known && len(s.object) == 0 {
				return false, errors.New(advice)
			}
			return false, fmt.Errorf("line %d: expected Parquet, or a JSON object for each row, but found %.40q", s.line, found)
		}
	}
}

// nesting is the position inside an object.
type nesting struct {
	depth, lines      int
	inString, escaped bool
}

// advance consumes chunk up to the object's end, and returns how many bytes that took.
func (n *nesting) advance(chunk []byte) (int, error) {
	for i := 0; i < len(chunk); i++ {
		if n.inString && !n.escaped && chunk[i] != '\\' {
			if i += plainText(chunk[i:]); i == len(chunk) {
				break
			}
		}
		switch b := chunk[i]; {
		case b == '\n' && n.inString:
			return 0, errors.New("malformed JSON: the line ends inside a string")
		case n.escaped:
			n.escaped = false
		case n.inString:
			n.escaped, n.inString = b == '\\', b != '"'
		case b == '"':
			n.inString = true
		case b == '\n':
			n.lines++
		case b == '{', b == '[':
			if n.depth++; n.depth > maxDepth {
				return 0, fmt.Errorf("JSON is nested more than %d deep", maxDepth)
			}
		case b == '}', b == ']':
			if n.depth--; n.depth == 0 {
				return i + 1, nil
			}
		}
	}
	return len(chunk), nil
}

// plainText returns how much of a string's inside can be passed over without a look at each byte:
// up to the first quote or line end, less the backslashes just before that.
func plainText(text []byte) int {
	text, _, _ = bytes.Cut(text, []byte(`"`))
	text, _, _ = bytes.Cut(text, []byte("\n"))
	return len(bytes.TrimRight(text, `\`))
}

// otherFormats are what users give in place of data, by their first bytes.
var otherFormats = map[string]string{
	"PK\x03\x04": "it is a ZIP archive: unpack it",
	"\xfd7zX":    "it is compressed with xz: unpack it",
	"BZh9":       "it is compressed with bzip2: unpack it",
	"PAR1":       "it is a Parquet file that was compressed whole: unpack it",
	"PARE":       "it is an encrypted Parquet file, which cannot be read",
	"ARRO":       "it is an Arrow file: save it as Parquet",
}
