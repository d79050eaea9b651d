package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"stab/dataset/internal/batch"
	"stab/dataset/pysource"
)

// maxPreambleBytes is what fits among a process's arguments.
const maxPreambleBytes = 16 << 10

// leetCodeSchema reads newfacade/LeetCodeDataset.
var leetCodeSchema = schema{
	name:     "LeetCodeDataset",
	needs:    []string{"task_id", "entry_point", "input_output"},
	addTests: addLeetCodeTests,
	columns:  leetCodeColumns,
	readRow:  readLeetCodeRow,
	ownIDs:   true,
	language: Python,
}

func leetCodeColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("task_id", "entry_point"),
		texts("problem_description", "starter_code", "prompt", "difficulty"),
		textLists("tags"),
		[]batch.Column{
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
		Function:    cmp.Or(strings.TrimSpace(entry[strings.LastIndex(entry, ".")+1:]), AnyFunction),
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

func addLeetCodeTests(row *sourceRow, p Problem, tests []Test) {
	s, _ := pysource.FindSignature(p.StarterCode, p.Function)
	var pairs []Test
	harness := strings.TrimRight(row.get("test").Str, "\n") + "\n"
	for _, t := range tests {
		shown, passed := argumentsOf(t), argumentsOf(t)
		for i, parameter := range s.Parameters[:min(len(shown), len(s.Parameters))] {
			passed[i] = parameter.Name + " = " + leetCodeValue(shown[i], parameter.Annotation)
			shown[i] = parameter.Name + " = " + shown[i]
		}
		pair := Test{Input: strings.Join(shown, ", "), Output: pysource.Python(t.Output)}
		if value := gjson.Parse(t.Output); value.Type == gjson.String && !strings.HasPrefix(value.Str, `"`) {
			pair.Output = value.Str
		}
		call, want := "candidate("+strings.Join(passed, ", ")+")", leetCodeValue(t.Output, s.Returns)
		if s.Returns == "None" { // Its harness sees only what is returned.
			pair.Output, want = "None", "None"
		}
		if kind := nodeKind(s.Returns); kind != "" && !strings.HasPrefix(want, "[") {
			harness += fmt.Sprintf("    assert is_same_%s(%s, %s)\n", kind, call, want)
		} else if kind != "" { // It cannot compare lists of nodes.
			harness += "    " + call + "\n"
		} else {
			harness += fmt.Sprintf("    assert %s == %s\n", call, want)
		}
		pairs = append(pairs, pair)
	}
	if row.addPairs("input_output", pairs); row.get("test").Str != "" {
		row.set("test", quote(harness))
	}
}

// nodeKind is the word by which the dataset's helpers know the nodes in an annotation.
func nodeKind(annotation string) string {
	switch {
	case strings.Contains(annotation, "ListNode"):
		return "list"
	case strings.Contains(annotation, "TreeNode"):
		return "tree"
	}
	return ""
}

func leetCodeValue(value, annotation string) string {
	switch kind := nodeKind(annotation); {
	case kind == "":
		return pysource.Python(value)
	case strings.Contains(strings.ToLower(annotation), "list["):
		return fmt.Sprintf("[%s_node(values) for values in %s]", kind, pysource.Python(value))
	default:
		return fmt.Sprintf("%s_node(%s)", kind, pysource.Python(value))
	}
}
