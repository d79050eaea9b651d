package saturate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/conc"

	"stab/stages/spec"
)

func testPython(tb testing.TB) string {
	tb.Helper()
	python := os.Getenv("STAB_TEST_PYTHON")
	if python == "" {
		tb.Skip("STAB_TEST_PYTHON does not name a Python with ortools; make test sets it")
	}
	return python
}

func startCPSAT(tb testing.TB) *CPSAT {
	tb.Helper()
	solver, err := StartCPSAT(tb.Context(), testPython(tb))
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := solver.Close(); err != nil {
			tb.Error(err)
		}
	})
	return solver
}

// anonymous describes a result without the names of its solvers.
func anonymous(boundaries []spec.Boundary, err error) string {
	for i := range boundaries {
		boundaries[i].Solver = ""
	}
	return describe(boundaries, err)
}

func parseSpec(tb testing.TB, text string) spec.Spec {
	tb.Helper()
	s, err := spec.ParseText(text)
	if err != nil {
		tb.Fatalf("%v in\n%s", err, text)
	}
	return s
}

const summed = "format:\n  line t\n  repeat t:\n    line n\nconstraints:\n  1 <= t, n <= 1000\n  sum(n) <= 5000\n"

func TestCPSATAgreesOnExamplesConcurrently(t *testing.T) {
	solver := startCPSAT(t)
	var group conc.WaitGroup
	defer group.Wait()
	for _, archive := range archives(t) {
		cases := examples(t, archive)
		group.Go(func() {
			for _, e := range cases {
				want := anonymous(Saturate(t.Context(), e.spec, e.opts))
				e.opts.Solver = solver
				if diff := cmp.Diff(want, anonymous(Saturate(t.Context(), e.spec, e.opts))); diff != "" {
					t.Errorf("%s (-embedded +cpsat):\n%s", e.name, diff)
				}
			}
		})
	}
}

func TestCPSATLifeCycle(t *testing.T) {
	solver := startCPSAT(t)
	opts := Options{Solver: solver}
	if solver.Version() == "" {
		t.Error("no version")
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Saturate(cancelled, parseSpec(t, summed), opts); !errors.Is(err, context.Canceled) {
		t.Errorf("with a cancelled context: %v", err)
	}
	for text, want := range map[string]string{
		summed: "cpsat",
		"format:\n  line n\nconstraints:\n  1 <= n <= 9\n":                                   "rule",
		"format:\n  line a b\nconstraints:\n  1 <= a < b <= 10^30\n":                         "embedded",
		"format:\n  line a b x y\nconstraints:\n  1 <= a < b <= 10^30\n  1 <= x < y <= 10\n": "cpsat+embedded",
	} {
		boundaries, err := Saturate(t.Context(), parseSpec(t, text), opts)
		if err != nil || boundaries[0].Solver != want {
			t.Errorf("%s: got %s want solver %s", text, describe(boundaries, err), want)
		}
	}
	if err := solver.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Saturate(t.Context(), parseSpec(t, summed), opts); err == nil || !strings.Contains(err.Error(), "worker stopped") {
		t.Errorf("after Close: %v", err)
	}
}

func TestStartCPSATNamesWhatIsWrong(t *testing.T) {
	interpreter := func(body string) string {
		path := filepath.Join(t.TempDir(), "python")
		if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body+"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		return path
	}
	if _, err := StartCPSAT(t.Context(), filepath.Join(t.TempDir(), "absent")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("with no interpreter: %v", err)
	}
	if _, err := StartCPSAT(t.Context(), interpreter("echo out of order >&2; exit 1")); err == nil || !strings.Contains(err.Error(), "out of order") {
		t.Errorf("with a broken interpreter: %v", err)
	}
	testPython(t)
	_, err := StartCPSAT(t.Context(), interpreter(`exec "$STAB_TEST_PYTHON" -I -S "$@"`)) // -S hides the installed packages
	if !errors.Is(err, ErrNoORTools) || !strings.Contains(err.Error(), "pip install ortools") {
		t.Errorf("without ortools: %v", err)
	}
}
