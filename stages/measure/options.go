package measure

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"stab/dataset"
)

// Options say how much to measure. Start from [DefaultOptions].
type Options struct {
	Seed uint64
	// Tests is the number of tests asked for, which is the number of slots that a solution has.
	Tests int
	// TimeAll times every generated test, even beyond Tests. The slot of a test is its position by id.
	TimeAll bool
	// MaxCandidates caps the passing solutions in each language among which five are chosen; 0 lifts the cap.
	MaxCandidates int
	// MaxOfficialTests caps the official tests that are timed; 0 lifts the cap.
	MaxOfficialTests int
	// InvalidOfficialTests admits official tests that break their statement.
	InvalidOfficialTests bool
	// TimeMultiplier scales every time limit.
	TimeMultiplier float64
	// Store keeps an expected output and returns its hex SHA-256. It must be set.
	Store func(output []byte) (sha string, err error)
}

// DefaultOptions cap the candidates. They time every official test: a maximum over fewer is easier to beat.
func DefaultOptions() Options {
	return Options{Tests: 5, MaxCandidates: 8, TimeMultiplier: 1}
}

// screeningTests caps the official tests that select solutions, where those are a sample anyway.
func (o Options) screeningTests() int {
	const enough = 20
	if o.MaxOfficialTests == 0 && o.MaxCandidates > 0 {
		return enough
	}
	return o.MaxOfficialTests
}

// BaselinePolicy describes the official tests that set a baseline, for the scores table.
func (o Options) BaselinePolicy() string {
	policy := "all official tests"
	if o.MaxOfficialTests > 0 {
		policy = fmt.Sprintf("up to %d official tests", o.MaxOfficialTests)
	}
	if !o.InvalidOfficialTests {
		policy += ", none invalid"
	}
	return policy
}

// TimeLimit is the limit that a problem's programs are held to.
func (o Options) TimeLimit(p dataset.Problem) time.Duration {
	return time.Duration(float64(cmp.Or(p.TimeLimit, dataset.DefaultTimeLimit)) * o.TimeMultiplier)
}

func (o Options) check() error {
	switch {
	case o.Tests < 1:
		return fmt.Errorf("the number of tests is %d, and must be at least 1", o.Tests)
	case o.MaxCandidates < 0 || o.MaxOfficialTests < 0:
		return fmt.Errorf("the caps on candidates and official tests are %d and %d, and must not be negative",
			o.MaxCandidates, o.MaxOfficialTests)
	case !(o.TimeMultiplier > 0) || math.IsInf(o.TimeMultiplier, 1):
		return fmt.Errorf("the time multiplier is %v, and must be a positive number", o.TimeMultiplier)
	case o.Store == nil:
		return errors.New("no store for expected outputs")
	}
	return nil
}
