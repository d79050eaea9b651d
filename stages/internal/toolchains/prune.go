package toolchains

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// entryName matches what the cache makes: a key, with a suffix while it is being built or removed.
var entryName = regexp.MustCompile(`^([0-9a-f]{32})(\.\d+)?$`)

// grew prunes the cache whenever it has grown by an eighth of its limit.
func (c *cache) grew(bytes int64) error {
	c.mu.Lock()
	c.unchecked += bytes
	due := c.unchecked >= c.limit/8
	if due {
		c.unchecked = 0
	}
	c.mu.Unlock()
	if !due {
		return nil
	}
	return c.prune()
}

// prune removes abandoned builds, and the least recently used entries beyond the limit.
func (c *cache) prune() error {
	entries, err := os.ReadDir(c.dir)
	if err != nil {
		return err
	}
	var infos []fs.FileInfo
	for _, entry := range entries {
		// Another process may remove entries meanwhile.
		if info, err := entry.Info(); err == nil && info.IsDir() && entryName.MatchString(info.Name()) {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	var errs []error
	for _, info := range infos {
		total += diskUsage(filepath.Join(c.dir, info.Name()))
		unfinished := filepath.Ext(info.Name()) != ""
		if (unfinished || total > c.limit) && time.Since(info.ModTime()) > cacheGrace {
			errs = append(errs, c.evict(info.Name()))
		}
	}
	return errors.Join(errs...)
}

// evict renames an entry before removing it, so that nobody finds half of it.
func (c *cache) evict(name string) error {
	key := entryName.FindStringSubmatch(name)[1]
	doomed := filepath.Join(c.dir, fmt.Sprintf("%s.%d", key, rand.Uint64()))
	if err := os.Rename(filepath.Join(c.dir, name), doomed); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(doomed)
}

// diskUsage estimates the space that a folder takes. What cannot be read counts as nothing.
func diskUsage(dir string) int64 {
	const block = 4 << 10
	var total int64
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil {
			if info, err := entry.Info(); err == nil {
				total += max(info.Size(), block)
			}
		}
		return nil
	})
	return total
}
