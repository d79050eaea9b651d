package engine

import (
	"fmt"

	"stab/dataset/progress"
)

// stageMeter counts one stage's outcomes.
type stageMeter struct {
	*progress.Reporter
	stage                                 string
	total, resumed, done, failed, skipped int64
}

func (m *stageMeter) add(o outcome) {
	m.done++
	switch {
	case o.resumed:
		m.resumed++
	case o.failed:
		m.failed++
	case o.skipped:
		m.skipped++
	}
	// What was done earlier took no time, and would spoil the estimate of what is left.
	m.Show(m.done-m.resumed, m.total-m.resumed, m.line)
}

func (m *stageMeter) line() string {
	text := fmt.Sprintf("%-10s %d/%d in %.1fs", m.stage, m.done, m.total, m.Seconds())
	for _, part := range []struct {
		count int64
		what  string
	}{{m.resumed, "done earlier"}, {m.failed, "failed"}, {m.skipped, "skipped"}} {
		if part.count > 0 {
			text += fmt.Sprintf(", %d %s", part.count, part.what)
		}
	}
	return text
}
