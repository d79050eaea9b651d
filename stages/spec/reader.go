package spec

import (
	"bytes"
	"errors"
	"fmt"
	"math"
)

// maxEmptyPasses bounds the work on repeats whose passes read nothing.
const maxEmptyPasses = 1 << 20

// reader walks a plan over one input. Its methods return false once it has a fault.
type reader struct {
	input  []byte
	strict bool
	// see, if set, is told of each value and the offset of its end.
	see func(*slot, int)

	// at is within the current line, which without its trailing blanks is input[start:end].
	at, start, end int
	// next is where the following line starts, and last where the input's last token ends.
	next, last  int
	line        int
	emptyPasses int
	// afterReopened is what next was before reopenLine; 0 unless the line is reopened.
	afterReopened int

	fault *Fault
	doubt error
}

func (r *reader) run(p *plan) bool {
	p.reset(len(r.input))
	r.last = len(bytes.TrimRight(r.input, " \t\r\n"))
	if !r.steps(p.steps) || !r.apply(p.atEnd) {
		return false
	}
	for r.next < r.last {
		if r.openLine(); r.at < r.end {
			return r.misfit("expected the end of the input, found %s", excerpt(r.input[r.at:r.end]))
		}
	}
	return true
}

func (r *reader) misfit(format string, args ...any) bool {
	r.fault = &Fault{Line: r.line, Rule: -1, Problem: fmt.Sprintf(format, args...)}
	return false
}

func (r *reader) apply(checks []check) bool {
	for _, c := range checks {
		switch err := c.test(); {
		case err == nil:
		case !errors.Is(err, errUndecided):
			r.fault = &Fault{Line: r.line, Rule: c.rule, Problem: err.Error()}
			return false
		case r.doubt == nil:
			r.doubt = fmt.Errorf("line %d: %w", r.line, err)
		}
	}
	return true
}

func (r *reader) steps(steps []step) bool {
	for _, s := range steps {
		if !s.read(r) {
			return false
		}
	}
	return true
}

// openLine moves to the next line. Past the end of the input, lines are empty.
func (r *reader) openLine() {
	r.line++
	r.start, r.at = r.next, r.next
	if r.afterReopened > 0 { // A long line is not searched again for each empty array before it.
		r.next, r.afterReopened = r.afterReopened, 0
		return
	}
	r.end, r.next = len(r.input), len(r.input)
	if i := bytes.IndexByte(r.input[r.start:], '\n'); i >= 0 {
		r.end, r.next = r.start+i, r.start+i+1
	}
	for r.end > r.start && isBlank(r.input[r.end-1]) {
		r.end--
	}
}

// reopenLine makes the current line the next one again.
func (r *reader) reopenLine() { r.line, r.next, r.afterReopened = r.line-1, r.start, r.next }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

// separate moves to the start of the line's next token.
func (r *reader) separate() bool {
	if r.at > r.start && r.at < r.end && r.input[r.at] == ' ' {
		r.at++
	}
	for ; r.at < r.end && isBlank(r.input[r.at]); r.at++ {
		if r.strict {
			return r.misfit("%s", strayBlank(r.input[r.at], r.at-r.start+1))
		}
	}
	return true
}

// token takes the characters up to the next blank; none at the end of the line.
func (r *reader) token() []byte {
	rest := r.input[r.at:r.end]
	for i, c := range rest {
		if c <= ' ' && isBlank(c) {
			rest = rest[:i]
			break
		}
	}
	r.at += len(rest)
	return rest
}

func (r *reader) expected(what string, token []byte) bool {
	switch {
	case len(token) > 0:
		return r.misfit("expected %s, found %s", what, excerpt(token))
	case r.at >= r.last:
		return r.misfit("expected %s, found the end of the input", what)
	}
	return r.misfit("expected %s, found the end of the line", what)
}

// step is a compiled Node.
type step interface{ read(r *reader) bool }

type lineStep struct{ body []step }

func (l lineStep) read(r *reader) bool {
	r.openLine()
	switch {
	case !r.steps(l.body):
		return false
	case r.at == r.end:
		return true
	case r.at == r.start && len(l.body) > 0: // Inputs often leave out the line of an empty array.
		r.reopenLine()
		return true
	}
	return r.misfit("expected the end of the line, found %s", excerpt(bytes.TrimSpace(r.input[r.at:r.end])))
}

type literalStep string

func (l literalStep) read(r *reader) bool {
	if !r.separate() {
		return false
	}
	token := r.token()
	return string(token) == string(l) || r.expected(excerpt(string(l)), token)
}

// fieldStep is one place where a variable is read.
type fieldStep struct {
	slot       *slot
	mayBeEmpty bool
	// low and high are the tightest of the constant bounds, which need testing only outside them.
	low, high int64
	bounds    []check
	checks    []check
}

func newFieldStep(s *slot) *fieldStep {
	return &fieldStep{slot: s, low: math.MinInt64, high: math.MaxInt64}
}

func (f *fieldStep) read(r *reader) bool {
	if !r.separate() {
		return false
	}
	s := f.slot
	var token []byte
	if s.Type == Text {
		token, r.at = r.input[r.at:r.end], r.end
	} else {
		token = r.token()
	}
	value, ok := parseValue(token, s.Type)
	if !ok || len(token) == 0 && !f.mayBeEmpty {
		return r.expected(s.describe(), token)
	}
	s.set(value, s.innermost)
	for _, h := range s.histories {
		h.entries = append(h.entries, entry{value, s.index})
	}
	if r.see != nil {
		r.see(s, r.at)
	}
	within := value.small && f.low <= value.n && value.n <= f.high
	return (within || r.apply(f.bounds)) && (len(f.checks) == 0 || r.apply(f.checks))
}

type choiceStep struct {
	tag     *fieldStep
	options map[string][]step
	// wanted describes the tags for a message.
	wanted string
}

func (c *choiceStep) read(r *reader) bool {
	if !c.tag.read(r) {
		return false
	}
	tag := c.tag.slot.now.token
	option, ok := c.options[string(tag)]
	if !ok {
		return r.expected(c.wanted, tag)
	}
	return r.steps(option)
}
