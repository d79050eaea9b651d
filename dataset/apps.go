package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset/apps"
	"stab/dataset/internal/batch"
	"stab/dataset/textfile"
)

const (
	questionFile     = "question.txt"
	testsFile        = "input_output.json"
	maxAPPSFileBytes = 512 << 20
)

// appsSchema reads the rows of codeparrot/apps, and the benchmark's original folders.
var appsSchema = schema{
	name: "APPS", needs: []string{"question"}, addTests: addAPPSTests,
	hasColumns: func(names []string) bool {
		return !slices.Contains(names, "description") && (slices.Contains(names, "question") || slices.Contains(names, "input_output"))
	},
	columns:    appsColumns,
	readRow:    readAPPSRow,
	isFolder:   isAPPSFolder,
	readFolder: readAPPSFolder,
	ownIDs:     true,
	lenient:    true,
	language:   Python,
}

// appsTexts is an APPS problem as either layout stores it.
type appsTexts struct {
	id, question, starterCode, difficulty, url string
	// tests and solutions are JSON.
	tests, solutions string
	// place says where the problem is, such as "line 7".
	place string
	// faults are those met in reading it.
	faults []string
}

func appsColumns(parts Columns) []batch.Column {
	columns := []batch.Column{
		{Name: "question", Kind: batch.Text, Required: true},
		{Name: "problem_id", Kind: batch.Label},
		{Name: "id", Kind: batch.Label},
		{Name: "difficulty", Kind: batch.Label},
		{Name: "url", Kind: batch.Text},
		{Name: "starter_code", Kind: batch.Text},
	}
	if parts&HiddenTests != 0 {
		columns = append(columns, batch.Column{Name: "input_output", Kind: batch.JSON})
	}
	if parts&Solutions != 0 {
		columns = append(columns, batch.Column{Name: "solutions", Kind: batch.JSON})
	}
	return columns
}

func readAPPSRow(r batch.Row) (record, error) {
	id := r.Cell("problem_id")
	if id.IsNull() {
		id = r.Cell("id")
	}
	t := appsTexts{
		id: strings.TrimSpace(id.Text()), question: r.Cell("question").Text(), starterCode: r.Cell("starter_code").Text(),
		difficulty: r.Cell("difficulty").Text(), url: r.Cell("url").Text(),
		tests: r.Cell("input_output").Text(), solutions: r.Cell("solutions").Text(),
		place: r.Place(),
	}
	if r.Fault() != nil {
		t.faults = []string{fmt.Sprintf("%s: %v", t.place, r.Fault())}
		t.id = cmp.Or(t.id, t.place) // Its position might be another row's id.
	}
	return t.decode(), nil
}

func isAPPSFolder(dir string) bool {
	return slices.ContainsFunc([]string{questionFile, testsFile}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// readAPPSFolder requires only the question to be there.
func readAPPSFolder(dir string, parts Columns) record {
	t := appsTexts{id: folderName(dir), place: dir}
	read := func(name string) string {
		text, err := textfile.Read(filepath.Join(dir, name), maxAPPSFileBytes)
		if err != nil && (name == questionFile || !errors.Is(err, fs.ErrNotExist)) {
			t.faults = append(t.faults, err.Error())
		}
		return text
	}
	t.question, t.starterCode = read(questionFile), read("starter_code.py")
	var err error
	t.difficulty, t.url, err = apps.DecodeMetadata(read("metadata.json"))
	t.note("metadata", err)
	if parts&HiddenTests != 0 {
		t.tests = read(testsFile)
	}
	if parts&Solutions != 0 {
		t.solutions = read("solutions.json")
	}
	return t.decode()
}

// note records an error, if there is one, as a fault of the named part.
func (t *appsTexts) note(part string, err error) {
	if err != nil {
		t.faults = append(t.faults, fmt.Sprintf("%s: %s: %v", t.place, part, err))
	}
}

// decode makes all the tests hidden, since APPS does not say which are the statement's examples.
func (t *appsTexts) decode() record {
	tests, err := apps.DecodeTests(t.tests)
	t.note("input_output", err)
	sources, err := apps.DecodeSolutions(t.solutions)
	t.note("solutions", err)
	p := Problem{
		ID: t.id, Benchmark: APPS, Statement: t.question, Source: apps.Judge(t.url), Level: strings.ToLower(strings.TrimSpace(t.difficulty)),
		Function: tests.Function, StarterCode: t.starterCode, ImplicitImports: true, Faults: t.faults, Origin: Origin{URL: t.url},
	}
	for i, c := range tests.Cases {
		p.Tests = append(p.Tests, Test{ID: testID(Private, i), Kind: Private, Input: c.Input, Output: c.Output, Wrapped: tests.Wrapped})
	}
	for i, source := range sources {
		p.Solutions = append(p.Solutions, Solution{Index: i, Language: Python, Source: source})
	}
	return record{
		Problem: p,
		content: []string{t.question, t.starterCode, t.tests, t.solutions},
		stored:  []string{t.id, t.question, t.starterCode, t.difficulty, t.url, t.tests, t.solutions},
	}
}

func addAPPSTests(row *sourceRow, p Problem, tests []Test) {
	stored := row.get("input_output")
	object := sourceRow{text: cmp.Or(strings.TrimSpace(stored.String()), "{}")}
	input, output := func(t Test) string { return quote(t.Input) }, func(t Test) string { return quote(t.Output) }
	if p.CallBased() {
		input, output = argumentList, func(t Test) string {
			if len(p.Tests) > 0 && p.Tests[0].Wrapped {
				return "[" + strings.TrimSpace(t.Output) + "]"
			}
			return strings.TrimSpace(t.Output)
		}
	}
	object.extend("inputs", each(tests, input))
	object.extend("outputs", each(tests, output))
	if row.fail(object.err); !stored.IsObject() {
		object.text = quote(object.text)
	}
	row.set("input_output", object.text)
}
