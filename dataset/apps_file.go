package dataset

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"stab/dataset/internal/batch"
)

// appsSchema lists the columns of the codeparrot/apps dataset that hold the given parts.
func appsSchema(parts Columns) []batch.Column {
	columns := []batch.Column{
		{Name: "question", Kind: batch.Text, Required: true, Lenient: true},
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

// isAPPSFile tells APPS from CodeContests by the names of the columns.
// A file that cannot be read is left for the other reader to explain.
func isAPPSFile(path string) bool {
	names, err := batch.Names(path)
	return err == nil && areAPPSColumns(names)
}

func areAPPSColumns(names []string) bool {
	return !slices.Contains(names, "description") && (slices.Contains(names, "question") || slices.Contains(names, "input_output"))
}

func (r row) apps() appsRow {
	id := r.cell("problem_id")
	if id.IsNull() {
		id = r.cell("id")
	}
	read := appsRow{
		id: strings.TrimSpace(id.Text()), question: r.cell("question").Text(), starterCode: r.cell("starter_code").Text(),
		difficulty: r.cell("difficulty").Text(), url: r.cell("url").Text(),
		tests: r.cell("input_output").Text(), solutions: r.cell("solutions").Text(),
		place: r.record.Place(r.index),
	}
	if faults := r.record.Faults; faults != nil && faults[r.index] != nil {
		read.faults = []string{read.place + ": " + faults[r.index].Error()}
		read.id = cmp.Or(read.id, read.place) // Its position might be another row's id.
	}
	return read
}

func (s *Split) addAPPSFile(path string, size int64) error {
	var entries []appsEntry
	index := func(record batch.Record) {
		for i := range int(record.NumRows()) {
			entries = append(entries, s.apps.add(row{record, i}.apps()))
		}
	}
	file, err := batch.Open(path, appsSchema(Everything), func(record batch.Record) error {
		if record.NumCols() > 1 { // JSON Lines come whole; Parquet needs a pass of its own.
			index(record)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(entries) == 0 {
		for record, err := range file.Records(appsSchema(Everything)) {
			if err != nil {
				return err
			}
			index(record)
		}
	}
	s.parts = append(s.parts, part{
		File{Path: path, Bytes: size, Rows: countKept(entries), Fingerprint: file.Fingerprint()},
		func(columns Columns) iter.Seq2[Problem, error] { return appsFileProblems(file, entries, columns) },
	})
	return nil
}

func countKept(entries []appsEntry) (kept int) {
	for _, entry := range entries {
		if !entry.repeat {
			kept++
		}
	}
	return kept
}

func appsFileProblems(file batch.File, entries []appsEntry, columns Columns) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		left := entries
		for record, err := range file.Records(appsSchema(columns)) {
			if err != nil {
				yield(Problem{}, err)
				return
			}
			// A file that has grown has more rows than entries, and ends with an error that says so.
			count := min(int(record.NumRows()), len(left))
			for i, entry := range left[:count] {
				if !entry.repeat && !yield(entry.problem(row{record, i}.apps()), nil) {
					return
				}
			}
			left = left[count:]
		}
	}
}
