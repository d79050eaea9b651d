package sandbox

import (
	"cmp"
	"slices"

	"golang.org/x/sys/unix"
)

// ownPID stands in the filter for the program's process id, which is known only after the fork.
const ownPID = 0xfeedface

// harmlessCalls act on the caller alone, or on files that Landlock guards.
var harmlessCalls = []uint32{
	// Descriptors.
	unix.SYS_READ, unix.SYS_WRITE, unix.SYS_READV, unix.SYS_WRITEV, unix.SYS_PREAD64, unix.SYS_PWRITE64,
	unix.SYS_PREADV, unix.SYS_PWRITEV, unix.SYS_LSEEK, unix.SYS_CLOSE, unix.SYS_CLOSE_RANGE, unix.SYS_DUP, unix.SYS_DUP3,
	unix.SYS_PIPE2, unix.SYS_EVENTFD2, unix.SYS_SENDFILE, unix.SYS_FTRUNCATE, unix.SYS_FSYNC, unix.SYS_FDATASYNC,
	unix.SYS_FADVISE64, unix.SYS_PPOLL, unix.SYS_PSELECT6, unix.SYS_EPOLL_CREATE1, unix.SYS_EPOLL_CTL, unix.SYS_EPOLL_PWAIT,
	// Memory.
	unix.SYS_BRK, unix.SYS_MMAP, unix.SYS_MUNMAP, unix.SYS_MREMAP, unix.SYS_MPROTECT, unix.SYS_MADVISE, unix.SYS_MSYNC,
	unix.SYS_MINCORE, unix.SYS_MEMBARRIER,
	// Files.
	unix.SYS_FSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_STATFS, unix.SYS_FSTATFS, unix.SYS_FACCESSAT,
	unix.SYS_FACCESSAT2, unix.SYS_READLINKAT, unix.SYS_GETDENTS64, unix.SYS_GETCWD, unix.SYS_CHDIR, unix.SYS_FCHDIR,
	unix.SYS_MKDIRAT, unix.SYS_UNLINKAT, unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2, unix.SYS_UMASK,
	// Threads and signals.
	unix.SYS_FUTEX, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ, unix.SYS_SCHED_YIELD,
	unix.SYS_EXIT, unix.SYS_EXIT_GROUP, unix.SYS_EXECVE, unix.SYS_WAIT4, unix.SYS_WAITID, unix.SYS_RESTART_SYSCALL,
	unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_RT_SIGRETURN, unix.SYS_RT_SIGSUSPEND, unix.SYS_RT_SIGPENDING,
	unix.SYS_RT_SIGTIMEDWAIT, unix.SYS_SIGALTSTACK,
	// Time.
	unix.SYS_CLOCK_GETTIME, unix.SYS_CLOCK_GETRES, unix.SYS_GETTIMEOFDAY, unix.SYS_NANOSLEEP, unix.SYS_CLOCK_NANOSLEEP,
	unix.SYS_GETITIMER, unix.SYS_SETITIMER, unix.SYS_TIMES, unix.SYS_GETRUSAGE,
	// Questions.
	unix.SYS_GETPID, unix.SYS_GETPPID, unix.SYS_GETTID, unix.SYS_GETPGID, unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID,
	unix.SYS_GETEGID, unix.SYS_GETRESUID, unix.SYS_GETRESGID, unix.SYS_GETGROUPS, unix.SYS_GETRLIMIT, unix.SYS_UNAME,
	unix.SYS_SYSINFO, unix.SYS_GETRANDOM, unix.SYS_GETCPU, unix.SYS_SCHED_GETAFFINITY, unix.SYS_SCHED_GETPARAM,
	unix.SYS_SCHED_GETSCHEDULER,
}

// refusedCalls fail with EPERM, which reads better in a traceback than the ENOSYS of all calls that are not listed.
var refusedCalls = []uint32{
	unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_SENDTO, unix.SYS_SENDMSG,
	unix.SYS_PTRACE, unix.SYS_SETSID, unix.SYS_SETPGID, unix.SYS_TRUNCATE,
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
}

