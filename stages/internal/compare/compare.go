// Package compare decides whether two outputs of a program are the same answer.
package compare

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
)

// Difference is the first place where two outputs part.
type Difference struct {
	// Token counts from 1.
	Token int
	// Want and Got share memory with the outputs, and are empty where one has ended.
	Want, Got []byte
}

func (d Difference) String() string {
	return fmt.Sprintf("token %d is %s, expected %s", d.Token, quote(d.Got), quote(d.Want))
}

// Equal reports whether got is the same answer as want. See [Diff].
func Equal(want, got []byte, tolerance float64) bool {
	_, differ := Diff(want, got, tolerance)
	return !differ
}

// Diff compares two outputs token by token, ignoring white space and letter case.
// Where tolerance is positive, two numbers may differ by that much, absolutely or relative
// to want, unless both are written as integers. It never copies an output.
func Diff(want, got []byte, tolerance float64) (d Difference, differ bool) {
	if bytes.Equal(want, got) {
		return Difference{}, false
	}
	for d.Token = 1; ; d.Token++ {
		d.Want, want = cutToken(want)
		d.Got, got = cutToken(got)
		if len(d.Want) == 0 && len(d.Got) == 0 {
			return Difference{}, false
		}
		if !sameToken(d.Want, d.Got, tolerance) {
			return d, true
		}
	}
}

// OtherPrecision reports whether two outputs differ, but only as the same reals written with more or fewer digits.
func OtherPrecision(want, got []byte) bool {
	// The loosest tolerance in common use.
	const tolerance = 1e-4
	d, differ := Diff(want, got, 0)
	return differ && len(d.Want) != len(d.Got) && Equal(want, got, tolerance)
}

// Blank reports whether an output has no token.
func Blank(output []byte) bool {
	token, _ := cutToken(output)
	return len(token) == 0
}

func cutToken(text []byte) (token, rest []byte) {
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func sameToken(want, got []byte, tolerance float64) bool {
	if sameLetters(want, got) {
		return true
	}
	if tolerance <= 0 || isInteger(want) && isInteger(got) {
		return false
	}
	w, wantIsNumber := parseDecimal(want)
	g, gotIsNumber := parseDecimal(got)
	// An error of exactly the tolerance is allowed, and must survive rounding to binary.
	const rounding = 1e-15
	return wantIsNumber && gotIsNumber && math.Abs(w-g) <= (tolerance+rounding)*max(1, math.Abs(w))
}

// sameLetters folds ASCII only: bytes.EqualFold would equate all bytes that are not UTF-8.
func sameLetters(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] && lower(a[i]) != lower(b[i]) {
			return false
		}
	}
	return true
}

func lower(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func isInteger(token []byte) bool { return len(bytes.TrimLeft(token, "+-0123456789")) == 0 }

// parseDecimal refuses the other things that ParseFloat reads: nan, inf and hexadecimal.
func parseDecimal(token []byte) (float64, bool) {
	if len(bytes.TrimLeft(token, "+-0123456789.eE")) > 0 {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return value, err == nil
}

func quote(token []byte) string {
	const shown = 40
	switch {
	case len(token) == 0:
		return "the end of the output"
	case len(token) > shown:
		return fmt.Sprintf("%q…", token[:shown])
	}
	return fmt.Sprintf("%q", token)
}
