package inspect

import (
	"errors"
	"fmt"
	"strings"

	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/summary"
	"stab/stages/measure"
	"stab/stages/score"
	"stab/stages/spec"
)

// fullSize is the share of boundary 0 from which a test counts as full-size.
const fullSize = 0.9

// runCounts is what a summary says.
type runCounts struct {
	problems                                          int
	formats, tests, official, answers, failures, lost summary.Counts
	withValid, withFullSize                           map[string]bool
	scores                                            []outputs.Score
	// unmeasured counts the reasons of measure's failures.
	unmeasured      summary.Counts
	lackingControls int
}

func countRun(dir *outputs.Dir) (*runCounts, error) {
	c := &runCounts{
		formats: summary.Counts{}, tests: summary.Counts{}, official: summary.Counts{}, answers: summary.Counts{}, failures: summary.Counts{}, lost: summary.Counts{}, unmeasured: summary.Counts{},
		withValid: map[string]bool{}, withFullSize: map[string]bool{},
	}
	loaded, err := dir.Ledger(outputs.StageLoad)
	c.problems = loaded.Len()
	return c, errors.Join(err,
		outputs.Formats.Each(dir, func(f outputs.Format) { c.formats[f.Status]++ }),
		outputs.Tests.Each(dir, c.addTest),
		outputs.OfficialTests.Each(dir, func(t outputs.OfficialTest) { c.official[t.Validity]++ }),
		outputs.Answers.Each(dir, func(a outputs.Answer) { c.answers[a.Status]++ }),
		outputs.Failures.Each(dir, c.addFailure),
		outputs.Specifications.Each(dir, func(s outputs.Specification) { c.lackingControls += min(1, len(s.MissingControls)) }),
		outputs.Solutions.Each(dir, func(s outputs.Solution) {
			if cause := outputs.OrZero(s.Cause); cause != "" && cause != measure.CauseNotACandidate && s.Role == outputs.RoleUnusable {
				c.lost[cause]++
			}
		}),
		outputs.Scores.Each(dir, func(s outputs.Score) { c.scores = append(c.scores, s) }),
	)
}

func (c *runCounts) addFailure(f outputs.Failure) {
	c.failures["in "+f.Stage]++
	if f.Stage == outputs.StageMeasure {
		reason, _, _ := strings.Cut(f.Reason, "\n")
		c.unmeasured[reason]++
	}
}

// describeFailures counts every row of the table, as the progress lines, status and the report do.
func (c *runCounts) describeFailures() string {
	var places []string
	for _, name := range stages.List().Names() {
		places = append(places, "in "+name)
	}
	return c.failures.List(places...)
}

// caveats explain scores that are absent, or that rest on less than was asked for.
func (c *runCounts) caveats(scored bool) (text string) {
	if c.lackingControls > 0 {
		text += fmt.Sprintf("\nProblems that lack a random control: %d. specifications.missing_controls says why.\n", c.lackingControls)
	}
	if !scored || len(c.scores) > 0 {
		return text
	}
	text += "\nThere are no scores, since no solution could be measured. The commonest reasons in the failures table:\n"
	for _, reason := range c.unmeasured.Commonest(3) {
		text += fmt.Sprintf("%6d  %s\n", c.unmeasured[reason], reason)
	}
	return text
}

func (c *runCounts) addTest(t outputs.Test) {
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

// Summary describes a run directory in a few lines: kills, coverage, validity, ASR and where the tables are.
func Summary(path string) (string, error) {
	dir, err := outputs.Open(path)
	if err != nil {
		return "", err
	}
	c, err := countRun(dir)
	if err != nil {
		return "", err
	}
	validities := []string{string(spec.Valid), string(spec.Invalid), string(spec.Unchecked)}
	var b strings.Builder
	b.WriteString(summary.Kills(c.scores))
	for _, line := range []struct{ stage, label, text string }{
		{outputs.StageLoad, "Problems", fmt.Sprint(c.problems)},
		{outputs.StageParse, "Formats", c.formats.List(string(spec.Confirmed), string(spec.Guessed), string(spec.Unknown))},
		{outputs.StageGenerate, "Coverage", fmt.Sprintf("%d problems have a valid test, %d of them at full size", len(c.withValid), len(c.withFullSize))},
		{outputs.StageGenerate, "Generated tests", c.tests.List(validities...)},
		{outputs.StageGenerate, "Official tests", c.official.List(validities...)},
		{outputs.StageMeasure, "Answers", c.answers.List()},
		{outputs.StageMeasure, "Unusable solutions", c.lost.List()},
		{outputs.StageLoad, "Failures", c.describeFailures()},
	} {
		if dir.Manifest.Stages[line.stage].Complete {
			b.WriteString(summary.Line(line.label, "%s", line.text))
		}
	}
	var scores summary.Grid
	var metrics []string // A single language may lack the first ones.
	for _, s := range c.scores {
		if scores.Set(s.Metric, s.Language, scoreCell(s)); s.Language == score.AllLanguages {
			metrics = append(metrics, s.Metric)
		}
	}
	if len(c.scores) > 0 {
		b.WriteString("\n" + scores.Layout(metrics, scores.Columns))
	}
	fmt.Fprintf(&b, "%s\nThe tables are in %s\n", c.caveats(dir.Manifest.Stages[outputs.StageScore].Complete), path)
	return b.String(), nil
}

func scoreCell(s outputs.Score) string {
	switch {
	case s.Metric == score.TimeLimitFinds:
		return fmt.Sprint(outputs.OrZero(s.Hits)) // For all languages, the total says more than the mean.
	case (s.Metric == score.ASRConfirmed || s.Metric == score.ASR) && s.Low != nil && s.High != nil:
		return fmt.Sprintf("%.3f (%.2f-%.2f)", s.Value, *s.Low, *s.High)
	}
	return fmt.Sprintf("%.3f", s.Value)
}
