package batch

import (
	"strings"
	"testing"
)

func TestLongRowIsRefusedWithoutReadingOn(t *testing.T) {
	text := strings.NewReader("{}\n{\"a\": \"" + strings.Repeat("x", 1<<20))
	objects := newObjectScanner(text)
	objects.limit = 1000
	if object, line, err := objects.next(); object != "{}" || line != 1 || err != nil {
		t.Fatalf("got %q on line %d, %v", object, line, err)
	}
	_, _, err := objects.next()
	if err == nil || err.Error() != "line 2: the row is longer than the limit of 1000 bytes" || text.Len() == 0 {
		t.Errorf("got %v with %d bytes unread", err, text.Len())
	}
}
