package sandbox

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	rootPrefix = "stab-sandbox-"
	// A younger root may be between its creation and its lock.
	sweepAge      = time.Minute
	maxDirEntries = 1000
)

// root holds all the scratch folders of a Sandbox. Its lock shows that the owner is alive.
type root struct {
	path string
	lock *os.File
}

func newRoot(parent string) (*root, error) {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return nil, err
	}
	// A view's mounts are found again by their real paths.
	if parent, err = filepath.EvalSymlinks(parent); err != nil {
		return nil, err
	}
	path, err := os.MkdirTemp(parent, rootPrefix)
	if err != nil {
		return nil, err
	}
	lock, err := os.Open(path)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	// On a file system without locks, sweep cannot take one either, and leaves the folder alone.
	tryLock(lock)
	return &root{path: path, lock: lock}, nil
}

func (r *root) remove() error {
	return errors.Join(removeAll(r.path), r.lock.Close())
}

func tryLock(f *os.File) bool {
	return unix.Flock(int(f.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}

// sweep removes this user's abandoned roots. What it cannot remove must not stop a run, and is tried next time.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), rootPrefix) {
			continue
		}
		info, err := entry.Info()
		if err != nil || !ownedByUser(info) || time.Since(info.ModTime()) < sweepAge {
			continue
		}
		dir, err := os.Open(filepath.Join(parent, entry.Name()))
		if err != nil {
			continue
		}
		if tryLock(dir) {
			_ = removeAll(dir.Name())
		}
		release(dir)
	}
}

func ownedByUser(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}

// removeAll also removes folders that a program made unreadable or read-only.
func removeAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	// Whatever this walk fails to unlock, the second attempt reports.
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(path)
}

// clearDir leaves path as an empty folder.
func clearDir(path string) error {
	if entries, err := os.ReadDir(path); err == nil && len(entries) == 0 {
		return nil
	}
	if err := removeAll(path); err != nil {
		return err
	}
	return os.Mkdir(path, 0o700)
}

// overfull reports whether a folder holds too many bytes or entries. One that hides its contents counts as full.
func overfull(path string, limit int64) bool {
	var size, entries int64
	errFull := errors.New("full")
	return filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR) {
			return nil // The program is still at work.
		} else if err != nil {
			return err
		}
		if entries++; !info.IsDir() {
			size += info.Size()
		}
		if size > limit || entries > maxDirEntries {
			return errFull
		}
		return nil
	}) != nil
}
