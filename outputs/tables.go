// Package outputs is a run directory: the schemas of its tables, their Parquet parts,
// the store of inputs and expected outputs, and the manifest.
package outputs

import (
	"io"
	"reflect"
	"slices"
	"strings"
)

// The tables of a run.
var (
	Problems       = define[Problem]("problems", "One row for each problem of the run.")
	Examples       = define[Example]("examples", "The sample tests that formats are confirmed on.")
	Constraints    = define[Constraint]("constraints", "What each statement demands of its input.")
	Formats        = define[Format]("formats", "How each statement was understood.")
	Boundaries     = define[Boundary]("boundaries", "The largest settings that the constraints allow, a variable a row.")
	Centroids      = define[Centroid]("centroids", "Each scenario's centroid on the train split.")
	Matches        = define[Match]("matches", "The scenarios retrieved for each problem.")
	Specifications = define[Specification]("specifications", "What the synthesizer was asked for.")
	Generators     = define[Generator]("generators", "The Python generators.")
	LLMCalls       = define[LLMCall]("llm_calls", "Every request to a chat model.")
	Tests          = define[Test]("tests", "The input that each generator made.")
	OfficialTests  = define[OfficialTest]("official_tests", "The dataset's own tests, audited.")
	Solutions      = define[Solution]("solutions", "The dataset's accepted solutions, and which were measured.")
	Runs           = define[Run]("runs", "Every execution of a solution.")
	Answers        = define[Answer]("answers", "The expected output of each generated test.")
	Slots          = define[Slot]("slots", "One measured solution against one test asked for. Every score is an aggregate of it.")
	Finds          = define[Find]("time_limit_finds", "Accepted solutions that a valid test drove past the time limit.")
	Kills          = define[Kill]("kills", "Each program known to be too slow, and the test that killed it or came nearest.")
	Scores         = define[Score]("scores", "The metrics, by language.")
	Timings        = defineFor[Timing](everyJob, "timings", "The time of each problem in each stage that it entered.")
	Failures       = defineFor[Failure](everyJob, "failures", "Problems that a stage failed on.")
)

// Table is a folder of Parquet parts whose rows are of type T.
type Table[T any] struct {
	Name string
}

// Schema describes a table for the data dictionary.
type Schema struct {
	Name, Doc string
	// Job is the command whose directories have the table.
	Job     Job
	Columns []Column

	writeEmpty func(io.Writer) error
}

// Column describes a column.
type Column struct {
	Name, Doc string
	// Type is string, int64, float64, float32 or bool, or a list of one.
	Type     string
	Nullable bool
}

var schemas []Schema

// Job is the command that writes a directory. Each has tables of its own.
type Job string

// The jobs.
const (
	RunJob    Job = "run"
	AblateJob Job = "ablate"
	SolveJob  Job = "solve"
	GradeJob  Job = "grade"
	DedupJob  Job = "dedup"
	// everyJob marks the tables that all directories have.
	everyJob Job = ""
)

// Jobs lists them.
func Jobs() []Job { return []Job{RunJob, AblateJob, SolveJob, GradeJob, DedupJob} }

// Schemas describes the tables of the job's directories.
func (j Job) Schemas() []Schema {
	return slices.DeleteFunc(slices.Clone(schemas), func(s Schema) bool { return s.Job != j && s.Job != everyJob })
}

func define[T any](name, doc string) Table[T] { return defineFor[T](RunJob, name, doc) }

func defineFor[T any](job Job, name, doc string) Table[T] {
	schema := Schema{Name: name, Doc: doc, Job: job, writeEmpty: rows[T](nil).write}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		if field.Anonymous {
			continue
		}
		column := Column{Doc: field.Tag.Get("doc"), Nullable: field.Type.Kind() == reflect.Pointer}
		column.Name, _, _ = strings.Cut(field.Tag.Get("parquet"), ",")
		column.Type = strings.NewReplacer("*", "", "[]", "list of ").Replace(field.Type.String())
		schema.Columns = append(schema.Columns, column)
	}
	schemas = append(schemas, schema)
	return Table[T]{Name: name}
}
