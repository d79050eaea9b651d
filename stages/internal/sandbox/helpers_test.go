package sandbox

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// interpreter is the path and the prefix of Python, in which the tests' programs are written.
var interpreter = sync.OnceValues(func() ([]string, error) {
	const script = "import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)"
	output, err := exec.Command("python3", "-S", "-c", script).Output()
	return strings.Split(strings.TrimSpace(string(output)), "\n"), err
})

func python(tb testing.TB, script string, args ...string) Command {
	tb.Helper()
	paths, err := interpreter()
	if err != nil {
		tb.Skipf("python3 is needed: %v", err)
	}
	return Command{
		Args: append([]string{paths[0], "-S", "-c", "import os, sys, time\n" + script}, args...),
		Read: []string{filepath.Join(paths[1], "lib")},
	}
}

func open(tb testing.TB, mode Mode) *Sandbox {
	tb.Helper()
	s, err := Open(mode)
	if errors.Is(err, ErrUnavailable) {
		tb.Skip(err)
	}
	if mode == namespaced && err == nil {
		if _, noNamespace := s.Run(tb.Context(), Command{Args: []string{"/bin/true"}}, nil, Limits{}); errors.Is(noNamespace, os.ErrPermission) {
			must(tb, s.Close())
			tb.Skip(noNamespace)
		}
	}
	must(tb, err)
	tb.Cleanup(func() { must(tb, s.Close()) })
	return s
}

func inEachMode(t *testing.T, test func(t *testing.T, s *Sandbox)) {
	t.Helper()
	t.Run("confined", func(t *testing.T) { test(t, open(t, Confined)) })
	t.Run("namespaced", func(t *testing.T) { test(t, open(t, namespaced)) })
	t.Run("off", func(t *testing.T) { test(t, open(t, Off)) })
}

func run(tb testing.TB, s *Sandbox, c Command, in *Input, limits Limits) Result {
	tb.Helper()
	r, err := s.Run(tb.Context(), c, in, limits)
	must(tb, err)
	return r
}

// output returns what a program prints, which must succeed.
func output(tb testing.TB, s *Sandbox, c Command, in *Input) string {
	tb.Helper()
	r := run(tb, s, c, in, Limits{})
	if r.Status != OK {
		tb.Fatalf("%s: %s\n%s", r.Status, r.Reason, r.Stderr)
	}
	return strings.TrimSpace(string(r.Stdout))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for start := time.Now(); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 30*time.Second {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
