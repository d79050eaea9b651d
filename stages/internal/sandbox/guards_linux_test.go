package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// targets makes the files, listeners and process that a guard protects, and names them to Python.
func targets(t *testing.T) (variables, readable string) {
	t.Helper()
	dir := t.TempDir()
	secret, readable := filepath.Join(dir, "secret"), filepath.Join(dir, "readable")
	must(t, os.WriteFile(secret, []byte("secret"), 0o600))
	must(t, os.WriteFile(readable, []byte("readable"), 0o600))

	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	must(t, err)
	stream, err := net.Listen("unix", filepath.Join(dir, "s"))
	must(t, err)
	datagram, err := net.ListenPacket("unixgram", filepath.Join(dir, "d"))
	must(t, err)
	abstract, err := net.Listen("unix", "@"+dir)
	must(t, err)

	bystander := exec.Command("sleep", "600")
	bystander.Env = []string{"KEY=secret"}
	must(t, bystander.Start())
	t.Cleanup(func() {
		for _, listener := range []interface{ Close() error }{tcp, udp, stream, datagram, abstract} {
			must(t, listener.Close())
		}
		must(t, bystander.Process.Kill())
		_ = bystander.Wait() // It reports the kill.
	})
	port := func(a net.Addr) string { return strings.TrimPrefix(a.String(), "127.0.0.1:") }
	return fmt.Sprintf("folder, secret, readable, tcp, udp, pid = %q, %q, %q, %s, %s, %d\n",
		dir, secret, readable, port(tcp.Addr()), port(udp.LocalAddr()), bystander.Process.Pid), readable
}

// Each action is also run with the sandbox off, to show that nothing but the guard stops it.
func TestGuards(t *testing.T) {
	const prelude = `
import ctypes, fcntl, resource, signal
from socket import *
def system_call(*args):
    if ctypes.CDLL(None, use_errno=True).syscall(*map(ctypes.c_long, args)) < 0:
        raise OSError(ctypes.get_errno(), 'refused')
`
	actions := []string{
		"open(secret).read()",
		"os.listdir(folder)",
		"open(f'/proc/{pid}/environ').read()",
		"open(f'/proc/{pid}/cmdline').read()",
		"os.readlink(f'/proc/{pid}/cwd')",
		"open(folder + '/new', 'w')",
		"os.mkdir(folder + '/new-folder')",
		"open(readable, 'a')",
		"os.open(readable, os.O_RDONLY | os.O_TRUNC)",
		"os.truncate(secret, 0)",
		"os.chmod(secret, 0o644)",
		"os.fchmod(os.open(readable, os.O_RDONLY), 0o644)",
		"os.chown(secret, os.getuid(), os.getgid())",
		"os.utime(secret)",
		"os.link(secret, folder + '/link')",
		"os.symlink(secret, 'link')",
		"os.rename(readable, folder + '/moved')",
		"os.remove(secret)",
		"socket().connect(('127.0.0.1', tcp))",
		"socket(AF_INET, SOCK_DGRAM).sendto(b'x', ('127.0.0.1', udp))",
		"socket(AF_UNIX).connect(folder + '/s')",
		"socket(AF_UNIX).connect('\\0' + folder)",
		"socketpair(AF_UNIX, SOCK_DGRAM)[0].sendto(b'x', folder + '/d')",
		"socketpair(AF_UNIX, SOCK_DGRAM)[0].connect(folder + '/d')",
		"os.kill(pid, signal.SIGCONT)",
		fmt.Sprintf("system_call(%d, pid, pid, signal.SIGCONT)", unix.SYS_TGKILL),
		fmt.Sprintf("system_call(%d, pid, 0)", unix.SYS_PIDFD_OPEN),
		"fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
		"resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
		"os.setpriority(os.PRIO_PROCESS, pid, 19)",
		fmt.Sprintf("system_call(%d, %d, 0)", unix.SYS_PRCTL, unix.PR_SET_PDEATHSIG),
		"os.memfd_create('unmetered')",
		"os.fork() or os._exit(0)",
		"os.posix_spawn('/bin/true', ['true'], {})",
	}
	// The machine's own policy may forbid these too, so they are tried under confinement only.
	privileged := []string{
		fmt.Sprintf("system_call(%d, %d, pid, 0, 0)", unix.SYS_PTRACE, unix.PTRACE_SEIZE),
		fmt.Sprintf("system_call(%d, %d)", unix.SYS_UNSHARE, unix.CLONE_NEWUSER),
		"os.setxattr(secret, 'user.note', b'x')",
		"resource.setrlimit(resource.RLIMIT_CPU, (-1, -1))",
	}
	const tryEach = `
for action in sys.argv[1:]:
    try: eval(action); print('allowed')
    except (OSError, ValueError) as error: print('refused', error)`

	for mode, want := range map[Mode]string{Confined: "refused", namespaced: "refused", Off: "allowed"} {
		tried := actions
		if mode != Off {
			tried = slices.Concat(privileged, actions)
		}
		variables, readable := targets(t)
		command := python(t, prelude+variables+"open(readable).read()"+tryEach, tried...)
		command.Read = append(command.Read, readable)
		answers := strings.Split(output(t, open(t, mode), command, nil), "\n")
		if len(answers) != len(tried) {
			t.Fatalf("got %d answers to %d actions", len(answers), len(tried))
		}
		for i, answer := range answers {
			if !strings.HasPrefix(answer, want) {
				t.Errorf("%s: %s, want %s", tried[i], answer, want)
			}
		}
	}
}

