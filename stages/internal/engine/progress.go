package engine

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// plainInterval is the least time between lines where there is no terminal to draw a bar on.
const plainInterval = 30 * time.Second

// progress shows one stage's advance. A failure to show it is no reason to stop, and is ignored.
type progress struct {
	w               io.Writer
	stage           string
	bar             *progressbar.ProgressBar
	start, lastLine time.Time

	total, resumed, done, failed, skipped int
}

func newProgress(w io.Writer, stage string, total int) *progress {
	now := time.Now()
	p := &progress{w: w, stage: stage, start: now, lastLine: now, total: total}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) && total > 0 {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(fmt.Sprintf("%-10s", stage)),
			progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	return p
}

func (p *progress) add(o outcome) {
	p.done++
	switch {
	case o.resumed:
		p.resumed++
	case o.failed:
		p.failed++
	case o.skipped:
		p.skipped++
	}
	switch {
	case p.bar != nil && o.resumed: // It took no time, and would spoil the estimate of what is left.
		p.bar.AddMax(-1)
	case p.bar != nil:
		_ = p.bar.Add(1)
	case time.Since(p.lastLine) >= plainInterval && p.done < p.total:
		p.lastLine = time.Now()
		p.line()
	}
}

func (p *progress) finish() {
	if p.bar != nil {
		_ = p.bar.Finish()
		_ = p.bar.Clear() // Finish leaves a bar that had nothing to count.
	}
	p.line()
}

func (p *progress) line() {
	text := fmt.Sprintf("%-10s %d/%d in %.1fs", p.stage, p.done, p.total, time.Since(p.start).Seconds())
	for _, part := range []struct {
		count int
		what  string
	}{{p.resumed, "done earlier"}, {p.failed, "failed"}, {p.skipped, "skipped"}} {
		if part.count > 0 {
			text += fmt.Sprintf(", %d %s", part.count, part.what)
		}
	}
	_, _ = fmt.Fprintln(p.w, text)
}
