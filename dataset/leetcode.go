package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stab/dataset/internal/batch"
	"stab/dataset/pysource"
)

// maxPreambleBytes is what fits among a process's arguments.
const maxPreambleBytes = 16 << 10

// leetCodeSchema reads newfacade/LeetCodeDataset.
var leetCodeSchema = schema{
	hasColumns: hasAll("task_id", "entry_point", "input_output"),
	columns:    leetCodeColumns,
	readRow:    readLeetCodeRow,
	ownIDs:     true,
	language:   Python,
}

func leetCodeColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("task_id", "entry_point"),
		texts("problem_description", "starter_code", "prompt", "difficulty"),
		[]batch.Column{
			{Name: "tags", Kind: batch.Text, List: true},
			// Older releases keep the statement and the starter code here.
			{Name: "meta.question_title", Kind: batch.Text, Omissible: true},
			{Name: "meta.lang_code", Kind: batch.Text, Omissible: true},
		},
		parts.choose(HiddenTests, pairColumns("input_output")...),
		parts.choose(Solutions, texts("completion")...),
	)
}

func readLeetCodeRow(r batch.Row) (record, error) {
	entry := r.Cell("entry_point").Text()
	p := Problem{
		ID: r.Cell("task_id").Text(), Benchmark: LeetCode, Source: "leetcode", Level: strings.ToLower(r.Cell("difficulty").Text()),
		Statement:   cmp.Or(r.Cell("problem_description").Text(), r.Cell("meta.question_title").Text()),
		StarterCode: cmp.Or(r.Cell("starter_code").Text(), r.Cell("meta.lang_code").Text()),
		Function:    cmp.Or(strings.TrimSpace(entry[strings.LastIndex(entry, ".")+1:]), "*"),
		Preamble:    r.Cell("prompt").Text(), ImplicitImports: true, Tags: textItems(r.Cell("tags")),
		Solutions: pythonSolutions(r.Cell("completion").Text()),
	}
	if len(p.Preamble) > maxPreambleBytes {
		p.Preamble, p.Faults = "", []string{fmt.Sprintf("%s: prompt is longer than the limit of 16 KiB", r.Place())}
	}
	inputs, outputs, err := readPairs(r, pairColumns("input_output"))
	signature, _ := pysource.FindSignature(p.StarterCode, p.Function)
	for i := range inputs {
		if test, ok := leetCodeTest(inputs[i].Text(), outputs[i].Text(), signature); ok {
			test.ID = testID(Private, i)
			p.Tests = append(p.Tests, test)
		}
	}
	return record{Problem: p, exactID: true, content: []string{p.Statement, p.StarterCode}}, err
}

// failedCall is what the dataset has in place of an output where its reference failed. Its own tests leave those out.
var failedCall = regexp.MustCompile(`^(Error: |Execution timed out)`)

// leetCodeTest reads keyword arguments, and an output that is JSON or Python's str() of the result.
func leetCodeTest(input, output string, s pysource.Signature) (Test, bool) {
	arguments, err := pysource.Arguments(input, s.Parameters)
	if err != nil || failedCall.MatchString(output) {
		return Test{}, false
	}
	value, err := pysource.JSON(output)
	if s.Returns == "str" && !strings.HasPrefix(value, `"`) && value != "null" || err != nil || s.Returns == "str" && strings.HasPrefix(output, "'") {
		value = pysource.Quote(output)
	}
	if value == "null" && strings.Contains(s.Returns, "Node") {
		value = "[]"
	}
	// The dataset records only what a function returns, which says nothing of one that changes its argument.
	return Test{Kind: Private, Input: arguments, Output: value, Unanswered: value == "null" && s.Returns == "None"}, true
}
