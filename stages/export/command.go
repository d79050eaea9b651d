package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"stab/dataset"
	"stab/outputs"
	"stab/stages"
	"stab/stages/internal/engine"
	"stab/stages/internal/results"
	"stab/stages/internal/supplied"
	"stab/stages/spec"
)

// Config says what to export from a run directory, and where.
type Config struct {
	Dir, Format, To string
	// Data is where the run's dataset is now, if it has moved.
	Data string
	// Checker is the path of a checker for the packages, or of a folder with one for each problem.
	Checker string
	// Unchecked takes unchecked tests as well as valid ones.
	Unchecked bool
	// Killing takes only the tests that the kills table names as having killed a program.
	Killing bool
	// Notes receives what was left out or needs care.
	Notes io.Writer
}

// Run writes a run's tests with their expected outputs, and returns how many tests and problems it wrote.
func Run(ctx context.Context, c Config) (tests, problems int, err error) {
	format, err := ParseFormat(c.Format)
	if err != nil {
		return 0, 0, stages.Usagef("--format: %v", err)
	}
	x := exporter{Config: c}
	split, err := x.open(ctx)
	if err != nil {
		return 0, 0, err
	}
	if c.Checker != "" {
		if x.checkers, err = supplied.Read(c.Checker, x.lacks, dataset.ReadChecker); err != nil {
			return 0, 0, fmt.Errorf("--checker: %w", err)
		}
	}
	writer, err := New(format, c.To)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, writer.Close()) }()
	walk := walkProblems
	if rows, ok := writer.layout.(*sourceLayout); ok {
		walk = rows.walk
	}
	err = walk(ctx, split, func(p dataset.Problem) (bool, error) {
		if !x.loaded.Has(p.ID) {
			return false, nil
		}
		written, err := x.add(writer, stages.WithStatedLimits(p))
		if err != nil {
			return false, fmt.Errorf("problem %s: %w", p.ID, err)
		}
		tests, problems = tests+written, problems+min(written, 1)
		return true, nil
	})
	if err != nil {
		return 0, 0, err
	}
	return tests, problems, writer.Commit()
}

func walkProblems(ctx context.Context, split *dataset.Split, add func(dataset.Problem) (bool, error)) error {
	for p, err := range split.Problems(ctx, dataset.Everything) {
		if err == nil {
			_, err = add(p)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

type exporter struct {
	Config
	loaded   outputs.Ledger
	earlier  *results.Results
	checkers supplied.Checkers
	kills    *outputs.Lookup[outputs.Kill]
}

// open opens the run, and returns the split that it was made from.
func (x *exporter) open(ctx context.Context) (split *dataset.Split, err error) {
	if x.earlier, err = results.OpenGenerated(x.Dir); err != nil {
		return nil, err
	}
	if x.loaded, err = x.earlier.Dir.Ledger(outputs.StageLoad); err != nil {
		return nil, err
	}
	scored, err := x.earlier.Dir.Ledger(outputs.StageScore)
	if err != nil {
		return nil, err
	}
	if x.kills = outputs.Kills.Lookup(scored); x.Killing && !x.earlier.Dir.Manifest.Stages[outputs.StageScore].Complete {
		return nil, fmt.Errorf("--killing: %s has not finished the stage score, which finds the kills", x.Dir)
	}
	input := x.earlier.Dir.Manifest.Inputs["data"]
	if x.Data != "" {
		input.Location = x.Data
	}
	data, err := engine.OpenData(ctx, input.Location, dataset.Options{Progress: x.Notes})
	if err == nil {
		split, err = data.Split(input.Split)
	}
	if err != nil {
		return nil, fmt.Errorf("the run's data: %w; if it has moved, pass --data", err)
	}
	if engine.Identify(engine.DescribeInput(input.Location, split)) != engine.Identify(input) {
		return nil, fmt.Errorf("the split %s of %q is not the one that the run read", input.Split, input.Location)
	}
	return split, nil
}

func (x *exporter) lacks(ids []string) ([]string, error) {
	return slices.DeleteFunc(ids, x.loaded.Has), nil
}

func (x *exporter) add(writer *Writer, p dataset.Problem) (tests int, err error) {
	reading, err := x.earlier.Reading(p.ID)
	if err != nil && !engine.IsProblemFault(err) {
		return 0, err
	}
	if p, err = x.earlier.WithMeasuredLimit(p); err != nil {
		return 0, err
	}
	problem := Problem{Problem: results.WithExamples(p, reading.Examples), Task: reading.Task, Spec: reading.Spec}
	if own, given := x.checkers.For(p.ID); given {
		problem.Checker = own
	}
	if problem.Audit, err = x.earlier.Audit(p.ID); err != nil {
		return 0, err
	}
	if problem.Made, err = x.tests(p.ID); err != nil {
		return 0, err
	}
	if problem.Accepted, err = x.accepted(p, problem.Made); err != nil {
		return 0, err
	}
	outcome, err := writer.Add(problem)
	for _, note := range outcome.Notes {
		if x.Notes != nil {
			_, _ = fmt.Fprintf(x.Notes, "%s: %s\n", p.ID, note)
		}
	}
	return outcome.Tests, err
}

func (x *exporter) tests(id string) ([]Test, error) {
	made, madeErr := x.earlier.MadeTests(id)
	answers, err := x.earlier.Answers.Of(id)
	kills, killsErr := x.kills.Of(id)
	var tests []Test
	for _, t := range made {
		validity := spec.Validity(t.Validity)
		if wanted := validity == spec.Valid || validity == spec.Unchecked && x.Unchecked; !wanted || t.Kind == outputs.KindControl {
			continue
		}
		if x.Killing && !slices.ContainsFunc(kills, func(k outputs.Kill) bool {
			return k.Killed && outputs.OrZero(k.TestID) == t.TestID || k.KilledBySearch && outputs.OrZero(k.SearchedID) == t.TestID
		}) {
			continue
		}
		var answer outputs.Answer
		if i := slices.IndexFunc(answers, func(a outputs.Answer) bool { return a.TestID == t.TestID }); i >= 0 {
			answer = answers[i]
		}
		tests = append(tests, Test{
			ID: t.TestID, SHA256: t.Hash(), Generator: t.Generator.Source, Validity: validity, AnswerStatus: answer.Status,
			Input:  func() ([]byte, error) { return x.earlier.Dir.Inputs().Get(t.Hash()) },
			Answer: func() ([]byte, error) { return x.earlier.Dir.ExpectedOutputs().Get(outputs.OrZero(answer.SHA256)) },
		})
	}
	return tests, errors.Join(madeErr, killsErr, err)
}

// accepted lists the measured solutions that never failed on an official test or on one of these.
func (x *exporter) accepted(p dataset.Problem, tests []Test) ([]dataset.Solution, error) {
	solutions, solutionsErr := x.earlier.Solutions.Of(p.ID)
	runs, err := x.earlier.Runs.Of(p.ID)
	failed := map[string]bool{}
	for _, run := range runs {
		counts := run.Kind == outputs.RunOfficial || slices.ContainsFunc(tests, func(t Test) bool { return t.ID == run.TestID })
		failed[run.SolutionID] = failed[run.SolutionID] || counts && run.Verdict != outputs.VerdictOK
	}
	var accepted []dataset.Solution
	for _, solution := range p.Solutions {
		if slices.ContainsFunc(solutions, func(s outputs.Solution) bool {
			return s.Index == int64(solution.Index) && s.Measured() && !failed[s.SolutionID]
		}) {
			accepted = append(accepted, solution)
		}
	}
	return accepted, errors.Join(solutionsErr, err)
}
