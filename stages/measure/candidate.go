package measure

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
)

// candidate is a solution, and what screening has learnt of it.
type candidate struct {
	dataset.Solution
	id      string
	program Program
	// times are its screening times, by official test.
	times []float64
	// unusable holds a fault that nothing excuses.
	unusable *Unusable
	// difference is its first output that is not the official one: a fault unless several are right.
	difference *Unusable
	// dissents is set if it differs on a trusted test.
	dissents bool
	// disagrees is set if any of its differences is more than the precision of reals.
	disagrees bool
	role      string
	// killedBy is indexed by the tests that a slow program has run.
	killedBy map[string]bool
}

// SolutionID is a program's id in the tables.
func SolutionID(s dataset.Solution) string {
	if s.Expected != "" && s.Expected != dataset.Accepted {
		return s.Name
	}
	return fmt.Sprintf("%s-%04d", s.Language, s.Index)
}

func newCandidate(solution dataset.Solution) *candidate {
	c := &candidate{Solution: solution, id: SolutionID(solution), role: outputs.RoleUnusable, killedBy: map[string]bool{}}
	switch {
	case solution.Language == dataset.Python2:
		c.unusable = &Unusable{Cause: CausePython2, Reason: "the data labels it Python 2"}
	case !slices.Contains(languages, solution.Language):
		c.unusable = &Unusable{Cause: CauseUnknownLanguage, Reason: "it is not labelled Python 3, Java or C++"}
	default:
		c.unusable = &Unusable{Cause: CauseNotACandidate, Reason: "not tried, under the cap on candidates"}
	}
	return c
}

// fault returns why the candidate cannot be measured, or nil.
func (c *candidate) fault(manyAnswers bool) *Unusable {
	if c.difference != nil && !manyAnswers {
		return c.difference
	}
	return c.unusable
}

func (c *candidate) meanTime() float64 {
	sum := 0.0
	for _, ms := range c.times {
		sum += ms
	}
	return sum / float64(len(c.times))
}

func (c *candidate) row(problemID string) outputs.Solution {
	row := outputs.Solution{
		ProblemID:    problemID,
		SolutionID:   c.id,
		Index:        int64(c.Index),
		Language:     string(c.Language),
		Role:         c.role,
		CompileCPUMs: optionalMilliseconds(c.program.CompileCPU),
	}
	if c.unusable == nil {
		if len(c.times) > 0 {
			row.ScreeningMs = new(c.meanTime())
		}
		return row
	}
	// Programs write the reasons, and invalid UTF-8 would make the table unreadable.
	row.Cause, row.Reason = new(c.unusable.Cause), new(strings.ToValidUTF8(c.unusable.Reason, "\uFFFD"))
	if c.unusable.CompileCPU != nil {
		row.CompileCPUMs = optionalMilliseconds(c.unusable.CompileCPU)
	}
	return row
}

// versionFaults are the Python errors that blame the interpreter and not the solution.
var versionFaults = []struct {
	message *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile(`name '(raw_input|xrange|unicode|unichr|long)' is not defined`), CausePython2},
	{regexp.MustCompile(`No module named`), CauseMissingModule},
	{regexp.MustCompile(`module '[^']+' has no attribute|cannot import name`), CauseMissingAttribute},
}

// diagnose explains a run that failed on an official test.
func (c *candidate) diagnose(testID string, outcome Outcome) *Unusable {
	reason := fmt.Sprintf("%s on test %s", strings.ReplaceAll(outcome.Verdict, "_", " "), testID)
	if outcome.Reason != "" {
		reason += ": " + outcome.Reason
	}
	if outcome.Verdict == outputs.VerdictRuntimeError && c.Language == dataset.Python {
		for _, fault := range versionFaults {
			if fault.message.MatchString(outcome.Reason) {
				return &Unusable{Cause: fault.cause, Reason: fmt.Sprintf("%s (%s)", reason, c.program.Tool)}
			}
		}
	}
	return &Unusable{Cause: outcome.Verdict, Reason: reason}
}

// countCauses returns a list such as "2 compile_error, 1 python2".
func countCauses(unusable []*candidate) string {
	counts := map[string]int{}
	for _, c := range unusable {
		counts[c.unusable.Cause]++
	}
	var parts []string
	for _, cause := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%d %s", counts[cause], cause))
	}
	return strings.Join(parts, ", ")
}
