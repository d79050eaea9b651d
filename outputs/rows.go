package outputs

import "time"

// Problem is a row of the problems table.
type Problem struct {
	ProblemID          string   `parquet:"problem_id" doc:"Stable, and unique in the run."`
	Name               string   `parquet:"name" doc:"The dataset's name for it."`
	Split              string   `parquet:"split" doc:"The split that it came from."`
	Statement          string   `parquet:"statement" doc:"The statement's text."`
	Source             *string  `parquet:"source" doc:"The judge that set it."`
	Tags               []string `parquet:"tags,list" doc:"Codeforces' tags. Generation never sees them."`
	Rating             *int64   `parquet:"rating" doc:"Codeforces' rating."`
	Level              *string  `parquet:"level" doc:"A named difficulty."`
	TimeLimitMs        int64    `parquet:"time_limit_ms" doc:"The time limit; 2000 where neither the data nor the statement has one."`
	TimeLimitAssumed   bool     `parquet:"time_limit_assumed" doc:"Whether neither the data nor the statement had a time limit."`
	MemoryLimitBytes   int64    `parquet:"memory_limit_bytes" doc:"The memory limit; 256 MiB where neither the data nor the statement has one."`
	MemoryLimitAssumed bool     `parquet:"memory_limit_assumed" doc:"Whether neither the data nor the statement had a memory limit."`
}

// Example is a row of the examples table.
type Example struct {
	ProblemID string `parquet:"problem_id" doc:"The problem."`
	Index     int64  `parquet:"index" doc:"Its position, from 0."`
	Input     string `parquet:"input" doc:"The sample input: a public test, or else taken from the statement."`
	Output    string `parquet:"output" doc:"The sample output."`
}

// Constraint is a row of the constraints table.
type Constraint struct {
	ProblemID string `parquet:"problem_id" doc:"The problem."`
	Kind      string `parquet:"kind" doc:"Its family, such as range, chain, product, sum, length, alphabet, distinct or tree."`
	Text      string `parquet:"text" doc:"The constraint, normalised."`
	Source    string `parquet:"source" doc:"The sentence that it came from."`
}

// Format is a row of the formats table.
type Format struct {
	ProblemID   string   `parquet:"problem_id" doc:"The problem."`
	Status      string   `parquet:"status" doc:"confirmed by the examples, guessed or unknown."`
	Tree        *string  `parquet:"tree" doc:"The format tree in the text form."`
	Unread      []string `parquet:"unread,list" doc:"What the statement demands of the input and was not understood."`
	Notes       []string `parquet:"notes,list" doc:"Assumptions made in reading, such as 105 for 10^5."`
	Spec        string   `parquet:"spec" doc:"All of these and the constraints, in the form that --overrides takes."`
	Interactive bool     `parquet:"interactive" doc:"Whether solutions talk to the judge."`
	FileIO      bool     `parquet:"file_io" doc:"Whether solutions use named files."`
	ManyAnswers bool     `parquet:"many_answers" doc:"Whether the statement accepts any of several outputs."`
	AnyOrder    bool     `parquet:"any_order" doc:"Whether those outputs differ only in the order of their items."`
	Tolerance   *float64 `parquet:"tolerance" doc:"The error that the statement allows in reals."`
}

// Boundary is a row of the boundaries table.
type Boundary struct {
	ProblemID string `parquet:"problem_id" doc:"The problem."`
	Boundary  int64  `parquet:"boundary" doc:"0 for the largest data, then the others."`
	Name      string `parquet:"name" doc:"largest, most_cases, square, wide, tall, half, modest or as_examples."`
	Variable  string `parquet:"variable" doc:"The statement's name; len_s for the length of s. Empty if the boundary sets nothing."`
	Field     string `parquet:"field" doc:"The same as the format tree names it, where a second t is t'."`
	Value     *int64 `parquet:"value" doc:"Its value; null beyond 64 bits."`
	ValueText string `parquet:"value_text" doc:"Its exact value in decimal."`
	Solver    string `parquet:"solver" doc:"What found the boundary."`
	Capped    bool   `parquet:"capped" doc:"Whether --max-input-bytes, not the statement, set the size."`
}

// Centroid is a row of the centroids table.
type Centroid struct {
	Scenario string    `parquet:"scenario" doc:"The scenario."`
	Vector   []float32 `parquet:"vector,list" doc:"The mean embedding of its anchors."`
	Anchors  int64     `parquet:"anchors" doc:"How many train statements carry its label."`
}

// Match is a row of the matches table.
type Match struct {
	ProblemID string  `parquet:"problem_id" doc:"The problem."`
	Scenario  string  `parquet:"scenario" doc:"The retrieved scenario."`
	Rank      int64   `parquet:"rank" doc:"1 for the best."`
	Method    string  `parquet:"method" doc:"What found it."`
	Score     float64 `parquet:"score" doc:"The method's own score; higher is better."`
	Evidence  string  `parquet:"evidence" doc:"The words or the similarity behind it."`
}

