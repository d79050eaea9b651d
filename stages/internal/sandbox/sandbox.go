// Package sandbox runs untrusted programs confined, and measures them.
//
// Programs are started by launchers: long-lived copies of the calling binary, one for each concurrent run, that
// this package's init function diverts before main. A launcher forks, confines the child with Landlock or a view
// of the files, seccomp and resource limits, watches it and reports. It outlives the caller just long enough to clean up.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
)

var errClosed = errors.New("the sandbox is closed")

// Command describes a program and what it may use, beyond the system's programs and libraries.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	// Env adds NAME=value pairs to a minimal environment. Nothing is inherited.
	Env []string
	// Read lists files and folders that may be read and executed. Those that do not exist are skipped.
	Read []string
	// Dir is the working folder, the only place to write. The default is an empty one that is cleared after the run.
	Dir string
	// DirBytes bounds the contents of the working folder. The default is 64 MiB.
	DirBytes int64
	// Reserve is extra address space, for runtimes that map much more than they touch.
	Reserve int64
	// Fork allows child processes. It is meant for compilers: their number is polled, not capped by the kernel.
	Fork bool
}

// Sandbox runs programs. It is safe for concurrent use.
type Sandbox struct {
	mode Mode
	root *root

	closing context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu     sync.Mutex
	idle   []*launcher
	closed bool
}

// Open prepares a sandbox, and removes the folders of earlier ones whose process has died.
func Open(mode Mode) (*Sandbox, error) {
	mode, err := mode.onThisSystem()
	if err != nil {
		return nil, err
	}
	return openAs(mode)
}

func openAs(mode Mode) (*Sandbox, error) {
	sweep(os.TempDir())
	root, err := newRoot(os.TempDir())
	if err != nil {
		return nil, fmt.Errorf("make the scratch folder: %w", err)
	}
	s := &Sandbox{mode: mode, root: root}
	s.closing, s.cancel = context.WithCancel(context.Background())
	return s, nil
}

// TempDir returns a private folder that lasts until Close or the death of this process. Programs cannot read it.
func (s *Sandbox) TempDir() string { return s.root.path }

// Close ends the runs in progress and removes the scratch folders.
func (s *Sandbox) Close() error {
	s.mu.Lock()
	wasClosed := s.closed
	s.closed = true
	s.mu.Unlock()
	if wasClosed {
		return nil
	}
	s.cancel()
	s.running.Wait()
	var errs []error
	for _, l := range s.idle {
		errs = append(errs, l.close())
	}
	return errors.Join(append(errs, s.root.remove())...)
}

// Run runs a command to its end. The input may be nil. Whatever the program does is a Result: an error means
// that the context ended or the harness broke.
func (s *Sandbox) Run(ctx context.Context, c Command, in *Input, limits Limits) (Result, error) {
	stdin, err := in.open()
	if err != nil {
		return Result{}, fmt.Errorf("open standard input: %w", err)
	}
	defer release(stdin)
	stdout, err := anonymousFile()
	if err != nil {
		return Result{}, fmt.Errorf("open standard output: %w", err)
	}
	defer release(stdout)

	limits = limits.WithDefaults()
	result, err := s.execute(ctx, job{Command: c, Limits: limits, Mode: s.mode}, stdin, stdout)
	if err != nil {
		return Result{}, err
	}
	if err := checkUncut(stdout, limits.Output); err != nil {
		return Result{}, fmt.Errorf("keep standard output: %w", err)
	}
	if result.Stdout, err = readHead(stdout, limits.Output); err != nil {
		return Result{}, fmt.Errorf("read standard output: %w", err)
	}
	return result, nil
}

// execute runs a job on the given streams, and returns everything but its standard output.
func (s *Sandbox) execute(ctx context.Context, j job, stdin, stdout *os.File) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if len(j.Args) == 0 {
		return Result{}, errors.New("the command is empty")
	}
	stderr, err := anonymousFile()
	if err != nil {
		return Result{}, fmt.Errorf("open standard error: %w", err)
	}
	defer release(stderr)

	o, err := s.dispatch(ctx, j, stdin, stdout, stderr)
	if err != nil {
		return Result{}, fmt.Errorf("run %s: %w", j.Args[0], err)
	}
	tail, err := readTail(stderr, stderrBytes)
	if err != nil {
		return Result{}, fmt.Errorf("read standard error: %w", err)
	}
	return o.result(j.Limits, tail), nil
}

// dispatch hands a job to a free launcher.
func (s *Sandbox) dispatch(ctx context.Context, j job, streams ...*os.File) (outcome, error) {
	l, err := s.acquire()
	if err != nil {
		return outcome{}, err
	}
	defer s.running.Done()

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.closing, func() { cancel(errClosed) })()

	o, err := l.run(ctx, j, streams)
	if err != nil {
		return outcome{}, errors.Join(fmt.Errorf("the launcher broke: %w", err), l.kill())
	}
	s.mu.Lock()
	s.idle = append(s.idle, l)
	s.mu.Unlock()

	switch {
	case o.Stopped == cancelled:
		return outcome{}, context.Cause(ctx)
	case o.Error != "":
		return outcome{}, errors.New(o.Error)
	}
	return o, nil
}

// acquire takes an idle launcher or starts one, and counts the run as in progress.
func (s *Sandbox) acquire() (*launcher, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if len(s.idle) == 0 {
		l, err := startLauncher(s.root.path, s.mode)
		if err != nil {
			return nil, fmt.Errorf("start a launcher: %w", err)
		}
		s.idle = append(s.idle, l)
	}
	l := s.idle[len(s.idle)-1]
	s.idle = s.idle[:len(s.idle)-1]
	s.running.Add(1)
	return l, nil
}
