package outputs

// Trials is the table of the search stage.
var Trials = define[Trial]("trials", "Every input that the search tried, with a row for each program that it ran on it.")

// Why the search tried an input.
const (
	TrialLearn  = "learn"
	TrialProbe  = "probe"
	TrialGrowth = "growth"
	TrialFull   = "full"
)

// Trial is a row of the trials table.
type Trial struct {
	ProblemID    string   `parquet:"problem_id" doc:"The problem."`
	Trial        int64    `parquet:"trial" doc:"Numbers the problem's inputs from 0."`
	Purpose      string   `parquet:"purpose" doc:"learn (what the validator accepts), probe, growth or full."`
	Scale        *float64 `parquet:"scale" doc:"Its sizes as a share of the largest; null for learn."`
	Construction string   `parquet:"construction" doc:"How the input is shaped."`
	Narrowing    *string  `parquet:"narrowing" doc:"The rules that the search added."`
	Recipe       string   `parquet:"recipe" doc:"Its other choices, as JSON."`
	Validity     string   `parquet:"validity" doc:"Programs run only on valid inputs."`
	Bytes        int64    `parquet:"bytes" doc:"The input's size."`
	SolutionID   *string  `parquet:"solution_id" doc:"The program; null if none ran."`
	Verdict      *string  `parquet:"verdict" doc:"How it ended. Here time_limit means that the search stopped it."`
	CPUMs        *float64 `parquet:"cpu_ms" doc:"Its CPU time."`
	PredictedMs  *float64 `parquet:"predicted_ms" doc:"For growth, the CPU time that the fit expects at full size."`
	TestID       *string  `parquet:"test_id" doc:"The searched test that the input became, if any."`
}
