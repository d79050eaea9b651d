package synthesize_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"stab/catalog"
	"stab/stages/internal/llm"
	"stab/stages/internal/llm/llmtest"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

func arrayProblem(t *testing.T) synthesize.Problem {
	t.Helper()
	s, err := spec.ParseText("status: confirmed\nformat:\n  line n\n  line a[n]\nconstraints:\n  1 <= n <= 1000\n  1 <= a <= 10^9\n")
	if err != nil {
		t.Fatal(err)
	}
	values := []spec.Setting{{Variable: "n", Value: big.NewInt(1000)}, {Variable: "a", Value: big.NewInt(1e9)}}
	return synthesize.Problem{
		ID: "P", Statement: "Sort n <numbers> {{.Tests}}.", Spec: s, Scenarios: []string{"sorting"},
		Examples:   []spec.Example{{Input: "2\n7 4\n", Output: "4 7\n"}},
		Boundaries: []spec.Boundary{{Name: spec.Largest, Values: values}},
	}
}

func unknownProblem() synthesize.Problem {
	return synthesize.Problem{ID: "U", Statement: "Read a poem.", Spec: spec.Spec{Status: spec.Unknown}}
}

// written is a reply with a generator for each name. The name tells pretendTry what becomes of it.
func written(names ...string) string {
	var reply strings.Builder
	for _, name := range names {
		fmt.Fprintf(&reply, "```python\n# strategy: %s\ndef generate():\n    return %q\n```\n", name, name)
	}
	return reply.String()
}

var strategyName = regexp.MustCompile(`# strategy: (\w+)`)

// pretendTry judges generators of written by their name, and gives built-in ones this validity.
func pretendTry(builtin spec.Validity) synthesize.Try {
	return func(_ context.Context, source string) (spec.Trial, error) {
		trial := spec.Trial{Input: []byte(source), Verdict: spec.Verdict{Validity: spec.Valid}, Fill: 1}
		name := strategyName.FindStringSubmatch(source)
		if name == nil {
			trial.Verdict.Validity = builtin
			return trial, nil
		}
		switch trial.Input = []byte(strings.TrimSuffix(name[1], "_again")); name[1] {
		case "crash":
			trial.Fault = "File \"/scratch/4711/generator.py\", line 3\nKeyError: <object at 0x7f3a>"
		case "invalid":
			trial.Verdict = spec.Verdict{Validity: spec.Invalid, Reason: "line 1: n = 1001 exceeds 1000"}
		case "small":
			trial.Fill = 0.01
		case "unchecked":
			trial.Verdict.Validity, trial.Fill = spec.Unchecked, -1
		}
		return trial, nil
	}
}

