package fence

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestBlocks(t *testing.T) {
	for reply, want := range map[string][]Block{
		"print(\"```\")\n":              nil,
		"```\n\n```":                    nil,
		"  ~~~py\n  a\n  ~~~\nDone.":    {{Label: "py", Text: "a\n"}},
		"Here: ```\na```\n":             {{Text: "a\n"}},
		"So ```Python\na\n":             {{Label: "Python", Text: "a\n", Open: true}},
		"```py\na\n```python\nb\n```\n": {{Label: "py", Text: "a\n"}, {Label: "python", Text: "b\n"}},
	} {
		if got := Blocks(reply); !slices.Equal(got, want) {
			t.Errorf("%q has %+v, want %+v", reply, got, want)
		}
	}
}

func TestAnyCodeSurvivesAFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := rapid.StringMatching(`x([ -_a-z\t]{0,20}\n){1,5}`).Draw(t, "code")
		if got := Blocks("Here:\n```\n" + code + "```\nDone."); !slices.Equal(got, []Block{{Text: code}}) {
			t.Errorf("got %+v", got)
		}
	})
}

func FuzzBlocks(f *testing.F) {
	f.Add("Here: ```py\na\n```python\nb```\n")
	f.Fuzz(func(t *testing.T, reply string) {
		blocks := Blocks(reply)
		for i, b := range blocks {
			if strings.TrimSpace(b.Text) == "" || b.Open && i < len(blocks)-1 {
				t.Errorf("block %d is %+v", i, b)
			}
		}
	})
}
