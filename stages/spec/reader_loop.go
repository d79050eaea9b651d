package spec

import (
	"bytes"
	"math"
	"slices"
)

// loop is a compiled Repeat.
type loop struct {
	Loop
	count *formula
	body  []step

	// run counts the times that the loop has started, and pass the passes of this run, from 1.
	run, pass int64

	beforeRun, beforePass []func()
	afterPass, afterRun   []check
}

func (l *loop) read(r *reader) bool {
	count, ok := l.passes(r)
	if !ok {
		return false
	}
	l.run++
	for _, prepare := range l.beforeRun {
		prepare()
	}
	for l.pass = 1; l.pass <= count && (l.count != nil || !l.ended(r)); l.pass++ {
		for _, prepare := range l.beforePass {
			prepare()
		}
		at, next := r.at, r.next
		if !r.steps(l.body) || len(l.afterPass) > 0 && !r.apply(l.afterPass) {
			return false
		}
		if r.next == next && (!l.InLine || r.at == at) {
			if r.emptyPasses++; r.emptyPasses > maxEmptyPasses {
				return r.misfit("a repeat goes on without reading anything")
			}
		}
	}
	return r.fault == nil && r.apply(l.afterRun)
}

func (l *loop) passes(r *reader) (int64, bool) {
	if l.count == nil {
		return math.MaxInt64, true
	}
	if n, ok := l.count.quick(); ok && n >= 0 {
		return n, true
	}
	n, err := l.count.exact()
	if err != nil {
		return 0, r.misfit("%v", err)
	}
	if !n.IsInt() || n.Sign() < 0 || !n.Num().IsInt64() {
		return 0, r.misfit("%s is not a possible count", l.count.describe())
	}
	return n.Num().Int64(), true
}

// ended reports whether a loop without a count is over, and takes its sentinel.
func (l *loop) ended(r *reader) bool {
	exhausted := r.next >= r.last
	if l.InLine {
		exhausted = r.at >= r.end
	}
	if len(l.Sentinel) == 0 {
		return exhausted
	}
	if exhausted {
		r.misfit("the closing %s is missing", countText(l.Repeat)[len("until "):])
		return true
	}
	if l.InLine {
		return l.takeClosingTokens(r)
	}
	r.openLine()
	if l.takeClosingTokens(r) && r.at == r.end {
		return true
	}
	r.reopenLine()
	return false
}

func (l *loop) takeClosingTokens(r *reader) bool {
	from := r.at
	differs := slices.ContainsFunc(l.Sentinel, func(want string) bool {
		r.at = r.end - len(bytes.TrimLeft(r.input[r.at:r.end], " \t"))
		return string(r.token()) != want
	})
	if differs {
		r.at = from
	}
	return !differs
}
