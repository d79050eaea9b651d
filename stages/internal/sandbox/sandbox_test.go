package sandbox

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestStatuses(t *testing.T) {
	const forever = "while True:\n try:\n  while True: %s\n except BaseException: pass"
	quick := Limits{CPU: 150 * time.Millisecond, Wall: time.Minute}
	small := Limits{Output: 1000}
	cases := []struct {
		name, script string
		limits       Limits
		status       Status
		reason       string
	}{
		{"success", "print(1)", Limits{}, OK, ""},
		{"exit code", "sys.exit(7)", Limits{}, RuntimeError, "exit status 7"},
		{"exception", "1 / 0", Limits{}, RuntimeError, "exit status 1: ZeroDivisionError"},
		{"signal", "os.abort()", Limits{}, RuntimeError, "killed by SIGABRT"},
		{"loop in try", fmt.Sprintf(forever, "pass"), quick, TimeLimit, "150ms of CPU time"},
		{"sleeper", "time.sleep(60)", Limits{Wall: 100 * time.Millisecond}, TimeLimit, "still running after 100ms"},
		{"stopped", "import signal; os.kill(0, signal.SIGSTOP)", Limits{Wall: 300 * time.Millisecond}, TimeLimit, "still running"},
		{"memory held", "x = b'x' * (100 << 20); time.sleep(60)", Limits{Memory: 48 << 20}, MemoryLimit, "48 MiB"},
		{"memory freed", "b'x' * (50 << 20)", Limits{Memory: 48 << 20}, MemoryLimit, "48 MiB"},
		{"endless output", fmt.Sprintf(forever, "print()"), small, OutputLimit, "1000 bytes"},
		{"output at the limit", "print('x' * 999)", small, OK, ""},
		{"output one over", "print('x' * 1000)", small, OutputLimit, "1000 bytes"},
		{"endless errors", fmt.Sprintf(forever, "os.write(2, bytes(9999))"), small, OutputLimit, "standard error"},
		{"large file", "open('f', 'wb').write(bytes(2 << 20))", small, OutputLimit, "working folder"},
		{"several files", "for n in 'abc': open(n, 'wb').write(bytes(1 << 19))", small, OutputLimit, "working folder"},
		{"many files", "for n in range(1100): open(str(n), 'w')", small, OutputLimit, "working folder"},
	}
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		for _, c := range cases {
			command := python(t, c.script)
			command.DirBytes = 1 << 20
			r := run(t, s, command, nil, c.limits)
			if r.Status != c.status || !strings.Contains(r.Reason, c.reason) {
				t.Errorf("%s: got %s (%s), want %s (%s)", c.name, r.Status, r.Reason, c.status, c.reason)
			}
			if r.WallLimited != strings.Contains(c.reason, "still running") {
				t.Errorf("%s: WallLimited = %v", c.name, r.WallLimited)
			}
			if int64(len(r.Stdout)) > c.limits.WithDefaults().Output || len(r.Stderr) > stderrBytes {
				t.Errorf("%s: kept %d and %d bytes of output", c.name, len(r.Stdout), len(r.Stderr))
			}
		}
	})
}

func TestInputIsAFileThatRunsShareAndCannotChange(t *testing.T) {
	const script = `
import mmap, stat
for attempt in (lambda: os.write(0, b'!'), lambda: os.ftruncate(0, 1), lambda: open('/dev/stdin', 'r+b', 0).write(b'!')):
    try: attempt()
    except OSError: pass
view = mmap.mmap(0, 0, access=mmap.ACCESS_READ)
print(stat.S_ISREG(os.fstat(0).st_mode), os.fstat(0).st_size, view[:].count(b'a'), open('/dev/stdin').read().count('a'))`
	if !canShareInput {
		t.Skip("each run has a copy of its input here")
	}
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		for _, size := range []int{10, copiedInputBytes + 1} {
			in, err := NewInput(bytes.Repeat([]byte("a"), size))
			must(t, err)
			command, want := python(t, script+"\nprint(len(sys.stdin.read()))"), fmt.Sprintf("True %d %[1]d %[1]d\n%[1]d\n", size)
			var group sync.WaitGroup
			for range 3 {
				group.Go(func() {
					if r, err := s.Run(t.Context(), command, in, Limits{}); err != nil || string(r.Stdout) != want {
						t.Errorf("got %q, %q, %v; want %q", r.Stdout, r.Stderr, err, want)
					}
				})
			}
			group.Wait()
			must(t, in.Close())
		}
	})
}

