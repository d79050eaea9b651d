package dataset

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"stab/dataset/internal/batch"
)

// codeContestsPlusSchema reads ByteDance-Seed/Code-Contests-Plus.
var codeContestsPlusSchema = schema{
	name: "CodeContests+", needs: []string{"id", "description", "validator"},
	columns: codeContestsPlusColumns, readRow: readCodeContestsPlusRow,
	addTests: func(row *sourceRow, _ Problem, tests []Test) { row.addPairs("test_cases", tests) },
	ownIDs:   true, idsInStatement: true,
}

func submissionColumns(name string) []batch.Column {
	return []batch.Column{{Name: name + ".language", Kind: batch.Label, List: true}, {Name: name + ".code", Kind: batch.Text, List: true}}
}

func codeContestsPlusColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("id", "description"), texts("title", "source"), reals("time_limit", "memory_limit"),
		parts.choose(HiddenTests, pairColumns("test_cases")...), parts.choose(Validators, texts("validator", "checker")...),
		parts.choose(Solutions, submissionColumns("correct_submissions")...),
		parts.choose(IncorrectSolutions, submissionColumns("incorrect_submissions")...),
	)
}

func readCodeContestsPlusRow(r batch.Row) (record, error) {
	p := Problem{
		ID: r.Cell("id").Text(), Name: r.Cell("title").Text(), Statement: r.Cell("description").Text(),
		Source:      strings.ToLower(r.Cell("source").Text()),
		TimeLimit:   time.Duration(quantity(r.Cell("time_limit").Number() * float64(time.Millisecond))),
		MemoryLimit: quantity(r.Cell("memory_limit").Number() * (1 << 20)),
	}
	if source := r.Cell("validator").Text(); strings.TrimSpace(source) != "" {
		p.Validators = []Validator{{Name: "validator", Language: CPP, Source: source, ZeroAccepts: true}}
	}
	if source := r.Cell("checker").Text(); strings.TrimSpace(source) != "" { // Every problem has one, so it says nothing of ManyAnswers.
		p.Checker = &Checker{Name: "checker", Language: CPP, Source: source, Protocol: Testlib}
	}
	var testErr, correctErr, incorrectErr error
	p.Tests, testErr = readPairTests(r, "test_cases", Private)
	p.Solutions, correctErr = readSolutions(r, submissionColumns("correct_submissions"))
	p.IncorrectSolutions, incorrectErr = readSolutions(r, submissionColumns("incorrect_submissions"))
	return record{Problem: p, exactID: true, content: []string{p.Statement}}, cmp.Or(testErr, correctErr, incorrectErr)
}
