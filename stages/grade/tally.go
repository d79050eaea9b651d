package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"stab/outputs"
	"stab/stages/internal/summary"
)

func removeResults(dir *outputs.Dir) error {
	return os.RemoveAll(filepath.Join(dir.Path, outputs.ResultsFile))
}

// gradeTables holds the small tables of a finished grading.
type gradeTables struct {
	problems []outputs.GradedProblem
	grades   []outputs.Grade
	failures []outputs.Failure
}

// tally writes the scores and all_results.json, and returns the summary.
func (g *grading) tally() (string, error) {
	var tables gradeTables
	err := errors.Join(
		outputs.GradedProblems.Each(g.runner.Dir, func(p outputs.GradedProblem) { tables.problems = append(tables.problems, p) }),
		outputs.Grades.Each(g.runner.Dir, func(row outputs.Grade) { tables.grades = append(tables.grades, row) }),
		outputs.Failures.Each(g.runner.Dir, func(f outputs.Failure) { tables.failures = append(tables.failures, f) }),
	)
	if err != nil {
		return "", err
	}
	scores := Scores(tables.problems, tables.grades, g.config.K)
	err = g.runner.Once(tallyStep, func(rows *outputs.Batch) error {
		outputs.GradeScores.Add(rows, scores...)
		if g.codes != nil {
			outputs.CodeFaults.Add(rows, g.codes.faults...)
		}
		return g.runner.Dir.WriteFile(outputs.ResultsFile, func(w io.Writer) error { return g.writeResults(w, tables.problems) })
	})
	if err == nil {
		err = g.runner.Dir.WriteViews()
	}
	if err != nil {
		return "", err
	}
	table := scoreTable(scores, Metrics(g.config.K))
	return fmt.Sprintf("%s%s\nThe tables and %s are in %s\n", table, g.caveats(tables), outputs.ResultsFile, g.runner.Dir.Path), nil
}

// writeResults takes graded problems alone, since APPS' scripts read an empty list as a pass.
func (g *grading) writeResults(w io.Writer, problems []outputs.GradedProblem) error {
	ledger, err := g.runner.Dir.Ledger(gradeStep)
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
		results[p.ProblemID], err = json.Marshal(ResultCodes(grades, tests))
		if err := errors.Join(gradesErr, testsErr, err); err != nil {
			return err
		}
	}
	return json.NewEncoder(w).Encode(results)
}

// scoreTable lays the scores out with a metric a row and a level a column.
func scoreTable(scores []outputs.GradeScore, metrics []string) string {
	var grid summary.Grid
	for _, s := range scores {
		decimals := 3
		if IsCount(s.Metric) {
			decimals = 0
		}
		grid.Set(s.Metric, s.Level, fmt.Sprintf("%.*f", decimals, s.Value))
	}
	return grid.Layout(metrics, grid.Columns)
}

// caveats name what lowers the scores through no fault of the programs.
func (g *grading) caveats(tables gradeTables) string {
	var lines []string
	note := func(count int, format string, args ...any) {
		if count > 0 {
			lines = append(lines, fmt.Sprintf(format, append([]any{count}, args...)...))
		}
	}
	undecided, excused, invalid, skipped, modules := 0, 0, 0, 0, summary.Counts{}
	tests := map[string]int64{}
	for _, p := range tables.problems {
		skipped, tests[p.ProblemID] = skipped+int(p.Skipped), p.Tests
	}
	for _, row := range tables.grades {
		switch {
		case row.MissingModule != nil:
			modules[*row.MissingModule]++
		case row.Verdict == outputs.VerdictUndecided:
			undecided++
		case strings.Contains(outputs.OrZero(row.Reason), breaksStatement):
			invalid++
		case row.Total > 0 && row.Total < tests[row.ProblemID]:
			excused++
		}
	}
	note(undecided, "Undecided candidates, not counted as passing: %d. Several answers are right there, and no checker judges them; see --checker.")
	note(excused, "Candidates excused from a generated test that breaks the statement: %d.")
	note(invalid, "Candidates that failed a test which seems to break the statement: %d.")
	note(skipped, "Solutions skipped, as Python 2 or in a language that is unknown or not installed: %d.")
	for _, name := range modules.Commonest(3) {
		note(modules[name], "Candidates that failed for want of a module: %d need %s, which %s lacks. --python chooses the interpreter.", name, g.Python)
	}
	if g.codes != nil {
		note(len(g.codes.faults), "Faults in the codes file: %d. The table %s lists them.", outputs.CodeFaults.Name)
	}
	note(len(tables.failures), "Damaged problems: %d. The table %s lists them.", outputs.Failures.Name)
	for _, f := range tables.failures[:min(faultsShown, len(tables.failures))] {
		reason, _, _ := strings.Cut(f.Reason, "\n")
		lines = append(lines, fmt.Sprintf("  %s: %s", f.ProblemID, reason))
	}
	if len(lines) == 0 {
		return ""
	}
	return "\n" + strings.Join(lines, "\n") + "\n"
}
