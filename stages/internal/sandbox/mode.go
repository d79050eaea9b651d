package sandbox

import (
	"errors"
	"fmt"
	"sync"
)

// Mode selects the guards. All apply limits and a clean environment.
type Mode int

const (
	// Confined applies every guard, by whichever means the system has.
	Confined Mode = iota
	// Filtered leaves files and new processes alone. It keeps the filter on system calls, if the system has one.
	Filtered
	// Off applies no guard.
	Off

	// The two ways to be Confined.
	landlocked
	namespaced
)

// ErrUnavailable is wrapped by Open's error on a system that cannot confine programs.
var ErrUnavailable = errors.New("programs cannot be confined on this system")

var confinement = sync.OnceValues(func() (Mode, error) {
	mode, err := findConfinement()
	if err == nil {
		return mode, nil
	}
	kept := "and only their limits apply"
	if canFilter() {
		kept = "but not reach the network"
	}
	return mode, fmt.Errorf("%w: %w; with --sandbox off they can read and write your files, %s", ErrUnavailable, err, kept)
})

func canFilter() bool { return checkSeccomp() == nil }

// Confinement names the means by which programs are confined here, or says why there is none.
func Confinement() (string, error) {
	mode, err := confinement()
	return map[Mode]string{landlocked: "Landlock and seccomp", namespaced: "a user namespace and seccomp"}[mode], err
}

// onThisSystem returns the mode that jobs get.
func (m Mode) onThisSystem() (Mode, error) {
	switch {
	case m == Confined:
		return confinement()
	case m == Filtered && !canFilter():
		return Off, nil
	}
	return m, nil
}
