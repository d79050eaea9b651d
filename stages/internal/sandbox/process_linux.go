package sandbox

import (
	"bytes"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	pollInterval  = 20 * time.Millisecond
	maxrssUnit    = 1 << 10
	descriptorDir = "/proc/self/fd"
	clockTick     = 10 * time.Millisecond
)

// executable names the running binary, even after its file has been replaced.
func executable() (string, error) { return "/proc/self/exe", nil }

// measure reads the usage of a program. If it may fork, that is all of the launcher's descendants, which include
// the program's orphans. A process that vanishes meanwhile counts as nothing.
func measure(pid int, mayFork bool) usage {
	queue := []int{pid}
	if mayFork {
		if all := children(os.Getpid()); len(all) > 0 {
			queue = all
		}
	}
	var total usage
	for i := 0; i < len(queue) && total.tasks <= maxTasks; i++ {
		u := measureProcess(queue[i])
		total.cpu += u.cpu
		total.resident += u.resident
		total.tasks += u.tasks
		if mayFork {
			queue = append(queue, children(queue[i])...)
		}
	}
	return total
}

func measureProcess(pid int) usage {
	u := readStat("/proc/" + strconv.Itoa(pid))
	if u.resident == 0 && u.tasks > 1 {
		// The main thread has exited, and only the others show the memory.
		for _, thread := range threads(pid) {
			u.resident = max(u.resident, readStat(thread).resident)
		}
	}
	return u
}

func readStat(dir string) usage {
	// Field numbers as in proc(5). The first two end with the last parenthesis.
	const first, utime, stime, cutime, cstime, numThreads, rss = 3, 14, 15, 16, 17, 20, 24
	data, err := os.ReadFile(dir + "/stat")
	fields := strings.Fields(string(data[bytes.LastIndexByte(data, ')')+1:]))
	if err != nil || len(fields) <= rss-first {
		return usage{}
	}
	field := func(number int) int64 {
		value, _ := strconv.ParseInt(fields[number-first], 10, 64) // The kernel prints these as integers.
		return value
	}
	return usage{
		cpu:      time.Duration(field(utime)+field(stime)+field(cutime)+field(cstime)) * clockTick,
		resident: field(rss) * int64(os.Getpagesize()),
		tasks:    int(field(numThreads)),
	}
}

// threads returns the /proc folders of a process's threads; none if it is gone.
func threads(pid int) []string {
	dir := "/proc/" + strconv.Itoa(pid) + "/task/"
	entries, _ := os.ReadDir(dir)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = dir + entry.Name()
	}
	return paths
}

func children(pid int) []int {
	var pids []int
	for _, thread := range threads(pid) {
		list, _ := os.ReadFile(thread + "/children") // A thread that is gone has none.
		for word := range strings.FieldsSeq(string(list)) {
			if child, err := strconv.Atoi(word); err == nil {
				pids = append(pids, child)
			}
		}
	}
	return pids
}

// killStrays ends what a program left behind, and returns the CPU time that it used. Confined children cannot leave
// the program's group. Unconfined ones can, but the launcher is a subreaper and inherits them one generation at a time.
func killStrays(group int) time.Duration {
	const patience = 5 * time.Second
	kill(-group)
	var cpu time.Duration
	for start := time.Now(); time.Since(start) < patience; {
		var rusage syscall.Rusage
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, &rusage)
		switch {
		case errors.Is(err, syscall.ECHILD):
			return cpu
		case pid > 0:
			cpu += cpuTime(&rusage)
		default:
			for _, child := range children(os.Getpid()) {
				kill(child)
			}
			time.Sleep(time.Millisecond)
		}
	}
	return cpu
}
