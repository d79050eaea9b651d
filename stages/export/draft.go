package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// draft is an export in the making, in a hidden folder on the target's file system.
type draft struct {
	// The entries of hidden are moved to parent at the end.
	hidden, parent string
	// path stands for the target until then.
	path string
}

func newDraft(target string, oneFile bool) (draft, error) {
	if target == "" {
		return draft{}, errors.New("the export has no target path")
	}
	target = filepath.Clean(target)
	parent, name := filepath.Dir(target), filepath.Base(target)
	switch _, err := os.Lstat(target); {
	case errors.Is(err, fs.ErrNotExist):
		if err := os.MkdirAll(parent, 0o777); err != nil {
			return draft{}, err
		}
	case err != nil:
		return draft{}, err
	default:
		if entries, err := os.ReadDir(target); oneFile || err != nil {
			return draft{}, occupied(target)
		} else if len(entries) > 0 {
			return draft{}, occupied(filepath.Join(target, entries[0].Name()))
		}
		// An empty folder is filled, not replaced: it may be a mount point, or the working directory.
		parent, name = target, ""
	}
	hidden, err := os.MkdirTemp(parent, ".stab-export-")
	return draft{hidden: hidden, parent: parent, path: filepath.Join(hidden, name)}, err
}

func occupied(path string) error {
	return fmt.Errorf("%s: %w; export to a new path or an empty folder", path, fs.ErrExist)
}

// publish moves the export into place, unless something has appeared there in the meantime.
func (d draft) publish() error {
	entries, err := os.ReadDir(d.hidden)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := filepath.Join(d.parent, entry.Name())
		if _, err := os.Lstat(path); err == nil {
			return occupied(path)
		}
	}
	for _, entry := range entries {
		if err := os.Rename(filepath.Join(d.hidden, entry.Name()), filepath.Join(d.parent, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func (d draft) discard() error { return os.RemoveAll(d.hidden) }

// create makes a new file and its folders.
func create(path string) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}
