package sandbox

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// daemon starts a grandchild that tries to leave the session and keeps standard output open, and records the ids
// of both in the working folder. The program then sleeps for as many seconds as its argument says.
const daemon = `
main = os.getpid()
if os.fork() == 0:
    try: os.setsid()
    except OSError: pass
    if os.fork() == 0:
        with open('partial', 'w') as f: print(main, os.getpid(), file=f)
        os.rename('partial', 'pids')
        time.sleep(120)
    os._exit(0)
while not os.path.exists('pids'): time.sleep(0.005)
time.sleep(int(sys.argv[1]))`

func daemonCommand(t *testing.T, dir, seconds string) Command {
	t.Helper()
	c := python(t, daemon, seconds)
	c.Dir, c.Fork = dir, true
	return c
}

func awaitPIDs(t *testing.T, dir string) []string {
	t.Helper()
	path := filepath.Join(dir, "pids")
	eventually(t, "the program has started", func() bool { return exists(path) })
	text, err := os.ReadFile(path)
	must(t, err)
	return strings.Fields(string(text))
}

func anyAlive(pids []string) bool {
	for _, pid := range pids {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !bytes.Contains(stat, []byte(") Z ")) {
			return true
		}
	}
	return false
}

func TestNothingSurvivesARun(t *testing.T) {
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		dir := t.TempDir()
		output(t, s, daemonCommand(t, dir, "0"), nil)
		if anyAlive(awaitPIDs(t, dir)) {
			t.Error("the daemon is alive")
		}
	})
}

func TestNothingSurvivesCancellationOrClose(t *testing.T) {
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		for _, want := range []error{context.Canceled, errClosed} {
			ctx, cancel := context.WithCancel(t.Context())
			t.Cleanup(cancel)
			dir, ended := t.TempDir(), make(chan error, 1)
			command := daemonCommand(t, dir, "120")
			go func() {
				_, err := s.Run(ctx, command, nil, Limits{})
				ended <- err
			}()
			pids := awaitPIDs(t, dir)
			if errors.Is(want, errClosed) {
				must(t, s.Close())
			} else {
				cancel()
			}
			if err := <-ended; !errors.Is(err, want) || anyAlive(pids) {
				t.Errorf("got %v, want %v; survivors: %v", err, want, anyAlive(pids))
			}
		}
	})
}

func TestNothingSurvivesTheCallersDeath(t *testing.T) {
	const dirVariable, modeVariable = "STAB_TEST_VICTIM_DIR", "STAB_TEST_VICTIM_MODE"
	if dir := os.Getenv(dirVariable); dir != "" {
		mode, err := strconv.Atoi(os.Getenv(modeVariable))
		must(t, err)
		run(t, open(t, Mode(mode)), daemonCommand(t, dir, "120"), nil, Limits{})
		return
	}
	name := t.Name()
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		python(t, "") // Skips where the victim would.
		// A terminal or a scheduler signals the whole process group. SIGTERM stands for SIGINT and SIGHUP,
		// which the victim would ignore under nohup or in the background.
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
			dir, temp := t.TempDir(), t.TempDir()
			victim := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.run=^"+name+"$")
			victim.Env = append(os.Environ(), dirVariable+"="+dir, modeVariable+"="+strconv.Itoa(int(s.mode)), "TMPDIR="+temp)
			victim.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
			must(t, victim.Start())
			pids := awaitPIDs(t, dir)
			for _, launcher := range children(victim.Process.Pid) {
				pids = append(pids, strconv.Itoa(launcher))
			}
			must(t, syscall.Kill(-victim.Process.Pid, signal))
			_ = victim.Wait() // It reports the kill.
			eventually(t, "every process is gone", func() bool { return !anyAlive(pids) })
			if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
				t.Errorf("left behind after %v: %v, %v", signal, left, err)
			}
		}
	})
}

func TestAProgramDiesWithItsLauncherAndTheSandboxRecovers(t *testing.T) {
	s := open(t, Confined)
	output(t, s, python(t, "pass"), nil)
	launcher := s.idle[0].process.Process

	command := python(t, "print(os.getpid(), file=open('partial', 'w'), flush=True); os.rename('partial', 'pids'); time.sleep(120)")
	command.Dir = t.TempDir()
	ended := make(chan error, 1)
	go func() {
		_, err := s.Run(t.Context(), command, nil, Limits{})
		ended <- err
	}()
	pids := awaitPIDs(t, command.Dir)
	must(t, launcher.Kill())
	if err := <-ended; err == nil {
		t.Error("the run gave no error")
	}
	eventually(t, "the program is gone", func() bool { return !anyAlive(pids) })
	output(t, s, python(t, "pass"), nil)
}

func TestChildrenCountTowardsTheLimits(t *testing.T) {
	s := open(t, Confined)
	for work, want := range map[string]Status{"while True: pass": TimeLimit, "x = b'x' * (100 << 20)": MemoryLimit} {
		c := python(t, "if os.fork() == 0:\n "+work+"\ntime.sleep(120)")
		c.Fork = true
		limits := Limits{CPU: time.Minute, Memory: 48 << 20}
		if want == TimeLimit {
			limits = Limits{CPU: 100 * time.Millisecond, Wall: time.Minute}
		}
		if r := run(t, s, c, nil, limits); r.Status != want || r.WallLimited {
			t.Errorf("%s: got %s (%s)", work, r.Status, r.Reason)
		}
	}
}

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 100<<20)
	s := open(t, Confined)
	if r := run(t, s, Command{Args: []string{"/bin/true"}}, nil, Limits{}); r.PeakKB > 3<<10 {
		t.Errorf("true peaked at %d KB", r.PeakKB)
	}
	if r := run(t, s, python(t, "b'x' * (40 << 20)"), nil, Limits{}); r.PeakKB < 40<<10 || r.PeakKB > 60<<10 {
		t.Errorf("40 MiB in Python peaked at %d KB", r.PeakKB)
	}
	runtime.KeepAlive(ballast)
}

func TestManyRunsUnderALowOpenFileLimit(t *testing.T) {
	const workers, runsEach = 4, 250
	descriptors := func(pid int) int {
		entries, err := os.ReadDir("/proc/" + strconv.Itoa(pid) + "/fd")
		must(t, err)
		return len(entries)
	}
	output(t, open(t, Confined), Command{Args: []string{"/bin/true"}}, nil) // The runtime opens its poller.
	before := descriptors(os.Getpid())

	var original syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_NOFILE, &original))
	must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: original.Max}))
	t.Cleanup(func() { must(t, syscall.Setrlimit(syscall.RLIMIT_NOFILE, &original)) })

	s := open(t, Confined)
	var group sync.WaitGroup
	for range workers {
		group.Go(func() {
			for i := range runsEach {
				word := strconv.Itoa(i)
				r, err := s.Run(t.Context(), Command{Args: []string{"/bin/echo", word}}, nil, Limits{})
				if err != nil || r.Status != OK || string(r.Stdout) != word+"\n" {
					t.Errorf("run %d: %q, %s, %v", i, r.Stdout, r.Reason, err)
					return
				}
			}
		})
	}
	group.Wait()
	for _, l := range s.idle {
		if n := descriptors(l.process.Process.Pid); n > 16 {
			t.Errorf("a launcher holds %d descriptors", n)
		}
	}
	must(t, s.Close())
	if after := descriptors(os.Getpid()); after > before {
		t.Errorf("%d descriptors before, %d after", before, after)
	}
}
