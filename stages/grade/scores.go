package grade

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"stab/outputs"
)

// AllLevels is the level of the scores over every problem.
const AllLevels = "all"

// Scores computes every metric for each level, and then for all. Each pass@k is given only
// where every graded problem has k candidates, and a metric that would rest on nothing is left out.
func Scores(problems []outputs.GradedProblem, grades []outputs.Grade, ks []int) []outputs.GradeScore {
	gradesOf := map[string][]outputs.Grade{}
	for _, g := range grades {
		gradesOf[g.ProblemID] = append(gradesOf[g.ProblemID], g)
	}
	// Sums of reals depend on their order, which must not be that in which workers finished.
	problems = slices.SortedFunc(slices.Values(problems), func(a, b outputs.GradedProblem) int { return cmp.Compare(a.ProblemID, b.ProblemID) })
	byLevel := map[string][]outputs.GradedProblem{}
	for _, p := range problems {
		if p.Level != nil {
			byLevel[*p.Level] = append(byLevel[*p.Level], p)
		}
	}
	levels := slices.SortedFunc(maps.Keys(byLevel), compareLevels)
	byLevel[AllLevels] = problems
	var scores []outputs.GradeScore
	for _, level := range append(levels, AllLevels) {
		s := sheet{ks: ks, means: map[string]mean{}, counts: map[string]int{}}
		for _, p := range byLevel[level] {
			s.addProblem(p, gradesOf[p.ProblemID])
		}
		scores = append(scores, s.rows(level)...)
	}
	return scores
}

// compareLevels puts the usual levels from the easiest to the hardest, after any others.
func compareLevels(a, b string) int {
	known := []string{"easy", "medium", "medium_hard", "hard", "very_hard", "introductory", "interview", "competition"}
	return cmp.Or(slices.Index(known, a)-slices.Index(known, b), cmp.Compare(a, b))
}

// The names of the counts and metrics.
const (
	countProblems   = "problems"
	countCandidates = "candidates"

	testCaseAverage      = "test_case_average"
	strictAccuracy       = "strict_accuracy"
	testCaseAverageOfAll = "test_case_average_of_all"
	strictAccuracyOfAll  = "strict_accuracy_of_all"
	undecidedRate        = "undecided_rate"
	syntaxErrorRate      = "syntax_error_rate"
	loadErrorRate        = "load_error_rate"
	runtimeErrorRate     = "runtime_error_rate"
	timeoutRate          = "timeout_rate"
	bleu                 = "bleu"

	countEfficiency = "with_efficiency_tests"
	correct         = "correct"
	correctInTime   = "correct_in_time"
	countTooSlow    = "too_slow"
	tooSlowRate     = "too_slow_rate"
	timeVsAccepted  = "time_vs_accepted"
)

func passAt(k int) string { return fmt.Sprintf("pass@%d", k) }

func benchmarkPassAt(k int) string { return "benchmark_" + passAt(k) }

var counts = []string{
	countProblems, outputs.ProblemGraded, outputs.ProblemNoCandidate, outputs.ProblemNoTests, outputs.ProblemExcluded, countCandidates,
}

// IsCount tells the metrics that are whole numbers.
func IsCount(metric string) bool {
	return metric == countEfficiency || metric == countTooSlow || slices.Contains(counts, metric)
}

// Metrics lists the names in the order in which they are shown.
func Metrics(ks []int) []string {
	names := append(slices.Clone(counts), testCaseAverage, strictAccuracy)
	for _, k := range ks {
		names = append(names, passAt(k))
	}
	for _, k := range ks {
		names = append(names, benchmarkPassAt(k))
	}
	return append(names, testCaseAverageOfAll, strictAccuracyOfAll, undecidedRate, syntaxErrorRate, loadErrorRate, runtimeErrorRate, timeoutRate, bleu,
		countEfficiency, correct, correctInTime, countTooSlow, tooSlowRate, timeVsAccepted)
}

type mean struct {
	sum float64
	n   int
}

// sheet gathers one level's figures.
type sheet struct {
	ks     []int
	counts map[string]int
	means  map[string]mean
}

