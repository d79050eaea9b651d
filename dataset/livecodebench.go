package dataset

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"stab/dataset/internal/batch"
	"stab/dataset/pickled"
	"stab/dataset/pyjson"
)

const (
	// liveCodeBenchLimit is what its harness gives each test. The data has no limits.
	liveCodeBenchLimit = 6 * time.Second
	maxUnpackedBytes   = 512 << 20
)

// liveCodeBenchSchema reads livecodebench/code_generation_lite.
var liveCodeBenchSchema = schema{
	name: "LiveCodeBench", needs: []string{"question_id", "question_content"},
	columns: liveCodeBenchColumns, readRow: readLiveCodeBenchRow, addTests: addLiveCodeBenchTests,
	ownIDs: true, language: Python,
}

func liveCodeBenchColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("question_id", "question_content"), texts("question_title", "platform", "starter_code", "difficulty"), jsonTexts("metadata"),
		parts.choose(PublicTests, jsonTexts("public_test_cases")...), parts.choose(HiddenTests, jsonTexts("private_test_cases")...),
	)
}

func readLiveCodeBenchRow(r batch.Row) (record, error) {
	p := Problem{
		ID: r.Cell("question_id").Text(), Name: r.Cell("question_title").Text(), Statement: r.Cell("question_content").Text(),
		Benchmark: LiveCodeBench, Source: strings.ToLower(r.Cell("platform").Text()), Level: strings.ToLower(r.Cell("difficulty").Text()),
		StarterCode: r.Cell("starter_code").Text(), ImplicitImports: true, TimeLimit: liveCodeBenchLimit,
		Function: strings.Clone(gjson.Get(r.Cell("metadata").Text(), "func_name").Str),
	}
	for _, kind := range []TestKind{Public, Private} {
		column := string(kind) + "_test_cases"
		list, err := unpackTests(r.Cell(column).Text())
		if err != nil {
			// Its other tests alone would pass programs that the benchmark fails.
			p.Tests, p.Faults = nil, append(p.Faults, fmt.Sprintf("%s: %s: %v", r.Place(), column, err))
			break
		}
		for i, item := range gjson.Parse(list).Array() {
			test := Test{ID: testID(kind, i), Kind: kind, Input: item.Get("input").String(), Output: item.Get("output").String()}
			if p.CallBased() {
				test.Input = strings.TrimSpace(test.Input) + "\n"
			}
			p.Tests = append(p.Tests, test)
		}
	}
	return record{Problem: p, exactID: true, content: []string{p.Statement}}, nil
}

// unpackTests returns a JSON list, which the data may have packed.
func unpackTests(text string) (list string, err error) {
	if list = strings.TrimSpace(text); list == "" {
		return "[]", nil
	}
	if list[0] != '[' {
		if list, err = pickled.Decode(list, maxUnpackedBytes); err != nil {
			return "", err
		}
	}
	if !gjson.Parse(list).IsArray() {
		return "", fmt.Errorf("it is %.40q, but must be a list of tests", list)
	}
	return list, pyjson.Check(list)
}

func addLiveCodeBenchTests(row *sourceRow, p Problem, tests []Test) {
	list, err := unpackTests(row.get("private_test_cases").String())
	row.fail(err)
	items := make([]string, len(tests))
	for i, t := range tests {
		kind := "stdin"
		if p.CallBased() {
			kind, t.Input, t.Output = "functional", strings.TrimSpace(t.Input), strings.TrimSpace(t.Output)
		}
		items[i] = fmt.Sprintf(`{"input":%s,"output":%s,"testtype":%q}`, quote(t.Input), quote(t.Output), kind)
	}
	row.set("private_test_cases", quote(pickled.Encode(extended(list, items))))
}
