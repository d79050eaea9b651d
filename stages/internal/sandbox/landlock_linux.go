package sandbox

import (
	"errors"
	"fmt"
	"os"
	"slices"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// systemPaths may be read by every program. All of /usr would be too much: containers keep projects in /usr/src.
var systemPaths = []string{
	"/bin", "/lib", "/lib64", "/nix/store", "/gnu/store",
	"/usr/bin", "/usr/include", "/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/share",
	"/usr/local/include", "/usr/local/lib", "/usr/local/lib64",
	"/etc/ld.so.cache", "/dev/random", "/dev/urandom", "/dev/zero",
	"/proc/cpuinfo", "/proc/meminfo", "/sys/devices/system/cpu",
}

const (
	readAccess = landlock.AccessFSReadFile | landlock.AccessFSReadDir | landlock.AccessFSExecute
	// Links, pipes, sockets and devices cannot be made, and what a program writes cannot be executed.
	writeAccess = landlock.AccessFSReadFile | landlock.AccessFSReadDir | landlock.AccessFSWriteFile |
		landlock.AccessFSTruncate | landlock.AccessFSMakeReg | landlock.AccessFSMakeDir |
		landlock.AccessFSRemoveFile | landlock.AccessFSRemoveDir | landlock.AccessFSRefer
	// fileAccess is the rights that apply to what is not a folder.
	fileAccess = landlock.AccessFSReadFile | landlock.AccessFSWriteFile | landlock.AccessFSExecute | landlock.AccessFSTruncate
)

func landlockVersion() (int, error) {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return 0, fmt.Errorf("the kernel does not offer Landlock, which needs Linux 5.13 and must be enabled (%w)", err)
	}
	return version, nil
}

// handledAccess is what Landlock denies unless a rule allows it. The seccomp filter covers what the first version
// lacks (truncation, devices, sockets, signals), so that the guards are the same on every kernel.
func handledAccess(version int) uint64 {
	access := uint64(landlock.AccessFSRefer - 1)
	if version >= 2 {
		access |= landlock.AccessFSRefer
	}
	if version >= 3 {
		access |= landlock.AccessFSTruncate
	}
	return access
}

// newRuleset returns the Landlock rules of a job. The library's own Restrict would confine the launcher instead.
func newRuleset(j job) (*os.File, error) {
	version, err := landlockVersion()
	if err != nil {
		return nil, err
	}
	handled := handledAccess(version)
	fd, err := landlock.LandlockCreateRuleset(&landlock.RulesetAttr{HandledAccessFS: handled}, 0)
	if err != nil {
		return nil, os.NewSyscallError("landlock_create_ruleset", err)
	}
	errs := []error{allow(fd, j.Dir, writeAccess&handled), allow(fd, os.DevNull, writeAccess&handled)}
	for _, path := range slices.Concat(systemPaths, j.Args[:1], j.Read) {
		errs = append(errs, allow(fd, path, readAccess))
	}
	ruleset := os.NewFile(uintptr(fd), "ruleset")
	if err := errors.Join(errs...); err != nil {
		release(ruleset)
		return nil, err
	}
	return ruleset, nil
}

func allow(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.EACCES) {
		return nil // What the launcher cannot reach, the program cannot either.
	} else if err != nil {
		return &os.PathError{Op: "allow", Path: path, Err: err}
	}
	var stat unix.Stat_t
	if err = unix.Fstat(fd, &stat); err == nil {
		if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
			access &= fileAccess
		}
		err = landlock.LandlockAddPathBeneathRule(ruleset, &landlock.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}, 0)
	}
	if err = errors.Join(err, unix.Close(fd)); err != nil {
		return &os.PathError{Op: "allow", Path: path, Err: err}
	}
	return nil
}
