package apps_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"stab/dataset/apps"
)

func TestFormsOfTests(t *testing.T) {
	long := strings.Repeat("7", 9131)
	for text, want := range map[string]apps.Tests{
		"": {}, "null": {}, "{}": {},
		`{"fn_name": "f", "inputs": [], "outputs": []}`:                                  {Function: "f"},
		`{"fn_name": null, "inputs": ["1\r\n"], "outputs": ["2\n"]}`:                     {Cases: []apps.Case{{"1\r\n", "2\n"}}},
		`{"inputs": [["2", "1 2"]], "outputs": [["3"]]}`:                                 {Cases: []apps.Case{{"2\n1 2", "3"}}},
		`{"inputs": [[2, [1, 2.50]]], "outputs": [` + long + `]}`:                        {Cases: []apps.Case{{"2\n1 2.50", long}}},
		`{"fn_name": "f", "inputs": [["NaN"], [NaN]], "outputs": [-Infinity, Infinity]}`: {Function: "f", Cases: []apps.Case{{"\"NaN\"\n", "-Infinity"}, {"NaN\n", "Infinity"}}},
		`{"fn_name": "f", "inputs": [[` + long + `]], "outputs": [9007199254740993]}`:    {Function: "f", Cases: []apps.Case{{long + "\n", "9007199254740993"}}},
		`{"fn_name": "f", "inputs": [[[1, 2], "a b"]], "outputs": [[[3]]]}`:              {Function: "f", Cases: []apps.Case{{"[1,2]\n\"a b\"\n", "[3]"}}, Wrapped: true},
	} {
		got, err := apps.DecodeTests(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%.80s: %v\n%s", text, err, diff)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		`{"inputs": [NaN, }`:               "malformed JSON at byte 18",
		`[1]`:                              "must be an object",
		`{"fn_name": 3}`:                   "fn_name is 3",
		`{"inputs": "1", "outputs": "2"}`:  `inputs is "1", but must be a list`,
		`{"inputs": ["1"], "outputs": []}`: "inputs has 1 items, but outputs has 0",
	} {
		if tests, err := apps.DecodeTests(text); err == nil || !strings.Contains(err.Error(), want) || len(tests.Cases) > 0 {
			t.Errorf("%s: got %v and %v, want the error %q", text, tests, err, want)
		}
	}
	for text, want := range map[string]string{`["a", 1]`: "item 1 is 1", `{}`: "must be a list", `["a`: "malformed JSON"} {
		if _, err := apps.DecodeSolutions(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestAnyTextSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOf(rapid.String()).Draw(t, "texts")
		list, err := json.Marshal(texts)
		if err != nil {
			t.Fatal(err)
		}
		if sources, err := apps.DecodeSolutions(string(list)); err != nil || !slices.Equal(sources, texts) {
			t.Errorf("solutions %q, %v", sources, err)
		}
		tests, err := apps.DecodeTests(`{"inputs": ` + string(list) + `, "outputs": ` + string(list) + `}`)
		if err != nil || !slices.EqualFunc(tests.Cases, texts, func(c apps.Case, text string) bool { return c == apps.Case{text, text} }) {
			t.Errorf("tests %+v, %v", tests, err)
		}
	})
}

func FuzzDecodeTests(f *testing.F) {
	f.Add(`{"fn_name": "f", "inputs": [[NaN, {"1": 2}]], "outputs": [[1e999]]}`)
	f.Add(`{"inputs": [["1", 2]], "outputs": [null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if tests, err := apps.DecodeTests(text); err != nil && len(tests.Cases) > 0 {
			t.Errorf("%d tests came with the error %v", len(tests.Cases), err)
		}
	})
}
