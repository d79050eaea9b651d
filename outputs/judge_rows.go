package outputs

// Roles of a solution. The first three are measured.
const (
	RoleFastest  = "fastest"
	RoleSlowest  = "slowest"
	RoleRandom   = "random"
	RoleSpare    = "spare"
	RoleUnusable = "unusable"
)

// Kinds of run.
const (
	RunScreening   = "screening"
	RunOfficial    = "official"
	RunGenerated   = "generated"
	RunSearched    = "searched"
	RunControl     = "control"
	RunNull        = "null"
	RunControlNull = "control_null"
)

// Verdicts of a run.
const (
	VerdictOK           = "ok"
	VerdictWrongAnswer  = "wrong_answer"
	VerdictTimeLimit    = "time_limit"
	VerdictMemoryLimit  = "memory_limit"
	VerdictOutputLimit  = "output_limit"
	VerdictRuntimeError = "runtime_error"
)

// Statuses of an answer.
const (
	AnswerAgreed     = "agreed"
	AnswerMany       = "many_answers"
	AnswerSuspect    = "suspect"
	AnswerUnanswered = "unanswered"
)

// Solution is a row of the solutions table.
type Solution struct {
	ProblemID    string   `parquet:"problem_id" doc:"The problem."`
	SolutionID   string   `parquet:"solution_id" doc:"The solution; unique within its problem."`
	Index        int64    `parquet:"index" doc:"Position in the dataset's list of solutions, from 0."`
	Language     string   `parquet:"language" doc:"python, java or cpp; python2 and unknown are never run."`
	Role         string   `parquet:"role" doc:"fastest, slowest or random if measured; spare if it passed but was not drawn; else unusable. A package's other submissions have their kind, such as time_limit_exceeded."`
	Name         *string  `parquet:"name" doc:"Its path among a package's submissions."`
	TimeLimitMs  *int64   `parquet:"time_limit_ms" doc:"The problem's own limit, or the one derived by its package's rule; null if it was assumed."`
	Cause        *string  `parquet:"cause" doc:"Why it is unusable: compile_error, python2, missing_module, missing_attribute, not_installed, unknown_language, not_python, not_a_candidate, not_shown_slow, or the verdict that it got."`
	Reason       *string  `parquet:"reason" doc:"The cause in words, with the test or the message."`
	CompileCPUMs *float64 `parquet:"compile_cpu_ms" doc:"CPU time spent compiling it; null if it was not compiled or the judge does not say."`
	ScreeningMs  *float64 `parquet:"screening_ms" doc:"Its mean CPU time in screening, which ranks it; null unless it passed."`
	TooSlow      bool     `parquet:"too_slow" doc:"It is known to be too slow, and has a row in kills. Otherwise cause says why a submission of such a kind is left out."`
	SeenBySearch bool     `parquet:"seen_by_search" doc:"The search ran it."`
}

// Measured reports whether the solution is one of those that fill slots.
func (s Solution) Measured() bool {
	return s.Role == RoleFastest || s.Role == RoleSlowest || s.Role == RoleRandom
}

// Run is a row of the runs table.
type Run struct {
	ProblemID  string   `parquet:"problem_id" doc:"The problem."`
	SolutionID string   `parquet:"solution_id" doc:"The solution that ran."`
	TestID     string   `parquet:"test_id" doc:"The input. Of tests with identical bytes, only the first has runs."`
	Kind       string   `parquet:"kind" doc:"official (the baseline), generated, searched, control, null (an official test run as if generated), control_null (a control run as if generated) or screening (selects solutions only)."`
	Slot       *int64   `parquet:"slot" doc:"For null and control_null, the slot that the run stands in for."`
	Repeat     int64    `parquet:"repeat" doc:"Counts runs of the same solution, test, kind and slot, from 0."`
	Sequence   int64    `parquet:"sequence" doc:"Position among the problem's runs in the order asked of the judge, from 0."`
	Verdict    string   `parquet:"verdict" doc:"ok, wrong_answer, time_limit, memory_limit, output_limit or runtime_error."`
	CPUMs      float64  `parquet:"cpu_ms" doc:"User plus system CPU time; a lower bound after time_limit."`
	WallMs     *float64 `parquet:"wall_ms" doc:"Elapsed time; null if the judge does not say."`
	PeakKB     *int64   `parquet:"peak_kb" doc:"Peak resident memory; null if the judge does not say."`
}

