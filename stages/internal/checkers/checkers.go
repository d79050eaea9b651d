// Package checkers decides whether a program's output is a right answer.
package checkers

import (
	"bytes"
	"context"
	"slices"

	"stab/stages/internal/compare"
	"stab/stages/spec"
)

// Status is what a checker makes of an output.
type Status string

// The statuses.
const (
	Accepted Status = "accepted"
	Wrong    Status = "wrong"
	// Undecided is an output that differs from the expected one, and may be right all the same.
	Undecided Status = "undecided"
)

// Verdict is a status and, unless that is Accepted, the reason in a line.
type Verdict struct {
	Status Status
	Reason string
}

// Checker judges outputs. An error means that the context ended or the sandbox broke.
type Checker interface {
	Check(ctx context.Context, input, expected, actual []byte) (Verdict, error)
}

// Comparer is the Checker that has only the statement's word to go by. It needs no input, and never fails.
type Comparer struct {
	// Task gives the tolerance, and says whether several answers are right.
	spec.Task
	// Call is set where outputs are the JSON values that a function returned.
	Call bool
}

// Check implements Checker.
func (c Comparer) Check(_ context.Context, _, expected, actual []byte) (Verdict, error) {
	return c.Compare(expected, actual), nil
}

// Compare judges an output by the expected one.
func (c Comparer) Compare(expected, actual []byte) Verdict {
	switch {
	case bytes.Equal(expected, actual):
		return Verdict{Status: Accepted}
	case c.Call:
		return c.compareValues(expected, actual)
	}
	d, differ := compare.Diff(expected, actual, c.Tolerance)
	switch {
	case !differ:
		return Verdict{Status: Accepted}
	case compare.Blank(actual) || contradicts(expected, actual) || contradicts(actual, expected):
	case c.AnyOrder:
		return compareUnordered(expected, actual, c.Tolerance, d.String())
	case c.ManyAnswers:
		return oneOfMany(d.String())
	}
	return Verdict{Wrong, d.String()}
}

func oneOfMany(difference string) Verdict {
	return Verdict{Undecided, difference + ", but several answers are right and there is no checker"}
}

func otherOrder(difference string) Verdict {
	return Verdict{Undecided, difference + ", in an order that may or may not be allowed"}
}

// contradicts reports whether one output says only that there is no answer, and the other that there is one.
func contradicts(refusal, claim []byte) bool {
	for first := range bytes.FieldsSeq(claim) {
		return isAmong(bytes.TrimSpace(refusal), "no", "impossible") && isAmong(first, "yes", "possible")
	}
	return false
}

func isAmong(token []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(token, []byte(word)) })
}
