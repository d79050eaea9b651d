package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// Without Landlock, a program's root is a view: a read-only tree that holds only what it may read, and its working
// folder. The launcher mounts it in a user namespace of its own, which needs no privileges.

const (
	// passOnly lets a program go through a folder, but not list it.
	passOnly = 0o111
	maxLinks = 40
)

// ownNamespaces makes a launcher able to mount, as the same user.
func ownNamespaces(attributes *syscall.SysProcAttr) {
	attributes.Cloneflags = unix.CLONE_NEWUSER | unix.CLONE_NEWNS
	attributes.UidMappings = []syscall.SysProcIDMap{{ContainerID: os.Geteuid(), HostID: os.Geteuid(), Size: 1}}
	attributes.GidMappings = []syscall.SysProcIDMap{{ContainerID: os.Getegid(), HostID: os.Getegid(), Size: 1}}
	attributes.AmbientCaps = []uintptr{unix.CAP_SYS_ADMIN, unix.CAP_SYS_CHROOT, unix.CAP_DAC_OVERRIDE}
}

// view is the folder on which it is mounted.
type view string

func (v view) at(path string) string { return filepath.Join(string(v), path) }

func (v view) mount(j job) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return os.NewSyscallError("make mounts private", err)
	}
	if err := unix.Mount("tmpfs", string(v), "tmpfs", unix.MS_NOSUID, "mode=0111"); err != nil {
		return os.NewSyscallError("mount a tmpfs", err)
	}
	// Debian's programs reach each other through the links in /etc/alternatives.
	wanted := slices.Concat([]string{j.Dir, j.Args[0], os.DevNull, "/etc/alternatives"}, systemPaths, j.Read)
	real := make([]string, len(wanted))
	for i, path := range wanted {
		var err error
		if real[i], err = v.copyPath(path); err != nil {
			return err
		}
	}
	if err := v.linkSelf(filepath.Join("/", real[1])); err != nil {
		return err
	}
	dir := real[0]
	var bound []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(real))) {
		if path == "" || path != dir && slices.ContainsFunc(bound, func(outer string) bool { return strings.HasPrefix(path, outer+"/") }) {
			continue
		}
		if err := unix.Mount(path, v.at(path), "", unix.MS_BIND|unix.MS_REC, ""); err != nil {
			return &os.PathError{Op: "mount", Path: path, Err: err}
		}
		bound = append(bound, path)
	}
	return v.seal(v.at(dir))
}

// linkSelf stands in for /proc/self. The loader finds a program's libraries by exe, and the child mounts its own descriptors.
func (v view) linkSelf(program string) error {
	faults := []error{os.MkdirAll(v.at(descriptorDir), passOnly)}
	for link, target := range map[string]string{
		"/proc/self/exe": program, "/dev/fd": descriptorDir, "/dev/stdin": "fd/0", "/dev/stdout": "fd/1", "/dev/stderr": "fd/2",
	} {
		faults = append(faults, os.Symlink(target, v.at(link)))
	}
	return errors.Join(faults...)
}

// copyPath makes the folders and links that lead to a path, and an empty one to mount it on.
// It returns the path without links, or "" for one that the launcher cannot reach.
func (v view) copyPath(path string) (string, error) {
	at, left := "/", strings.Split(path, "/")
	for links := 0; len(left) > 0; {
		next := filepath.Join(at, left[0])
		left = left[1:]
		info, err := os.Lstat(next)
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission), errors.Is(err, unix.ENOTDIR), links == maxLinks:
			return "", nil
		case err != nil:
		case info.IsDir():
			at, err = next, os.Mkdir(v.at(next), passOnly)
		case info.Mode()&fs.ModeSymlink == 0:
			at, err = next, os.WriteFile(v.at(next), nil, 0o400)
		default:
			var target string
			if target, err = os.Readlink(next); err == nil {
				err = os.Symlink(target, v.at(next))
			}
			if links, left = links+1, append(strings.Split(target, "/"), left...); filepath.IsAbs(target) {
				at = "/"
			}
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return at, nil
}

// seal makes every mount in the view read-only, but for the working folder, whose files cannot be executed instead.
func (v view) seal(dir string) error {
	table, err := os.ReadFile("/proc/self/mountinfo")
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(table)) {
		// The fifth field is the mount point, with octal escapes.
		point, err := strconv.Unquote(`"` + strings.ReplaceAll(strings.Fields(line)[4], `"`, `\"`) + `"`)
		if err != nil {
			return fmt.Errorf("read /proc/self/mountinfo: %q: %w", line, err)
		}
		if !strings.HasPrefix(point+"/", string(v)+"/") {
			continue
		}
		var stat unix.Statfs_t
		if err = unix.Statfs(point, &stat); err == nil {
			// A namespace may not lift the flags that it has inherited. These have the same values in both calls.
			flags := uintptr(stat.Flags)&(unix.MS_RDONLY|unix.MS_NODEV|unix.MS_NOEXEC) | unix.MS_NOSUID
			if point == dir {
				flags |= unix.MS_NOEXEC | unix.MS_NODEV
			} else {
				flags |= unix.MS_RDONLY
			}
			err = unix.Mount("", point, "", unix.MS_REMOUNT|unix.MS_BIND|flags, "")
		}
		if err != nil {
			return &os.PathError{Op: "seal", Path: point, Err: err}
		}
	}
	return nil
}

func (v view) unmount() error {
	return os.NewSyscallError("unmount", unix.Unmount(string(v), unix.MNT_DETACH))
}