// Answer is a row of the answers table.
type Answer struct {
	ProblemID string  `parquet:"problem_id" doc:"The problem."`
	TestID    string  `parquet:"test_id" doc:"The generated or searched test."`
	SHA256    *string `parquet:"sha256" doc:"Hex hash of the output that most solutions gave; null if there is none."`
	Bytes     *int64  `parquet:"bytes" doc:"Size of that output."`
	Support   int64   `parquet:"support" doc:"Solutions that gave that output."`
	Finished  int64   `parquet:"finished" doc:"Solutions that gave any output within the limits."`
	Crashed   int64   `parquet:"crashed" doc:"Solutions that ended in a runtime error."`
	Status    string  `parquet:"status" doc:"agreed, many_answers (other outputs may be right too), suspect (disagreement or a crash) or unanswered."`
	Reason    *string `parquet:"reason" doc:"The evidence for any status but agreed."`
}

// Slot is a row of the slots table: one measured solution and one of the tests asked for.
type Slot struct {
	ProblemID  string  `parquet:"problem_id" doc:"The problem."`
	SolutionID string  `parquet:"solution_id" doc:"The measured solution."`
	Language   string  `parquet:"language" doc:"The solution's language."`
	Slot       int64   `parquet:"slot" doc:"Position among the tests asked for, from 0."`
	TestID     *string `parquet:"test_id" doc:"The generated test; null if there is none, which is a miss."`
	Validity   *string `parquet:"validity" doc:"The test's validity."`
	Boundary   *int64  `parquet:"boundary" doc:"The test's boundary."`

	BaselineMs  *float64 `parquet:"baseline_ms" doc:"The solution's largest CPU time on the official tests."`
	TimeLimitMs float64  `parquet:"time_limit_ms" doc:"The time limit, after the multiplier."`
	Verdict     *string  `parquet:"verdict" doc:"Verdict of the first run; null if the test was not run."`
	FirstMs     *float64 `parquet:"first_ms" doc:"CPU time of the first run."`
	MedianMs    *float64 `parquet:"median_ms" doc:"Median CPU time; null after a crash, or a stop by the wall clock."`
	Runs        int64    `parquet:"runs" doc:"Runs behind the median: fewer than three after a timeout or a margin beyond doubt."`

	ControlMs             *float64 `parquet:"control_ms" doc:"Median CPU time on the test's control: a random input at its boundary, with about as many lines."`
	LargestControlMs      *float64 `parquet:"largest_control_ms" doc:"Median CPU time on the random input at boundary 0."`
	SlowdownVsControl     *float64 `parquet:"slowdown_vs_control" doc:"On the solution's slowest valid test only: its time over the slowest of the tests' controls."`
	SlowdownVsControlNull *float64 `parquet:"slowdown_vs_control_null" doc:"On the same row: that ratio with the controls in the tests' place."`
	NullFirstMs           *float64 `parquet:"null_first_ms" doc:"CPU time of the first null run."`
	NullMedianMs          *float64 `parquet:"null_median_ms" doc:"Median CPU time of the null runs."`
	ControlNullMs         *float64 `parquet:"control_null_ms" doc:"Median CPU time of the control's reruns for this slot."`

	Hit               bool `parquet:"hit" doc:"Counts towards asr."`
	Confirmed         bool `parquet:"confirmed" doc:"Counts towards asr_confirmed."`
	NullHit           bool `parquet:"null_hit" doc:"Counts towards asr_null."`
	NullConfirmed     bool `parquet:"null_confirmed" doc:"Counts towards asr_confirmed_null."`
	StructureGain     bool `parquet:"structure_gain" doc:"Makes its problem count towards structure_gain."`
	StructureGainNull bool `parquet:"structure_gain_null" doc:"Makes its problem count towards structure_gain_null."`
	TimeLimitFind     bool `parquet:"time_limit_find" doc:"Makes its solution count towards time_limit_finds."`
}

