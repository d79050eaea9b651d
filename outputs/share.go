package outputs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Share adds content from another store. Where the file system has hard links, it takes no space.
func (s Store) Share(from Store, hash string) error {
	if isHash(hash) {
		target := s.dir.path(s.name(hash))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.Link(from.dir.path(from.name(hash)), target); err == nil || errors.Is(err, fs.ErrExist) {
			return nil
		}
	}
	content, err := from.Get(hash)
	if err == nil {
		_, err = s.Put(content)
	}
	return err
}
