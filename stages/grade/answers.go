package grade

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/checkers"
	"stab/stages/internal/toolchains"
	"stab/stages/spec"
)

// Rules for problems that allow several answers.
const (
	ruleChecker  = "checker"
	ruleAnyOrder = "any_order"
)

// judge decides on one problem's answers.
type judge struct {
	Problem
	// accepts is the comparer. benchmark is that of the dataset's own harness, or nil if it has none.
	accepts, benchmark check
	// compareOnly is set where nothing but the comparer may have a say.
	compareOnly bool
}

func (g Grader) judgeOf(p Problem) judge {
	j := judge{Problem: p, compareOnly: g.Comparer == APPS}
	if j.benchmark = benchmarkCheck(p); j.Answers == nil {
		j.Answers = checkers.Comparer{Task: p.Task, Call: p.CallBased()}
	}
	text := textRulesOf(p.Problem, p.Task.Tolerance)
	switch {
	case j.compareOnly:
		j.accepts, j.benchmark = appsCheck(p), nil
	case p.CallBased() && (j.benchmark == nil || p.Benchmark == dataset.APPS):
		j.accepts = callCheck(p.Tests, p.Task.Tolerance)
	case j.benchmark == nil || p.Benchmark == dataset.APPS:
		j.accepts = text.checkText
	// What a statement allows in so many words is right, whatever the benchmark makes of it.
	case p.CallBased() && p.Task.Tolerance > 0:
		j.accepts = either(j.benchmark, callCheck(p.Tests, p.Task.Tolerance))
	case !p.CallBased() && (p.Task.Tolerance > 0 || text.anyCase):
		j.accepts = either(j.benchmark, text.checkText)
	default:
		j.accepts = j.benchmark
	}
	return j
}

func either(first, second check) check {
	return func(want, got []byte) (rule, difference string) {
		if rule, _ := first(want, got); rule != "" {
			return rule, ""
		}
		return second(want, got)
	}
}

// official judges a run that ended well on one of the dataset's tests.
func (j judge) official(ctx context.Context, row *outputs.GradedTest, t dataset.Test, got []byte) error {
	want, accepts, benchmark := stored(t), j.accepts, j.benchmark
	if t.Unanswered {
		accepts = referenceCheck(cmp.Or(j.Task.Tolerance, assumedTolerance))
		benchmark = accepts
	}
	if j.benchmark != nil {
		rule, _ := benchmark(want, got)
		// LeetCodeDataset sees only that a function which works in place returns None.
		row.BenchmarkOK = new(rule != "" || t.Unanswered && j.Benchmark == dataset.LeetCode)
	}
	rule, difference := accepts(want, got)
	plainWant := []byte(t.Output)
	if rule == "" && !j.CallBased() && !j.compareOnly {
		if plainWant = []byte(noBreak.Replace(t.Output)); len(plainWant) != len(want) {
			rule, difference = accepts(plainWant, got)
		}
	}
	if rule == "" && !j.compareOnly && len(bytes.TrimSpace(got)) == 0 && j.explainsEmptyOutput(t) {
		rule = ruleEmptyExample
	}
	if j.CallBased() {
		if got = untagged(got); t.Unanswered {
			plainWant = untagged(want)
		}
	}
	return j.settle(ctx, row, rule, difference, []byte(t.Input), plainWant, got)
}

// generated judges a run that ended well on an efficiency test, whose answer is plain JSON for a function.
func (j judge) generated(ctx context.Context, row *outputs.GradedTest, input, want, got []byte) error {
	rule, difference := ruleEqual, ""
	if !j.CallBased() {
		rule, difference = j.accepts(want, got)
	} else if v := (checkers.Comparer{Task: spec.Task{Tolerance: j.Task.Tolerance}, Call: true}).Compare(want, got); v.Status != checkers.Accepted {
		rule, difference = "", v.Reason
	}
	return j.settle(ctx, row, rule, difference, input, want, got)
}

