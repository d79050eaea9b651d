package llm

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// cache keeps one JSON file for each request, so that runs and shards can share it without locks.
type cache struct {
	// dir is empty when nothing is cached.
	dir   string
	scope string
}

func openCache(dir, endpoint, model string) (cache, error) {
	if dir != "" {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return cache{}, fmt.Errorf("opening the reply cache: %w", err)
		}
	}
	return cache{dir, fmt.Sprintf("%q %q ", endpoint, model)}, nil
}

func (c cache) path(key string) string {
	name := fmt.Sprintf("%x", sha256.Sum256([]byte(c.scope+key)))
	return filepath.Join(c.dir, name[:2], name+".json")
}

// get fills in value. An entry that cannot be read is a miss, and will be written again.
func (c cache) get(key string, value any) bool {
	if c.dir == "" {
		return false
	}
	data, err := os.ReadFile(c.path(key))
	return err == nil && json.Unmarshal(data, value) == nil
}

func (c cache) put(key string, value any) error {
	if c.dir == "" {
		return nil
	}
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.path(key)), 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(c.path(key), data, 0o666)
}

// remember caches a value. Failing to is fatal: the run would pay for replies and keep none.
func (c *Client) remember(key string, value any) error {
	if err := c.cache.put(key, value); err != nil {
		return c.stop("writing the reply cache: " + err.Error())
	}
	return nil
}
