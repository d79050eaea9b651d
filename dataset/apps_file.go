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

// isAPPSFile tells APPS from CodeContests by the names of the columns.
// A file that cannot be read is left for the other reader to explain.
func isAPPSFile(path string) bool {
	names, err := (&batch.File{Path: path}).Names()
	return err == nil && areAPPSColumns(names)
}

func areAPPSColumns(names []string) bool {
	return !slices.Contains(names, "description") && (slices.Contains(names, "question") || slices.Contains(names, "input_output"))
}

func (r row) apps() appsRow {
	id := r.Cell("problem_id")
	if id.IsNull() {
		id = r.Cell("id")
	}
	read := appsRow{
		id: strings.TrimSpace(id.Text()), question: r.Cell("question").Text(), starterCode: r.Cell("starter_code").Text(),
		difficulty: r.Cell("difficulty").Text(), url: r.Cell("url").Text(),
		tests: r.Cell("input_output").Text(), solutions: r.Cell("solutions").Text(),
		place: r.Place(),
	}
	if fault := r.Fault(); fault != nil {
		read.faults = []string{read.place + ": " + fault.Error()}
		read.id = cmp.Or(read.id, read.place) // Its position might be another row's id.
	}
	return read
}

func (s *Split) addAPPSFile(path string, size int64) error {
	var entries []appsEntry
	file := &batch.File{Path: path, Lenient: true}
	err := file.Check(appsSchema(Everything), appsSchema(Everything), func(r batch.Row) error {
		entries = append(entries, s.apps.add(row{r}.apps()))
		return nil
	})
	if err != nil {
		return err
	}
	s.parts = append(s.parts, part{
		File{Path: path, Bytes: size, Rows: countKept(entries), Fingerprint: file.Fingerprint},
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

func appsFileProblems(file *batch.File, entries []appsEntry, columns Columns) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		left := entries
		for r, err := range file.Rows(appsSchema(columns)) {
			if err != nil {
				yield(Problem{}, err)
				return
			}
			if !left[0].repeat && !yield(left[0].problem(row{r}.apps()), nil) {
				return
			}
			left = left[1:]
		}
	}
}
