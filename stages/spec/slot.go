package spec

import (
	"bytes"
	"math/big"
	"strings"
	"unicode/utf8"
)

// maxDigits is the longest number that is converted for exact arithmetic.
const maxDigits = maxBits / 4

// reading is one token of the input.
type reading struct {
	token []byte
	// small is set when the token is an integer that fits in n.
	small bool
	n     int64
}

// parseValue reports whether the token has the form of its type.
func parseValue(token []byte, t Type) (reading, bool) {
	r := reading{token: token}
	if t == Word || t == Text {
		return r, true
	}
	digits := token
	negative := len(digits) > 0 && digits[0] == '-'
	if negative {
		digits = digits[1:]
	}
	var magnitude uint64
	for i, c := range digits {
		if c-'0' > 9 {
			return r, t == Real && c == '.' && len(digits) > 1 && isDigits(digits[i+1:])
		}
		magnitude = magnitude*10 + uint64(c-'0')
	}
	if len(digits) == 0 || t == Int && digits[0] == '0' && len(token) > 1 {
		return r, false
	}
	r.small, r.n = len(digits) <= 19 && magnitude < 1<<63, int64(magnitude)
	if negative {
		r.n = -r.n
	}
	return r, true
}

func isDigits(text []byte) bool {
	return !bytes.ContainsFunc(text, func(c rune) bool { return c < '0' || c > '9' })
}

func (r reading) exact() (*big.Rat, bool) {
	if r.small {
		return new(big.Rat).SetInt64(r.n), true
	}
	if len(r.token) > maxDigits {
		return nil, false
	}
	return new(big.Rat).SetString(string(r.token))
}

// slot holds a variable's latest reading.
type slot struct {
	Field
	// position orders the variables as they are read.
	position int
	// loops are the compiled Repeats around it; innermost is the last of them, or nil.
	loops     []*loop
	innermost *loop
	// isTag is set for the variable of a Choice.
	isTag bool

	now, before reading
	hasBefore   bool
	index, run  int64

	// version changes with now. measures are the aspects that take a pass over the token.
	version  int64
	measures map[Ref]quickFunc

	// histories are kept for an array that is used after its end.
	histories []*history
	// elements is the latest run of an array that rules look into, and positions are the variables that they look with.
	elements  *history
	positions map[string]*slot
	// countsArray is set if the variable is in the count of an array.
	countsArray bool
}

// history holds a variable's readings since its loop at that depth last started.
type history struct {
	depth   int
	entries []entry
}

type entry struct {
	reading
	index int64
}

func (s *slot) reset() {
	s.now, s.before, s.hasBefore = reading{}, reading{}, false
	s.version++
	for _, h := range s.histories {
		h.entries = h.entries[:0]
	}
}

func (s *slot) set(r reading, in *loop) {
	s.before, s.now = s.now, r
	s.version++
	if in != nil {
		s.hasBefore, s.run, s.index = s.run == in.run && in.pass > 1, in.run, in.pass
	}
}

func (s *slot) isString() bool { return s.Type == Word || s.Type == Text }

func (s *slot) describe() string {
	switch s.Type {
	case Int:
		return "the integer " + s.Name
	case Real:
		return "the number " + s.Name
	}
	return "the string " + s.Name
}

// quick returns a function for an aspect of the slot, which fails where that is no int64.
func (s *slot) quick(ref Ref) quickFunc {
	switch ref.Aspect {
	case Prev:
		return func() (int64, bool) { return s.before.n, s.before.small }
	case At:
		position := s.positions[ref.Text]
		return func() (int64, bool) {
			element, _ := s.element(position.now)
			return element.n, element.small
		}
	case Len:
		return s.measure(ref, func() int64 { return int64(utf8.RuneCount(s.now.token)) })
	case Index:
		return func() (int64, bool) { return s.index, true }
	case Decimals:
		return s.measure(ref, func() int64 {
			_, fraction, _ := bytes.Cut(s.now.token, []byte("."))
			return int64(len(fraction))
		})
	case Count:
		return s.measure(ref, func() int64 { return s.count(ref.Text) })
	}
	return func() (int64, bool) { return s.now.n, s.now.small }
}

// element returns the array's reading at a position, from 1.
func (s *slot) element(position reading) (reading, bool) {
	if !position.small || position.n < 1 || position.n > int64(len(s.elements.entries)) {
		return reading{}, false
	}
	return s.elements.entries[position.n-1].reading, true
}

// measure computes an aspect once a reading, since r <= len(s) asks for it on every query.
func (s *slot) measure(ref Ref, compute func() int64) quickFunc {
	if known, ok := s.measures[ref]; ok {
		return known
	}
	if s.measures == nil {
		s.measures = map[Ref]quickFunc{}
	}
	var value, version int64
	s.measures[ref] = func() (int64, bool) {
		if version != s.version {
			value, version = compute(), s.version
		}
		return value, true
	}
	return s.measures[ref]
}

func (s *slot) count(text string) int64 {
	if !s.isString() || s.isTag {
		if string(s.now.token) == text {
			return 1
		}
		return 0
	}
	var n int
	for i, c := range text {
		if strings.IndexRune(text, c) == i {
			n += bytes.Count(s.now.token, []byte(string(c)))
		}
	}
	return int64(n)
}

func (s *slot) exact(ref Ref) (*big.Rat, bool) {
	switch ref.Aspect {
	case Value:
		return s.now.exact()
	case Prev:
		return s.before.exact()
	case At:
		if element, ok := s.element(s.positions[ref.Text].now); ok {
			return element.exact()
		}
		return nil, false
	}
	n, _ := s.quick(ref)()
	return new(big.Rat).SetInt64(n), true
}

// value gives the variable and its latest token, for a message.
func (s *slot) value() string {
	if s.isString() {
		return s.Name + " = " + excerpt(s.now.token)
	}
	return s.Name + " = " + numberExcerpt(string(s.now.token))
}
