package toolchains

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func newCache(t *testing.T, dir string, limit int64) *cache {
	t.Helper()
	c, err := openCache(dir, limit)
	must(t, err)
	return c
}

// fetch gets an entry of 100 KB, and reports whether it had to be built.
func fetch(t *testing.T, c *cache, name string) (dir string, built bool) {
	t.Helper()
	dir, _, err := c.get(t.Context(), cacheKey(name), func(dir string) (build, error) {
		built = true
		return build{}, os.WriteFile(filepath.Join(dir, "program"), make([]byte, 100<<10), 0o600)
	})
	must(t, err)
	return dir, built
}

func TestCachePrunesOnlyOldEntriesOfItsOwn(t *testing.T) {
	c := newCache(t, t.TempDir(), 350<<10)
	age := func(dir string, hours time.Duration) string {
		must(t, os.MkdirAll(dir, 0o700))
		must(t, os.Chtimes(dir, time.Time{}, time.Now().Add(-hours*time.Hour)))
		return dir
	}
	reused, _ := fetch(t, c, "reused")
	oldest, _ := fetch(t, c, "oldest")
	older, _ := fetch(t, c, "older")
	kept := map[string]bool{
		age(reused, 9): true, age(oldest, 5): false, age(older, 4): true,
		age(filepath.Join(c.dir, cacheKey("abandoned")+".1"), 2): false,
		age(filepath.Join(c.dir, "notes"), 99):                   true,
	}
	fetch(t, c, "reused")
	fetch(t, c, "new")
	for dir, want := range kept {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s: %v, want it kept: %v", dir, err, want)
		}
	}
}

func TestCacheRebuildsDamagedEntries(t *testing.T) {
	c := newCache(t, t.TempDir(), cacheBytes)
	dir, _ := fetch(t, c, "a")
	record := filepath.Join(dir, recordName)
	for _, damage := range []func() error{
		func() error { return os.Truncate(record, 0) },
		func() error { return os.Remove(record) },
	} {
		must(t, damage())
		if _, built := fetch(t, c, "a"); !built {
			t.Error("a damaged entry was used")
		}
		if _, built := fetch(t, c, "a"); built {
			t.Error("the entry was not repaired")
		}
	}
}

func TestCacheToleratesAnotherProcessWinningTheRace(t *testing.T) {
	dir := t.TempDir()
	_, _, err := newCache(t, dir, cacheBytes).get(t.Context(), cacheKey("a"), func(string) (build, error) {
		fetch(t, newCache(t, dir, cacheBytes), "a")
		return build{}, nil
	})
	must(t, err)
	if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
		t.Errorf("the cache holds %v, %v", entries, err)
	}
}

func TestCacheForgetsFailuresOfTheMachine(t *testing.T) {
	c := newCache(t, t.TempDir(), cacheBytes)
	broken := errors.New("broken")
	if _, _, err := c.get(t.Context(), cacheKey("a"), func(string) (build, error) { return build{}, broken }); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
	_, _, err := c.get(t.Context(), cacheKey("a"), func(string) (build, error) { return interruption(Result{}), nil })
	must(t, err)
	if _, built := fetch(t, c, "a"); !built {
		t.Error("a failure was cached")
	}
}
