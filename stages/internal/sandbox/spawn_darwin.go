package sandbox

import (
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"
)

func findConfinement() (Mode, error) { return Off, checkSeccomp() }

func checkSeccomp() error { return errors.New("macOS has neither Landlock nor seccomp") }

func ownNamespaces(*syscall.SysProcAttr) {}

// spawner starts programs, unconfined.
type spawner struct{}

func newSpawner(string) (*spawner, error) { return &spawner{}, nil }

// spawn starts a job in a session of its own. The child inherits the limits, which do the launcher no harm.
func (*spawner) spawn(j job, streams []*os.File) (int, error) {
	for _, l := range j.portableLimits() {
		var limit syscall.Rlimit
		if err := syscall.Getrlimit(l.resource, &limit); err != nil {
			return 0, os.NewSyscallError("getrlimit", err)
		}
		limit.Cur = min(l.value, limit.Max)
		// macOS may refuse to change the stack limit of a running process, and the default one then stays.
		if err := syscall.Setrlimit(l.resource, &limit); err != nil && l.resource != syscall.RLIMIT_STACK {
			return 0, os.NewSyscallError("setrlimit", err)
		}
	}
	pid, err := syscall.ForkExec(j.Args[0], j.Args, &syscall.ProcAttr{
		Dir:   j.Dir,
		Env:   j.environment(),
		Files: []uintptr{streams[0].Fd(), streams[1].Fd(), streams[2].Fd()},
		Sys:   &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		return 0, fmt.Errorf("execute: %w", err)
	}
	return pid, nil
}

// finish returns the CPU time that the last child used before it became the program: too little to measure here.
func (*spawner) finish() (time.Duration, error) { return 0, nil }
