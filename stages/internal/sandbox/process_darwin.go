package sandbox

import (
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	// Without cgo the only reading of another process is through ps, which is too slow to run more often.
	pollInterval  = 100 * time.Millisecond
	maxrssUnit    = 1
	descriptorDir = "/dev/fd"
)

func executable() (string, error) { return os.Executable() }

// measure reads the usage of a program's process group. A group that is gone counts as nothing.
func measure(pid int, _ bool) usage {
	table, _ := exec.Command("/bin/ps", "-x", "-o", "rss=", "-o", "time=", "-g", strconv.Itoa(pid)).Output()
	var total usage
	for line := range strings.Lines(string(table)) {
		kilobytes, clock, _ := strings.Cut(strings.TrimSpace(line), " ")
		if resident, err := strconv.ParseInt(kilobytes, 10, 64); err == nil {
			total.resident += resident << 10
		}
		// The time is printed as minutes:seconds.
		if cpu, err := time.ParseDuration(strings.Replace(strings.TrimSpace(clock), ":", "m", 1) + "s"); err == nil {
			total.cpu += cpu
		}
		total.tasks++
	}
	return total
}

// killStrays ends the program's process group. Their CPU time is not known.
func killStrays(group int) time.Duration {
	kill(-group)
	return 0
}
