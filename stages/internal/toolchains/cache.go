package toolchains

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	cacheBytes = 2 << 30
	// An entry used this recently may be in use by some process, and is never pruned.
	cacheGrace = time.Hour
	recordName = "build.json"
)

// cache keeps compiled programs, a folder each. An entry appears and disappears by a rename, so processes can
// share a cache without locks. Its modification time is that of its last use.
type cache struct {
	dir   string
	limit int64

	mu sync.Mutex
	// busy has a channel for each entry that a goroutine is looking up or building, closed when it is done.
	busy map[string]chan struct{}
	// unchecked is the number of bytes added since the last pruning.
	unchecked int64
}

func openCache(dir string, limit int64) (*cache, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// The first addition prunes, so a run that compiles nothing never pays for it.
	c := &cache{dir: dir, limit: limit, busy: map[string]chan struct{}{}, unchecked: limit}
	return c, os.MkdirAll(dir, 0o700)
}

func cacheKey(parts ...string) string {
	var text []byte
	for _, part := range parts {
		text = fmt.Appendf(text, "%d:%s", len(part), part)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:16])
}

// get returns an entry's folder and record. If there is none, fill is given an empty folder to make it in.
func (c *cache) get(ctx context.Context, key string, fill func(dir string) (build, error)) (string, build, error) {
	done, err := c.claim(ctx, key)
	if err != nil {
		return "", build{}, err
	}
	defer done()
	dir := filepath.Join(c.dir, key)
	b, err := readRecord(dir)
	switch {
	case err == nil:
		return dir, b, touch(dir)
	case !errors.Is(err, fs.ErrNotExist):
		// A crash of the machine can leave a damaged entry.
		if err := c.evict(key); err != nil {
			return "", build{}, err
		}
	}
	b, err = c.add(key, fill)
	return dir, b, err
}

// claim waits until no other goroutine works on the key, so that a source is compiled once.
func (c *cache) claim(ctx context.Context, key string) (done func(), err error) {
	for {
		c.mu.Lock()
		finished, taken := c.busy[key]
		if !taken {
			finished = make(chan struct{})
			c.busy[key] = finished
		}
		c.mu.Unlock()
		if !taken {
			return func() {
				c.mu.Lock()
				defer c.mu.Unlock()
				delete(c.busy, key)
				close(finished)
			}, nil
		}
		select {
		case <-finished:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (c *cache) add(key string, fill func(dir string) (build, error)) (b build, err error) {
	staging, err := os.MkdirTemp(c.dir, key+".")
	if err != nil {
		return build{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	if b, err = fill(staging); err != nil || b.transient {
		return b, err
	}
	b.Bytes = compiledBytes(staging)
	record, err := json.Marshal(b)
	if err != nil {
		return b, err
	}
	if err := os.WriteFile(filepath.Join(staging, recordName), record, 0o600); err != nil {
		return b, err
	}
	size := diskUsage(staging)
	if err := c.publish(staging, key); err != nil {
		return b, err
	}
	return b, c.grew(size)
}

func (c *cache) publish(staging, key string) error {
	dir := filepath.Join(c.dir, key)
	err := os.Rename(staging, dir)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if _, err := readRecord(dir); err == nil {
		return nil // Another process was quicker.
	}
	// A cleaner of temporary files has emptied the folder and left it.
	if err := c.evict(key); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

func readRecord(dir string) (build, error) {
	var b build
	record, err := os.ReadFile(filepath.Join(dir, recordName))
	if err == nil {
		err = json.Unmarshal(record, &b)
	}
	if err == nil && b.Bytes != compiledBytes(dir) {
		err = errors.New("its files have changed")
	}
	return b, err
}

// compiledBytes counts a file that cannot be read as empty.
func compiledBytes(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != recordName {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

// touch records the use of an entry.
func touch(dir string) error {
	info, err := os.Stat(dir)
	if err != nil || time.Since(info.ModTime()) < time.Minute {
		return err
	}
	return os.Chtimes(dir, time.Time{}, time.Now())
}
