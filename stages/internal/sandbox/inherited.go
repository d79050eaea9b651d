package sandbox

import (
	"fmt"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// LowLimits describes the hard limits of this process that are below what ordinary programs get. Programs inherit them.
var LowLimits = sync.OnceValue(func() (low []string) {
	usual := job{Limits: Limits{CPU: time.Minute, Memory: 256 << 20}}
	for _, l := range []struct {
		resourceLimit
		flag string
		unit uint64
	}{
		{resourceLimit{unix.RLIMIT_STACK, uint64(usual.Limits.Memory)}, "s", 1 << 10},
		{resourceLimit{unix.RLIMIT_AS, usual.addressSpace()}, "v", 1 << 10},
		{resourceLimit{unix.RLIMIT_DATA, usual.addressSpace()}, "d", 1 << 10},
		{resourceLimit{unix.RLIMIT_FSIZE, uint64(usual.fileBytes())}, "f", 1 << 10},
		{resourceLimit{unix.RLIMIT_CPU, usual.cpuSeconds()}, "t", 1},
		{resourceLimit{unix.RLIMIT_NOFILE, maxOpenFiles}, "n", 1},
		{resourceLimit{unix.RLIMIT_NPROC, 2 * maxTasks}, "u", 1},
	} {
		var inherited unix.Rlimit
		if unix.Getrlimit(l.resource, &inherited) == nil && inherited.Max < l.value {
			low = append(low, fmt.Sprintf("ulimit -H%s is %d, below %d", l.flag, inherited.Max/l.unit, l.value/l.unit))
		}
	}
	return low
})
