package export

import (
	"fmt"
	"io"

	"stab/stages/internal/icpc"
	"stab/stages/spec"
)

// A generator's name cannot be imported, so that it never hides a standard module from its neighbours.
const generatorSuffix = ".gen.py"

type filesLayout struct {
	folder
	names names
}

// testEntry is a line of the index. Paths are relative to the export.
type testEntry struct {
	ProblemID    string        `json:"problem_id"`
	Name         string        `json:"name"`
	TestID       string        `json:"test_id"`
	Validity     spec.Validity `json:"validity"`
	AnswerStatus string        `json:"answer_status"`
	Tolerance    float64       `json:"tolerance"`
	Input        string        `json:"input"`
	Answer       *string       `json:"answer"`
	Generator    string        `json:"generator"`
}

func (l *filesLayout) add(p Problem) (Outcome, error) {
	outcome := Outcome{Tests: len(p.Made)}
	if len(p.Made) == 0 {
		return outcome, nil
	}
	dir := l.names.claim(p.ID) + "/"
	files := []icpc.File{{Path: dir + "statement.txt", Content: icpc.Text(p.Statement)}}
	if len(p.Spec.Format) > 0 {
		files = append(files, icpc.File{Path: dir + "format.txt", Content: icpc.Text(p.Spec.String())})
	}
	testNames := names{}
	for _, test := range p.Made {
		files = append(files, l.testFiles(p, test, dir+testNames.claim(test.ID))...)
		if !test.answered() {
			outcome.note("test %s has no .ans file: it is %s", test.ID, test.answerStatus())
		}
	}
	if p.manyAnswers() {
		outcome.note("several answers are right, and each .ans file holds only one")
	}
	for _, file := range files {
		if err := l.copy(file); err != nil {
			return Outcome{}, err
		}
	}
	return outcome, nil
}

// testFiles returns the files of a test, and enters them in the index.
func (l *filesLayout) testFiles(p Problem, test Test, stem string) []icpc.File {
	entry := testEntry{
		ProblemID: p.ID, Name: p.Name, TestID: test.ID,
		Validity: test.Validity, AnswerStatus: test.answerStatus(), Tolerance: p.Task.Tolerance,
		Input: stem + ".in", Generator: stem + generatorSuffix,
	}
	files := []icpc.File{{Path: entry.Input, Content: test.Input}, {Path: entry.Generator, Content: icpc.Text(test.Generator)}}
	if test.answered() {
		entry.Answer = new(stem + ".ans")
		files = append(files, icpc.File{Path: *entry.Answer, Content: test.Answer})
	}
	l.index = append(l.index, entry)
	return files
}

func (l *filesLayout) copy(file icpc.File) error {
	data, err := file.Content()
	if err != nil {
		return fmt.Errorf("loading %s: %w", file.Path, err)
	}
	return l.write(file.Path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
