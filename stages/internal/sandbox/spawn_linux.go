package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"
)

func findConfinement() (Mode, error) {
	_, noLandlock := landlockVersion()
	if err := checkSeccomp(); err != nil || noLandlock == nil {
		return landlocked, err
	}
	if err := tryNamespaces(); err != nil {
		return Off, fmt.Errorf("%w, and a user namespace does not work (%w)", noLandlock, err)
	}
	return namespaced, nil
}

// tryNamespaces runs a program, since systems forbid namespaces at several different steps.
func tryNamespaces() error {
	program, err := exec.LookPath("true")
	if err != nil {
		return err
	}
	s, err := openAs(namespaced)
	if err != nil {
		return err
	}
	r, err := s.Run(context.Background(), Command{Args: []string{program}}, nil, Limits{})
	if err == nil && r.Status != OK {
		err = errors.New(r.Reason)
	}
	return errors.Join(err, s.Close())
}

// spawner starts programs, one at a time.
type spawner struct {
	script *script
	spawns int
	view   view
	// mounted is set while a job has the view.
	mounted bool
}

func newSpawner(root string) (*spawner, error) {
	if err := unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0); err != nil {
		return nil, os.NewSyscallError("become a subreaper", err)
	}
	folder, err := os.MkdirTemp(root, "view-")
	if err != nil {
		return nil, err
	}
	s, err := newScript()
	return &spawner{script: s, view: view(folder)}, err
}

// spawn starts a job in a session of its own.
func (sp *spawner) spawn(j job, streams []*os.File) (_ int, err error) {
	if sp.mounted = j.Mode == namespaced; sp.mounted {
		defer func() {
			if err != nil {
				_ = sp.view.unmount() // There may be nothing to undo.
			}
		}()
		if err := sp.view.mount(j); err != nil {
			return 0, err
		}
	}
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
	if sp.mounted {
		s.call("mount the descriptors", unix.SYS_MOUNT, s.text(descriptorDir), s.text(sp.view.at(descriptorDir)), 0, unix.MS_BIND)
		s.call("change the root", unix.SYS_CHROOT, s.text(string(sp.view)))
	}
	s.call("enter "+j.Dir, unix.SYS_CHDIR, s.text(j.Dir))
	if err := addLimits(s, j); err != nil {
		return 0, err
	}
	var ruleset *os.File
	if j.Mode == landlocked {
		if ruleset, err = newRuleset(j); err != nil {
			return 0, err
		}
		defer release(ruleset)
	}
	if j.Mode == Off {
		addDeathSignal(s)
	} else {
		addConfinement(s, ruleset, j.mayFork())
	}
	s.execute(j.Args, j.environment())
	return s.fork()
}

// finish returns the CPU time that the last child used before it became the program, or why it never did.
func (sp *spawner) finish() (time.Duration, error) {
	cpu, err := sp.script.report()
	if sp.mounted {
		err = errors.Join(err, sp.view.unmount())
	}
	return cpu, err
}

func addLimits(s *script, j job) error {
	limits := append(j.portableLimits(),
		resourceLimit{unix.RLIMIT_CPU, j.cpuSeconds()},
		resourceLimit{unix.RLIMIT_AS, j.addressSpace()},
		// A low soft limit from the user's shell must not count.
		resourceLimit{unix.RLIMIT_DATA, unix.RLIM_INFINITY},
		resourceLimit{unix.RLIMIT_NPROC, unix.RLIM_INFINITY},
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
	if ruleset != nil {
		s.call("apply Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset.Fd())
	}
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
