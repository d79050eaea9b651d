package dataset

import (
	"fmt"
	"slices"
	"strings"

	"stab/dataset/internal/batch"
)

// schemas are tried in order. To add one, describe it in a file of its own and list it here.
var schemas = []*schema{
	&leetCodeSchema, &mbppSchema, &humanEvalSchema, &liveCodeBenchSchema, &tacoSchema, &appsSchema,
	&codeforcesSchema, &codeContestsPlusSchema, &packageSchema, &codeContestsSchema,
}

// schema is the way in which one dataset stores its problems: as rows of files, as folders, or both.
type schema struct {
	// name and needs, the columns by which its files are recognised, are for rows.
	name  string
	needs []string
	// hasColumns, if it is set, recognises a file in place of needs.
	hasColumns func(names []string) bool
	// columns lists those that hold the given parts. The first is required and, unless ownIDs is set, gives the Name.
	columns func(parts Columns) []batch.Column
	// readRow takes columns that were not read for empty.
	readRow func(batch.Row) (record, error)
	// addTests adds new tests to a stored row, in the form that the dataset's harness takes.
	addTests func(row *sourceRow, p Problem, tests []Test)

	// isFolder recognises the folder of one problem.
	isFolder func(dir string) bool
	// readFolder reads the given parts, and reports damage in Faults.
	readFolder func(dir string, parts Columns) record

	// ownIDs says that a record comes with its ID, or else takes its position. Otherwise ids are made from names.
	// Opening then reads every part, and remembers each problem's Function and Faults for passes that read less.
	ownIDs bool
	// idsInStatement says that opening need read only StatementOnly for that.
	idsInStatement bool
	// packages says that the problems are problem packages.
	packages bool
	// lenient passes a malformed line of JSON to readRow, with its Fault. Otherwise it is an error.
	lenient bool
	// language is that of all the solutions; empty if they may be in any.
	language Language
}

// record is a problem as a schema reads it.
type record struct {
	Problem
	// content tells an exact copy from another problem with the same ID, for a schema with ownIDs.
	content []string
	// exactID keeps the ID as it is spelt.
	exactID bool
	// stored is everything that was read from a folder, for the split's fingerprint.
	stored []string
}

// only drops the parts that came unasked, from columns that the statement needs too.
func (r record) only(parts Columns) Problem {
	r.Tests = slices.DeleteFunc(r.Tests, func(t Test) bool {
		return t.Kind == Public && parts&PublicTests == 0 || t.Kind != Public && parts&HiddenTests == 0
	})
	if len(r.Tests) == 0 {
		r.Tests = nil
	}
	if parts&Solutions == 0 {
		r.Solutions = nil
	}
	return r.Problem
}

// schemaOf returns the schema of a file with these columns. Where none fits, it returns that of CodeContests, which
// explains a file that cannot be read at all, and says what each one needs.
func schemaOf(names []string) (*schema, error) {
	var known []string
	for _, s := range schemas {
		if s.hasColumns != nil && s.hasColumns(names) || s.hasColumns == nil && s.needs != nil && hasAll(s.needs...)(names) {
			return s, nil
		}
		if s.needs != nil {
			known = append(known, fmt.Sprintf("\n  %s: %s", s.name, strings.Join(s.needs, ", ")))
		}
	}
	if len(names) == 0 {
		return &codeContestsSchema, nil
	}
	return &codeContestsSchema, fmt.Errorf("its columns fit no known dataset. These need at least:%s", strings.Join(known, ""))
}
