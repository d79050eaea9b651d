package grade

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func describeCodes(c Codes) (rows, faults string) {
	var rowTexts, faultTexts []string
	for _, row := range c.Rows {
		text := row.Key + ":"
		for _, candidate := range row.Candidates {
			text += "<" + candidate.Source + ">"
		}
		rowTexts = append(rowTexts, text)
	}
	for _, fault := range c.Faults {
		faultTexts = append(faultTexts, DescribeFault(fault))
	}
	return strings.Join(rowTexts, " "), strings.Join(faultTexts, "\n")
}

func TestParseCodes(t *testing.T) {
	for _, c := range []struct {
		text, rows, fault string
		cut               bool
	}{
		{`{"0": "a", "7": ["b", "c"], "8": []}`, "0:<a> 7:<b><c> 8:", "", false},
		{`["a", ["b", "c"]]`, "0:<a> 1:<b><c>", "", false},
		{"{\"0\": \"a\"}\n{\"1\": \"b\"}\n", "0:<a> 1:<b>", "", false},
		{"{\"0\": 5,\n \"1\": \"b\"}", "1:<b>", `line 1, column 7, row "0": expected a program or a list of programs, and found a number`, false},
		{"{\"0\": \"a\",\n \"1\": [null, \"b\"]}", "0:<a> 1:<><b>", `line 2, column 7, row "1": candidate 0 is null, not a program's text`, false},
		{`{"0": [NaN, "NaN"], "1": "b"}`, "0:<><NaN> 1:<b>", `line 1, column 7, row "0": candidate 0 is a number`, false},
		{`{"0": "a", "1": ["b\q"], "2": "c"}`, "0:<a>", `line 1, column 17, row "1": invalid character 'q'`, true},
		{`{"0": "a", 1: "b", "2": "c"}`, "0:<a>", "line 1, column 12: invalid character '1'", true},
		{`{"0": "a", "1": ["b`, "0:<a>", `line 1, column 20, row "1": the file ends early`, true},
		{`{"0": "a",`, "0:<a>", "line 1, column 11: the file ends early", true},
		{`["a", b, "c"]`, "0:<a>", `line 1, column 7, row "1": invalid character 'b'`, true},
		{`["a"] ["b"]`, "0:<a>", "line 1, column 7: there is text after the last row", true},
		{" \n", "", "line 2, column 1: the file is empty", false},
		{"print(1)", "", "line 1, column 1: expected a JSON object", false},
	} {
		codes := ParseCodes(c.text)
		rows, faults := describeCodes(codes)
		if rows != c.rows || !strings.HasPrefix(faults, c.fault) || len(codes.Faults) != min(1, len(c.fault)) || codes.Cut != c.cut {
			t.Errorf("%s\nrows %s, cut %v, faults: %s\nwant %s, cut %v, faults: %s", c.text, rows, codes.Cut, faults, c.rows, c.cut, c.fault)
		}
	}
}

// Programs may look like rows themselves, and must not be taken for them.
func TestRowsBeforeABrokenOneAreKept(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{`{"5": "x"}`, `, "6": [`, `"`, `\`, "\n", "]", "}", ":", ","}
	for range 500 {
		var members, want []string
		broken := random.IntN(4)
		for i := range 4 {
			source := ""
			for range random.IntN(6) {
				source += pieces[random.IntN(len(pieces))]
			}
			quoted, err := json.Marshal(source)
			if err != nil {
				t.Fatal(err)
			}
			if i == broken {
				members = append(members, fmt.Sprintf(`"%d": [oops %s]`, i, quoted))
			} else {
				members = append(members, fmt.Sprintf(`"%d": [%s]`, i, quoted))
			}
			if i < broken {
				want = append(want, fmt.Sprintf("%d:<%s>", i, source))
			}
		}
		text := "{" + strings.Join(members, ", ") + "}"
		codes := ParseCodes(text)
		if rows, faults := describeCodes(codes); rows != strings.Join(want, " ") || len(codes.Faults) != 1 || !codes.Cut {
			t.Fatalf("%s gives %q with the faults: %s", text, rows, faults)
		}
	}
}

func FuzzParseCodes(f *testing.F) {
	f.Add(`{"0": ["a", null], "1": "b\q", "2": "c"`)
	f.Add(`["a", ["b"]]`)
	f.Fuzz(func(t *testing.T, text string) {
		codes := ParseCodes(text)
		if codes.Cut && len(codes.Faults) == 0 {
			t.Error("rows were lost without a fault")
		}
		var sound map[string][]string
		if json.Unmarshal([]byte(text), &sound) == nil && len(codes.Faults) == 0 && len(codes.Rows) < len(sound) {
			t.Errorf("%d rows, want %d", len(codes.Rows), len(sound))
		}
	})
}
