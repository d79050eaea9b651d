package textfile

import (
	"encoding/binary"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

const byteOrderMark = '\uFEFF'

// cleaner checks UTF-8 and turns every line ending into "\n". It drops a byte order mark
// at the start of any line, where joining files leaves them.
type cleaner struct {
	lines    int
	previous rune
}

func (c *cleaner) Reset() { *c = cleaner{} }

func (c *cleaner) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		if n := copy(dst[written:], printable(src[read:])); n > 0 {
			written, read, c.previous = written+n, read+n, ' '
			continue
		}
		if !atEOF && !utf8.FullRune(src[read:]) {
			return written, read, transform.ErrShortSrc
		}
		r, size := utf8.DecodeRune(src[read:])
		switch {
		case r == 0:
			return written, read, fmt.Errorf("line %d: a zero byte: this is not a text file, or it is UTF-32, or UTF-16 without a byte order mark: save it as UTF-8", c.lines+1)
		case r == utf8.RuneError && size == 1:
			return written, read, fmt.Errorf("line %d: byte 0x%02X is not UTF-8: save the file as UTF-8", c.lines+1, src[read])
		case written+size > len(dst):
			return written, read, transform.ErrShortDst
		}
		written += c.write(dst[written:], r)
		read += size
	}
	return written, read, nil
}

// write puts what r stands for in dst, and returns its length.
func (c *cleaner) write(dst []byte, r rune) int {
	previous := c.previous
	if r == byteOrderMark && (previous == 0 || previous == '\n' || previous == '\r') {
		return 0
	}
	c.previous = r
	switch {
	case r == '\n' && previous == '\r':
		return 0
	case r == '\n', r == '\r':
		c.lines++
		r = '\n'
	}
	return utf8.EncodeRune(dst, r)
}

// printable returns the leading ASCII of text that holds no control character.
func printable(text []byte) []byte {
	const eachByte = 0x0101010101010101
	n := 0
	for ; n+8 <= len(text); n += 8 {
		// Taking a space from a control character sets its high bit.
		if word := binary.LittleEndian.Uint64(text[n:]); (word|(word-' '*eachByte))&(utf8.RuneSelf*eachByte) != 0 {
			break
		}
	}
	for n < len(text) && ' ' <= text[n] && text[n] < utf8.RuneSelf {
		n++
	}
	return text[:n]
}
