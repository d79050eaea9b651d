package grade

import (
	"math"
	"strconv"
	"testing"

	"stab/outputs"
)

// book gathers problems for Scores.
type book struct {
	problems []outputs.GradedProblem
	grades   []outputs.Grade
}

func (b *book) add(level, status string, grades ...outputs.Grade) {
	id := strconv.Itoa(len(b.problems))
	b.problems = append(b.problems, outputs.GradedProblem{ProblemID: id, Level: outputs.Nullable(level), Status: status})
	for _, g := range grades {
		g.ProblemID, g.Solved = id, g.Total > 0 && g.Passed == g.Total
		b.grades = append(b.grades, g)
	}
}

func (b *book) expect(t *testing.T, level string, want map[string]float64, absent ...string) {
	t.Helper()
	got := map[string]float64{}
	for _, s := range Scores(b.problems, b.grades, []int{1, 2, 3}) {
		if s.Level == level {
			got[s.Metric] = s.Value
		}
	}
	for metric, value := range want {
		if found, ok := got[metric]; !ok || !(math.Abs(found-value) < 1e-12) {
			t.Errorf("%s %s = %v (present: %v), want %v", level, metric, found, ok, value)
		}
	}
	for _, metric := range absent {
		if value, ok := got[metric]; ok {
			t.Errorf("%s %s = %v, want none", level, metric, value)
		}
	}
}

func TestTheCheckOfTheOriginal(t *testing.T) {
	var b book
	b.add("", outputs.ProblemGraded, outputs.Grade{Total: 4, SyntaxError: true, Verdict: outputs.VerdictSyntaxError})
	b.add("", outputs.ProblemGraded, outputs.Grade{Total: 3})
	b.add("", outputs.ProblemGraded, outputs.Grade{Passed: 2, Total: 2})
	b.add("", outputs.ProblemGraded, outputs.Grade{Passed: 8, Total: 16})
	b.add("", outputs.ProblemGraded, outputs.Grade{Total: 21, RuntimeError: true})
	b.expect(t, AllLevels, map[string]float64{
		testCaseAverage: 0.3, strictAccuracy: 0.2, syntaxErrorRate: 0.2, loadErrorRate: 0.2, runtimeErrorRate: 0.2, timeoutRate: 0,
	}, bleu, correct, countEfficiency)
}

func TestLevelsAndUngradedProblems(t *testing.T) {
	var b book
	right, wrong := outputs.Grade{Passed: 1, Total: 1, BLEU: new(30.0)}, outputs.Grade{Total: 1, BLEU: new(10.0)}
	b.add("interview", outputs.ProblemGraded, right, wrong)
	b.add("interview", outputs.ProblemGraded, wrong, wrong, wrong)
	b.add("competition", outputs.ProblemNoTests, outputs.Grade{})
	b.add("competition", outputs.ProblemNoCandidate)
	b.expect(t, "interview", map[string]float64{"pass@1": 0.25, "pass@2": 0.5, bleu: 15, countCandidates: 5}, "pass@3")
	b.expect(t, "competition", map[string]float64{"graded": 0, "no_tests": 1, "no_candidate": 1, strictAccuracyOfAll: 0},
		strictAccuracy, testCaseAverage, "pass@1", timeoutRate)
	b.expect(t, AllLevels, map[string]float64{countProblems: 4, strictAccuracy: 0.25, strictAccuracyOfAll: 0.125})
}

func TestEfficiencyScores(t *testing.T) {
	var b book
	b.add("", outputs.ProblemGraded,
		outputs.Grade{Passed: 1, Total: 1, SolvedInTime: new(true), TimeVsAccepted: new(0.5)},
		outputs.Grade{Passed: 1, Total: 1, SolvedInTime: new(false), TimeVsAccepted: new(8.0)})
	b.add("", outputs.ProblemGraded, outputs.Grade{Total: 1})
	b.problems[0].EfficiencyTests = 5
	b.expect(t, AllLevels, map[string]float64{countEfficiency: 1, correct: 1, correctInTime: 0.5, timeVsAccepted: 2})
}

func TestPassAtKDoesNotOverflow(t *testing.T) {
	if got := PassAtK(10000, 1, 1000); math.Abs(got-0.1) > 1e-9 {
		t.Errorf("pass@1000 with 1 of 10000 is %v, want 0.1", got)
	}
}
