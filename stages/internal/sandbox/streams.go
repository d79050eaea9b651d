package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
)

const (
	stderrBytes = 4 << 10
	// Up to this size, a copy for each run takes microseconds and saves holding a descriptor.
	copiedInputBytes = 64 << 10
)

// Input is a standard input that is prepared once and read by any number of runs, also at the same time.
// Each run sees a seekable file of its own, and cannot change what the others see.
type Input struct {
	data   []byte
	shared *os.File
	size   int
}

// NewInput copies data into an Input, which the caller must close.
func NewInput(data []byte) (*Input, error) {
	if len(data) <= copiedInputBytes || !canShareInput {
		return &Input{data: bytes.Clone(data), size: len(data)}, nil
	}
	f, err := sealedFile(data)
	if err != nil {
		return nil, fmt.Errorf("prepare an input of %d bytes: %w", len(data), err)
	}
	return &Input{shared: f, size: len(data)}, nil
}

// Size is the length of the input, which may be nil.
func (in *Input) Size() int {
	if in == nil {
		return 0
	}
	return in.size
}

// Close releases the input.
func (in *Input) Close() error {
	if in == nil || in.shared == nil {
		return nil
	}
	return in.shared.Close()
}

func (in *Input) open() (*os.File, error) {
	if in == nil {
		in = &Input{}
	}
	if in.shared != nil {
		return reopen(in.shared)
	}
	f, err := sealedFile(in.data)
	if err != nil || !canShareInput {
		return f, err
	}
	defer release(f)
	return reopen(f)
}

// sealedFile returns a nameless file that holds data, positioned at its start.
func sealedFile(data []byte) (*os.File, error) {
	f, err := anonymousFile()
	if err != nil {
		return nil, err
	}
	_, err = f.WriteAt(data, 0)
	if err = errors.Join(err, seal(f)); err != nil {
		release(f)
		return nil, err
	}
	return f, nil
}

func readHead(f *os.File, limit int64) ([]byte, error) {
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	return readAt(f, 0, min(info.Size(), limit))
}

// readTail returns valid UTF-8, because the text ends up in tables.
func readTail(f *os.File, limit int64) (string, error) {
	info, err := f.Stat()
	if err != nil {
		return "", err
	}
	size := min(info.Size(), limit)
	data, err := readAt(f, info.Size()-size, size)
	return strings.ToValidUTF8(string(data), "\uFFFD"), err
}

func readAt(f *os.File, offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	_, err := io.ReadFull(io.NewSectionReader(f, offset, size), data)
	return data, err
}

// release closes files that have no pending writes, so that a failure to close loses nothing.
func release(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}

// checkUncut fails if the user's ulimit -f ended a stream that was within its own limit, which is no fault of the program.
func checkUncut(stream *os.File, limit int64) error {
	var inherited syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &inherited); err != nil || inherited.Max > uint64(limit) {
		return os.NewSyscallError("getrlimit", err)
	}
	info, err := stream.Stat()
	if err == nil && uint64(info.Size()) >= inherited.Max {
		return syscall.EFBIG
	}
	return err
}
