package grade

import (
	"fmt"
	"testing"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/spec"
)

func TestEachDatasetHasItsOwnRules(t *testing.T) {
	anyOrder, many := spec.Task{ManyAnswers: true, AnyOrder: true}, spec.Task{ManyAnswers: true}
	for _, c := range []struct {
		benchmark           dataset.Benchmark
		function, want, got string
		task                spec.Task
		verdict             string
		byBenchmark         bool
	}{
		{dataset.LiveCodeBench, "", "1 2.50\n", "1.0  2.5", spec.Task{}, "ok", true},
		{dataset.LiveCodeBench, "", "1 2\n", "1\n2", spec.Task{}, "wrong_answer", false},
		{dataset.LiveCodeBench, "", "0.5\n", "0.50001", spec.Task{Tolerance: 1e-4}, "ok", false},
		{dataset.LiveCodeBench, "f", "[1, 2]", `{"tuple":[1,2]}`, spec.Task{}, "ok", true},
		{dataset.LeetCode, "f", "[1, 2]", `{"tuple":[1,2]}`, spec.Task{}, "wrong_answer", false},
		{dataset.LeetCode, "f", "[[1], [2]]", `[{"tuple":[2]},[1]]`, anyOrder, "ok", false},
		{dataset.LeetCode, "f", "[1, 2]", `[1,3]`, anyOrder, "wrong_answer", false},
		{dataset.TACO, "", "1 2\n", "2 1", spec.Task{}, "ok", true},
		{dataset.APPS, "", "1 2\n", "2 1", spec.Task{}, "wrong_answer", true},
		{dataset.APPS, "", "1 2\n", "3 4", many, "undecided", false},
		{"", "", "4\u00a09&nbsp;\n", "4 9", spec.Task{}, "ok", false},
	} {
		test := dataset.Test{Output: c.want}
		p := Problem{Problem: dataset.Problem{Benchmark: c.benchmark, Function: c.function, Tests: []dataset.Test{test}}, Task: c.task}
		row := outputs.GradedTest{Verdict: outputs.VerdictOK}
		err := Grader{Comparer: Default}.judgeOf(p).official(t.Context(), &row, test, []byte(c.got))
		if err != nil || row.Verdict != c.verdict || outputs.OrZero(row.BenchmarkOK) != c.byBenchmark {
			t.Errorf("%+v: got %s (%s), %v by the benchmark, %v", c, row.Verdict, outputs.OrZero(row.Reason), outputs.OrZero(row.BenchmarkOK), err)
		}
	}
}

func TestAnExplanationIsNoOutput(t *testing.T) {
	test := dataset.Test{Kind: dataset.Public, Output: "Here nothing is left over.\n"}
	for heading, want := range map[string]string{"Output 1\n\n\n": "ok", "Output 1\n\n": "wrong_answer"} {
		p, row := Problem{Problem: dataset.Problem{Statement: heading + test.Output}}, outputs.GradedTest{Verdict: outputs.VerdictOK}
		if err := (Grader{}).judgeOf(p).official(t.Context(), &row, test, []byte("\n")); err != nil || row.Verdict != want {
			t.Errorf("%q: got %s, %v", heading, row.Verdict, err)
		}
	}
}

func TestTheReferenceAnswersAndBodiesAreCompleted(t *testing.T) {
	p := Problem{Problem: dataset.Problem{
		Benchmark: dataset.HumanEval, Function: "f", StarterCode: "def f(a):\n",
		Solutions: []dataset.Solution{{Language: dataset.Python, Source: "def f(a): return (1 / a, {a})"}},
		Tests:     []dataset.Test{{Input: "3\n", Unanswered: true}, {Input: "0\n", Unanswered: true}},
	}}
	result := gradeSources(t, Grader{Tools: openTools(t), Comparer: Default}, p,
		"    return 0.3333333, {a}", "Here:\n```python\ndef f(a): return 1 / a, {a}\n```", "    return [1 / a, {a}]")
	for i, want := range []bool{true, true, false} {
		if g := result.Grades[i]; g.Solved != want || g.Total != 1 {
			t.Errorf("candidate %d: %+v %s", i, g, outputs.OrZero(g.Reason))
		}
	}
}

func TestRecordsOfEachHarness(t *testing.T) {
	for text, want := range map[string]string{
		`{"task_id": "T/1", "completion": "a"}` + "\nbroken\n" + `{"task_id": 2, "completion": "b", "solution": "c"}` + "\n": "T/1:a+ 2:c 1 faults",
		`[{"question_id": "q", "output_list": ["x", "y"], "code_list": ["a", "b"]}]`:                                         "q:a q:b 0 faults",
		`{"custom_id": "q", "error": null, "response": {"body": {"choices": [{"message": {"content": "a"}}]}}}`:              "q:a 0 faults",
		`{"custom_id": "q", "error": {"message": "no"}, "response": null}`:                                                   "q:the request failed: no 1 faults",
	} {
		codes, got := ParseCodes(text), ""
		for _, row := range codes.Rows {
			for _, c := range row.Candidates {
				got += row.Key + ":" + c.Source + c.Fault + map[bool]string{true: "+"}[c.Completion] + " "
			}
		}
		if got += fmt.Sprint(len(codes.Faults), " faults"); got != want || codes.Cut {
			t.Errorf("%s: got %s", text, got)
		}
	}
}