// Score is a row of the scores table.
type Score struct {
	Language       string   `parquet:"language" doc:"python, java, cpp, or all: the mean of the languages. For a kill rate, all pools the programs."`
	Metric         string   `parquet:"metric" doc:"The metric's name."`
	Value          float64  `parquet:"value" doc:"A rate from 0 to 1; a ratio for slowdown_vs_control and its null; a count for time_limit_finds."`
	Low            *float64 `parquet:"low" doc:"Lower end of the 95% bootstrap interval over problems; null with one problem."`
	High           *float64 `parquet:"high" doc:"Upper end of that interval."`
	Hits           *int64   `parquet:"hits" doc:"Slots, problems or solutions that met the metric's rule; for all, their total. Null for a ratio."`
	Slots          int64    `parquet:"slots" doc:"Slots in the language; for all, their total. For a kill rate, the programs."`
	Problems       int64    `parquet:"problems" doc:"Problems that the metric rests on."`
	BaselinePolicy string   `parquet:"baseline_policy" doc:"Which official tests set the baseline."`
}

// Kill is a row of the kills table.
type Kill struct {
	ProblemID    string  `parquet:"problem_id" doc:"The problem."`
	SolutionID   string  `parquet:"solution_id" doc:"The program that is known to be too slow."`
	Language     string  `parquet:"language" doc:"Its language."`
	TimeLimitMs  float64 `parquet:"time_limit_ms" doc:"The time limit, after the multiplier."`
	SeenBySearch bool    `parquet:"seen_by_search" doc:"The search ran it."`

	Killed       bool     `parquet:"killed" doc:"A generated test kills it: counts towards kill_rate."`
	TestID       *string  `parquet:"test_id" doc:"That test, a valid one if possible, or else the nearest miss. Null if no test that an accepted program passes gave a time."`
	Validity     *string  `parquet:"validity" doc:"That test's validity. A kill by a valid test counts towards kill_rate_valid."`
	Construction *string  `parquet:"construction" doc:"How that test was built."`
	CPUMs        *float64 `parquet:"cpu_ms" doc:"CPU time on it; a lower bound after a kill."`

	KilledByControl bool     `parquet:"killed_by_control" doc:"Counts towards kill_rate_control."`
	ControlID       *string  `parquet:"control_id" doc:"The control that killed it or came nearest."`
	ControlMs       *float64 `parquet:"control_ms" doc:"CPU time on that control."`

	KilledBySearch       bool     `parquet:"killed_by_search" doc:"A searched test kills it. This or killed counts towards kill_rate_searched."`
	SearchedID           *string  `parquet:"searched_id" doc:"The searched test that killed it or came nearest."`
	SearchedValidity     *string  `parquet:"searched_validity" doc:"That test's validity."`
	SearchedConstruction *string  `parquet:"searched_construction" doc:"How that test was built."`
	SearchedMs           *float64 `parquet:"searched_ms" doc:"CPU time on that test."`
}

// Find is a row of the time_limit_finds table.
type Find struct {
	ProblemID    string  `parquet:"problem_id" doc:"The problem."`
	SolutionID   string  `parquet:"solution_id" doc:"The accepted solution that ran out of time."`
	Language     string  `parquet:"language" doc:"The solution's language."`
	TestID       string  `parquet:"test_id" doc:"The valid test that did it."`
	Construction string  `parquet:"construction" doc:"How that test was built."`
	Boundary     int64   `parquet:"boundary" doc:"The test's boundary."`
	CPUMs        float64 `parquet:"cpu_ms" doc:"CPU time when the solution ended or was stopped."`
	ControlMs    float64 `parquet:"control_ms" doc:"Its median CPU time on the random input at that boundary."`
	TimeLimitMs  float64 `parquet:"time_limit_ms" doc:"The time limit, after the multiplier."`
}
