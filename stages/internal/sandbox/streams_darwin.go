package sandbox

import (
	"errors"
	"os"
)

// A file can be neither sealed nor reopened with a position of its own, so each run gets a copy of its input.
const canShareInput = false

// anonymousFile returns an empty file without a name.
func anonymousFile() (*os.File, error) {
	f, err := os.CreateTemp("", "stab-stream-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(f.Name()); err != nil {
		release(f)
		return nil, err
	}
	return f, nil
}

func seal(*os.File) error { return nil }

func reopen(*os.File) (*os.File, error) { return nil, errors.ErrUnsupported }
