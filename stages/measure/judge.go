package measure

import (
	"context"
	"iter"
	"time"

	"stab/dataset"
)

// Judge runs programs. It is safe for concurrent use. An error from a judge means that the
// judge broke; what a program did wrong is an [Outcome] or an [*Unusable].
type Judge interface {
	// Open starts work on one problem, or returns an [*Unusable] for one of a kind that it cannot run.
	Open(ctx context.Context, rules Rules) (Session, error)
}

// Rules are what one problem's programs are held to.
type Rules struct {
	ProblemID string
	// Problem says how its programs are started: as functions, or with a dataset's imports.
	Problem   dataset.Problem
	TimeLimit time.Duration
	// MemoryLimit is in bytes.
	MemoryLimit int64
	// Tolerance is the error allowed in reals.
	Tolerance float64
}

// Session is a judge at work on one problem, for one goroutine.
type Session interface {
	// Compile prepares a solution, or returns an [*Unusable].
	Compile(ctx context.Context, solution dataset.Solution) (Program, error)
	Close() error
}

// Program is a solution that is ready to run.
type Program struct {
	// Tool names the compiler or interpreter, with its version where known.
	Tool string
	// CompileCPU is nil if the judge does not say.
	CompileCPU *time.Duration
	// Run yields one outcome for each input, in order, and ends after an error.
	// A judge that compiles only now yields an [*Unusable] first.
	Run func(ctx context.Context, inputs []Input) iter.Seq2[Outcome, error]
}

// Input is a program's standard input.
type Input struct {
	// SHA256 identifies the bytes that Load returns.
	SHA256 string
	Load   func() ([]byte, error)
	// Expected is the official output, or nil where there is none.
	Expected *string
	// Wrapped is set where the list that holds Expected is right too.
	Wrapped bool
}

// Outcome is what one run did.
type Outcome struct {
	// Verdict is one of the runs table's. A judge that hides outputs compares them with
	// Expected itself; otherwise a run that ended normally is ok, whatever it printed.
	Verdict string
	// Reason explains any other verdict in a line.
	Reason string
	CPU    time.Duration
	// Wall and PeakKB are nil if the judge does not say.
	Wall   *time.Duration
	PeakKB *int64

	Output []byte
	// OutputHidden is set by a judge that does not return outputs.
	OutputHidden bool
	// Silent is set when the program printed no token.
	Silent bool
}

// Causes of an unusable solution, besides the verdict that it got.
const (
	CauseCompileError     = "compile_error"
	CausePython2          = "python2"
	CauseMissingModule    = "missing_module"
	CauseMissingAttribute = "missing_attribute"
	CauseNotInstalled     = "not_installed"
	CauseUnknownLanguage  = "unknown_language"
	CauseNotPython        = "not_python"
	CauseNotACandidate    = "not_a_candidate"
	CauseNotShownSlow     = "not_shown_slow"
)

// Unusable says why a solution cannot be measured.
type Unusable struct {
	Cause, Reason string
	// CompileCPU is what a failed compilation cost, if the judge says.
	CompileCPU *time.Duration
}

func (u *Unusable) Error() string { return u.Cause + ": " + u.Reason }
