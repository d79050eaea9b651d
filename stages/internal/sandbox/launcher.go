package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// launcher is the Sandbox's handle on a launcher process, which runs one job at a time.
type launcher struct {
	process *exec.Cmd
	wire    *wire
}

func startLauncher(root string, mode Mode) (*launcher, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	near, far, err := socketPair()
	if err != nil {
		return nil, err
	}
	defer release(far)
	w, err := newWire(near)
	if err != nil {
		return nil, err
	}
	process := &exec.Cmd{
		Path:       self,
		Args:       []string{launcherName, root},
		Env:        []string{"GOMAXPROCS=2"},
		Stderr:     os.Stderr,
		ExtraFiles: []*os.File{far},
		// In a session of its own, it survives a signal to the caller's process group, and so can clean up.
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if mode == namespaced {
		ownNamespaces(process.SysProcAttr)
	}
	if err := process.Start(); err != nil {
		return nil, errors.Join(err, w.conn.Close())
	}
	return &launcher{process: process, wire: w}, nil
}

func socketPair() (near, far *os.File, err error) {
	// No other child may inherit an end: the launcher learns of the caller's death when the last copy closes.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return nil, nil, os.NewSyscallError("socketpair", err)
	}
	syscall.CloseOnExec(fds[0])
	syscall.CloseOnExec(fds[1])
	return os.NewFile(uintptr(fds[0]), "launcher"), os.NewFile(uintptr(fds[1]), "sandbox"), nil
}

// run returns when the job's processes are gone, also if the context ends first.
func (l *launcher) run(ctx context.Context, j job, streams []*os.File) (outcome, error) {
	if err := l.wire.send(request{Job: j}, streams...); err != nil {
		return outcome{}, err
	}
	sent := make(chan error, 1)
	stop := context.AfterFunc(ctx, func() { sent <- l.wire.send(request{Cancel: true}) })
	var o outcome
	err := l.wire.receive(&o)
	if !stop() {
		err = errors.Join(err, <-sent)
	}
	return o, err
}

// close makes the launcher remove the sandbox's root and exit.
func (l *launcher) close() error {
	return errors.Join(l.wire.conn.Close(), l.process.Wait())
}

// kill ends a broken launcher and leaves the root to the others.
func (l *launcher) kill() error {
	return errors.Join(l.process.Process.Kill(), l.close())
}