// settle takes the comparer's rule or difference, and lets a checker, or a statement that allows several answers, have the last word.
func (j judge) settle(ctx context.Context, row *outputs.GradedTest, rule, difference string, input, want, got []byte) error {
	verdict := outputs.VerdictWrongAnswer
	comparer, compares := j.Answers.(checkers.Comparer)
	if !j.compareOnly && rule != ruleExact && (!compares || rule == "" && (comparer.ManyAnswers || comparer.AnyOrder)) {
		switch v, err := j.Answers.Check(ctx, input, want, got); {
		case err != nil:
			return err
		case v.Status == checkers.Accepted && !compares:
			rule = ruleChecker
		case v.Status == checkers.Accepted && comparer.AnyOrder:
			rule = ruleAnyOrder
		case v.Status == checkers.Wrong:
			rule, difference = "", v.Reason
		default:
			verdict, difference = outputs.VerdictUndecided, cmp.Or(v.Reason, difference)
		}
	}
	if rule != "" {
		row.Rule = &rule
	} else {
		row.Verdict, row.Reason = verdict, &difference
	}
	return nil
}

const ruleEmptyExample = "empty_example"

var emptyOutput = regexp.MustCompile(`(?i)output[ \d:#]*(?:\r?\n[ \t]*){3,}$`)

// explainsEmptyOutput finds an example whose output is empty in the statement, and was scraped as the sentences that follow it.
func (j judge) explainsEmptyOutput(t dataset.Test) bool {
	text := strings.TrimSpace(t.Output)
	first, _, _ := strings.Cut(text, "\n") // The statement may have other line ends.
	before, _, shown := strings.Cut(j.Statement, strings.TrimSpace(first))
	isProse := strings.HasSuffix(text, ".") && strings.Count(text, " ") > 2
	return t.Kind == dataset.Public && shown && isProse && emptyOutput.MatchString(before)
}

// breaksStatement is in the reason of a failure on a test that the statement does not allow.
const breaksStatement = "; the test breaks the statement: "

// excuse names a failed test's own fault. One that was made by mutating others then does not count.
func (j judge) excuse(row *outputs.GradedTest, t dataset.Test) {
	if j.compareOnly || j.Inputs == nil || j.JuryTests || t.IsHarness() || row.Verdict == outputs.VerdictOK {
		return
	}
	if v := j.Inputs.Check([]byte(t.Input)); v.Validity == spec.Invalid {
		if row.Reason = new(outputs.OrZero(row.Reason) + breaksStatement + v.Reason); t.Kind == dataset.Mutated && j.Benchmark == "" {
			row.Verdict = outputs.VerdictInvalidTest
		}
	}
}

// noBreak replaces the spaces that statements copied from web pages leave in expected outputs.
var noBreak = strings.NewReplacer("\u00a0", " ", "&nbsp;", " ", "&#160;", " ", "&#xa0;", " ", "&#xA0;", " ")

// stored returns a test's output as the data has it.
func stored(t dataset.Test) []byte {
	if t.Wrapped {
		return checkers.InList([]byte(t.Output))
	}
	return []byte(t.Output)
}

// answeredTests has the reference solution answer a function's tests that lack an answer, and leaves out those that
// it cannot. Such tests stay marked as Unanswered, since their outputs are typed as a candidate's are.
func (g Grader) answeredTests(ctx context.Context, p Problem) (tests []dataset.Test, err error) {
	answered := p.Answered().Tests
	if len(answered) == len(p.Tests) || !p.CallBased() || len(p.Solutions) == 0 || len(p.Candidates) == 0 {
		return answered, nil
	}
	reference, err := g.compile(ctx, p, Candidate{Language: p.Solutions[0].Language, Source: p.Solutions[0].Source})
	if isRefusal(err) {
		return answered, nil
	} else if err != nil {
		return nil, err
	}
	for _, t := range p.Tests {
		if t.Unanswered {
			e, err := reference.run(ctx, []byte(t.Input), g.limits(p, t), true)
			if err != nil {
				return nil, err
			}
			if t.Output = string(e.Stdout); e.Status != toolchains.OK {
				continue
			}
		}
		tests = append(tests, t)
	}
	return tests, nil
}
