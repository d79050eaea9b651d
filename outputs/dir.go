package outputs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

const (
	lockName   = ".lock"
	stagingDir = ".staging"
)

// Dir is a run directory.
type Dir struct {
	Path     string
	Manifest Manifest

	lock *flock.Flock
}

// Open opens an existing run directory for reading.
func Open(path string) (*Dir, error) {
	d := &Dir{Path: path}
	err := d.readManifest()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a run directory: it has no %s", path, manifestName)
	}
	return d, err
}

// Create opens a run directory for writing, making it if need be, and completes any
// commit that was interrupted. Only one process at a time can hold it, until Close.
func Create(path string) (*Dir, error) { return CreateFor(RunJob, path) }

// CreateFor is Create for any job. It refuses the directory of another.
func CreateFor(job Job, path string) (*Dir, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	if err := refuseForeign(path); err != nil {
		return nil, err
	}
	d := &Dir{Path: path, lock: flock.New(filepath.Join(path, lockName))}
	if locked, err := d.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	} else if !locked {
		return nil, fmt.Errorf("another stab process is writing to %s", path)
	}
	if err := d.prepare(job); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

// refuseForeign keeps a run out of a folder that holds something else.
func refuseForeign(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == manifestName }) {
		_, err := Open(path)
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			return fmt.Errorf("%s is not a run directory and already holds %s; choose a new or empty folder", path, entry.Name())
		}
	}
	return nil
}

func (d *Dir) prepare(job Job) error {
	if err := os.MkdirAll(d.path(stagingDir), 0o777); err != nil {
		return err
	}
	if err := d.readManifest(); errors.Is(err, fs.ErrNotExist) {
		d.Manifest = Manifest{FormatVersion: FormatVersion, Job: job, Stages: map[string]StageRecord{}}
		if err := d.SaveManifest(); err != nil {
			return err
		}
	} else if err != nil {
		return err
	}
	if d.Manifest.Job != job {
		return fmt.Errorf("%s holds the results of stab %s, not of stab %s; choose another --out", d.Path, d.Manifest.Job, job)
	}
	if err := d.recoverCommits(); err != nil {
		return err
	}
	return d.typeEmptyTables()
}

// Close lets another process write to the directory.
func (d *Dir) Close() error {
	if d.lock == nil {
		return nil
	}
	return d.lock.Unlock()
}

func (d *Dir) path(names ...string) string {
	return filepath.Join(d.Path, filepath.Join(names...))
}
