package sandbox

import (
	"errors"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

const canShareInput = true

// anonymousFile returns an empty file in memory.
func anonymousFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("stream", unix.MFD_CLOEXEC|unix.MFD_ALLOW_SEALING)
	if err != nil {
		return nil, os.NewSyscallError("memfd_create", err)
	}
	return os.NewFile(uintptr(fd), "stream"), nil
}

// seal makes an anonymous file immutable, whoever holds it and however it is opened again.
func seal(f *os.File) error {
	const seals = unix.F_SEAL_WRITE | unix.F_SEAL_GROW | unix.F_SEAL_SHRINK | unix.F_SEAL_SEAL
	_, err := unix.FcntlInt(f.Fd(), unix.F_ADD_SEALS, seals)
	return os.NewSyscallError("seal", err)
}

// reopen opens a file again for reading, with a position of its own.
func reopen(f *os.File) (*os.File, error) {
	again, err := os.Open("/proc/self/fd/" + strconv.Itoa(int(f.Fd())))
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("the input is closed, or /proc is not mounted")
	}
	return again, err
}
