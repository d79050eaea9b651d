package spec

import (
	"bytes"
	"fmt"
)

// checkEncoding finds what an editor or a shell did to a file that solutions would trip on.
// Most of it is invisible, so a message about the token that it spoils would not help.
func checkEncoding(input []byte) error {
	starts := func(mark string) bool { return bytes.HasPrefix(input, []byte(mark)) }
	fault := func(at int, problem string) error {
		return &Fault{Line: 1 + bytes.Count(input[:at], []byte("\n")), Rule: -1, Problem: problem}
	}
	switch nul := bytes.IndexByte(input, 0); {
	case starts("\xef\xbb\xbf"):
		return fault(0, "the input starts with a byte order mark (BOM); save it as UTF-8 without one")
	case starts("\x1f\x8b"), starts("\x28\xb5\x2f\xfd"), starts("PK\x03\x04"):
		return fault(0, "the input is compressed; unpack it first")
	case starts("\xff\xfe"), starts("\xfe\xff"), nul >= 0 && nul < 2 && bytes.Count(input, []byte{0}) >= len(input)/3:
		return fault(0, "the input is UTF-16 or UTF-32; save it as UTF-8 without a byte order mark")
	case nul >= 0:
		return fault(nul, "the input has a NUL byte")
	}
	if bytes.IndexByte(input, '\n') < 0 && bytes.IndexByte(bytes.TrimRight(input, " \t\r"), '\r') >= 0 {
		return fault(0, "lines end in a carriage return alone; save the input with LF or CRLF")
	}
	return nil
}

// strayBlank describes a blank that stands where a token should start.
func strayBlank(c byte, column int) string {
	switch {
	case c == '\t':
		return fmt.Sprintf("column %d: values must be separated by single spaces, not tabs", column)
	case c == '\r':
		return fmt.Sprintf("column %d: a carriage return stands within the line", column)
	case column == 1:
		return "the line starts with a space"
	}
	return fmt.Sprintf("column %d: values must be separated by single spaces", column)
}
