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

func TestObjectsEndWhereverTheirTextIsCut(t *testing.T) {
	const object = `{"a\\": "x\\\"}\\\\", "b": ["\"", "{\n"]}`
	for cut := range len(object) {
		var state nesting
		first, _ := state.advance([]byte(object[:cut]))
		second, err := state.advance([]byte(object[cut:] + `"}`))
		if first+second != len(object) || state.depth != 0 || err != nil {
			t.Errorf("cut at %d: took %d bytes to depth %d, %v", cut, first+second, state.depth, err)
		}
	}
}
