package sandbox

import "time"

// Limits bound one run. A zero field takes its default.
type Limits struct {
	// CPU is user plus system time, over all threads. The default is 10 s.
	CPU time.Duration
	// Wall catches programs that sleep or block. The default is three times CPU, plus 2 s.
	Wall time.Duration
	// Memory is the peak resident size in bytes. The default is 1 GiB.
	Memory int64
	// Output is the size of standard output in bytes. The default is 64 MiB.
	Output int64
}

// WithDefaults returns the limits with every zero field filled in.
func (l Limits) WithDefaults() Limits {
	if l.CPU <= 0 {
		l.CPU = 10 * time.Second
	}
	if l.Wall <= 0 {
		l.Wall = 3*l.CPU + 2*time.Second
	}
	if l.Memory <= 0 {
		l.Memory = 1 << 30
	}
	if l.Output <= 0 {
		l.Output = 64 << 20
	}
	return l
}

// Status says how a run ended. Its values are also verdicts in the runs table.
type Status string

// The ways in which a run ends.
const (
	OK           Status = "ok"
	TimeLimit    Status = "time_limit"
	MemoryLimit  Status = "memory_limit"
	OutputLimit  Status = "output_limit"
	RuntimeError Status = "runtime_error"
)

// Result is what a program did.
type Result struct {
	Status Status
	// Reason is one line for people, such as "exit status 1: ZeroDivisionError: division by zero"; empty for OK.
	Reason string
	// WallLimited marks a TimeLimit reached by the clock, with CPU time to spare.
	WallLimited bool
	// ExitCode is -1 when a signal ended the program.
	ExitCode int
	// Signal is a name such as "SIGSEGV", or empty.
	Signal string

	CPU, Wall time.Duration
	PeakKB    int64

	// Stdout is cut at the output limit.
	Stdout []byte
	// Stderr is the last few kilobytes of standard error.
	Stderr string
}