func (s sheet) add(metric string, value float64) {
	m := s.means[metric]
	s.means[metric] = mean{m.sum + value, m.n + 1}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (s sheet) addProblem(p outputs.GradedProblem, grades []outputs.Grade) {
	s.counts[countProblems]++
	s.counts[p.Status]++
	s.counts[countCandidates] += len(grades)
	n := float64(len(grades))
	var passed, solved, strictly, inTime, bleuSum float64
	for _, g := range grades {
		s.addCandidate(g)
		passed += float64(g.Passed) / float64(max(1, g.Total))
		solved += oneIf(g.Solved)
		strictly += oneIf(outputs.OrZero(g.BenchmarkSolved))
		inTime += oneIf(outputs.OrZero(g.SolvedInTime))
		bleuSum += outputs.OrZero(g.BLEU)
	}
	if n > 0 && grades[0].BLEU != nil {
		s.add(bleu, bleuSum/n)
	}
	s.add(testCaseAverageOfAll, passed/max(1, n))
	s.add(strictAccuracyOfAll, solved/max(1, n))
	if p.Status != outputs.ProblemGraded {
		return
	}
	s.add(testCaseAverage, passed/n)
	s.add(strictAccuracy, solved/n)
	for _, k := range s.ks {
		s.addPassAt(passAt(k), len(grades), int(solved), k)
		if len(grades) > 0 && grades[0].BenchmarkSolved != nil {
			s.addPassAt(benchmarkPassAt(k), len(grades), int(strictly), k)
		}
	}
	if p.EfficiencyTests > 0 {
		s.counts[countEfficiency]++
		s.add(correct, solved/n)
		s.add(correctInTime, inTime/n)
	}
}

func (s sheet) addPassAt(metric string, n, c, k int) {
	if k <= n {
		s.add(metric, PassAtK(n, c, k))
	} else {
		s.add(metric, math.NaN())
	}
}

func (s sheet) addCandidate(g outputs.Grade) {
	s.add(syntaxErrorRate, oneIf(g.SyntaxError))
	if g.Total > 0 {
		s.add(undecidedRate, oneIf(g.Verdict == outputs.VerdictUndecided))
		s.add(loadErrorRate, oneIf(!g.Loaded()))
		s.add(runtimeErrorRate, oneIf(g.RuntimeError))
		s.add(timeoutRate, oneIf(g.Timeout))
	}
	if g.EfficiencyVerdict != nil {
		s.add(tooSlowRate, oneIf(*g.EfficiencyVerdict == outputs.VerdictTimeLimit))
	}
	if g.TimeVsAccepted != nil {
		s.add(timeVsAccepted, math.Log(*g.TimeVsAccepted))
	}
}

func (s sheet) rows(level string) (rows []outputs.GradeScore) {
	for _, metric := range Metrics(s.ks) {
		m := s.means[metric]
		row := outputs.GradeScore{Level: level, Metric: metric, Value: m.sum / float64(m.n), Basis: int64(m.n)}
		if count := s.counts[metric]; count > 0 || slices.Contains(counts, metric) {
			row.Value, row.Basis = float64(count), int64(s.counts[countProblems])
		} else if slow := s.means[tooSlowRate]; metric == countTooSlow && slow.n > 0 {
			row.Value, row.Basis = slow.sum, int64(slow.n)
		} else if metric == timeVsAccepted {
			row.Value = math.Exp(row.Value)
		}
		if !math.IsNaN(row.Value) {
			rows = append(rows, row)
		}
	}
	return rows
}

// PassAtK is the chance that k of n candidates, of which c are correct, include a correct one: 1 - C(n-c,k)/C(n,k).
func PassAtK(n, c, k int) float64 {
	none := 1.0
	for i := range k {
		none *= float64(max(0, n-c-i)) / float64(n-i)
	}
	return 1 - none
}

// ResultCodes gives a problem's entry in all_results.json: for each candidate, [-2] if it did not load,
// and otherwise true, false or -1 (an error or a timeout) for each official test.
func ResultCodes(grades []outputs.Grade, tests []outputs.GradedTest) [][]any {
	byCandidate := map[int64][]any{}
	for _, test := range tests {
		var code any = -1
		if test.Verdict == outputs.VerdictOK || test.Verdict == outputs.VerdictWrongAnswer || test.Verdict == outputs.VerdictUndecided {
			code = test.Verdict == outputs.VerdictOK
		}
		if test.Kind == outputs.RunOfficial && test.Verdict != outputs.VerdictInvalidTest {
			byCandidate[test.Candidate] = append(byCandidate[test.Candidate], code)
		}
	}
	codes := make([][]any, len(grades))
	for i, g := range grades {
		if codes[i] = byCandidate[g.Candidate]; !g.Loaded() {
			codes[i] = []any{-2}
		}
	}
	return codes
}
