package hub

import (
	"fmt"
	"sync"

	"stab/dataset/progress"
)

// meter shows the advance of several downloads. It counts the bytes written to it.
type meter struct {
	client *Client
	*progress.Reporter
	// waiting says, once, that another process has the work in hand.
	waiting func()

	mutex sync.Mutex
	// total is -1 if it is not known. done includes what was there already, and received does not.
	total, done, received int64
}

func newMeter(c *Client, repo Repo, paths []string, total int64) *meter {
	m := &meter{client: c, total: total}
	m.waiting = sync.OnceFunc(func() { c.say("waiting for another process that is downloading the same file") })
	what := paths[0]
	if len(paths) > 1 {
		what = fmt.Sprint(len(paths), " files")
	}
	if total < 0 {
		c.say("downloading parts of %s from %s", what, repo)
	} else {
		c.say("downloading %s (%s) from %s", what, megabytes(total), repo)
	}
	m.Reporter = progress.New(c.Progress, "hub", total, true)
	return m
}

func (m *meter) Write(p []byte) (int, error) {
	m.advance(int64(len(p)), int64(len(p)))
	return len(p), nil
}

// skip counts bytes that need no download or, if negative, that need another.
func (m *meter) skip(bytes int64) { m.advance(bytes, 0) }

func (m *meter) advance(done, received int64) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done += done
	m.received += received
	m.Show(m.done, m.total, func() string {
		if m.total < 0 {
			return megabytes(m.done) + " so far"
		}
		return megabytes(m.done) + " of " + megabytes(m.total)
	})
}

func (m *meter) finish(succeeded bool) {
	m.Clear()
	if !succeeded {
		return
	}
	text := fmt.Sprintf("downloaded %s in %.1fs", megabytes(m.received), m.Seconds())
	if m.done > m.received {
		text += fmt.Sprintf("; %s was in the cache", megabytes(m.done-m.received))
	}
	m.client.say("%s", text)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
