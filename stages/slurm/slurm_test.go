package slurm

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestShellReadsQuotedWordsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.StringOf(rapid.RuneFrom([]rune("a1 '\"\\$`()*?~#;&|<>{}!%=-\n\té"))), 1, 8).Draw(t, "words")
		echoed, err := exec.Command("sh", "-c", `printf '%s\0' `+Quote(words...)).Output()
		if got := strings.Split(strings.TrimSuffix(string(echoed), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}

func TestRanges(t *testing.T) {
	if got := Ranges([]int{0, 1, 2, 4, 6, 7, 10}); got != "0-2,4,6-7,10" {
		t.Errorf("got %s", got)
	}
}

// A site's wrapper that talks is one thing that scripts/test-slurm.sh cannot show.
func TestHalfAChainIsCancelled(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("PATH", bin)
	for name, script := range map[string]string{
		"sbatch":  `case $1 in --dependency=afterok:41) echo 'too large' >&2; exit 1;; esac; printf 'Welcome!\n41;alpha\n'`,
		"scancel": `echo "$@" >"$0.called"`,
	} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	_, err := Chain{Jobs: []Job{{Role: "first"}, {Role: "second"}}}.Submit(t.Context())
	cancelled, _ := os.ReadFile(filepath.Join(bin, "scancel.called"))
	if err == nil || !strings.Contains(err.Error(), "too large") || string(cancelled) != "--clusters=alpha 41\n" {
		t.Errorf("got %v, and %q was cancelled", err, cancelled)
	}
}
