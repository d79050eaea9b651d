package sandbox

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// script is the list of system calls that turns a forked launcher into a confined program. The child can use neither
// the Go runtime nor its heap, so the calls and their arguments are laid out beforehand in memory that both share.
type script struct {
	shared *sharedMemory
	// purposes describe the calls, for error messages.
	purposes []string
	used     uintptr
	err      error
}

// sharedMemory lies outside the Go heap. The child loses it when it executes the program.
type sharedMemory struct {
	calls     [32]systemCall
	callCount int

	filter      [512]unix.SockFilter
	filterCount int

	// The child reports through these.
	setupCPU   unix.Timespec
	failedCall int
	errno      unix.Errno

	arguments [256 << 10]byte
}

type systemCall struct {
	number uintptr
	args   [4]uintptr
}

func newScript() (*script, error) {
	size := int(unsafe.Sizeof(sharedMemory{}))
	memory, err := unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, os.NewSyscallError("mmap", err)
	}
	return &script{shared: (*sharedMemory)(unsafe.Pointer(&memory[0]))}, nil
}

func (s *script) reset() {
	s.purposes, s.used, s.err = s.purposes[:0], 0, nil
	m := s.shared
	m.callCount, m.filterCount, m.setupCPU, m.errno = 0, 0, unix.Timespec{}, 0
}

// call appends a system call.
func (s *script) call(purpose string, number uintptr, args ...uintptr) {
	c := systemCall{number: number}
	copy(c.args[:], args)
	s.shared.calls[s.shared.callCount] = c
	s.shared.callCount++
	s.purposes = append(s.purposes, purpose)
}

// execute appends the last calls: a reading of the CPU time that is not the program's, and the program's start.
func (s *script) execute(args, env []string) {
	s.call("unblock signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, place(s, uint64(0)), 0, signalSetBytes)
	s.call("read the clock", unix.SYS_CLOCK_GETTIME, unix.CLOCK_THREAD_CPUTIME_ID, uintptr(unsafe.Pointer(&s.shared.setupCPU)))
	s.call("execute", unix.SYS_EXECVE, s.text(args[0]), s.texts(args), s.texts(env))
}

// place copies values, which must not point into the heap, to shared memory and returns their address.
func place[T any](s *script, values ...T) uintptr {
	const alignment = 8
	size := uintptr(len(values)) * unsafe.Sizeof(values[0])
	if s.used+size >= uintptr(len(s.shared.arguments)) {
		s.err = errors.New("the command line is too long")
		return 0
	}
	address := unsafe.Pointer(&s.shared.arguments[s.used])
	copy(unsafe.Slice((*T)(address), len(values)), values)
	s.used += (size + alignment - 1) / alignment * alignment
	return uintptr(address)
}

// text places a C string.
func (s *script) text(value string) uintptr {
	if strings.ContainsRune(value, 0) {
		s.err = fmt.Errorf("%q holds a NUL byte", value)
	}
	return place(s, append([]byte(value), 0)...)
}

// texts places a null-terminated array of C strings.
func (s *script) texts(values []string) uintptr {
	addresses := make([]uintptr, len(values)+1)
	for i, value := range values {
		addresses[i] = s.text(value)
	}
	return place(s, addresses...)
}

// filter places a seccomp program, in which the child will replace ownPID.
func (s *script) filter(program []unix.SockFilter) uintptr {
	s.shared.filterCount = copy(s.shared.filter[:len(program)], program)
	return place(s, unix.SockFprog{Len: uint16(len(program)), Filter: &s.shared.filter[0]})
}

// report returns what the child wrote, once it has ended.
func (s *script) report() (time.Duration, error) {
	if m := s.shared; m.errno != 0 {
		return 0, fmt.Errorf("%s: %w", s.purposes[m.failedCall], m.errno)
	}
	return time.Duration(s.shared.setupCPU.Nano()), nil
}
