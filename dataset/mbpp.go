package dataset

import (
	"cmp"
	"slices"
	"strings"

	"stab/dataset/internal/batch"
	"stab/dataset/pysource"
)

// mbppSchema reads MBPP, full or sanitized, and MBPP+ as the hub has it.
var mbppSchema = schema{
	name: "MBPP", needs: []string{"task_id", "test_list"},
	columns: mbppColumns, readRow: readMBPPRow, addTests: addMBPPTests,
	ownIDs: true, language: Python,
}

func mbppColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("task_id"), texts("text", "prompt", "code", "test_setup_code"), textLists("test_list", "test_imports"),
		parts.choose(HiddenTests, texts("test")...),
	)
}

func readMBPPRow(r batch.Row) (record, error) {
	code, checks := r.Cell("code").Text(), textItems(r.Cell("test_list"))
	p := Problem{
		ID: r.Cell("task_id").Text(), Benchmark: MBPP, Statement: cmp.Or(r.Cell("text").Text(), r.Cell("prompt").Text()),
		Function: AnyFunction, Solutions: pythonSolutions(code),
	}
	if len(checks) > 0 { // Only a test says what the function is called, so the benchmark shows one.
		p.Statement += "\n" + checks[0]
		p.Function = cmp.Or(pysource.FirstCalled(checks[0], code), AnyFunction)
	}
	if plus := r.Cell("test").Text(); plus != "" {
		checks = append(checks, plus)
	}
	p.Tests = harnessTests(strings.Join(append(textItems(r.Cell("test_imports")), r.Cell("test_setup_code").Text()), "\n"), checks...)
	return record{Problem: p, exactID: true, content: []string{p.Statement}}, nil
}

func addMBPPTests(row *sourceRow, p Problem, tests []Test) {
	row.extend("test_list", each(tests, func(t Test) string { return quote(assertion(p.Function, t)) }))
	if test := row.get("test").Str; test != "" {
		row.set("test", quote(test+"\n"+strings.Join(each(tests, func(t Test) string { return assertion(p.Function, t) + "\n" }), "")))
	}
}
