package dataset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"stab/dataset/internal/batch"
)

// codeforcesSchema reads open-r1/codeforces.
var codeforcesSchema = schema{
	name: "open-r1/codeforces", needs: []string{"id", "description", "official_tests"},
	columns: codeforcesColumns, readRow: readCodeforcesRow,
	addTests: func(row *sourceRow, _ Problem, tests []Test) { row.addPairs("official_tests", tests) },
	ownIDs:   true, idsInStatement: true,
}

func codeforcesColumns(parts Columns) []batch.Column {
	return slices.Concat(
		required("id"), texts("title", "description", "input_format", "output_format", "interaction_format", "note", "input_mode"),
		reals("time_limit", "memory_limit", "rating"), textLists("tags"), pairColumns("examples"),
		parts.choose(HiddenTests, pairColumns("official_tests")...), parts.choose(Validators, texts("generated_checker")...),
	)
}

func readCodeforcesRow(r batch.Row) (record, error) {
	examples, examplesErr := readPairTests(r, "examples", Public)
	official, officialErr := readPairTests(r, "official_tests", Private)
	p := Problem{
		ID: r.Cell("id").Text(), Name: r.Cell("title").Text(), Statement: codeforcesStatement(r, examples), Source: "codeforces",
		Rating: int(quantity(r.Cell("rating").Number())), Tags: textItems(r.Cell("tags")), Tests: append(examples, official...),
		TimeLimit:   time.Duration(quantity(r.Cell("time_limit").Number() * float64(time.Second))),
		MemoryLimit: quantity(r.Cell("memory_limit").Number() * (1 << 20)),
	}
	if r.Cell("input_mode").Text() == "file" {
		p.InputFile, p.OutputFile = "input.txt", "output.txt"
	}
	if source := r.Cell("generated_checker").Text(); strings.TrimSpace(source) != "" {
		p.ManyAnswers, p.Checker = true, &Checker{Name: "generated_checker", Language: Python, Source: source, Protocol: OpenR1}
	}
	return record{Problem: p, exactID: true, content: []string{p.Statement}}, cmp.Or(examplesErr, officialErr)
}

// codeforcesStatement joins the sections under the headings that the judge gives them.
func codeforcesStatement(r batch.Row, examples []Test) string {
	var shown strings.Builder
	for _, t := range examples {
		fmt.Fprintf(&shown, "Input\n\n%s\n\nOutput\n\n%s\n\n", strings.TrimRight(t.Input, "\r\n"), strings.TrimRight(t.Output, "\r\n"))
	}
	statement := r.Cell("description").Text()
	for _, section := range [][2]string{
		{"Input", r.Cell("input_format").Text()}, {"Output", r.Cell("output_format").Text()},
		{"Interaction", r.Cell("interaction_format").Text()}, {"Examples", shown.String()}, {"Note", r.Cell("note").Text()},
	} {
		if text := strings.TrimSpace(section[1]); text != "" {
			statement += "\n\n" + section[0] + "\n\n" + text
		}
	}
	return strings.ReplaceAll(strings.ToValidUTF8(statement, "\uFFFD"), "\r\n", "\n")
}