// Specification is a row of the specifications table.
type Specification struct {
	ProblemID       string   `parquet:"problem_id" doc:"The problem."`
	Specification   string   `parquet:"specification" doc:"The structured generation specification, as JSON."`
	MissingControls []string `parquet:"missing_controls,list" doc:"Why a random control could not be written. The metrics that need it leave its tests out."`
}

// Kinds of made tests.
const (
	KindGenerated = "generated"
	KindControl   = "control"
	KindSearched  = "searched"
)

// Generator is a row of the generators table.
type Generator struct {
	ProblemID    string  `parquet:"problem_id" doc:"The problem."`
	TestID       string  `parquet:"test_id" doc:"Unique within the problem; sorts in order of preference."`
	Kind         string  `parquet:"kind" doc:"generated, searched, or control for a uniformly random input."`
	Source       string  `parquet:"source" doc:"A Python file with generate() -> str."`
	Synthesizer  string  `parquet:"synthesizer" doc:"builtin, llm or imported."`
	Construction *string `parquet:"construction" doc:"How the input is shaped."`
	Scenario     *string `parquet:"scenario" doc:"The scenario that it attacks."`
	Boundary     *int64  `parquet:"boundary" doc:"The boundary that it aims at; null for a searched test, or if the problem has none."`
}

// LLMCall is a row of the llm_calls table.
type LLMCall struct {
	ProblemID        string  `parquet:"problem_id" doc:"The problem."`
	Model            string  `parquet:"model" doc:"The model asked."`
	Attempt          int64   `parquet:"attempt" doc:"1 for the first call on the problem, then each repair."`
	Prompt           string  `parquet:"prompt" doc:"What was sent."`
	Reply            string  `parquet:"reply" doc:"What came back."`
	PromptTokens     int64   `parquet:"prompt_tokens" doc:"Tokens sent."`
	CompletionTokens int64   `parquet:"completion_tokens" doc:"Tokens received."`
	LatencyMs        float64 `parquet:"latency_ms" doc:"Time until the reply."`
	Cached           bool    `parquet:"cached" doc:"Whether the reply came from the cache, at no cost."`
	Outcome          string  `parquet:"outcome" doc:"ok, flawed, truncated, empty, refused, unreadable or error."`
	Detail           *string `parquet:"detail" doc:"The error, or the flaws found."`
	Requests         int64   `parquet:"requests" doc:"HTTP requests made, retries included."`
}

// Who decided the validity of an input.
const (
	ByStatement = "statement"
	ByValidator = "validator"
)

// Test is a row of the tests table.
type Test struct {
	ProblemID   string   `parquet:"problem_id" doc:"The problem."`
	TestID      string   `parquet:"test_id" doc:"Its generator's test_id."`
	Kind        string   `parquet:"kind" doc:"generated, searched or control."`
	Validity    string   `parquet:"validity" doc:"valid, invalid or unchecked. A generator that fails gives invalid."`
	Reason      *string  `parquet:"reason" doc:"Why it is not valid."`
	SHA256      *string  `parquet:"sha256" doc:"Hex hash of the input's bytes; null if the generator failed."`
	Bytes       *int64   `parquet:"bytes" doc:"The input's size."`
	Lines       *int64   `parquet:"lines" doc:"Its line breaks, by which a test is paired with a control."`
	Fill        *float64 `parquet:"fill" doc:"Its amount of data as a share of boundary 0's."`
	ValidatedBy *string  `parquet:"validated_by" doc:"Who decided its validity: statement, or validator for the package's or the user's own. Null if the generator failed."`
	GeneratorMs float64  `parquet:"generator_ms" doc:"The generator's CPU time."`
}

// OfficialTest is a row of the official_tests table.
type OfficialTest struct {
	ProblemID   string  `parquet:"problem_id" doc:"The problem."`
	TestID      string  `parquet:"test_id" doc:"Its kind and its position among those."`
	Kind        string  `parquet:"kind" doc:"public, private, or generated: mutated by the dataset's makers."`
	SHA256      string  `parquet:"sha256" doc:"Hex hash of the input's bytes."`
	Bytes       int64   `parquet:"bytes" doc:"The input's size."`
	Validity    string  `parquet:"validity" doc:"valid, invalid or unchecked."`
	Reason      *string `parquet:"reason" doc:"Why it is not valid."`
	ValidatedBy *string `parquet:"validated_by" doc:"statement or validator, as in tests."`
}

// Timing is a row of the timings table.
type Timing struct {
	Stage     string  `parquet:"stage" doc:"The stage."`
	ProblemID *string `parquet:"problem_id" doc:"The problem; null for work on the whole run."`
	WallMs    float64 `parquet:"wall_ms" doc:"Elapsed time."`
}

// Failure is a row of the failures table.
type Failure struct {
	Stage     string `parquet:"stage" doc:"The stage that failed."`
	ProblemID string `parquet:"problem_id" doc:"The problem."`
	Reason    string `parquet:"reason" doc:"Why."`
}

// Nullable returns a column's value, or nil, which is written as null, for the zero value.
func Nullable[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// OrZero is the inverse of Nullable.
func OrZero[T any](column *T) T {
	var value T
	if column != nil {
		value = *column
	}
	return value
}

// Milliseconds gives a duration as the columns that end in _ms have it.
func Milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
