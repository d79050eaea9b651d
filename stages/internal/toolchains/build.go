package toolchains

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"stab/dataset"
)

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

// compileLimits bound one run of a compiler.
var compileLimits = Limits{CPU: time.Minute, Wall: 5 * time.Minute, Memory: 2 << 30}

// build is the outcome of compiling. The exported fields are stored beside the compiled files.
type build struct {
	// Refusal is the compiler's complaint; empty on success.
	Refusal string `json:"refusal,omitempty"`
	Python2 bool   `json:"python2,omitempty"`
	// Entry is Java's main class.
	Entry string `json:"entry,omitempty"`
	// Flags are the options with which this machine's C++ compiler was found to work.
	Flags []string `json:"flags,omitempty"`
	// Bytes is the size of the compiled files, by which one that was cut short is known.
	Bytes int64 `json:"bytes"`

	cpu time.Duration
	// transient marks a refusal that may be the machine's fault, and so is not cached.
	transient bool
}

// refusal is the build of a source that the compiler rejected.
func refusal(message string, cpu time.Duration) build {
	line, _, _ := strings.Cut(strings.TrimSpace(strings.ToValidUTF8(message, "\uFFFD")), "\n")
	if line == "" {
		line = "the compiler failed without a message"
	}
	return build{Refusal: fmt.Sprintf("%.300s", line), cpu: cpu}
}

var machineFault = regexp.MustCompile(`No space left|quota exceeded|File too large|Input/output error|Stale file handle|Too many open files|` +
	`out of memory|memory exhausted|Cannot allocate memory|signal terminated|terminated with signal|cannot execute|vfork:`)

// interrupted reports whether a compiler that failed was stopped by a limit, a signal or the machine.
func interrupted(r Result) bool {
	return r.Status != RuntimeError || r.Signal != "" || machineFault.MatchString(r.Stderr)
}

// interruption is the build of a source on which the compiler broke a limit or crashed.
func interruption(r Result) build {
	reason := r.Reason
	if fault := machineFault.FindString(r.Stderr); !strings.Contains(reason, fault) {
		reason += " (" + fault + ")"
	}
	b := refusal("the compiler did not finish: "+reason, r.CPU)
	b.transient = true
	return b
}

// checkRoom fails if a folder cannot take a program, so that a full disk stops the run and is not blamed
// on a source. The compiler's word is not enough, since a source can make it say anything.
func checkRoom(dir string) error {
	const largeProgram = 8 << 20
	probe := filepath.Join(dir, "room")
	defer os.Remove(probe)
	return os.WriteFile(probe, make([]byte, largeProgram), 0o600)
}
