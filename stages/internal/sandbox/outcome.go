package sandbox

import (
	"cmp"
	"fmt"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// stop is why a launcher ended a program, or would have.
type stop int

const (
	notStopped stop = iota
	cancelled
	overCPU
	overWall
	overMemory
	overTasks
	overStdout
	overStderr
	overDir
)

// outcome is a launcher's report on a job.
type outcome struct {
	// Error is set when the harness broke.
	Error     string
	Stopped   stop
	Wait      syscall.WaitStatus
	CPU, Wall time.Duration
	Peak      int64
}

func (o outcome) result(limits Limits, stderr string) Result {
	r := Result{ExitCode: o.Wait.ExitStatus(), CPU: o.CPU, Wall: o.Wall, PeakKB: o.Peak >> 10, Stderr: stderr}
	if o.Wait.Signaled() {
		r.Signal = cmp.Or(unix.SignalName(o.Wait.Signal()), o.Wait.Signal().String())
	}
	broken := o.brokenLimit(limits)
	r.WallLimited = broken == overWall
	switch {
	case broken != notStopped:
		r.Status, r.Reason = broken.describe(limits)
	case r.Signal != "":
		r.Status, r.Reason = RuntimeError, withLastLine("killed by "+r.Signal, stderr)
	case r.ExitCode != 0:
		r.Status, r.Reason = RuntimeError, withLastLine(fmt.Sprintf("exit status %d", r.ExitCode), stderr)
	default:
		r.Status = OK
	}
	if low := LowLimits(); r.Status == RuntimeError && low != nil {
		r.Reason += " (perhaps as the inherited " + strings.Join(low, "; ") + ")"
	}
	return r
}

// brokenLimit also finds limits broken between two polls, so that a status does not depend on when they fell.
func (o outcome) brokenLimit(limits Limits) stop {
	switch {
	case o.Stopped != notStopped && o.Stopped != overWall:
		return o.Stopped
	case o.Peak > limits.Memory:
		return overMemory
	case o.CPU > limits.CPU:
		return overCPU
	}
	return o.Stopped
}

func (s stop) describe(limits Limits) (Status, string) {
	switch s {
	case overCPU:
		return TimeLimit, fmt.Sprintf("used more than %v of CPU time", limits.CPU)
	case overWall:
		return TimeLimit, fmt.Sprintf("still running after %v", limits.Wall)
	case overMemory:
		return MemoryLimit, fmt.Sprintf("used more than %d MiB of memory", limits.Memory>>20)
	case overStdout:
		return OutputLimit, fmt.Sprintf("wrote more than %d bytes of output", limits.Output)
	case overStderr:
		return OutputLimit, "wrote too much to standard error"
	case overDir:
		return OutputLimit, "wrote too much to its working folder"
	case overTasks:
		return RuntimeError, fmt.Sprintf("had more than %d threads and processes", maxTasks)
	default:
		return RuntimeError, "cancelled"
	}
}

// withLastLine adds the last line of stderr that is not indented. Python and Java both indent their stack frames,
// and so that line names the exception.
func withLastLine(reason, stderr string) string {
	var last string
	for line := range strings.Lines(stderr) {
		if text := strings.TrimSpace(line); text != "" && (last == "" || line[0] != ' ' && line[0] != '\t') {
			last = text
		}
	}
	if last == "" {
		return reason
	}
	return fmt.Sprintf("%s: %.200s", reason, last)
}
