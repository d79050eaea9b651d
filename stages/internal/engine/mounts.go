package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// localLockOptions are those with which NFS and Lustre grant a lock without asking other machines.
var localLockOptions = []string{"nolock", "local_lock=all", "local_lock=flock", "localflock"}

// warnOfLocalLocks says nothing where the mounts cannot be read, as outside Linux.
func (r *Runner) warnOfLocalLocks() {
	mounts, mountsErr := os.ReadFile("/proc/self/mounts")
	path, absErr := filepath.Abs(r.Out)
	path, linkErr := filepath.EvalSymlinks(path)
	if mountsErr != nil || absErr != nil || linkErr != nil {
		return
	}
	if option := localLockOption(string(mounts), path); option != "" {
		r.say("warning: %s is mounted with %s, so its locks hold on one machine alone; shards on several machines can damage it", r.Out, option)
	}
}

// localLockOption looks at the innermost mount that holds the path.
func localLockOption(mounts, path string) string {
	var innermost string
	var options []string
	for line := range strings.Lines(mounts) {
		fields := strings.Fields(line)
		if len(fields) < 4 {
			continue
		}
		point := strings.TrimSuffix(strings.ReplaceAll(fields[1], `\040`, " "), "/") + "/"
		if strings.HasPrefix(path+"/", point) && len(point) >= len(innermost) {
			innermost, options = point, strings.Split(fields[3], ",")
		}
	}
	if i := slices.IndexFunc(options, func(option string) bool { return slices.Contains(localLockOptions, option) }); i >= 0 {
		return options[i]
	}
	return ""
}
