package outputs

// ResultsFile holds the verdicts of a grading as APPS' scripts write them. It is written last.
const ResultsFile = "all_results.json"

// The tables of stab grade.
var (
	GradedProblems = defineFor[GradedProblem](GradeJob, "graded_problems", "Every selected problem, graded or not.")
	Grades         = defineFor[Grade](GradeJob, "grades", "One row for each candidate program.")
	GradedTests    = defineFor[GradedTest](GradeJob, "graded_tests", "Each candidate that loaded, on each test.")
	GradeScores    = defineFor[GradeScore](GradeJob, "grade_scores", "The metrics, by level and overall.")
	CodeFaults     = defineFor[CodeFault](GradeJob, "code_faults", "What could not be used in the codes file.")
)

// Statuses of a problem in grading.
const (
	ProblemGraded      = "graded"
	ProblemNoCandidate = "no_candidate"
	ProblemNoTests     = "no_tests"
	ProblemExcluded    = "excluded"
)

// Verdicts of grading, besides those of a run.
const (
	VerdictSyntaxError = "syntax_error"
	VerdictLoadError   = "load_error"
	VerdictMalformed   = "malformed"
	VerdictNotRun      = "not_run"
	VerdictInvalidTest = "invalid_test"
	VerdictUndecided   = "undecided"
)

// GradedProblem is a row of the graded_problems table.
type GradedProblem struct {
	ProblemID       string  `parquet:"problem_id" doc:"The problem; for APPS, its own id."`
	Level           *string `parquet:"level" doc:"A named difficulty."`
	Status          string  `parquet:"status" doc:"graded, no_candidate, no_tests or excluded."`
	Exclusion       *string `parquet:"exclusion" doc:"Why it is excluded."`
	CallBased       bool    `parquet:"call_based" doc:"Whether its tests call a function."`
	ManyAnswers     bool    `parquet:"many_answers" doc:"Whether the statement accepts any of several outputs."`
	Tests           int64   `parquet:"tests" doc:"Its tests in the dataset."`
	Candidates      int64   `parquet:"candidates" doc:"Its rows in grades."`
	Skipped         int64   `parquet:"skipped" doc:"The dataset's own solutions that were left out: in Python 2, or in a language that is unknown or not installed."`
	EfficiencyTests int64   `parquet:"efficiency_tests" doc:"Its valid generated tests in the run that --efficiency names."`
}

// Grade is a row of the grades table.
type Grade struct {
	ProblemID       string   `parquet:"problem_id" doc:"The problem; for APPS, its own id."`
	Candidate       int64    `parquet:"candidate" doc:"Its position in the codes file's list, or among the dataset's solutions, from 0."`
	Language        string   `parquet:"language" doc:"python, cpp or java."`
	Passed          int64    `parquet:"passed" doc:"Tests passed."`
	Total           int64    `parquet:"total" doc:"The problem's tests, less those with the verdict invalid_test; 0 if it has none or is excluded."`
	Solved          bool     `parquet:"solved" doc:"Whether there are tests and it passed them all."`
	BenchmarkSolved *bool    `parquet:"benchmark_solved" doc:"Whether it passes by the comparison of the dataset's own harness. Null if there is none, and under --compare apps."`
	SyntaxError     bool     `parquet:"syntax_error" doc:"Whether the compiler refused it."`
	RuntimeError    bool     `parquet:"runtime_error" doc:"Whether it crashed, or broke the memory or output limit, on any test."`
	Timeout         bool     `parquet:"timeout" doc:"Whether it ran out of time on any test."`
	BLEU            *float64 `parquet:"bleu" doc:"From 0 to 100, against all human solutions in its language. Null without any, and for those solutions themselves."`
	Verdict         string   `parquet:"verdict" doc:"ok; its first failed test's verdict; undecided if no test has a worse one; syntax_error, load_error or malformed; or not_run if there are no tests."`
	Reason          *string  `parquet:"reason" doc:"The first failure in words."`
	MissingModule   *string  `parquet:"missing_module" doc:"A module that it needs and the interpreter lacks."`

	EfficiencyVerdict *string  `parquet:"efficiency_verdict" doc:"ok, or its first failure on the efficiency tests. Null unless it is solved and there are such tests."`
	SolvedInTime      *bool    `parquet:"solved_in_time" doc:"Whether it is solved and efficiency_verdict is ok. Null if the problem has no efficiency tests."`
	TimeVsAccepted    *float64 `parquet:"time_vs_accepted" doc:"Its CPU time on the efficiency tests over the median accepted solution's in its language; a lower bound after time_limit."`
}

// Loaded reports whether the candidate got as far as its tests.
func (g Grade) Loaded() bool {
	return g.Verdict != VerdictSyntaxError && g.Verdict != VerdictLoadError && g.Verdict != VerdictMalformed
}

// GradedTest is a row of the graded_tests table.
type GradedTest struct {
	ProblemID   string   `parquet:"problem_id" doc:"The problem."`
	Candidate   int64    `parquet:"candidate" doc:"The candidate."`
	TestID      string   `parquet:"test_id" doc:"The test."`
	Kind        string   `parquet:"kind" doc:"official, or generated for an efficiency test."`
	Verdict     string   `parquet:"verdict" doc:"ok, wrong_answer, undecided, time_limit, memory_limit, output_limit, runtime_error, invalid_test, or not_run after --max-timeouts."`
	Rule        *string  `parquet:"rule" doc:"The comparer's rule that accepted the answer. Null unless one did."`
	BenchmarkOK *bool    `parquet:"benchmark_ok" doc:"Whether the comparison of the dataset's own harness accepts the answer. Null if it made none."`
	Reason      *string  `parquet:"reason" doc:"The failure in words."`
	CPUMs       *float64 `parquet:"cpu_ms" doc:"User plus system CPU time; null if it was not run."`
	PeakKB      *int64   `parquet:"peak_kb" doc:"Peak resident memory; null if it was not run."`
}

// GradeScore is a row of the grade_scores table.
type GradeScore struct {
	Level  string  `parquet:"level" doc:"A named difficulty, or all."`
	Metric string  `parquet:"metric" doc:"The metric's name. One that would rest on nothing has no row."`
	Value  float64 `parquet:"value" doc:"A count, a rate from 0 to 1, BLEU from 0 to 100, or a ratio for time_vs_accepted."`
	Basis  int64   `parquet:"basis" doc:"The problems or candidates that it rests on."`
}

// CodeFault is a row of the code_faults table.
type CodeFault struct {
	Line   int64   `parquet:"line" doc:"The line of the codes file, from 1."`
	Column int64   `parquet:"column" doc:"The byte in that line, from 1."`
	Key    *string `parquet:"key" doc:"The row's key, or its position in a list; null between rows."`
	Reason string  `parquet:"reason" doc:"What is wrong."`
}
