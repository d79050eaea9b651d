package toolchains

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"stab/dataset"
)

// failingCompiler returns toolchains whose g++ says complaint and fails whenever an argument matches a shell pattern.
func failingCompiler(t *testing.T) (tc *Toolchains, fail func(pattern, complaint string)) {
	t.Helper()
	tc = openWith(t, Options{Unconfined: true}, dataset.Python)
	path := filepath.Join(t.TempDir(), "compiler.sh")
	tc.languages[dataset.CPP] = &cpp{box: tc.box, cache: tc.cache, installation: installation{Tool: Tool{Path: path}}}
	return tc, func(pattern, complaint string) {
		script := "#!/bin/sh\ncase \"$*\" in *" + pattern + "*) echo '" + complaint + "' >&2; exit 1;; esac\n: >" + cppBinary + "\n"
		must(t, os.WriteFile(path, []byte(script), 0o700)) //nolint:gosec // It is a program.
	}
}

func TestFaultsOfTheMachineAreNotRemembered(t *testing.T) {
	for _, step := range []string{"c++-header", "probe.cpp", cppSource} {
		for _, complaint := range []string{"fatal error: No space left on device", "cc1plus: out of memory allocating 64 bytes"} {
			tc, fail := failingCompiler(t)
			fail(step, complaint)
			if _, err := tc.Compile(t.Context(), dataset.CPP, ""); err == nil || errors.Is(err, ErrUnavailable) {
				t.Errorf("%s at %s: got %v", complaint, step, err)
			}
			fail("nothing-fails", "")
			if _, err := tc.Compile(t.Context(), dataset.CPP, ""); err != nil {
				t.Errorf("after %s at %s: %v", complaint, step, err)
			}
		}
	}
}

func TestABrokenCompilerIsTriedOnce(t *testing.T) {
	tc, fail := failingCompiler(t)
	fail("probe.cpp", "cannot find -lstdc++")
	for _, source := range []string{"first", "second"} {
		if _, err := tc.Compile(t.Context(), dataset.CPP, source); !errors.Is(err, ErrUnavailable) {
			t.Errorf("%s: got %v", source, err)
		}
		fail("nothing-fails", "")
	}
}
