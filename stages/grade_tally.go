package stages

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"stab/outputs"
	"stab/stages/grade"
)

const resultsFile = "all_results.json"

func (g *grading) clearTally() error {
	if err := os.Remove(filepath.Join(g.dir.Path, resultsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return g.dir.Clear(tallyStep)
}

// gradeBook holds the small tables of a finished grading.
type gradeBook struct {
	problems []outputs.GradedProblem
	grades   []outputs.Grade
	failures []outputs.Failure
}

// tally writes the scores and all_results.json, and returns the summary.
func (g *grading) tally() (string, error) {
	var book gradeBook
	err := errors.Join(
		outputs.GradedProblems.Each(g.dir, func(p outputs.GradedProblem) { book.problems = append(book.problems, p) }),
		outputs.Grades.Each(g.dir, func(row outputs.Grade) { book.grades = append(book.grades, row) }),
		outputs.Failures.Each(g.dir, func(f outputs.Failure) { book.failures = append(book.failures, f) }),
	)
	if err != nil {
		return "", err
	}
	scores := grade.Scores(book.problems, book.grades, g.config.K)
	err = g.once(tallyStep, func(rows *outputs.Batch) error {
		outputs.GradeScores.Add(rows, scores...)
		if g.codes != nil {
			outputs.CodeFaults.Add(rows, g.codes.faults...)
		}
		return g.dir.WriteFile(resultsFile, func(w io.Writer) error { return g.writeResults(w, book.problems) })
	})
	if err == nil {
		err = g.dir.WriteViews()
	}
	if err != nil {
		return "", err
	}
	table, err := gradeTable(scores, grade.Metrics(g.config.K))
	return fmt.Sprintf("%s%s\nThe tables and %s are in %s\n", table, g.caveats(book), resultsFile, g.dir.Path), err
}

// writeResults takes graded problems alone, since APPS' scripts read an empty list as a pass.
func (g *grading) writeResults(w io.Writer, problems []outputs.GradedProblem) error {
	ledger, err := g.dir.Ledger(gradeStep)
	if err != nil {
		return err
	}
	gradesOf, testsOf := outputs.Grades.Lookup(ledger), outputs.GradedTests.Lookup(ledger)
	results := map[string]json.RawMessage{}
	for _, p := range problems {
		if p.Status != outputs.ProblemGraded {
			continue
		}
		grades, gradesErr := gradesOf.Of(p.ProblemID)
		tests, testsErr := testsOf.Of(p.ProblemID)
		results[p.ProblemID], err = json.Marshal(grade.ResultCodes(grades, tests))
		if err := errors.Join(gradesErr, testsErr, err); err != nil {
			return err
		}
	}
	return json.NewEncoder(w).Encode(results)
}

// gradeTable lays the scores out with a metric a row and a level a column.
func gradeTable(scores []outputs.GradeScore, metrics []string) (string, error) {
	var levels []string
	cells := map[[2]string]string{}
	for _, s := range scores {
		levels = slices.Compact(append(levels, s.Level))
		decimals := 3
		if grade.IsCount(s.Metric) {
			decimals = 0
		}
		cells[[2]string{s.Metric, s.Level}] = fmt.Sprintf("%.*f", decimals, s.Value)
	}
	text := "\t" + strings.Join(levels, "\t") + "\n"
	for _, metric := range metrics {
		if !slices.ContainsFunc(scores, func(s outputs.GradeScore) bool { return s.Metric == metric }) {
			continue
		}
		text += metric
		for _, level := range levels {
			text += "\t" + cmp.Or(cells[[2]string{metric, level}], "-")
		}
		text += "\n"
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 3, ' ', 0)
	_, err := table.Write([]byte(text))
	err = errors.Join(err, table.Flush())
	return b.String(), err
}

// caveats name what lowers the scores through no fault of the programs.
func (g *grading) caveats(book gradeBook) string {
	var lines []string
	note := func(count int, format string, args ...any) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, append([]any{count}, args...)...))
		}
	}
	manyAnswers, skipped, modules := 0, 0, tally{}
	for _, p := range book.problems {
		if skipped += int(p.Skipped); p.ManyAnswers && p.Status == outputs.ProblemGraded {
			manyAnswers++
		}
	}
	for _, row := range book.grades {
		if row.MissingModule != nil {
			modules[*row.MissingModule]++
		}
	}
	note(manyAnswers, "Problems that accept several answers, of which only the dataset's passes: %d.")
	note(skipped, "Solutions skipped, as Python 2 or in a language that is unknown or not installed: %d.")
	names := slices.Sorted(maps.Keys(modules))
	slices.SortStableFunc(names, func(a, b string) int { return modules[b] - modules[a] })
	for _, name := range names[:min(3, len(names))] {
		note(modules[name], "Candidates that failed for want of a module: %d need %s, which %s lacks. --python chooses the interpreter.", name, g.Python)
	}
	if g.codes != nil {
		note(len(g.codes.faults), "Faults in the codes file: %d. The table %s lists them.", outputs.CodeFaults.Name)
	}
	note(len(book.failures), "Damaged problems: %d. The table %s lists them.", outputs.Failures.Name)
	for _, f := range book.failures[:min(faultsShown, len(book.failures))] {
		reason, _, _ := strings.Cut(f.Reason, "\n")
		lines = append(lines, fmt.Sprintf("  %s: %s", f.ProblemID, reason))
	}
	if len(lines) == 0 {
		return ""
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}
