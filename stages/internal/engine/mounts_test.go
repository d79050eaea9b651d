package engine

import "testing"

func TestLocalLocksAreNoticed(t *testing.T) {
	const mounts = `/dev/sda1 / ext4 rw,relatime 0 0
mds@tcp:/fs /scratch lustre rw,localflock,lazystatfs 0 0
nas:/home /scratch/good nfs4 rw,local_lock=none 0 0
nas:/old /my\040data nfs rw,nolock,local_lock=all 0 0
`
	for path, want := range map[string]string{
		"/home/run": "", "/scratch": "localflock", "/scratch/run": "localflock", "/scratchy": "", "/scratch/good/run": "", "/my data/run": "nolock",
	} {
		if got := localLockOption(mounts, path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}