func TestFilteredProgramsReachFilesButNoSocket(t *testing.T) {
	variables, _ := targets(t)
	got := output(t, open(t, Filtered), python(t, variables+`
import socket, subprocess
print(subprocess.check_output(['/bin/cat', secret], text=True))
try: socket.socket().connect(('127.0.0.1', tcp))
except OSError: print('refused')`), nil)
	if got != "secret\nrefused" {
		t.Errorf("the program printed %q", got)
	}
}

func TestProgramsMayActOnThemselves(t *testing.T) {
	output(t, open(t, Confined), python(t, `
import resource, signal, threading
seen = []
signal.signal(signal.SIGUSR1, lambda *_: seen.append(1))
os.kill(os.getpid(), signal.SIGUSR1)
resource.setrlimit(resource.RLIMIT_STACK, (1 << 24, 1 << 24))
threading.stack_size(1 << 30)
thread = threading.Thread(target=seen.append, args=[2])
thread.start(); thread.join()
open(os.devnull, 'w').write('x')
assert seen == [1, 2]`), nil)
}

func TestInheritedDescriptorsAreHidden(t *testing.T) {
	// A shell's redirections arrive like this, without close-on-exec.
	fd, err := unix.Open(t.TempDir(), unix.O_RDONLY, 0)
	must(t, err)
	high, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD, 50)
	must(t, err)
	defer release(os.NewFile(uintptr(fd), "low"), os.NewFile(uintptr(high), "high"))
	const script = `
for fd in range(128):
    try: os.fstat(fd); print(fd, end=' ')
    except OSError: pass`
	if got := output(t, open(t, Confined), python(t, script), nil); got != "0 1 2" {
		t.Errorf("open descriptors: %s", got)
	}
}

func TestTasksAreBounded(t *testing.T) {
	count := strconv.Itoa(maxTasks + 5)
	threads := python(t, `
import threading
threading.stack_size(1 << 18)
for _ in range(int(sys.argv[1])): threading.Thread(target=time.sleep, args=[60]).start()`, count)
	processes := python(t, "for _ in range(int(sys.argv[1])):\n if os.fork() == 0: break\ntime.sleep(60)", count)
	processes.Fork = true
	inEachMode(t, func(t *testing.T, s *Sandbox) {
		for _, c := range []Command{threads, processes} {
			if r := run(t, s, c, nil, Limits{}); r.Status != RuntimeError || !strings.Contains(r.Reason, "threads and processes") {
				t.Errorf("got %s (%s)", r.Status, r.Reason)
			}
		}
	})
}

// Inside the sandbox, the calls that confine fail as they do on a kernel that lacks them.
func TestOpenFailsWithoutConfinement(t *testing.T) {
	if os.Getenv("STAB_TEST_INSIDE") != "" {
		_, err := Open(Confined)
		fmt.Println(err)
		return
	}
	self, err := os.Executable()
	must(t, err)
	const raceDetectorsMappings = 1 << 48
	got := output(t, open(t, Confined), Command{
		Args: []string{self, "-test.run=^" + t.Name() + "$"}, Env: []string{"STAB_TEST_INSIDE=1", "GOMAXPROCS=2"},
		Reserve: raceDetectorsMappings,
	}, nil)
	if !strings.Contains(got, "seccomp filters are not available") || !strings.Contains(got, "--sandbox off") {
		t.Errorf("Open gave: %s", got)
	}
}

// Root and other users meet different checks in the kernel, so root runs all the tests again as nobody.
func TestAsAnotherUser(t *testing.T) {
	const nobody = 65534
	if os.Geteuid() != 0 {
		t.Skip("the tests are running as an ordinary user already")
	}
	dir, err := os.MkdirTemp("", "nobody-") // The parent of t.TempDir is closed to other users.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(dir)) })
	if err := os.Chown(dir, nobody, nobody); err != nil {
		t.Skipf("there is no other user: %v", err)
	}
	binary, err := os.ReadFile("/proc/self/exe")
	must(t, err)
	path := filepath.Join(dir, "sandbox.test")
	must(t, os.WriteFile(path, binary, 0o755))

	child := exec.CommandContext(t.Context(), path, "-test.v")
	child.Dir, child.Env = dir, []string{"PATH=/usr/local/bin:/usr/bin:/bin", "TMPDIR=" + dir}
	child.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	log, err := child.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	if !strings.Contains(string(log), "--- PASS: TestGuards") {
		t.Skipf("the guards could not be tested as nobody:\n%s", log)
	}
}
