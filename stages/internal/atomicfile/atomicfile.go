// Package atomicfile writes files that readers see complete or not at all.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, and makes its folder if need be.
func Write(path string, data []byte) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	draft := filepath.Join(folder, ".draft-"+rand.Text())
	err := os.WriteFile(draft, data, 0o666)
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		if leftover := os.Remove(draft); !errors.Is(leftover, fs.ErrNotExist) {
			return errors.Join(err, leftover)
		}
	}
	return err
}