// guardedCalls are allowed for some arguments.
func guardedCalls(mayFork bool) []guard {
	const namespaces = unix.CLONE_NEWNS | unix.CLONE_NEWCGROUP | unix.CLONE_NEWUTS | unix.CLONE_NEWIPC |
		unix.CLONE_NEWUSER | unix.CLONE_NEWPID | unix.CLONE_NEWNET
	clone := guard{call: unix.SYS_CLONE, mask: namespaces | unix.CLONE_PARENT | unix.CLONE_THREAD, values: []uint32{unix.CLONE_THREAD}}
	if mayFork {
		clone.values = append(clone.values, 0)
	}
	return append(openGuards(),
		clone,
		// The JVM makes a pair at start-up. Without connect, sendto and sendmsg, each end reaches only the other.
		guard{call: unix.SYS_SOCKETPAIR, values: []uint32{unix.AF_UNIX}},
		guard{call: unix.SYS_KILL, values: []uint32{ownPID, 0}},
		guard{call: unix.SYS_TGKILL, values: []uint32{ownPID}},
		guard{call: unix.SYS_TKILL, values: []uint32{ownPID}},
		guard{call: unix.SYS_PRLIMIT64, values: []uint32{0}},
		guard{call: unix.SYS_PRCTL, values: []uint32{unix.PR_SET_NAME, unix.PR_GET_NAME}, errno: unix.EINVAL},
		// F_SETOWN and its relatives would send signals to other processes.
		guard{call: unix.SYS_FCNTL, argument: 1, errno: unix.EINVAL, values: []uint32{
			unix.F_DUPFD, unix.F_DUPFD_CLOEXEC, unix.F_GETFD, unix.F_SETFD, unix.F_GETFL, unix.F_SETFL,
		}},
		guard{call: unix.SYS_IOCTL, argument: 1, errno: unix.ENOTTY, values: descriptorIoctls},
	)
}

// descriptorIoctls are FIONREAD, FIONBIO, FIONCLEX and FIOCLEX.
var descriptorIoctls = []uint32{0x541b, 0x5421, 0x5450, 0x5451}

// openGuard refuses to truncate a file that is not opened for writing, which Landlock before its version 3 allows.
func openGuard(call, flagsArgument uint32) guard {
	return guard{call: call, argument: flagsArgument, mask: unix.O_ACCMODE | unix.O_TRUNC, values: []uint32{
		unix.O_RDONLY, unix.O_WRONLY, unix.O_RDWR, unix.O_WRONLY | unix.O_TRUNC, unix.O_RDWR | unix.O_TRUNC,
	}}
}

// guard allows a call if the low half of one argument, under a mask if there is one, has one of the values.
// Otherwise the call fails with errno, by default EPERM.
type guard struct {
	call, argument, mask uint32
	values               []uint32
	errno                unix.Errno
}

// Offsets in struct seccomp_data, on little-endian machines.
const numberOffset, architectureOffset, argumentsOffset = 0, 4, 16

// systemCallFilter assembles the allow-list. Calls that it does not know fail with ENOSYS, which makes C libraries fall
// back from new calls whose arguments a filter cannot see, such as clone3 and openat2, to old ones.
func systemCallFilter(mayFork bool) []unix.SockFilter {
	allowed, refused := slices.Concat(harmlessCalls, legacyHarmlessCalls), slices.Concat(refusedCalls, legacyRefusedCalls)
	if mayFork {
		allowed = append(allowed, legacyForkCalls...)
	} else {
		refused = append(refused, legacyForkCalls...)
	}
	program := []unix.SockFilter{
		load(architectureOffset), jumpIfEqual(architecture, 1, 0), verdict(unix.SECCOMP_RET_KILL_PROCESS),
		load(numberOffset),
	}
	program = append(program, ifAnyOf(allowed, verdict(unix.SECCOMP_RET_ALLOW))...)
	for _, g := range guardedCalls(mayFork) {
		program = append(program, g.assemble()...)
	}
	program = append(program, ifAnyOf(refused, failure(unix.EPERM))...)
	return append(program, failure(unix.ENOSYS))
}

func (g guard) assemble() []unix.SockFilter {
	body := []unix.SockFilter{load(argumentsOffset + 8*g.argument)}
	if g.mask != 0 {
		body = append(body, unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: g.mask})
	}
	body = append(body, ifAnyOf(g.values, verdict(unix.SECCOMP_RET_ALLOW))...)
	body = append(body, failure(cmp.Or(g.errno, unix.EPERM)))
	return append([]unix.SockFilter{jumpIfEqual(g.call, 0, len(body))}, body...)
}

// ifAnyOf runs an instruction if the accumulator has one of at most 255 values.
func ifAnyOf(values []uint32, then unix.SockFilter) []unix.SockFilter {
	var code []unix.SockFilter
	for i, value := range values {
		code = append(code, jumpIfEqual(value, len(values)-1-i, 0))
	}
	code[len(code)-1].Jf = 1
	return append(code, then)
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func jumpIfEqual(value uint32, skipIfEqual, skipOtherwise int) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: uint8(skipIfEqual), Jf: uint8(skipOtherwise)}
}

func verdict(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

func failure(errno unix.Errno) unix.SockFilter {
	return verdict(unix.SECCOMP_RET_ERRNO | uint32(errno))
}
