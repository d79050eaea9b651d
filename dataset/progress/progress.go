// Package progress shows how far work has come: a bar on a terminal, and now and then a line elsewhere.
package progress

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

// Reporter is for one goroutine at a time. A failure to show progress is no reason to stop, and is ignored.
type Reporter struct {
	w               io.Writer
	bar             *progressbar.ProgressBar
	start, lastLine time.Time
}

// New starts on work that is counted in bytes, or else in items. The total is -1 if it is not known.
func New(w io.Writer, label string, total int64, inBytes bool) *Reporter {
	r := &Reporter{w: w, start: time.Now(), lastLine: time.Now()}
	if wrapper, ok := w.(interface{ Unwrap() io.Writer }); ok { // The bar needs its control characters.
		w = wrapper.Unwrap()
	}
	if f, ok := w.(*os.File); ok && term.IsTerminal(int(f.Fd())) && total != 0 {
		r.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(fmt.Sprintf("%-10s", label)),
			progressbar.OptionShowBytes(inBytes), progressbar.OptionShowCount(), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true), progressbar.OptionClearOnFinish())
	}
	return r
}

// Show moves the bar or, if a line is due, prints the one that line returns.
func (r *Reporter) Show(done, total int64, line func() string) {
	switch {
	case r.bar != nil:
		if total >= 0 && total != r.bar.GetMax64() {
			r.bar.ChangeMax64(total)
		}
		_ = r.bar.Set64(done)
	case time.Since(r.lastLine) >= plainInterval && done != total && r.w != nil:
		r.lastLine = time.Now()
		_, _ = fmt.Fprintln(r.w, line())
	}
}

// Seconds is the time since the work began.
func (r *Reporter) Seconds() float64 { return time.Since(r.start).Seconds() }

// Clear takes the bar away.
func (r *Reporter) Clear() {
	if r.bar != nil {
		_ = r.bar.Finish()
		_ = r.bar.Clear() // Finish leaves a bar that had nothing to count.
	}
}
