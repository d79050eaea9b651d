package stages

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/score"
	"stab/stages/spec"
)

// fullSize is the share of boundary 0 from which a test counts as full-size.
const fullSize = 0.9

// tally counts rows by some column's value.
type tally map[string]int

// list gives the counts of the values, in that order, leaving out zeros.
func (t tally) list(values ...string) string {
	var parts []string
	for _, value := range values {
		if t[value] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t[value], value))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// census is what a summary says.
type census struct {
	problems, callBased                               int
	formats, tests, official, answers, failures, lost tally
	withValid, withFullSize                           map[string]bool
	scores                                            []outputs.Score
	// unmeasured counts the reasons of measure's failures.
	unmeasured      tally
	lackingControls int
}

func takeCensus(dir *outputs.Dir) (*census, error) {
	c := &census{
		formats: tally{}, tests: tally{}, official: tally{}, answers: tally{}, failures: tally{}, lost: tally{}, unmeasured: tally{},
		withValid: map[string]bool{}, withFullSize: map[string]bool{},
	}
	loaded, err := dir.Ledger(Load)
	c.problems = loaded.Len()
	return c, errors.Join(err,
		outputs.Formats.Each(dir, func(f outputs.Format) { c.formats[f.Status]++ }),
		outputs.Tests.Each(dir, c.addTest),
		outputs.OfficialTests.Each(dir, func(t outputs.OfficialTest) { c.official[t.Validity]++ }),
		outputs.Answers.Each(dir, func(a outputs.Answer) { c.answers[a.Status]++ }),
		outputs.Failures.Each(dir, c.addFailure),
		outputs.Specifications.Each(dir, func(s outputs.Specification) { c.lackingControls += min(1, len(s.MissingControls)) }),
		outputs.Solutions.Each(dir, func(s outputs.Solution) {
			if cause := outputs.OrZero(s.Cause); cause != "" && cause != measure.CauseNotACandidate {
				c.lost[cause]++
			}
		}),
		outputs.Scores.Each(dir, func(s outputs.Score) { c.scores = append(c.scores, s) }),
	)
}

func (c *census) addFailure(f outputs.Failure) {
	if f.Reason == errCallBased.Error() {
		c.callBased++
	}
	c.failures["in "+f.Stage]++
	if f.Stage == Measure {
		reason, _, _ := strings.Cut(f.Reason, "\n")
		c.unmeasured[reason]++
	}
}

func (c *census) describeProblems() string {
	if c.callBased == 0 {
		return fmt.Sprint(c.problems)
	}
	return fmt.Sprintf("%d, of which %d skipped as call-based", c.problems, c.callBased)
}

// describeFailures counts every row of the table, as the progress lines, status and the report do.
func (c *census) describeFailures() string {
	var places []string
	for _, name := range Names() {
		places = append(places, "in "+name)
	}
	text := c.failures.list(places...)
	if c.callBased > 0 {
		text += fmt.Sprintf(", counting the %d skipped as call-based", c.callBased)
	}
	return text
}

// caveats explain scores that are absent, or that rest on less than was asked for.
func (c *census) caveats(scored bool) (text string) {
	if c.lackingControls > 0 {
		text += fmt.Sprintf("\nProblems that lack a random control: %d. specifications.missing_controls says why.\n", c.lackingControls)
	}
	if !scored || len(c.scores) > 0 {
		return text
	}
	text += "\nThere are no scores, since no solution could be measured. The commonest reasons in the failures table:\n"
	reasons := slices.Sorted(maps.Keys(c.unmeasured))
	slices.SortStableFunc(reasons, func(a, b string) int { return c.unmeasured[b] - c.unmeasured[a] })
	for _, reason := range reasons[:min(3, len(reasons))] {
		text += fmt.Sprintf("%6d  %s\n", c.unmeasured[reason], reason)
	}
	return text
}

func (c *census) addTest(t outputs.Test) {
	if t.Kind != outputs.KindGenerated {
		return
	}
	c.tests[t.Validity]++
	if t.Validity == string(spec.Valid) {
		c.withValid[t.ProblemID] = true
		if outputs.OrZero(t.Fill) >= fullSize {
			c.withFullSize[t.ProblemID] = true
		}
	}
}

// Summary describes a run directory in a few lines: coverage, validity, ASR and where the tables are.
func Summary(path string) (string, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return "", err
	}
	c, err := takeCensus(dir)
	if err != nil {
		return "", err
	}
	validities := []string{string(spec.Valid), string(spec.Invalid), string(spec.Unchecked)}
	var b strings.Builder
	for _, line := range []struct{ stage, label, text string }{
		{Load, "Problems", c.describeProblems()},
		{Parse, "Formats", c.formats.list(string(spec.Confirmed), string(spec.Guessed), string(spec.Unknown))},
		{Generate, "Coverage", fmt.Sprintf("%d problems have a valid test, %d of them at full size", len(c.withValid), len(c.withFullSize))},
		{Generate, "Generated tests", c.tests.list(validities...)},
		{Generate, "Official tests", c.official.list(validities...)},
		{Measure, "Answers", c.answers.list(slices.Sorted(maps.Keys(c.answers))...)},
		{Measure, "Unusable solutions", c.lost.list(slices.Sorted(maps.Keys(c.lost))...)},
		{Load, "Failures", c.describeFailures()},
	} {
		if dir.Manifest.Stages[line.stage].Complete {
			fmt.Fprintf(&b, "%-19s %s\n", line.label, line.text)
		}
	}
	if err := writeScores(&b, c.scores); err != nil {
		return "", err
	}
	fmt.Fprintf(&b, "%s\nThe tables are in %s\n", c.caveats(dir.Manifest.Stages[Score].Complete), path)
	return b.String(), nil
}

// writeScores lays the scores out with a metric a row and a language a column.
func writeScores(b *strings.Builder, scores []outputs.Score) error {
	if len(scores) == 0 {
		return nil
	}
	var languages, metrics []string
	cells := map[[2]string]string{}
	for _, s := range scores {
		if !slices.Contains(languages, s.Language) {
			languages = append(languages, s.Language)
		}
		if !slices.Contains(metrics, s.Metric) {
			metrics = append(metrics, s.Metric)
		}
		cells[[2]string{s.Metric, s.Language}] = scoreCell(s)
	}
	text := "\t" + strings.Join(languages, "\t") + "\n"
	for _, metric := range metrics {
		text += metric
		for _, language := range languages {
			text += "\t" + cmp.Or(cells[[2]string{metric, language}], "-")
		}
		text += "\n"
	}
	b.WriteString("\n")
	table := tabwriter.NewWriter(b, 0, 0, 3, ' ', 0)
	_, err := table.Write([]byte(text))
	return errors.Join(err, table.Flush())
}

func scoreCell(s outputs.Score) string {
	switch {
	case s.Metric == score.TimeLimitFinds:
		return fmt.Sprint(outputs.OrZero(s.Hits)) // For all languages, the total says more than the mean.
	case s.Metric == score.ASR && s.Low != nil && s.High != nil:
		return fmt.Sprintf("%.3f (%.2f-%.2f)", s.Value, *s.Low, *s.High)
	}
	return fmt.Sprintf("%.3f", s.Value)
}
