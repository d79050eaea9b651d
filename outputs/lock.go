package outputs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/gofrs/flock"
)

// The locks of a directory. The system frees them when their process dies, so none is ever stale.
const (
	// lockName is held by a process that has the directory alone, or shared by shards.
	lockName = ".lock"
	// locksDir has a lock under each shard's label, one for each piece of work that is done once, and turnLock.
	locksDir = ".locks"
	// turnLock is held briefly, to change the manifest, move parts, or take or probe another lock.
	turnLock = "turn"

	lockPoll = 100 * time.Millisecond
)

// newLock opens its file for reading and writing, which NFS demands for the two kinds of lock.
func newLock(path string) *flock.Flock {
	return flock.New(path, flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
}

func (d *Dir) lockError(err error) error {
	return fmt.Errorf("locking %s, which needs a writable file system with flock: %w", d.Path, err)
}

// inTurn runs work while no other process does.
func (d *Dir) inTurn(work func() error) error {
	turn := newLock(d.path(locksDir, turnLock))
	if err := turn.Lock(); err != nil {
		return d.lockError(err)
	}
	return errors.Join(work(), turn.Unlock())
}

// acquire takes the locks that are held until Close. It must be called in turn.
func (d *Dir) acquire() error {
	running, err := d.runningShards()
	if err != nil {
		return err
	}
	for _, other := range running {
		switch {
		case other == d.shard || !d.shard.Shares():
			return fmt.Errorf("another stab process is writing to %s, as shard %s", d.Path, other)
		case other.Count != d.shard.Count:
			return fmt.Errorf("another stab process is writing to %s, as shard %s; the number of shards can change only when all have stopped", d.Path, other)
		}
	}
	if !d.shard.Shares() {
		return d.hold(d.path(lockName), (*flock.Flock).TryLock)
	}
	if err := d.hold(d.path(lockName), (*flock.Flock).TryRLock); err != nil {
		return err
	}
	return d.hold(d.path(locksDir, d.shard.label()), (*flock.Flock).TryLock)
}

func (d *Dir) hold(path string, try func(*flock.Flock) (bool, error)) error {
	lock := newLock(path)
	if locked, err := try(lock); err != nil {
		return d.lockError(err)
	} else if !locked {
		return fmt.Errorf("another stab process is writing to %s", d.Path)
	}
	d.locks = append(d.locks, lock)
	return nil
}

// isHeld must be called in turn, or its own brief hold could turn a writer away.
func isHeld(path string) (bool, error) {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	free, err := probe.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return !free, errors.Join(err, probe.Unlock())
}

// Shards lists the shards that have ever opened the directory.
func (d *Dir) Shards() ([]Shard, error) {
	entries, err := os.ReadDir(d.path(locksDir))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var shards []Shard
	for _, entry := range entries {
		if s := labelled(entry.Name()); s.Shares() {
			shards = append(shards, s)
		}
	}
	return shards, err
}

func (d *Dir) runningShards() ([]Shard, error) {
	shards, err := d.Shards()
	return slices.DeleteFunc(shards, func(s Shard) bool {
		held, fault := isHeld(d.path(locksDir, s.label()))
		err = errors.Join(err, fault)
		return !held
	}), err
}

// Writers lists the processes that hold the directory now. It changes nothing there.
func (d *Dir) Writers() (writers []Shard, err error) {
	turn := flock.New(d.path(locksDir, turnLock), flock.SetFlag(os.O_RDONLY))
	if err := turn.RLock(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, d.lockError(err)
	}
	defer func() { err = errors.Join(err, turn.Unlock()) }()
	if alone, err := isHeld(d.path(lockName)); err != nil || alone {
		return []Shard{{}}, err
	}
	return d.runningShards()
}

// Alone runs work while no other shard runs work of that name. Commits that a shard left
// half done when it died are completed first, so that work sees all that was done before it.
func (d *Dir) Alone(ctx context.Context, name string, work func() error) (err error) {
	if !d.shard.Shares() {
		return work()
	}
	lock := newLock(d.path(locksDir, "once-"+name))
	if _, err := lock.TryLockContext(ctx, lockPoll); ctx.Err() != nil {
		return errors.Join(ctx.Err(), lock.Unlock())
	} else if err != nil {
		return d.lockError(err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	if err := d.Update(d.recoverCommits); err != nil {
		return err
	}
	return work()
}
