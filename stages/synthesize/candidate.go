package synthesize

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/internal/script"
)

// leastFill is the share of boundary 0's data under which an input is too small.
const leastFill = 0.5

// grade orders generators, best first.
type grade int

const (
	gradeValid grade = iota
	gradeUnchecked
	gradeSmall
	gradeInvalid
	gradeBroken
	// gradeRepeat is never kept: one input would count twice in every score.
	gradeRepeat
)

// candidate is a generator and what came of running it.
type candidate struct {
	Generator
	// Code is the model's own part of Source. Flaw is empty when there is nothing to repair.
	Code, Flaw string
	grade      grade
	valid      bool
	// input is the hash of what it gave.
	input [sha256.Size]byte
}

// examine returns c with the outcome of its trial.
func examine(ctx context.Context, try Try, c candidate) (candidate, error) {
	if try == nil {
		return candidate{}, errors.New("there is no way to run generators")
	}
	trial, err := try(ctx, c.Source)
	if err != nil {
		return candidate{}, fmt.Errorf("running a generator: %w", err)
	}
	c.input, c.valid = sha256.Sum256(trial.Input), trial.Fault == "" && trial.Verdict.Validity == spec.Valid
	switch {
	case trial.Fault != "":
		c.grade, c.Flaw = gradeBroken, "It failed:\n"+stableFault(script.OwnFrames(trial.Fault))
	case len(trial.Input) == 0:
		c.grade, c.Flaw = gradeBroken, "It returned an empty input."
	case trial.Verdict.Validity == spec.Invalid:
		c.grade, c.Flaw = gradeInvalid, "Its input is invalid: "+stableFault(trial.Verdict.Reason)
	case trial.Fill >= 0 && trial.Fill < leastFill:
		c.grade, c.Flaw = gradeSmall, fmt.Sprintf("Its input is too small: %.2g%% of the data at the boundary.", 100*trial.Fill)
	case !c.valid:
		c.grade = gradeUnchecked
	}
	return c, nil
}

// markRepeat flags c if one of earlier gave the same input.
func (c *candidate) markRepeat(earlier []candidate) {
	if c.grade >= gradeInvalid {
		return // Its own flaw is the more useful one to report.
	}
	if i := slices.IndexFunc(earlier, func(other candidate) bool { return other.input == c.input }); i >= 0 {
		c.grade, c.Flaw = gradeRepeat, fmt.Sprintf("Its input is the same as another's (%s).", earlier[i].Construction)
	}
}

// best returns the generators worth keeping, best first, and otherwise in the order given.
func best(candidates []candidate) []Generator {
	candidates = slices.Clone(candidates)
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.grade, b.grade) })
	var generators []Generator
	for _, c := range candidates {
		if c.grade != gradeRepeat && !slices.ContainsFunc(generators, func(g Generator) bool { return g.Source == c.Source }) {
			generators = append(generators, c.Generator)
		}
	}
	return generators
}

var (
	tracebackFolder = regexp.MustCompile(`File "[^"\n]*/`)
	objectAddress   = regexp.MustCompile(` at 0x[0-9a-f]+`)
)

// stableFault shortens a fault and drops what differs between runs, so that a repair's prompt is found
// in the cache again.
func stableFault(fault string) string {
	const kept = 600 // Bytes at either end.
	fault = objectAddress.ReplaceAllString(tracebackFolder.ReplaceAllString(strings.TrimSpace(fault), `File "`), "")
	if len(fault) > 2*kept {
		fault = fault[:kept] + "\n…\n" + fault[len(fault)-kept:]
	}
	return strings.ToValidUTF8(fault, "")
}
