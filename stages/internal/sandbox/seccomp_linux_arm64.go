package sandbox

import "golang.org/x/sys/unix"

const architecture = unix.AUDIT_ARCH_AARCH64

// This architecture has none of the older calls.
var legacyHarmlessCalls, legacyRefusedCalls, legacyForkCalls []uint32

func openGuards() []guard { return []guard{openGuard(unix.SYS_OPENAT, 2)} }
