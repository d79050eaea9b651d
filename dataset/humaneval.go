package dataset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"stab/dataset/apps"
	"stab/dataset/internal/batch"
	"stab/dataset/pysource"
)

// humanEvalSchema reads HumanEval, and EvalPlus' release files of HumanEval+ and MBPP+.
var humanEvalSchema = schema{
	name: "HumanEval or EvalPlus", needs: []string{"task_id", "prompt", "entry_point"},
	columns: humanEvalColumns, readRow: readHumanEvalRow, addTests: addHumanEvalTests,
	ownIDs: true, language: Python,
}

func humanEvalColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("task_id", "prompt", "entry_point"), texts("assertion", "canonical_solution"), reals("atol"),
		parts.choose(HiddenTests, append(texts("test"), jsonTexts("base_input", "plus_input")...)...),
		parts.choose(Validators, texts("contract")...),
	)
}

func readHumanEvalRow(r batch.Row) (record, error) {
	prompt, assertions := r.Cell("prompt").Text(), r.Cell("assertion").Text()
	p := Problem{
		ID: r.Cell("task_id").Text(), Benchmark: MBPP, Statement: prompt, Function: r.Cell("entry_point").Text(), Tolerance: r.Cell("atol").Number(),
	}
	if _, begun := pysource.FindSignature(prompt, p.Function); begun {
		p.Benchmark, p.StarterCode = HumanEval, prompt
	}
	reference := p.StarterCode + r.Cell("canonical_solution").Text()
	if reference != p.StarterCode {
		p.Solutions = pythonSolutions(reference)
	}
	// The harness has the same inputs as base_input, and their answers too.
	inputs := []string{r.Cell("base_input").Text(), r.Cell("plus_input").Text()}
	if test := r.Cell("test").Text(); test != "" {
		p.Tests, inputs[0] = harnessTests("", fmt.Sprintf("%s\ncheck(%s)", test, p.Function)), ""
	} else if assertions != "" {
		p.Tests, inputs[0] = harnessTests("import math", assertions), ""
	}
	example := pysource.CallArguments(assertions, p.Function)
	for i, kind := range []TestKind{Private, Mutated} {
		for position, arguments := range apps.Items(gjson.Parse(inputs[i])) {
			p.Tests = append(p.Tests, Test{ID: testID(kind, position), Kind: kind, Input: argumentsLike(arguments, example), Unanswered: true})
		}
	}
	if contract := r.Cell("contract").Text(); strings.TrimSpace(contract) != "" {
		p.Validators = contractValidators(contract, reference, p)
	}
	return record{Problem: p, exactID: true, content: []string{prompt}}, nil
}

// harnessTests makes a test of each piece of code.
func harnessTests(setUp string, checks ...string) (tests []Test) {
	for i, check := range checks {
		tests = append(tests, Test{ID: testID(Private, i), Kind: Private, Input: HarnessMark + setUp + "\n" + check + "\n", Output: "true"})
	}
	return tests
}

// argumentsLike gives back the tuples and sets that JSON lost, wherever an example of the arguments has them.
func argumentsLike(arguments gjson.Result, example []string) string {
	lines := strings.SplitAfter(apps.ArgumentLines(arguments), "\n")
	for i := range min(len(lines)-1, len(example)) {
		lines[i] = pysource.Like(strings.TrimSpace(lines[i]), example[i]) + "\n"
	}
	return strings.Join(lines, "")
}

const contractScript = `%s

def stab_contract(%s):
%s

import ast as _ast, json as _json, sys as _sys
def stab_decode(line):
    try:
        return _json.loads(line)
    except ValueError:
        return _ast.literal_eval(line)
_text = _sys.stdin.read()
if not _text.startswith(%q):
    stab_contract(*map(stab_decode, filter(None, _text.split("\n"))))
_sys.exit(42)
`

// contractValidators puts the assertions in a function with the problem's parameters, after the code whose names they may use.
func contractValidators(contract, reference string, p Problem) []Validator {
	signature, found := pysource.FindSignature(reference, p.Function)
	if !found {
		return nil
	}
	var names []string
	for _, parameter := range signature.Parameters {
		names = append(names, parameter.Name)
	}
	source := fmt.Sprintf(contractScript, reference, strings.Join(names, ", "), contract, HarnessMark)
	return []Validator{{Name: "contract", Language: Python, Source: source}}
}

func addHumanEvalTests(row *sourceRow, p Problem, tests []Test) {
	if row.get("plus_input").Exists() { // EvalPlus has its reference compute the answers.
		row.extend("plus_input", each(tests, argumentList))
	}
	if test := row.get("test").Str; test != "" {
		checks := each(tests, func(t Test) string { return "    " + assertion("candidate", t) + "\n" })
		row.set("test", quote(test+"\n\ndef check(candidate, earlier=check):\n    earlier(candidate)\n"+strings.Join(checks, "")))
	}
}

// assertion compares through JSON, since a test's answer does not tell tuples from lists.
func assertion(function string, t Test) string {
	arguments := pysource.Python(argumentList(t))
	return fmt.Sprintf("import json; assert json.loads(json.dumps(%s(*%s))) == %s", function, arguments, pysource.Python(t.Output))
}
