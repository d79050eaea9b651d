package pyjson_test

import (
	"encoding/json"
	"strings"
	"testing"

	"stab/dataset/pyjson"
)

func TestConstantsPassAndFaultsKeepTheirPlace(t *testing.T) {
	const sound = `[NaN, -Infinity, "NaN \" Infinity"]`
	if got := pyjson.Mask(sound); got != `[111, -11111111, "NaN \" Infinity"]` || pyjson.Check(sound) != nil {
		t.Errorf("masked as %s, checked as %v", got, pyjson.Check(sound))
	}
	if err := pyjson.Check(`[NaN, None]`); err == nil || !strings.Contains(err.Error(), "at byte 7") {
		t.Errorf("got %v", err)
	}
}

func FuzzMask(f *testing.F) {
	f.Add(`{"NaN": [Infinity, "\\"]}`)
	f.Add(`["NaN"]`)
	f.Fuzz(func(t *testing.T, text string) {
		if masked := pyjson.Mask(text); len(masked) != len(text) || json.Valid([]byte(text)) && masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	})
}
