package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/parquet-go/parquet-go"
	"golang.org/x/sys/unix"

	"stab/outputs"
)

var killSeed = flag.Uint64("kill-seed", 8, "chooses where TestNothingIsLost kills runs")

// workshop runs stab on a few small problems, with Python as the only language.
type workshop struct {
	*testing.T
	// path is the PATH of stab, and env the rest of its environment.
	path string
	env  []string
}

func newWorkshop(t *testing.T) workshop {
	t.Helper()
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		t.Skip("python3 is not installed")
	}
	w := workshop{T: t, path: t.TempDir(), env: append(os.Environ(), "XDG_CACHE_HOME="+t.TempDir())}
	w.check(os.Symlink(strings.TrimSpace(string(python)), filepath.Join(w.path, "python3")))
	return w
}

func (w workshop) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workshop) command(out string, more ...string) *exec.Cmd {
	args := []string{"run", "--data", filepath.Join("testdata", "small.jsonl"), "--tests", "1", "--out", out}
	cmd := exec.Command("stab", append(args, more...)...)
	cmd.Env = append(slices.Clone(w.env), "PATH="+w.path)
	return cmd
}

func (w workshop) finish(out string, more ...string) {
	w.Helper()
	if said, err := w.command(out, more...).CombinedOutput(); err != nil {
		w.Fatalf("%v:\n%s", err, said)
	}
}

// interrupt sends the signal when the process has made or moved so many files in its staging folder,
// which puts it in the midst of a write. It reports false if the process finished first.
func (w workshop) interrupt(cmd *exec.Cmd, staging string, events int, signal syscall.Signal) bool {
	w.Helper()
	w.check(os.MkdirAll(staging, 0o777))
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	w.check(err)
	watcher := os.NewFile(uintptr(fd), "inotify")
	defer watcher.Close()
	_, err = unix.InotifyAddWatch(fd, staging, unix.IN_CREATE|unix.IN_MOVED_TO|unix.IN_DELETE)
	w.check(err)
	var said bytes.Buffer
	cmd.Stderr = &said
	w.check(cmd.Start())
	go func() {
		oneEvent := make([]byte, unix.SizeofInotifyEvent+47) // Too short for two, which take 32 bytes or more each.
		for range events {
			if _, err := watcher.Read(oneEvent); err != nil {
				return
			}
		}
		_ = cmd.Process.Signal(signal) // It may have finished.
	}()
	err = cmd.Wait()
	if err != nil && cmd.ProcessState.Exited() && !strings.Contains(said.String(), "interrupted") {
		w.Fatalf("%v:\n%s", err, &said)
	}
	return err != nil
}

// untimed are the columns that no clock decides, in the tables that have others.
var untimed = map[string][]string{
	"timings":          {"stage", "problem_id"},
	"tests":            {"problem_id", "test_id", "kind", "validity", "sha256", "bytes"},
	"solutions":        {"problem_id", "solution_id", "language"},
	"runs":             {"problem_id", "solution_id", "test_id", "kind", "verdict"},
	"slots":            {"problem_id", "solution_id", "test_id"},
	"scores":           {"language", "metric", "slots"},
	"time_limit_finds": {"problem_id"},
}

// tables reads a run as sorted lines, timings aside.
func (w workshop) tables(out string) []string {
	w.Helper()
	var lines []string
	for _, table := range outputs.RunJob.Schemas() {
		parts, err := filepath.Glob(filepath.Join(out, table.Name, "*"))
		w.check(err)
		for _, part := range parts {
			rows, err := parquet.ReadFile[any](part)
			w.check(err)
			for _, row := range rows {
				columns, _ := row.(map[string]any)
				if repeat, has := columns["repeat"]; has && (repeat != int64(0) || strings.Contains(fmt.Sprint(columns["kind"]), "null")) {
					continue // Which runs are repeated depends on their times.
				}
				for name := range columns {
					if kept, timed := untimed[table.Name]; timed && !slices.Contains(kept, name) {
						delete(columns, name)
					}
				}
				line, err := json.Marshal(columns)
				w.check(err)
				lines = append(lines, table.Name+string(line))
			}
		}
	}
	for _, store := range []string{"inputs", "expected"} {
		files, err := filepath.Glob(filepath.Join(out, store, "*", "*"))
		w.check(err)
		for _, file := range files {
			lines = append(lines, store+"/"+filepath.Base(file))
		}
	}
	slices.Sort(lines)
	return lines
}

func (w workshop) expect(want []string, out string) {
	w.Helper()
	if diff := cmp.Diff(want, w.tables(out)); diff != "" {
		w.Errorf("the tables differ from those of an undisturbed run:\n%s", diff)
	}
}

func TestNothingIsLost(t *testing.T) {
	w := newWorkshop(t)
	undisturbed := t.TempDir()
	w.finish(undisturbed)
	want := w.tables(undisturbed)
	if !slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "scores{") }) {
		t.Fatalf("the undisturbed run has no scores: %q", want)
	}
	signals := []syscall.Signal{syscall.SIGKILL, syscall.SIGKILL, syscall.SIGTERM, syscall.SIGINT}
	const mostKills = 200

	t.Run("killed", func(t *testing.T) {
		w, out, random := workshop{t, w.path, w.env}, t.TempDir(), rand.New(rand.NewPCG(*killSeed, 1))
		kills := 0
		for ; kills < mostKills; kills++ {
			cmd := w.command(out, "--jobs", fmt.Sprint(1+random.IntN(3)))
			if !w.interrupt(cmd, filepath.Join(out, ".staging"), 1+random.IntN(8+kills/3), signals[random.IntN(len(signals))]) {
				break
			}
		}
		if t.Logf("%d kills", kills); kills == 0 {
			t.Error("no run was killed")
		}
		w.finish(out)
		w.expect(want, out)
	})

	t.Run("killed shards of changing number", func(t *testing.T) {
		w, out, random := workshop{t, w.path, w.env}, t.TempDir(), rand.New(rand.NewPCG(*killSeed, 2))
		for range 8 {
			count := 2 + random.IntN(2)
			index := random.IntN(count)
			staging := filepath.Join(out, ".staging", fmt.Sprintf("%04dof%04d", index, count))
			w.interrupt(w.command(out, "--shard", fmt.Sprint(index, "/", count)), staging, 1+random.IntN(30), signals[random.IntN(len(signals))])
		}
		w.finish(out)
		w.expect(want, out)
	})

	t.Run("full disk", func(t *testing.T) {
		w, disk, out := workshop{t, w.path, w.env}, t.TempDir(), t.TempDir()
		// The disk grows after each failure, so that it fills at one point after another.
		const script = `disk=$1 copy=$2 path=$3; shift 3
			mount -t tmpfs -o size=4k none "$disk" || exit 77
			for size in $(seq 12 44 900); do
				PATH=$path "$@" >/dev/null && exec cp -r "$disk/." "$copy"
				mount -o remount,size=${size}k "$disk"
			done
			exit 1`
		run := w.command(disk)
		cmd := exec.Command("sh", slices.Concat([]string{"-c", script, "sh", disk, out, w.path, run.Path}, run.Args[1:])...)
		cmd.Env = w.env
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		said, err := cmd.CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() == 77) {
			t.Skipf("a small file system cannot be mounted here: %v: %s", err, said)
		}
		stops, explained := bytes.Count(said, []byte("stab: ")), bytes.Count(said, []byte("; make room"))
		if t.Logf("%d stops", stops); err != nil || stops < 5 || explained != stops {
			t.Fatalf("%v after %d stops, %d of them put down to the disk:\n%s", err, stops, explained, said)
		}
		w.expect(want, out)
	})
}
