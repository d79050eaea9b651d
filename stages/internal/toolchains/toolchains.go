// Package toolchains compiles and runs solutions and generators in the sandbox.
package toolchains

import (
	"context"
	"errors"
	"time"

	"stab/dataset"
	"stab/stages/internal/sandbox"
)

// The sandbox's vocabulary, so that callers need one import.
type (
	// Limits bound one run.
	Limits = sandbox.Limits
	// Result is what a program did.
	Result = sandbox.Result
	// Status says how a run ended.
	Status = sandbox.Status
	// Input is a prepared standard input.
	Input = sandbox.Input
)

// The ways in which a run ends.
const (
	OK           = sandbox.OK
	TimeLimit    = sandbox.TimeLimit
	MemoryLimit  = sandbox.MemoryLimit
	OutputLimit  = sandbox.OutputLimit
	RuntimeError = sandbox.RuntimeError
)

// Options configure Open.
type Options struct {
	// CacheDir keeps compiled programs between runs. When empty, they last until Close.
	CacheDir string
	// Python names the interpreter for solutions, such as "pypy3". The default is python3.
	Python string
	// Unconfined applies limits only: the user's choice of --sandbox off.
	Unconfined bool
}

// Tool is a compiler or interpreter, found or not.
type Tool struct {
	Language            dataset.Language
	Name, Path, Version string
	// Missing says what is wrong and how to get the tool; empty when it is usable.
	Missing string
}

// Program is a compiled solution.
type Program struct {
	Language dataset.Language
	// CompileCPU is the CPU time that compiling used; 0 when the program came from the cache.
	CompileCPU time.Duration
}

// CompileError reports a source that the compiler refused.
type CompileError struct {
	Language dataset.Language
	// Message is the first useful line from the compiler.
	Message string
	// Python2 marks a source in Python 2's syntax.
	Python2 bool
	// CPU is the CPU time that the attempt used.
	CPU time.Duration
}

func (e *CompileError) Error() string { return e.Message }

// ErrUnavailable is wrapped by Compile's error for a language that has no usable tool.
var ErrUnavailable = errors.New("language unavailable")

// Toolchains compiles and runs programs. It is safe for concurrent use.
type Toolchains struct{}

// Find looks for the tools of Python, C++ and Java, in that order.
func Find(ctx context.Context, python string) []Tool { return nil }

// Open finds the tools and starts the sandbox.
func Open(ctx context.Context, o Options) (*Toolchains, error) { return nil, errors.ErrUnsupported }

// Close ends every helper process and removes the scratch folders.
func (t *Toolchains) Close() error { return errors.ErrUnsupported }

// Tools returns what Find found.
func (t *Toolchains) Tools() []Tool { return nil }

// Has reports whether programs in the language can be compiled and run.
func (t *Toolchains) Has(language dataset.Language) bool { return false }

// Compile prepares a source for Run. A fault of the source is a *CompileError.
func (t *Toolchains) Compile(ctx context.Context, language dataset.Language, source string) (Program, error) {
	return Program{}, errors.ErrUnsupported
}

// NewInput prepares a standard input. The caller closes it.
func NewInput(data []byte) (*Input, error) { return nil, errors.ErrUnsupported }

// Run runs a program on an input, which may be nil.
func (t *Toolchains) Run(ctx context.Context, p Program, in *Input, limits Limits) (Result, error) {
	return Result{}, errors.ErrUnsupported
}

// Generate calls generate() in a Python source. Stdout is its result, and Stderr the traceback of a failure.
func (t *Toolchains) Generate(ctx context.Context, source string, limits Limits) (Result, error) {
	return Result{}, errors.ErrUnsupported
}
