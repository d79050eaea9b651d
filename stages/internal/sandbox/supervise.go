package sandbox

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// usage is a reading of a running program and its descendants.
type usage struct {
	cpu      time.Duration
	resident int64
	tasks    int
}

// exit is what the kernel says of a process that has ended.
type exit struct {
	status syscall.WaitStatus
	rusage syscall.Rusage
	at     time.Time
	err    error
}

// supervise runs a job, and returns when none of its processes is left.
func (s *server) supervise(j job, streams []*os.File) (outcome, error) {
	start := time.Now()
	pid, err := s.spawner.spawn(j, streams)
	if err != nil {
		return outcome{}, err
	}
	exited := make(chan exit, 1)
	go func() { exited <- wait(pid) }()

	w := watch{job: j, pid: pid, streams: streams}
	e, stopped := w.until(exited, s.orders)
	strayCPU := killStrays(pid)
	setupCPU, err := s.spawner.finish()
	if err = errors.Join(err, e.err); err != nil {
		return outcome{}, err
	}
	if stopped == notStopped {
		stopped = w.checkFiles()
	}
	return outcome{
		Stopped: stopped,
		Wait:    e.status,
		CPU:     max(cpuTime(&e.rusage)-setupCPU, 0) + strayCPU,
		Wall:    e.at.Sub(start),
		Peak:    max(e.rusage.Maxrss*maxrssUnit, w.peak),
	}, nil
}

func wait(pid int) exit {
	var e exit
	for {
		if _, err := syscall.Wait4(pid, &e.status, 0, &e.rusage); !errors.Is(err, syscall.EINTR) {
			e.at, e.err = time.Now(), os.NewSyscallError("wait4", err)
			return e
		}
	}
}

func cpuTime(r *syscall.Rusage) time.Duration { return time.Duration(r.Utime.Nano() + r.Stime.Nano()) }

// kill ends a process, or with a negative id a group. It can fail only if there is nothing left to end.
func kill(pid int) { _ = syscall.Kill(pid, syscall.SIGKILL) }

// watch polls a running program for the limits that the kernel does not enforce by itself.
type watch struct {
	job     job
	pid     int
	streams []*os.File
	peak    int64
}

// until waits for the program to exit, and kills it when it breaks a limit or any order arrives.
func (w *watch) until(exited <-chan exit, orders <-chan order) (exit, stop) {
	ticker := time.NewTicker(w.job.interval())
	defer ticker.Stop()
	deadline := time.NewTimer(w.job.Limits.Wall)
	defer deadline.Stop()

	stopped := notStopped
	for stopped == notStopped {
		select {
		case e := <-exited:
			return e, notStopped
		case <-orders:
			stopped = cancelled
		case <-deadline.C:
			stopped = overWall
		case <-ticker.C:
			stopped = w.check()
		}
	}
	kill(-w.pid)
	kill(w.pid) // It may not have made its group yet.
	return <-exited, stopped
}

func (w *watch) check() stop {
	u := measure(w.pid, w.job.mayFork())
	w.peak = max(w.peak, u.resident)
	switch {
	case u.tasks > maxTasks:
		return overTasks
	case u.resident > w.job.Limits.Memory:
		return overMemory
	case u.cpu > w.job.Limits.CPU:
		return overCPU
	}
	return w.checkFiles()
}

func (w *watch) checkFiles() stop {
	switch {
	case larger(w.streams[1], w.job.Limits.Output):
		return overStdout
	case larger(w.streams[2], w.job.fileBytes()):
		return overStderr
	case overfull(w.job.Dir, w.job.dirBytes()):
		return overDir
	}
	return notStopped
}

func larger(f *os.File, limit int64) bool {
	info, err := f.Stat()
	return err == nil && info.Mode().IsRegular() && info.Size() > limit
}
