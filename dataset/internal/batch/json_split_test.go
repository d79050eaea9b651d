package batch

import (
	"strings"
	"testing"
)

func TestLongRowIsRefusedWithoutReadingOn(t *testing.T) {
	for name, split := range map[string]func(*strings.Reader, func(jsonRow) bool) error{
		"lines": func(text *strings.Reader, yield func(jsonRow) bool) error { return splitLines(text, 1000, yield) },
		"values": func(text *strings.Reader, yield func(jsonRow) bool) error {
			return splitValues(&tape{source: text, limit: 1000, line: 1}, yield)
		},
	} {
		text, rows := strings.NewReader("{}\n{\"a\": \""+strings.Repeat("x", 1<<20)), 0
		err := split(text, func(jsonRow) bool { rows++; return true })
		if rows != 1 || err == nil || !strings.HasPrefix(err.Error(), "line 2: the row is longer than the limit") || text.Len() == 0 {
			t.Errorf("%s: got %d rows and %v, with %d bytes unread", name, rows, err, text.Len())
		}
	}
}
