package dataset

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"stab/dataset/codecontests"
	"stab/dataset/internal/batch"
)

// codeContestsSchema reads the columns of the deepmind/code_contests dataset card.
var codeContestsSchema = schema{
	name:     "CodeContests",
	needs:    []string{"name", "description"},
	addTests: addCodeContestsTests,
	columns:  codeContestsColumns,
	readRow:  readCodeContestsRow,
}

func codeContestsColumns(parts Columns) []batch.Column {
	columns := []batch.Column{
		{Name: "name", Kind: batch.Text, Required: true},
		{Name: "description", Kind: batch.Text, Required: true},
		{Name: "source", Kind: batch.Label},
		{Name: "difficulty", Kind: batch.Label},
		{Name: "cf_rating", Kind: batch.Integer},
		{Name: "cf_tags", Kind: batch.Text, List: true},
		{Name: "time_limit.seconds", Kind: batch.Real, Bare: true},
		{Name: "time_limit.nanos", Kind: batch.Integer, Omissible: true},
		{Name: "memory_limit_bytes", Kind: batch.Integer},
		{Name: "input_file", Kind: batch.Text},
		{Name: "output_file", Kind: batch.Text},
	}
	add := func(part Columns, more ...batch.Column) {
		if parts&part != 0 {
			columns = append(columns, more...)
		}
	}
	add(PublicTests, testColumns(Public)...)
	add(HiddenTests, testColumns(Private)...)
	add(HiddenTests, testColumns(Mutated)...)
	add(Solutions, solutionColumns("solutions")...)
	add(IncorrectSolutions, solutionColumns("incorrect_solutions")...)
	add(Provenance,
		batch.Column{Name: "cf_contest_id", Kind: batch.Integer},
		batch.Column{Name: "cf_index", Kind: batch.Text},
		batch.Column{Name: "cf_points", Kind: batch.Real},
		batch.Column{Name: "is_description_translated", Kind: batch.Boolean},
		batch.Column{Name: "untranslated_description", Kind: batch.Text},
	)
	return columns
}

func testColumns(kind TestKind) []batch.Column {
	return []batch.Column{
		{Name: string(kind) + "_tests.input", Kind: batch.Text, List: true},
		{Name: string(kind) + "_tests.output", Kind: batch.Text, List: true},
	}
}

func solutionColumns(name string) []batch.Column {
	return []batch.Column{
		{Name: name + ".language", Kind: batch.Label, List: true},
		{Name: name + ".solution", Kind: batch.Text, List: true},
	}
}

func readCodeContestsRow(r batch.Row) (record, error) {
	seconds := r.Cell("time_limit.seconds").Number() * float64(time.Second)
	p := Problem{
		Name:        r.Cell("name").Text(),
		Statement:   r.Cell("description").Text(),
		Source:      source(r.Cell("source").Text()),
		Level:       label(r.Cell("difficulty").Text(), codecontests.Difficulties()),
		Rating:      int(quantity(r.Cell("cf_rating").Number())),
		TimeLimit:   time.Duration(quantity(seconds + r.Cell("time_limit.nanos").Number())),
		MemoryLimit: quantity(r.Cell("memory_limit_bytes").Number()),
		InputFile:   r.Cell("input_file").Text(),
		OutputFile:  r.Cell("output_file").Text(),
		Origin: Origin{
			ContestID:    quantity(r.Cell("cf_contest_id").Number()),
			Index:        r.Cell("cf_index").Text(),
			Points:       r.Cell("cf_points").Number(),
			Translated:   r.Cell("is_description_translated").Bool(),
			Untranslated: r.Cell("untranslated_description").Text(),
		},
	}
	p.Tags = textItems(r.Cell("cf_tags"))
	var testErr, correctErr, incorrectErr error
	p.Tests, testErr = readTests(r)
	p.Solutions, correctErr = readSolutions(r, solutionColumns("solutions"))
	p.IncorrectSolutions, incorrectErr = readSolutions(r, solutionColumns("incorrect_solutions"))
	return record{Problem: p}, cmp.Or(testErr, correctErr, incorrectErr)
}

func addCodeContestsTests(row *sourceRow, _ Problem, tests []Test) {
	if row.get("generated_tests").Type == gjson.Null {
		row.set("generated_tests", "{}")
	}
	row.addPairs("generated_tests", tests)
}

// readPairs returns the items of two lists that must be equally long.
func readPairs(r batch.Row, columns []batch.Column) (first, second []batch.Cell, err error) {
	first, second = r.Cell(columns[0].Name).Items(), r.Cell(columns[1].Name).Items()
	if len(first) != len(second) {
		return nil, nil, fmt.Errorf("%s: %s has %d items, but %s has %d",
			r.Place(), columns[0].Name, len(first), columns[1].Name, len(second))
	}
	return first, second, nil
}

func readTests(r batch.Row) ([]Test, error) {
	var tests []Test
	for _, kind := range []TestKind{Public, Private, Mutated} {
		inputs, outputs, err := readPairs(r, testColumns(kind))
		if err != nil {
			return nil, err
		}
		for i := range inputs {
			tests = append(tests, Test{ID: testID(kind, i), Kind: kind, Input: inputs[i].Bytes(), Output: outputs[i].Bytes()})
		}
	}
	return tests, nil
}

func readSolutions(r batch.Row, columns []batch.Column) ([]Solution, error) {
	languages, sources, err := readPairs(r, columns)
	if len(sources) == 0 {
		return nil, err
	}
	solutions := make([]Solution, len(sources))
	known := map[string]Language{} // Thousands of solutions share a few labels.
	for i := range sources {
		name := languages[i].Text()
		if known[name] == "" {
			known[name] = language(name)
		}
		solutions[i] = Solution{Index: i, Language: known[name], Source: sources[i].Text()}
	}
	return solutions, nil
}

// quantity returns a count or a limit, or 0, for unknown, when it is negative or absurd.
func quantity(number float64) int64 {
	if number >= 0 && number < 1<<62 {
		return int64(number + 0.5)
	}
	return 0
}

// labelName returns the label of a code, or the name that was given in its place.
func labelName(value string, labels codecontests.Labels) string {
	if code, err := strconv.ParseFloat(value, 64); err == nil {
		return labels.Name(int(quantity(code)))
	}
	return strings.TrimSpace(value)
}

// label returns a label in lower case, or "" for unknown.
func label(value string, labels codecontests.Labels) string {
	name := labelName(value, labels)
	if strings.EqualFold(name, labels.Name(0)) {
		return ""
	}
	return strings.ToLower(name)
}

func source(value string) string {
	// The protocol buffer release numbers Aizu 7.
	return label(value, append(codecontests.Sources(), "AIZU"))
}

func language(value string) Language {
	name := labelName(value, codecontests.Languages())
	if name == "PYTHON" { // the card's label; anyone who types "python" means Python 3
		return Python2
	}
	switch strings.ToLower(name) {
	case "python2", "python 2", "py2":
		return Python2
	case "python", "python3", "python 3", "py", "py3":
		return Python
	case "cpp", "c++":
		return CPP
	case "java":
		return Java
	}
	return UnknownLanguage
}
