package dataset_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"stab/dataset"
)

const (
	fullRow = `{"name": "7_A. Twice", "description": "Print 2 ⋅ n.\n", "source": 2, "difficulty": 8, "cf_rating": 900, ` +
		`"cf_tags": ["math", ""], "time_limit": {"seconds": 1, "nanos": 500000000}, "memory_limit_bytes": 256000000, ` +
		`"input_file": "in.txt", "output_file": "", "public_tests": {"input": ["1\r\n"], "output": ["2\n"]}, ` +
		`"private_tests": {"input": [], "output": []}, "generated_tests": {"input": ["3", ""], "output": ["6", "0"]}, ` +
		`"solutions": {"language": [1, 3], "solution": ["two", "three"]}, "incorrect_solutions": {"language": [4], "solution": ["java"]}, ` +
		`"cf_contest_id": 7, "cf_index": "A", "cf_points": 500.5, "is_description_translated": true, "untranslated_description": "Удвой"}`
	bareRow = `{"name": "Bare", "description": "{[\"\\"}`
)

// sample is what fullRow and bareRow hold.
func sample() []dataset.Problem {
	return []dataset.Problem{{
		ID: "7_A", Name: "7_A. Twice", Split: "test", Statement: "Print 2 ⋅ n.\n", Source: "codeforces", Level: "b", Rating: 900,
		Tags: []string{"math"}, TimeLimit: 1500 * time.Millisecond, MemoryLimit: 256000000, InputFile: "in.txt",
		Tests: []dataset.Test{
			{ID: "public-000", Kind: dataset.Public, Input: "1\r\n", Output: "2\n"},
			{ID: "generated-000", Kind: dataset.Mutated, Input: "3", Output: "6"},
			{ID: "generated-001", Kind: dataset.Mutated, Output: "0"},
		},
		Solutions:          []dataset.Solution{{Language: dataset.Python2, Source: "two"}, {Index: 1, Language: dataset.Python, Source: "three"}},
		IncorrectSolutions: []dataset.Solution{{Language: dataset.Java, Source: "java"}},
		Origin:             dataset.Origin{ContestID: 7, Index: "A", Points: 500.5, Translated: true, Untranslated: "Удвой"},
	}, {ID: "Bare", Name: "Bare", Split: "test", Statement: `{["\`}}
}

func TestFormsOfJSONReadAsTheCleanFile(t *testing.T) {
	clean := fullRow + "\n" + bareRow + "\n"
	var indented, zipped bytes.Buffer
	must(t, json.Indent(&indented, []byte("["+fullRow+","+bareRow+"]"), "", "\t"))
	zipper := gzip.NewWriter(&zipped)
	_, err := zipper.Write([]byte(clean))
	must(t, errors.Join(err, zipper.Close()))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, content := range map[string]string{
		"clean":         clean,
		"untidy":        "\uFEFF\r\n" + fullRow + " \r\n\r\n\t" + bareRow,
		"array":         indented.String(),
		"spaced":        edited(`{"name"`, `{ "extra": NaN, "name"`),
		"wrapped":       edited(`, "description"`, ",\n\"description\""),
		"joined arrays": "[" + fullRow + "]\n[" + bareRow + "]",
		"gzip":          zipped.String(),
		"UTF-16":        wide,
		"names":         edited(`"source": 2`, `"source": "CODEFORCES"`, `: 8`, `: "B"`, `[1, 3]`, `["PYTHON", "PYTHON3"]`, `[4]`, `["JAVA"]`),
		"own names":     edited(`[1, 3]`, `["python2", "python"]`),
		"numbers":       edited(`900`, `900.0`, `256000000`, `"256000000"`, `"source": 2`, `"source": 2.0`, `1, "nanos": 500000000`, `1.5`),
		"nulls":         edited(`"Bare",`, `"Bare", "time_limit": null, "solutions": null, "cf_tags": NaN, "cf_rating": "", "extra": [{}],`),
		"objects":       edited(`{"input": ["1\r\n"], "output": ["2\n"]}`, `[{"input": "1\r\n", "output": "2\n"}]`, `{"input": [], "output": []}`, `[]`),
	} {
		t.Run(name, func(t *testing.T) {
			problems, err := read(save(t, t.TempDir(), "test.jsonl", content), dataset.Everything)
			must(t, err)
			same(t, sample(), problems)
		})
	}
}

func TestOnlyTheColumnsAskedForAreFilled(t *testing.T) {
	path := save(t, t.TempDir(), "test.jsonl", fullRow)
	want := sample()[:1]
	want[0].Tests, want[0].Solutions, want[0].Origin = want[0].Tests[:1], nil, dataset.Origin{}
	problems, err := read(path, dataset.PublicTests|dataset.IncorrectSolutions)
	must(t, err)
	same(t, want, problems)
}

func TestBadJSONIsNamedBeforeReading(t *testing.T) {
	second := func(members string) string {
		return bareRow + "\n" + `{"name": "n", "description": "d", ` + members + "}\n"
	}
	for content, cause := range map[string]string{
		"":                             "is empty",
		"[ ]\n":                        "is empty",
		"\n<!DOCTYPE html><html>":      "HTML",
		"version https://git-lfs.x/v1": "Git LFS pointer",
		"PK\x03\x04\x14\x00":           "ZIP archive",
		"\xfd7zXZ\x00":                 "compressed with xz",
		"BZh91AY&SY":                   "compressed with bzip2",
		"name,description\n":           `expected Parquet, or a JSON object for each row, but found "name,description"`,
		"[" + bareRow + ",\n":          "line 2: the JSON is never closed",
		"\n\n" + fullRow[:100]:         "line 3: malformed JSON at byte 100: unexpected end",
		"{\"name\": \"a\n" + bareRow:   `line 1: malformed JSON in the row that starts here: invalid character '\n' in string`,
		"[" + bareRow + ",\n\n{\n\"name\": NaN}]": "line 3: NaN is read only in a file with one row a line",
		"[" + bareRow + ",\n{\n}]":                `line 2: no key "name"`,
		"[" + bareRow + ",\n[7]]":                 `line 2: expected a JSON object, but found "[7]"`,
		`{"name": "a", "text": "b"}`:              `line 1: no key "description" among ["name" "text"]`,

		second(`"source": 1,`):                                      "line 2: malformed JSON at byte 47: invalid character '}'",
		second(`"name": "m"`):                                       `line 2: key "name" appears twice`,
		second(`"cf_rating": "hard"`):                               `line 2: cf_rating holds "hard", but must be an integer`,
		second(`"cf_tags": "dp"`):                                   "line 2: cf_tags holds \"dp\", but must be a list",
		second(`"time_limit": "soon"`):                              `line 2: time_limit.seconds holds`,
		second(`"time_limit": {"ms": 2000}`):                        `line 2: time_limit has no key "seconds"`,
		second(`"solutions": ["print(1)"]`):                         "line 2: solutions.language is missing",
		second(`"public_tests": {"inputs": []}`):                    `line 2: public_tests has no key "input"`,
		second(`"private_tests": {"input": ["1"], "output": []}`):   "line 2: private_tests.input has 1 items, but private_tests.output has 0",
		second(`"public_tests": {"input": [[1]], "output": ["1"]}`): "line 2: public_tests.input holds [1]",
		second(`"x": ` + strings.Repeat("[", 20_000)):               "exceeded max depth",
		second("\"cf_index\": \"\xe9\""):                            "line 2: byte 0xE9 is not UTF-8",
		strings.Repeat(bareRow+"\n", 700) + `{"description": "d"}`:  `line 701: no key "name"`,
	} {
		path := save(t, t.TempDir(), "test.jsonl", content)
		_, err := open(path, "")
		failsWith(t, err, path, cause)
	}
}

func TestAnyTextSurvivesJSON(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.String(), 1, 5).Draw(t, "texts")
		var rows bytes.Buffer
		for _, text := range texts {
			tests := map[string][]string{"input": {text}, "output": {""}}
			must(t, json.NewEncoder(&rows).Encode(map[string]any{"name": text, "description": text, "public_tests": tests}))
		}
		problems, err := read(save(t, dir, "test.jsonl", rows.String()), dataset.PublicTests)
		must(t, err)
		same(t, len(texts), len(problems))
		for i, p := range problems {
			same(t, []string{texts[i], texts[i], texts[i]}, []string{p.Name, p.Statement, p.Tests[0].Input})
		}
	})
}

// fuzzReading checks that a file reads whole, as valid text, or fails with its name.
func fuzzReading(f *testing.F) {
	f.Helper()
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, content string) {
		path := save(t, dir, "test.data", content)
		problems, err := read(path, dataset.Everything)
		must(t, os.Remove(path)) // ext4 writes an overwritten file to disk at once, which is slow.
		if err != nil {
			failsWith(t, err, path)
		}
		for _, p := range problems {
			if p.ID == "" || p.TimeLimit < 0 || !utf8.ValidString(p.ID+p.Name+p.Statement+p.Source+p.Level) {
				t.Errorf("read %+v", p)
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	f.Add(fullRow + "\n" + bareRow)
	f.Add("[" + bareRow + "]")
	f.Add(`{"name": "\ud83d", "description": 1, "solutions": [{"language": "c++", "solution": ""}]}`)
	fuzzReading(f)
}