func newSynthesizer(t *testing.T, options synthesize.Options) *synthesize.Synthesizer {
	t.Helper()
	options.Catalog = catalog.Default()
	s, err := synthesize.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// summary lists the outcomes of the calls, then the generators.
func summary(result synthesize.Result) string {
	var parts []string
	for _, call := range result.Calls {
		parts = append(parts, string(call.Outcome))
	}
	for _, g := range result.Generators {
		if g.Synthesizer == synthesize.Builtin {
			g.Construction = "builtin"
		}
		parts = append(parts, g.TestID+"="+g.Construction)
	}
	return strings.Join(parts, " ")
}

func wantText(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestBuiltinGivesTestsControlAndSpecification(t *testing.T) {
	result, err := newSynthesizer(t, synthesize.Options{Tests: 2}).Synthesize(t.Context(), arrayProblem(t), nil)
	if got := summary(result); err != nil || got != "t01=builtin t02=builtin c0=builtin" {
		t.Fatalf("got %s, %v", got, err)
	}
	if result.Generators[0].Kind != synthesize.Generated || result.Generators[2].Kind != synthesize.Control {
		t.Errorf("got %+v", result.Generators)
	}
	got := gjson.Get(result.Specification, "[problem_id,statement,boundaries.0.values.0,scenarios.#.id,tests]").Raw
	if want := `["P","Sort n <numbers> {{.Tests}}.",{"variable":"n","value":"1000"},["sorting"],2]`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEachBoundaryInUseHasAControl(t *testing.T) {
	p := arrayProblem(t)
	p.Boundaries = append(p.Boundaries, spec.Boundary{Index: 1, Name: spec.MostCases, Values: p.Boundaries[0].Values})
	result, err := newSynthesizer(t, synthesize.Options{Tests: 10}).Synthesize(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	used := map[synthesize.Kind][2]bool{}
	for _, g := range result.Generators {
		boundaries := used[g.Kind]
		boundaries[g.Boundary] = true
		used[g.Kind] = boundaries
	}
	if used[synthesize.Control] != used[synthesize.Generated] {
		t.Errorf("got %v", used)
	}
}

func TestConversations(t *testing.T) {
	say := func(names ...string) llmtest.Response { return llmtest.Chat(written(names...)) }
	cutOff := llmtest.Finished(written("a")+"```python\ndef generate():\n    return", "length")
	const bothBuiltin = "t01=builtin t02=builtin c0=builtin"
	for name, test := range map[string]struct {
		mode    synthesize.Mode
		repairs int
		builtin spec.Validity
		replies []llmtest.Response
		want    string
	}{
		"paper keeps all":  {synthesize.LLM, 0, "", []llmtest.Response{say("crash", "a", "extra")}, "ok t01=crash t02=a c0=builtin"},
		"paper asks once":  {synthesize.LLM, 0, "", []llmtest.Response{say("a")}, "flawed t01=a c0=builtin"},
		"right first time": {synthesize.LLM, 2, "", []llmtest.Response{say("unchecked", "a")}, "ok t01=a t02=unchecked c0=builtin"},
		"repaired":         {synthesize.LLM, 2, "", []llmtest.Response{say("crash", "a"), say("b")}, "flawed ok t01=a t02=b c0=builtin"},
		"never mended":     {synthesize.LLM, 1, "", []llmtest.Response{say("crash", "invalid"), say("small")}, "flawed flawed t01=small t02=invalid c0=builtin"},
		"repeats dropped":  {synthesize.LLM, 1, "", []llmtest.Response{say("a", "a_again")}, "flawed flawed t01=a c0=builtin"},
		"truncated":        {synthesize.LLM, 1, "", []llmtest.Response{cutOff, say("b")}, "truncated ok t01=a t02=b c0=builtin"},
		"repair fails":     {synthesize.LLM, 2, "", []llmtest.Response{say("a"), llmtest.Error(http.StatusBadRequest, "no")}, "flawed error t01=a c0=builtin"},
		"nothing": {
			synthesize.LLM, 2, "", []llmtest.Response{llmtest.Chat(""), llmtest.Chat("Sorry, no."), llmtest.Chat("Use a path.")},
			"empty refused unreadable",
		},
		"hybrid spares the model": {synthesize.Hybrid, 0, spec.Valid, []llmtest.Response{say("a")}, bothBuiltin},
		"hybrid takes the best":   {synthesize.Hybrid, 0, spec.Unchecked, []llmtest.Response{say("crash", "unchecked")}, "flawed t01=unchecked t02=builtin c0=builtin"},
		"hybrid falls back":       {synthesize.Hybrid, 0, spec.Unchecked, []llmtest.Response{llmtest.Chat("")}, "empty " + bothBuiltin},
	} {
		client := llmtest.Script(t, test.replies...).Client(t, llm.Options{})
		s := newSynthesizer(t, synthesize.Options{Mode: test.mode, Tests: 2, Repairs: test.repairs, Client: client})
		result, err := s.Synthesize(t.Context(), arrayProblem(t), pretendTry(test.builtin))
		if got := summary(result); got != test.want || (err != nil) != (len(result.Generators) == 0) || llm.Stops(err) {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, test.want)
		}
	}
}

func TestResamplesRepeatThePromptUntilEnoughGeneratorsRun(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat(written("crash", "invalid")), llmtest.Chat(written("a", "b")))
	s := newSynthesizer(t, synthesize.Options{Mode: synthesize.LLM, Tests: 2, Resamples: 9, Client: server.Client(t, llm.Options{})})
	result, err := s.Synthesize(t.Context(), arrayProblem(t), pretendTry(""))
	if got, want := summary(result), "flawed ok t01=invalid t02=a c0=builtin"; got != want || err != nil {
		t.Fatalf("got %s, %v; want %s", got, err, want)
	}
	if asked := server.Requests(); asked[0].Prompt() != asked[1].Prompt() {
		t.Errorf("the second prompt differs:\n%s", asked[1].Prompt())
	}
}

func TestPromptsAndTheirCache(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat(written("good", "crash", "invalid", "small", "good_again")), llmtest.Chat(written("b", "c", "d", "e")))
	client := server.Client(t, llm.Options{CacheDir: t.TempDir()})
	s := newSynthesizer(t, synthesize.Options{Mode: synthesize.LLM, Repairs: 2, Client: client})
	for _, cached := range []bool{false, true} {
		result, err := s.Synthesize(t.Context(), arrayProblem(t), pretendTry(""))
		if err != nil || len(result.Calls) != 2 || len(server.Requests()) != 2 {
			t.Fatalf("got %s, %v after %d requests", summary(result), err, len(server.Requests()))
		}
		if c := result.Calls[1]; c.Cached != cached || c.Attempt != 2 || c.Prompt != server.Requests()[1].Prompt() || c.CompletionTokens != llmtest.CompletionTokens {
			t.Errorf("got %+v", c)
		}
	}
	sorting, _ := catalog.Default().Scenario("sorting")
	wantText(t, server.Requests()[0].Prompt(),
		"Sort n <numbers> {{.Tests}}.", "2\n7 4\n", "- n = 1000\n", sorting.Implementations[0].Principle, "Write 5 generators")
	wantText(t, server.Requests()[1].Prompt(), "- n = 1000\n", "- good\n", `return "crash"`, "File \"generator.py\", line 3\nKeyError: <object>",
		"n = 1001 exceeds 1000", "too small: 1%", "the same as another's (good)", "Write 4 generators")
}

func TestRepairHidesTheWrapper(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat("```python\nprint(1 // 0)\n```"))
	s := newSynthesizer(t, synthesize.Options{Mode: synthesize.LLM, Repairs: 1, Client: server.Client(t, llm.Options{})})
	_, err := s.Synthesize(t.Context(), unknownProblem(), func(context.Context, string) (spec.Trial, error) {
		return spec.Trial{Fault: "File \"generator.py\", line 52\n  File \"script.py\", line 1\nZeroDivisionError"}, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	wantText(t, server.Requests()[1].Prompt(), "<generator>\nprint(1 // 0)\n</generator>", "It failed:\nFile \"script.py\", line 1\n")
}

func TestSchemaIsDroppedWhileItGivesNoCode(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat(`{"generators":[]}`), llmtest.Chat(written("crash")))
	s := newSynthesizer(t, synthesize.Options{Mode: synthesize.LLM, Repairs: 2, Client: server.Client(t, llm.Options{})})
	if _, err := s.Synthesize(t.Context(), unknownProblem(), pretendTry("")); err != nil {
		t.Fatal(err)
	}
	for i, want := range []bool{true, false, true} {
		if server.Requests()[i].JSON.Get("response_format").Exists() != want {
			t.Errorf("request %d: want a schema: %t", i, want)
		}
	}
}

func TestUnknownFormat(t *testing.T) {
	result, err := newSynthesizer(t, synthesize.Options{}).Synthesize(t.Context(), unknownProblem(), nil)
	if err == nil || gjson.Get(result.Specification, "boundaries").Raw != "[]" {
		t.Errorf("got %+v, %v", result, err)
	}
	for _, mode := range []synthesize.Mode{synthesize.LLM, synthesize.Hybrid} {
		client := llmtest.Script(t, llmtest.Chat(written("a"))).Client(t, llm.Options{})
		result, err := newSynthesizer(t, synthesize.Options{Mode: mode, Tests: 1, Client: client}).Synthesize(t.Context(), unknownProblem(), pretendTry(""))
		if got := summary(result); err != nil || got != "ok t01=a" || result.Generators[0].Boundary != synthesize.NoBoundary {
			t.Fatalf("%s: got %s, %v", mode, got, err)
		}
		wantText(t, result.Calls[0].Prompt, "Read a poem.", "Work out from the statement", "Write one generator")
	}
}

func TestErrorsThatEndTheRunKeepTheCalls(t *testing.T) {
	broken := errors.New("the sandbox broke")
	for _, test := range []struct {
		reply  llmtest.Response
		budget int64
		want   error
	}{
		{llmtest.Error(http.StatusUnauthorized, "bad key"), 0, llm.ErrFatal},
		{llmtest.Chat(written("a")), 10, llm.ErrBudget},
		{llmtest.Chat(written("a")), 0, broken},
	} {
		client := llmtest.Script(t, test.reply).Client(t, llm.Options{Budget: test.budget})
		s := newSynthesizer(t, synthesize.Options{Mode: synthesize.Hybrid, Repairs: 2, Client: client})
		result, err := s.Synthesize(t.Context(), unknownProblem(), func(context.Context, string) (spec.Trial, error) { return spec.Trial{}, broken })
		if !errors.Is(err, test.want) || len(result.Calls) != 1 || len(result.Generators) != 0 {
			t.Errorf("got %s, %v; want %v", summary(result), err, test.want)
		}
	}
}

func TestEstimateCallsNothing(t *testing.T) {
	server := llmtest.Script(t, llmtest.Chat(""))
	s := newSynthesizer(t, synthesize.Options{Mode: synthesize.Hybrid, MaxTokens: 700, Client: server.Client(t, llm.Options{})})
	var total llm.Cost
	for _, p := range []synthesize.Problem{arrayProblem(t), unknownProblem(), unknownProblem()} {
		cost, err := s.Estimate(t.Context(), p, pretendTry(spec.Valid))
		if err != nil {
			t.Fatal(err)
		}
		total.Add(cost)
	}
	if total.Calls != 2 || total.MaxReplyTokens != 1400 || total.PromptTokens < 500 || len(server.Requests()) > 0 {
		t.Errorf("got %+v after %d requests", total, len(server.Requests()))
	}
}

func TestBadOptions(t *testing.T) {
	for _, options := range []synthesize.Options{{Mode: "magic"}, {Mode: synthesize.Hybrid}, {Mode: synthesize.Imported}, {Tests: -1}} {
		if _, err := synthesize.New(options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestATestWithTinyCasesGetsAControlWithThem(t *testing.T) {
	reading, err := parse.Parse("Input\n\nThe first line contains an integer t (1 ≤ t ≤ 1000) — the number of test cases.\n\n"+
		"The first line of each test case contains an integer n (1 ≤ n ≤ 10^5).\n\n"+
		"The second line of each test case contains n integers a_1, a_2, …, a_n (1 ≤ a_i ≤ 100).\n\n"+
		"It is guaranteed that the sum of n over all test cases does not exceed 10^5.\n", []spec.Example{{Input: "1\n2\n7 4\n"}})
	if err != nil {
		t.Fatal(err)
	}
	values := []spec.Setting{{Variable: "t", Value: big.NewInt(1)}, {Variable: "n", Value: big.NewInt(1e5)}, {Variable: "a", Value: big.NewInt(100)}}
	p := synthesize.Problem{ID: "P", Spec: reading.Spec, Boundaries: []spec.Boundary{{Name: spec.Largest, Values: values}}}
	result, err := newSynthesizer(t, synthesize.Options{}).Synthesize(t.Context(), p, nil)
	if err != nil {
		t.Fatal(err)
	}
	byFiller := map[string]string{}
	for _, g := range result.Generators {
		if g.Kind == synthesize.Control {
			byFiller[gjson.Get(g.Recipe, "filler").Raw] = g.TestID
		}
	}
	var controls []string
	for _, g := range result.Generators[:synthesize.DefaultTests] {
		controls = append(controls, byFiller[gjson.Get(g.Recipe, "filler").Raw])
	}
	if slices.Contains(controls, "") || !slices.Contains(controls, "c0") || !slices.Contains(controls, "c0-1") {
		t.Errorf("the tests' controls are %q", controls)
	}
}
