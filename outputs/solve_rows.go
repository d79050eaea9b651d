package outputs

// CodesFile is the file of a solve directory that maps each problem's id to its candidates' sources.
const CodesFile = "all_codes.json"

// Candidates is the table of stab solve.
var Candidates = defineFor[Candidate](SolveJob, "candidates", "Each program asked of the model, with the call that made it.")

// Candidate is a row of the candidates table.
type Candidate struct {
	ProblemID        string  `parquet:"problem_id" doc:"The problem."`
	Candidate        int64   `parquet:"candidate" doc:"Its position, from 0, in the problem's list in all_codes.json."`
	Level            *string `parquet:"level" doc:"The problem's named difficulty."`
	Source           string  `parquet:"source" doc:"The program found in the reply; empty if there is none."`
	Outcome          string  `parquet:"outcome" doc:"ok, truncated, empty, refused or error."`
	Detail           *string `parquet:"detail" doc:"The error."`
	Model            string  `parquet:"model" doc:"The model asked."`
	Prompt           string  `parquet:"prompt" doc:"What was sent."`
	Reply            string  `parquet:"reply" doc:"What came back."`
	PromptTokens     int64   `parquet:"prompt_tokens" doc:"Tokens sent."`
	CompletionTokens int64   `parquet:"completion_tokens" doc:"Tokens received."`
	LatencyMs        float64 `parquet:"latency_ms" doc:"Time until the reply."`
	Cached           bool    `parquet:"cached" doc:"Whether the reply came from the cache, at no cost."`
	Requests         int64   `parquet:"requests" doc:"HTTP requests made, retries included."`
}
