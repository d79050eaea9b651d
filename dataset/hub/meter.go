package hub

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// plainInterval is the least time between lines where there is no terminal to draw a bar on.
const plainInterval = 30 * time.Second

// meter shows the advance of several downloads. It counts the bytes written to it.
type meter struct {
	client *Client
	bar    *progressbar.ProgressBar
	// waiting says, once, that another process has the work in hand.
	waiting func()

	mutex           sync.Mutex
	start, lastLine time.Time
	// total is -1 if it is not known. done includes what was there already, and received does not.
	total, done, received int64
}

func newMeter(c *Client, repo Repo, paths []string, total int64) *meter {
	now := time.Now()
	m := &meter{client: c, start: now, lastLine: now, total: total}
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
	if f, ok := c.Progress.(*os.File); ok && term.IsTerminal(int(f.Fd())) && total != 0 {
		m.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(f), progressbar.OptionSetDescription(fmt.Sprintf("%-10s", "hub")),
			progressbar.OptionShowBytes(true), progressbar.OptionShowCount(), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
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
	switch {
	case m.bar != nil:
		_ = m.bar.Set64(m.done)
	case time.Since(m.lastLine) < plainInterval:
	case m.total < 0:
		m.lastLine = time.Now()
		m.client.say("%s so far", megabytes(m.done))
	default:
		m.lastLine = time.Now()
		m.client.say("%s of %s", megabytes(m.done), megabytes(m.total))
	}
}

func (m *meter) finish(succeeded bool) {
	if m.bar != nil {
		_ = m.bar.Clear()
	}
	if !succeeded {
		return
	}
	text := fmt.Sprintf("downloaded %s in %.1fs", megabytes(m.received), time.Since(m.start).Seconds())
	if m.done > m.received {
		text += fmt.Sprintf("; %s was in the cache", megabytes(m.done-m.received))
	}
	m.client.say("%s", text)
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
