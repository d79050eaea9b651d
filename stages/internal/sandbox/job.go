package sandbox

import (
	"cmp"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

const (
	defaultDirBytes = 64 << 20
	maxOpenFiles    = 128
	// maxTasks bounds the threads and processes of a run together.
	maxTasks = 64
)

// job is everything that a launcher needs to know about a run.
type job struct {
	Command
	Limits Limits
	Mode   Mode
	// Service marks a program that lives long and mostly waits.
	Service bool
}

// interval is the time between two checks of the limits. Checks cost too much to repeat often for hours.
func (j job) interval() time.Duration {
	if j.Service {
		return time.Second
	}
	return pollInterval
}

func (j job) dirBytes() int64 { return cmp.Or(j.DirBytes, defaultDirBytes) }

func (j job) mayFork() bool { return j.Fork || j.Mode == Off || j.Mode == Filtered }

// environment puts the command's variables first, where they take precedence.
func (j job) environment() []string {
	return slices.Concat(j.Env, []string{"PATH=/usr/bin:/bin", "LANG=C.UTF-8", "HOME=" + j.Dir, "TMPDIR=" + j.Dir})
}

// resourceLimit is a value for setrlimit.
type resourceLimit struct {
	resource int
	value    uint64
}

// portableLimits are the kernel's limits that every system enforces.
func (j job) portableLimits() []resourceLimit {
	return []resourceLimit{
		{unix.RLIMIT_CORE, 0},
		{unix.RLIMIT_STACK, uint64(j.Limits.Memory)},
		// One byte more, so that a stream which met the limit can be told from one which broke it.
		{unix.RLIMIT_FSIZE, uint64(j.fileBytes()) + 1},
	}
}

func (j job) fileBytes() int64 { return max(j.Limits.Output, j.dirBytes()) }

// cpuSeconds is the kernel's CPU limit, which acts only if the launcher's polling does not.
func (j job) cpuSeconds() uint64 { return uint64(j.Limits.CPU/time.Second) + 2 }

// addressSpace refuses absurd allocations at once. It is loose, because arrays and stacks that are never touched
// cost nothing; the memory limit proper is on the resident size.
func (j job) addressSpace() uint64 { return uint64(4*j.Limits.Memory + 4<<30 + j.Reserve) }
