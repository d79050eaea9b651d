// Package export writes generated tests, with their expected outputs, for other tools to use.
package export

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"stab/dataset"
	"stab/stages/spec"
)

// ErrNoTests is the error of committing an export to which no generated test was written.
var ErrNoTests = errors.New("there is no test to export")

// Format is a layout of exported tests.
type Format string

// The formats.
const (
	// CodeContests is the Parquet schema of deepmind/code_contests, with the tests added to generated_tests.
	CodeContests Format = "codecontests"
	// Package is one ICPC problem package, as a zip, for each problem: a copy of its own, if it came as one.
	Package Format = "package"
	// Files is a folder of inputs, answers and generators for each problem.
	Files Format = "files"
	// Source is the dataset's own rows as JSON Lines, with the tests added. Only Run can write it.
	Source Format = "source"
)

// ParseFormat returns the format with the given name.
func ParseFormat(name string) (Format, error) {
	switch format := Format(name); format {
	case CodeContests, Package, Files, Source:
		return format, nil
	}
	return "", fmt.Errorf("unknown format %q; choose from: %s, %s, %s, %s", name, CodeContests, Package, Files, Source)
}

// Problem is a problem and the tests to export for it.
type Problem struct {
	// Problem must have been read with dataset.Everything, or CodeContests loses columns.
	dataset.Problem
	Task spec.Task
	// Spec may be empty.
	Spec spec.Spec
	// Audit holds the validity of official tests by id.
	Audit map[string]spec.Validity
	Made  []Test
	// Accepted are solutions known to pass every test in time. Packages carry them as submissions.
	Accepted []dataset.Solution
}

// Test is a generated test.
type Test struct {
	ID string
	// SHA256 is the input's hash, in hex, by which repeated inputs are found.
	SHA256    string
	Generator string
	Validity  spec.Validity
	// AnswerStatus is the status in the answers table, or empty for a test that was never measured.
	AnswerStatus string
	// Answer is called only where the status is agreed or many_answers.
	Input, Answer func() ([]byte, error)
}

// Outcome says what became of a problem.
type Outcome struct {
	// Tests counts the generated tests that were written.
	Tests int
	// Notes tell the user what was left out, and what needs care.
	Notes []string
}

func (o *Outcome) note(format string, args ...any) {
	o.Notes = append(o.Notes, fmt.Sprintf(format, args...))
}

// layout writes one format under a draft's path.
type layout interface {
	add(Problem) (Outcome, error)
	// finish completes the files, and releases them even if it fails.
	finish() error
}

// Writer writes one export. Nothing is at the target until Commit. It is not safe for concurrent use.
type Writer struct {
	draft  draft
	layout layout
	tests  int
	// err is the first failure, or that the writer is closed.
	err error
}

// New starts an export to target, which must not exist or be an empty folder. The target is
// a folder, unless its name ends in ".parquet" for CodeContests or ".jsonl" for Source. Call Close when done.
func New(format Format, target string) (*Writer, error) {
	if _, err := ParseFormat(string(format)); err != nil {
		return nil, err
	}
	oneFile := format == CodeContests && strings.HasSuffix(target, ".parquet") || format == Source && strings.HasSuffix(target, ".jsonl")
	d, err := newDraft(target, oneFile)
	if err != nil {
		return nil, err
	}
	w := &Writer{draft: d}
	switch format {
	case CodeContests:
		w.layout = &parquetLayout{path: d.path, oneFile: oneFile}
	case Package:
		w.layout = &packageLayout{folder: folder{root: d.path}, names: names{}}
	case Source:
		w.layout = &sourceLayout{path: d.path, oneFile: oneFile}
	case Files:
		w.layout = &filesLayout{folder: folder{root: d.path}, names: names{}}
	}
	return w, nil
}

// Add writes a problem. After an error the export cannot be committed.
func (w *Writer) Add(p Problem) (Outcome, error) {
	if w.err != nil {
		return Outcome{}, w.err
	}
	p.Problem = p.Answered()
	outcome, err := w.layout.add(p)
	if err != nil {
		w.err = fmt.Errorf("exporting %s: %w", p.ID, err)
		return Outcome{}, w.err
	}
	w.tests += outcome.Tests
	return outcome, nil
}

// Commit moves the finished export to its target. An export without a generated test is an error.
func (w *Writer) Commit() error {
	if w.err != nil {
		return w.err
	}
	err := w.finish()
	switch {
	case err != nil:
		return err
	case w.tests == 0:
		return ErrNoTests
	}
	if err := w.draft.publish(); err != nil {
		return err
	}
	return w.draft.discard()
}

// Close removes whatever was not committed.
func (w *Writer) Close() error { return errors.Join(w.finish(), w.draft.discard()) }

func (w *Writer) finish() error {
	open := w.layout
	w.layout, w.err = nil, os.ErrClosed
	if open == nil {
		return nil
	}
	return open.finish()
}
