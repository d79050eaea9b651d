package reply

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

const (
	one = "def generate():\n    return \"1\\n\"\n"
	two = "def generate():\n    return \"2\\n\"\n"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func fenced(code string) string { return "```python\n" + code + "```\n" }

func quoted(text string) string {
	data, err := json.Marshal(text)
	if err != nil {
		panic(err)
	}
	return string(data)
}

func codes(drafts []Draft) (all []string) {
	for _, draft := range drafts {
		all = append(all, draft.Code)
	}
	return all
}

func TestParse(t *testing.T) {
	const numbered = "def generate_a():\n    return 'a'\ndef generate_b():\n    return 'b'\n"
	for name, test := range map[string]struct {
		text string
		want []string
	}{
		"empty":           {" \n", nil},
		"refusal":         {"I'm sorry, but I can't print (or write) that.", nil},
		"usage beside":    {fenced(one) + "Call it:\n" + fenced("print(generate())\n") + "```\n1\n```", []string{one}},
		"repeat":          {fenced(one) + fenced(one), []string{one}},
		"script":          {fenced("print(3)\n"), []string{"print(3)\n"}},
		"in a list":       {"1. First:\n   ```py\n   def generate():\n       return \"1\\n\"\n   ```", []string{one}},
		"fence unclosed":  {"```python\n" + one + fenced(two), []string{one, two}},
		"last unclosed":   {"Here: ```python\n" + one, []string{one}},
		"bare":            {"Here is the code:\n\n" + one + "\nThis gives a large input.", []string{one}},
		"bare constant":   {"N = 5\n" + one, []string{"N = 5\n" + one}},
		"thoughts":        {"<think>\n" + fenced(two) + "</think>" + fenced(one), []string{one}},
		"thoughts' end":   {fenced(two) + "</think>\n" + fenced(one), []string{one}},
		"only thoughts":   {"<think>\n" + fenced(two), nil},
		"list of strings": {"[" + quoted(one) + "," + quoted(two) + "]", []string{one, two}},
		"other keys":      {`Sure! {"a": {"source": ` + quoted(one) + `},}`, []string{one}},
		"fence in JSON":   {`{"code": ` + quoted(fenced(one)) + `}`, []string{one}},
		"raw newlines":    {"{\"code\": \"def generate():\n\treturn '\\d'\"}", []string{"def generate():\n\treturn '\\d'\n"}},
		"escaped twice":   {`{"code": ` + quoted(strings.Trim(quoted(one), `"`)) + `}`, []string{one}},
		"redefined": {
			fenced("import os\n# strategy: a\n" + one + "# strategy: b\n" + two),
			[]string{"import os\n# strategy: a\n" + one, "import os\n# strategy: b\n" + two},
		},
		"numbered": {fenced(numbered), []string{
			numbered + "\n\ndef generate() -> str:\n    return generate_a()\n",
			numbered + "\n\ndef generate() -> str:\n    return generate_b()\n",
		}},
	} {
		if diff := cmp.Diff(test.want, codes(Parse(test.text, false))); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestStrategies(t *testing.T) {
	for text, want := range map[string]string{
		fenced("# Strategy 2: all  equal\n" + one):                    "all equal",
		`{"code": ` + quoted(one) + `, "strategy": "a\nlong path"}`:   "a long path",
		`[{"strategy": "lost"}, {"code": ` + quoted(one) + `}]`:       "unnamed",
		fenced("# strategy: " + strings.Repeat("é", 99) + "\n" + one): strings.Repeat("é", 80),
	} {
		if got := Parse(text, false); len(got) != 1 || got[0].Strategy != want {
			t.Errorf("%s: got %+v, want %q", text, got, want)
		}
	}
}

func TestDeclines(t *testing.T) {
	for text, want := range map[string]bool{"I can’t help with that.": true, "Sorry, no.": true, "Use a long path.": false} {
		if Declines(text) != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}

// drawReply wraps random programs in one of the ways that models do.
func drawReply(t *rapid.T) (text string, programs []string) {
	line := rapid.SampledFrom([]string{
		`    s = "a\n"`, `    d = {"k": [1]}`, "    t = '```'", `    u = "é\\"`, "", "    # </think>", `    print("x")`,
	})
	var blocks, items []string
	for i := range rapid.IntRange(1, 5).Draw(t, "programs") {
		body := strings.Join(rapid.SliceOfN(line, 0, 4).Draw(t, "body"), "\n")
		code := fmt.Sprintf("import random\n\ndef generate():\n%s\n    return '%d'\n", body, i)
		programs = append(programs, code)
		blocks = append(blocks, fenced(code))
		items = append(items, `{"strategy": "s", "code": `+quoted(code)+"}")
	}
	object := `{"generators": [` + strings.Join(items, ",\n") + "]}"
	text = rapid.SampledFrom([]string{"", "Here they are:\n", "<think>Perhaps\n" + fenced(two) + "</think>\n"}).Draw(t, "before") +
		rapid.SampledFrom([]string{strings.Join(blocks, "Next, a \"star\":\n"), object, "```json\n" + object + "\n```\n"}).Draw(t, "form") +
		rapid.SampledFrom([]string{"", "\nThat is all."}).Draw(t, "after")
	if rapid.Bool().Draw(t, "CRLF") {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text, programs
}

func TestWrappedProgramsComeBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, programs := drawReply(t)
		if diff := cmp.Diff(programs, codes(Parse(text, false))); diff != "" {
			t.Fatalf("%s\n%s", text, diff)
		}
	})
}

func TestTruncatedReplyGivesNoPartialProgram(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, programs := drawReply(t)
		text = text[:rapid.IntRange(0, len(text)).Draw(t, "cut")]
		got := codes(Parse(text, true))
		if len(got) > len(programs) || !slices.Equal(got, programs[:len(got)]) || len(got) < strings.Count(text, "    return '")-1 {
			t.Fatalf("%s\ngave %q", text, got)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(fenced(one+"# strategy: x\n"+two), false)
	f.Add(`<think></think>{"name":"\ud800\`, true)
	f.Add(`["def generate_1():\n\\"]`, false)
	f.Fuzz(func(t *testing.T, text string, truncated bool) {
		for _, d := range Parse(text, truncated) {
			if strings.TrimSpace(d.Code) == "" || d.Strategy == "" || strings.Contains(d.Strategy, "\n") || !utf8.ValidString(d.Code+d.Strategy) {
				t.Errorf("bad draft %+v", d)
			}
		}
	})
}
