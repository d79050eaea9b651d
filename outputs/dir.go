package outputs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// stagingDir holds files that are being written. Each shard has a folder of its own in it.
const stagingDir = ".staging"

// LogsDir holds the output of Slurm's jobs. It must be there before the first of them makes the run directory.
const LogsDir = "slurm"

// Dir is a run directory.
type Dir struct {
	Path     string
	Manifest Manifest

	shard Shard
	locks []*flock.Flock
	// saved is the manifest as it was last read or written.
	saved []byte
}

// Open opens an existing run directory for reading.
func Open(path string) (*Dir, error) {
	d := &Dir{Path: path}
	err := d.readManifest()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noManifestError(path)
	}
	return d, err
}

// noManifestError is an fs.ErrNotExist.
type noManifestError string

func (e noManifestError) Error() string {
	return fmt.Sprintf("%s is not a run directory: it has no %s", string(e), manifestName)
}

func (noManifestError) Unwrap() error { return fs.ErrNotExist }

// Create opens a job's directory for writing, making it if need be, and completes any commit that was
// interrupted. It refuses the directory of another job. The zero Shard holds it alone, until Close. Any other
// shares it with the shards of its Count, and tables and ledgers that are read through it leave out their rows.
func Create(job Job, path string, shard Shard) (*Dir, error) {
	if err := os.MkdirAll(path, 0o777); err != nil {
		return nil, err
	}
	if err := refuseForeign(path); err != nil {
		return nil, err
	}
	d := &Dir{Path: path, shard: shard}
	if err := os.MkdirAll(d.path(locksDir), 0o777); err != nil {
		return nil, err
	}
	if err := d.inTurn(func() error { return d.prepare(job) }); err != nil {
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
	// The manifest is looked for after the listing, since another shard may be making the directory now.
	if _, err := os.Stat(filepath.Join(path, manifestName)); err == nil {
		_, err := Open(path)
		return err
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && entry.Name() != LogsDir {
			return fmt.Errorf("%s is not a run directory and already holds %s; choose a new or empty folder", path, entry.Name())
		}
	}
	return nil
}

func (d *Dir) prepare(job Job) error {
	if err := d.acquire(); err != nil {
		return err
	}
	if err := os.MkdirAll(d.staging(), 0o777); err != nil {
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
	if err := d.settle(d.staging()); err != nil {
		return err
	}
	if err := d.recoverCommits(); err != nil {
		return err
	}
	return d.typeEmptyTables()
}

// Close lets another process write to the directory.
func (d *Dir) Close() (err error) {
	for _, lock := range d.locks {
		err = errors.Join(err, lock.Unlock())
	}
	d.locks = nil
	return err
}

func (d *Dir) staging() string {
	if d.shard.Shares() {
		return d.path(stagingDir, d.shard.label())
	}
	return d.path(stagingDir)
}

func (d *Dir) path(names ...string) string {
	return filepath.Join(d.Path, filepath.Join(names...))
}