func TestScratchFolderIsWritableAndCleared(t *testing.T) {
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		output(t, s, python(t, "os.mkdir('d'); open('d/a', 'w').write('x'); os.rename('d/a', 'd/b')"), nil)
		run(t, s, python(t, "os.mkdir('hidden', 0o300); open('hidden/a', 'w')"), nil, Limits{})
		if got := output(t, s, python(t, "print(os.listdir())"), nil); got != "[]" {
			t.Errorf("the next run found %s", got)
		}
	})
}

func TestEnvironmentIsNotInherited(t *testing.T) {
	t.Setenv("STAB_TEST_SECRET", "hunter2")
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		command := python(t, "print(os.environ)")
		command.Env = []string{"GIVEN=yes"}
		if got := output(t, s, command, nil); strings.Contains(got, "hunter2") || !strings.Contains(got, "GIVEN") {
			t.Errorf("the environment is %s", got)
		}
	})
}

func TestHarnessFaultsAreErrors(t *testing.T) {
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		for _, c := range []Command{
			{},
			{Args: []string{filepath.Join(t.TempDir(), "absent")}},
			{Args: []string{"/bin/sh", "a\x00b"}},
			{Args: []string{"/bin/sh", strings.Repeat("x", 2<<20)}},
			{Args: []string{"/bin/sh"}, Dir: filepath.Join(t.TempDir(), "absent")},
		} {
			if r, err := s.Run(t.Context(), c, nil, Limits{}); err == nil {
				t.Errorf("%.40q gave the status %q and no error", c.Args, r.Status)
			}
		}
		output(t, s, python(t, "pass"), nil)
		must(t, s.Close())
		if _, err := s.Run(t.Context(), python(t, "pass"), nil, Limits{}); !errors.Is(err, errClosed) {
			t.Errorf("a run after Close gave %v", err)
		}
		if exists(s.TempDir()) {
			t.Error("Close left the scratch folder")
		}
	})
}

func TestLateCancellationDoesNotReachTheNextRun(t *testing.T) {
	s := open(t, Off)
	echo := Command{Args: []string{"/bin/echo", "next"}}
	for range 50 {
		if got := output(t, s, echo, nil); got != "next" {
			t.Fatalf("got %q", got)
		}
		must(t, s.idle[0].wire.send(request{Cancel: true}))
	}
}

func TestServiceAnswersUntilStopped(t *testing.T) {
	service, err := open(t, Confined).Start(python(t, "for line in sys.stdin: print(int(line) + 1, flush=True)"), Limits{})
	must(t, err)
	replies := bufio.NewScanner(service)
	for question, answer := range map[string]string{"1": "2", "41": "42"} {
		_, err := fmt.Fprintln(service, question)
		must(t, err)
		if !replies.Scan() || replies.Text() != answer {
			t.Errorf("got %q, want %q", replies.Text(), answer)
		}
	}
	_, err = fmt.Fprintln(service, "no number")
	must(t, err)
	if replies.Scan() {
		t.Errorf("got %q from a program that crashed", replies.Text())
	}
	if r, err := service.Stop(); err != nil || !strings.Contains(r.Reason, "ValueError") {
		t.Errorf("Stop() = %q, %v", r.Reason, err)
	}
}

func TestSweepRemovesOnlyAbandonedRoots(t *testing.T) {
	parent := t.TempDir()
	live, err := newRoot(parent)
	must(t, err)
	abandoned, young, other := filepath.Join(parent, rootPrefix+"1"), filepath.Join(parent, rootPrefix+"2"), filepath.Join(parent, "other")
	for _, dir := range []string{abandoned, young, other} {
		must(t, os.MkdirAll(filepath.Join(dir, "inner"), 0o700))
	}
	for _, dir := range []string{abandoned, other, live.path} {
		must(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-time.Hour)))
	}
	sweep(parent)
	for dir, want := range map[string]bool{abandoned: false, young: true, other: true, live.path: true} {
		if exists(dir) != want {
			t.Errorf("%s exists: %v, want %v", dir, !want, want)
		}
	}
	must(t, live.remove())
}
