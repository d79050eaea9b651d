package sandbox

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func checkConfinement() error {
	if _, err := landlockVersion(); err != nil {
		return err
	}
	return checkSeccomp()
}

// spawner starts programs, one at a time.
type spawner struct {
	script *script
	spawns int
}

func newSpawner() (*spawner, error) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, os.NewSyscallError("become a subreaper", err)
	}
	s, err := newScript()
	return &spawner{script: s}, err
}

// spawn starts a job in a session of its own.
func (sp *spawner) spawn(j job, streams []*os.File) (int, error) {
	// The runtime maps more memory now and then.
	const spawnsBetweenScans = 32
	if sp.spawns%spawnsBetweenScans == 0 {
		if err := withholdMemory(); err != nil {
			return 0, err
		}
	}
	sp.spawns++

	s := sp.script
	s.reset()
	s.call("start a session", unix.SYS_SETSID)
	for target, stream := range streams {
		s.call("attach a standard stream", unix.SYS_DUP3, stream.Fd(), uintptr(target))
	}
	s.call("enter "+j.Dir, unix.SYS_CHDIR, s.text(j.Dir))
	if err := addLimits(s, j); err != nil {
		return 0, err
	}
	if j.Mode == Confined {
		ruleset, err := newRuleset(j)
		if err != nil {
			return 0, err
		}
		defer release(ruleset)
		addConfinement(s, ruleset, j.Fork)
	} else {
		addDeathSignal(s)
	}
	s.execute(j.Args, j.environment())
	return s.fork()
}

// finish returns the CPU time that the last child used before it became the program, or why it never did.
func (sp *spawner) finish() (time.Duration, error) { return sp.script.report() }

func addLimits(s *script, j job) error {
	limits := append(j.portableLimits(),
		resourceLimit{unix.RLIMIT_CPU, j.cpuSeconds()},
		resourceLimit{unix.RLIMIT_AS, j.addressSpace()},
		resourceLimit{unix.RLIMIT_NOFILE, maxOpenFiles},
	)
	for _, l := range limits {
		var inherited unix.Rlimit
		if err := unix.Getrlimit(l.resource, &inherited); err != nil {
			return os.NewSyscallError("getrlimit", err)
		}
		value := min(l.value, inherited.Max)
		limit := unix.Rlimit{Cur: value, Max: value}
		if l.resource == unix.RLIMIT_STACK {
			// Solutions raise it before they recurse, and fail if refused. The memory limit still bounds the stack.
			limit.Max = inherited.Max
		}
		s.call("set a limit", unix.SYS_PRLIMIT64, 0, uintptr(l.resource), place(s, limit))
	}
	return nil
}

func addConfinement(s *script, ruleset *os.File, mayFork bool) {
	// With no capabilities, and no way to gain any, root is as confined as any user.
	header := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	s.call("drop capabilities", unix.SYS_CAPSET, place(s, header), place(s, [2]unix.CapUserData{}))
	s.call("forbid new privileges", unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	addDeathSignal(s)
	s.call("apply Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset.Fd())
	// Without this flag, kernels before 5.16 turn on mitigations that slow the program down.
	s.call("apply seccomp", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW,
		s.filter(systemCallFilter(mayFork)))
}

func addDeathSignal(s *script) {
	s.call("follow the launcher's death", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL))
}

func checkSeccomp() error {
	// A kernel that has filters gets as far as reading this one, from address 0.
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, 0, 0)
	if !errors.Is(errno, unix.EFAULT) {
		return fmt.Errorf("seccomp filters are not available (%w)", errno)
	}
	return nil
}
