package pickled_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"stab/dataset/pickled"
)

func pack(pickle string) string {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	_, _ = w.Write([]byte(pickle))
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(b.Bytes())
}

const fromPython = "\x80\x04\x95\x06\x00\x00\x00\x00\x00\x00\x00\x8c\x02[]\x94."

func TestAnyTextComesBack(t *testing.T) {
	if text, err := pickled.Decode(pack(fromPython), 2); text != "[]" || err != nil {
		t.Errorf("got %q, %v", text, err)
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.String().Draw(t, "text")
		if got, err := pickled.Decode(pickled.Encode(want), int64(len(want))); got != want || err != nil {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestOnlyOneStringIsAccepted(t *testing.T) {
	for packed, want := range map[string]string{
		pack("cbuiltins\nlen\n."):        "opcode 0x63",
		pack("\x8c\x01a\x8c\x01b."):      "exactly one string",
		pack("\x80\x04."):                "exactly one string",
		pack("X\xff\xff\xff\x7fa."):      "beyond the limit of 1 MiB",
		pack("\x8c\x05a"):                "ends early",
		pack(fromPython + "."):           "after its end",
		pack(strings.Repeat("\x94", 99)): "exactly one string",
		"?":                              "neither JSON nor base64",
	} {
		if _, err := pickled.Decode(packed, 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", packed, err, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(fromPython)
	f.Fuzz(func(t *testing.T, pickle string) {
		if text, err := pickled.Decode(pack(pickle), 64); err == nil && (len(text) > 64 || !strings.Contains(pickle, text)) {
			t.Errorf("got %q", text)
		}
	})
}
