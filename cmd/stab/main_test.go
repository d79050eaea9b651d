package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"stab": main})
}

// TestScripts runs the files in testdata, which use stab as a user would.
func TestScripts(t *testing.T) {
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		t.Skip("python3 is not installed")
	}
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	cache := t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PYTHON", strings.TrimSpace(string(python)))
			env.Setenv("TOOLS_PYTHON", os.Getenv("STAB_TEST_PYTHON"))
			env.Setenv("STAB_BIN", filepath.SplitList(env.Getenv("PATH"))[0])
			env.Setenv("TESTDATA", testdata)
			env.Setenv("XDG_CACHE_HOME", cache)
			return nil
		},
		Condition: func(string) (bool, error) { return os.Getenv("STAB_TEST_PYTHON") != "", nil }, // [tools]
		Cmds:      map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits runs a program and checks its exit status: exits 2 stab run --bad-flag.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}
