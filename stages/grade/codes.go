package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"stab/outputs"
)

// Codes is what could be read of a codes file.
type Codes struct {
	Rows []CodeRow
	// Listed is set for a top-level list, whose keys are positions in the split.
	Listed bool
	Faults []outputs.CodeFault
	// Cut is set when the file ends early, or cannot be read past a fault, so that rows may be lost.
	Cut bool
}

// CodeRow holds one problem's candidates, which have no Language yet.
type CodeRow struct {
	Key        string
	Candidates []Candidate

	line, column int64
}

// Fault describes something that is wrong with the row as a whole.
func (r CodeRow) Fault(reason string) outputs.CodeFault {
	return outputs.CodeFault{Line: r.line, Column: r.column, Key: &r.Key, Reason: reason}
}

// DescribeFault puts a fault and its position into words.
func DescribeFault(f outputs.CodeFault) string {
	where := fmt.Sprintf("line %d, column %d", f.Line, f.Column)
	if f.Key != nil {
		where += fmt.Sprintf(", row %.60q", *f.Key)
	}
	return where + ": " + f.Reason
}

// ParseCodes reads all_codes.json: an object from problem ids to a program or a list of programs, or a list of the
// same. A row that is malformed becomes a fault, and reading goes on at the next.
func ParseCodes(text string) Codes {
	p := codesParser{text: text}
	switch start := p.skip(0, jsonSpace); {
	case start == len(text):
		p.fault(start, nil, "the file is empty")
	case text[start] == '{':
		p.object(start + 1)
	case text[start] == '[':
		p.Listed = true
		p.list(start + 1)
	default:
		p.fault(start, nil, `expected a JSON object such as {"0": ["print(1)"]}, or a list`)
	}
	return p.Codes
}

const jsonSpace = " \t\r\n"

type codesParser struct {
	Codes
	text string
	// lines counts the line breaks before the offset counted, and the last line starts at lineStart.
	lines, counted, lineStart int
}

// rowStart cannot match within a well-formed string, where every quote is escaped.
var rowStart = regexp.MustCompile(`[,{\n]\s*"[^"\\\n]*"\s*:`)

func (p *codesParser) object(at int) {
	for closed := false; ; {
		at = p.skip(at, jsonSpace+",")
		switch {
		case at == len(p.text):
			p.end(closed)
			return
		case p.text[at] == '}' || p.text[at] == '{' && closed: // Shards may have been joined end to end.
			closed = p.text[at] == '}'
			at++
			continue
		}
		end, ok := p.member(at)
		if !ok {
			next := rowStart.FindStringIndex(p.text[at:])
			if next == nil {
				p.Cut = !strings.HasSuffix(strings.TrimRight(p.text, jsonSpace), "}")
				return
			}
			end = at + next[0] + 1
		}
		at = end
	}
}

// member reads a key and its value.
func (p *codesParser) member(at int) (end int, ok bool) {
	var key string
	end, err := p.decode(at, &key)
	if end = p.skip(end, jsonSpace); err != nil || !strings.HasPrefix(p.text[end:], ":") {
		p.fault(at, nil, "expected a problem's id in double quotes, and a colon")
		return 0, false
	}
	return p.row(key, p.skip(end+1, jsonSpace))
}

func (p *codesParser) list(at int) {
	for position := 0; ; position++ {
		at = p.skip(at, jsonSpace+",")
		if at == len(p.text) || p.text[at] == ']' {
			p.end(at < len(p.text))
			if rest := p.skip(min(at+1, len(p.text)), jsonSpace); rest < len(p.text) {
				p.Cut = true
				p.fault(rest, nil, "there is text after the list")
			}
			return
		}
		end, ok := p.row(strconv.Itoa(position), at)
		if !ok {
			p.Cut = true // With a row's end unknown, so are the positions of the rest.
			return
		}
		at = end
	}
}

func (p *codesParser) end(closed bool) {
	if !closed {
		p.Cut = true
		p.fault(len(p.text), nil, "the file ends early")
	}
}

// row reads one problem's value, and reports whether that was JSON.
func (p *codesParser) row(key string, at int) (end int, ok bool) {
	var value any
	end, err := p.decode(at, &value)
	if err != nil {
		p.fault(end, &key, err.Error())
		return 0, false
	}
	row := CodeRow{Key: key}
	row.line, row.column = p.position(at)
	items, isList := value.([]any)
	if source, isText := value.(string); isText {
		items = []any{source}
	} else if !isList {
		p.Faults = append(p.Faults, row.Fault("expected a program or a list of programs, and found "+kindOf(value)))
		return end, true
	}
	for i, item := range items {
		source, isText := item.(string)
		c := Candidate{Index: i, Source: source}
		if !isText {
			c.Fault = fmt.Sprintf("candidate %d is %s, not a program's text", i, kindOf(item))
			p.Faults = append(p.Faults, row.Fault(c.Fault))
		}
		row.Candidates = append(row.Candidates, c)
	}
	p.Rows = append(p.Rows, row)
	return end, true
}

// decode reads one JSON value. It returns the offset of its end, or of its fault.
func (p *codesParser) decode(at int, value any) (int, error) {
	decoder := json.NewDecoder(strings.NewReader(p.text[at:]))
	decoder.UseNumber()
	err := decoder.Decode(value)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return at + max(0, int(syntax.Offset)-1), err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return len(p.text), errors.New("the file ends early")
	}
	return at + int(decoder.InputOffset()), err
}

func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return "a number"
}

func (p *codesParser) skip(at int, characters string) int {
	return len(p.text) - len(strings.TrimLeft(p.text[at:], characters))
}

func (p *codesParser) fault(at int, key *string, reason string) {
	line, column := p.position(at)
	p.Faults = append(p.Faults, outputs.CodeFault{Line: line, Column: column, Key: key, Reason: reason})
}

// position goes on from the last offset asked for, since nearly all come in order.
func (p *codesParser) position(at int) (line, column int64) {
	if at < p.counted {
		p.lines, p.counted, p.lineStart = 0, 0, 0
	}
	passed := p.text[p.counted:at]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		p.lines, p.lineStart = p.lines+strings.Count(passed, "\n"), p.counted+last+1
	}
	p.counted = at
	return int64(p.lines + 1), int64(at - p.lineStart + 1)
}
