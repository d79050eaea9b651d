package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"stab/dataset/pyjson"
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
	// Record is set for a row that names its own problem. It adds to that problem's earlier rows.
	Record bool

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
// same; or records, in a list or one a line. A row that holds anything else becomes a fault. Reading ends where the text stops being JSON.
func ParseCodes(text string) Codes {
	if !json.Valid([]byte(text)) {
		text = pyjson.Mask(text)
	}
	p := codesParser{text: text, decoder: json.NewDecoder(strings.NewReader(text))}
	p.decoder.UseNumber()
	firstLine, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	firstLine = strings.TrimSpace(firstLine)
	switch start := p.next(); {
	case start == len(text):
		p.fault(start, nil, "the file is empty")
	case isRecord(firstLine) && strings.HasSuffix(firstLine, "}"):
		p.recordLines()
	case text[start] == '{', text[start] == '[':
		p.Listed = text[start] == '['
		p.Cut = !p.rows()
	default:
		p.fault(start, nil, `expected a JSON object such as {"0": ["print(1)"]}, or a list`)
	}
	return p.Codes
}

type codesParser struct {
	Codes
	text    string
	decoder *json.Decoder
	// lines counts the line breaks before the offset counted, and the last line starts at lineStart.
	lines, counted, lineStart int
}

// rows reads to the end of the text, and reports whether it got there.
func (p *codesParser) rows() bool {
	_, _ = p.decoder.Token() // The caller has seen the bracket.
	for position := 0; p.decoder.More(); position++ {
		key := strconv.Itoa(position)
		if !p.Listed {
			token, err := p.decoder.Token()
			if err != nil {
				return p.broken(nil, err)
			}
			key, _ = token.(string)
		}
		var value any
		at := p.next()
		if err := p.decoder.Decode(&value); err != nil {
			return p.broken(&key, err)
		}
		if raw := p.text[at:p.decoder.InputOffset()]; p.Listed && isRecord(raw) {
			p.record(at, raw)
		} else {
			p.row(key, at, value)
		}
	}
	if _, err := p.decoder.Token(); err != nil {
		return p.broken(nil, err)
	}
	rest := strings.TrimSpace(p.text[p.decoder.InputOffset():])
	if !p.Listed && strings.HasPrefix(rest, "{") { // Shards may have been joined end to end.
		return p.rows()
	}
	return rest == "" || p.broken(nil, errors.New("there is text after the last row"))
}

// broken records why reading cannot go on, and returns false.
func (p *codesParser) broken(key *string, err error) bool {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.fault(len(p.text), key, "the file ends early")
	} else {
		p.fault(p.next(), key, err.Error()+"; the rest of the file is not read")
	}
	return false
}

// next returns the offset of the decoder's next key or value.
func (p *codesParser) next() int {
	return len(p.text) - len(strings.TrimLeft(p.text[p.decoder.InputOffset():], " \t\r\n,:"))
}

// row takes one problem's value, which starts at an offset.
func (p *codesParser) row(key string, at int, value any) {
	row := CodeRow{Key: key}
	row.line, row.column = p.position(at)
	items, isList := value.([]any)
	if source, isText := value.(string); isText {
		items = []any{source}
	} else if !isList {
		p.Faults = append(p.Faults, row.Fault("expected a program or a list of programs, and found "+kindOf(value)))
		return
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

func (p *codesParser) fault(at int, key *string, reason string) {
	line, column := p.position(at)
	p.Faults = append(p.Faults, outputs.CodeFault{Line: line, Column: column, Key: key, Reason: reason})
}

// position goes on from the last offset asked for, since they come in order.
func (p *codesParser) position(at int) (line, column int64) {
	passed := p.text[p.counted:at]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		p.lines, p.lineStart = p.lines+strings.Count(passed, "\n"), p.counted+last+1
	}
	p.counted = at
	return int64(p.lines + 1), int64(at - p.lineStart + 1)
}
