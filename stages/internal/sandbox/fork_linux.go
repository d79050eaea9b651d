package sandbox

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The launcher forks by hand, for two reasons. Package syscall cannot apply Landlock or seccomp between fork and exec.
// And it uses vfork, after which the kernel takes the parent's resident size as the least peak of the program.

const signalSetBytes = 8

// withholdMemory makes the launcher's anonymous memory appear as untouched zeros in its children. They are then
// quick to make and to replace, and smaller than any program.
func withholdMemory() error {
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(maps)) {
		// The fields are addresses, permissions, offset, device, inode and an optional name.
		fields := strings.Fields(line)
		if len(fields) < 5 || fields[1] != "rw-p" || fields[4] != "0" {
			continue
		}
		var start, end uintptr
		if _, err := fmt.Sscanf(fields[0], "%x-%x", &start, &end); err != nil {
			return fmt.Errorf("read /proc/self/maps: %q: %w", line, err)
		}
		// Kernels before 4.14 refuse, which only raises the least peak that can be reported.
		_, _, _ = syscall.RawSyscall(unix.SYS_MADVISE, start, end-start, unix.MADV_WIPEONFORK)
	}
	return nil
}

// fork starts a child that follows the script. The calling goroutine must be locked to its thread.
func (s *script) fork() (int, error) {
	if s.err != nil {
		return 0, s.err
	}
	// A signal handler in the child would enter the runtime.
	var all, previous unix.Sigset_t
	all.Val[0] = ^all.Val[0]
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &all, &previous); err != nil {
		return 0, os.NewSyscallError("block signals", err)
	}
	pid, errno := forkAndFollow(s.shared, uintptr(os.Getpagesize()))
	_ = unix.PthreadSigmask(unix.SIG_SETMASK, &previous, nil) // The same call has just succeeded.
	if errno != 0 {
		return 0, os.NewSyscallError("fork", errno)
	}
	return int(pid), nil
}

// forkAndFollow returns only in the parent. The child has nothing but this stack and m, so neither this function
// nor any that it calls may allocate, grow the stack or use a global variable.
//
//go:nosplit
//go:norace
//go:noinline
//go:nocheckptr
func forkAndFollow(m *sharedMemory, pageSize uintptr) (uintptr, syscall.Errno) {
	// The linker holds a chain of nosplit frames to less than a kilobyte on either side of this variable.
	const reach = 2 << 10
	var marker byte
	here := uintptr(unsafe.Pointer(&marker))
	low := (here - reach) &^ (pageSize - 1)
	_, _, _ = syscall.RawSyscall6(unix.SYS_MADVISE, low, here+reach-low, unix.MADV_KEEPONFORK, 0, 0, 0)

	pid, _, errno := syscall.RawSyscall6(unix.SYS_CLONE, uintptr(unix.SIGCHLD), 0, 0, 0, 0, 0)
	if errno != 0 || pid != 0 {
		return pid, errno
	}

	pid, _, _ = syscall.RawSyscall6(unix.SYS_GETPID, 0, 0, 0, 0, 0, 0)
	for i := 0; i < m.filterCount && i < len(m.filter); i++ {
		if m.filter[i].K == ownPID {
			m.filter[i].K = uint32(pid)
		}
	}
	for i := 0; i < m.callCount && i < len(m.calls) && m.errno == 0; i++ {
		c := &m.calls[i]
		m.failedCall = i
		_, _, m.errno = syscall.RawSyscall6(c.number, c.args[0], c.args[1], c.args[2], c.args[3], 0, 0)
	}
	for {
		_, _, _ = syscall.RawSyscall6(unix.SYS_EXIT_GROUP, 1, 0, 0, 0, 0, 0)
	}
}
