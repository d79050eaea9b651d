package dataset

import (
	"slices"

	"stab/dataset/internal/batch"
)

// schemas are tried in order. To add one, describe it in a file of its own and list it here.
// CodeContests is last and takes any file, so that its messages say what an unknown file lacks.
var schemas = []*schema{&leetCodeSchema, &appsSchema, &packageSchema, &codeContestsSchema}

// schema is the way in which one dataset stores its problems: as rows of files, as folders, or both.
type schema struct {
	// hasColumns recognises a file by the names of its columns.
	hasColumns func(names []string) bool
	// columns lists those that hold the given parts. The first is required and, unless ownIDs is set, gives the Name.
	columns func(parts Columns) []batch.Column
	// readRow takes columns that were not read for empty.
	readRow func(batch.Row) (record, error)

	// isFolder recognises the folder of one problem.
	isFolder func(dir string) bool
	// readFolder reads the given parts, and reports damage in Faults.
	readFolder func(dir string, parts Columns) record

	// ownIDs says that a record comes with its ID, or else takes its position. Otherwise ids are made from names.
	// Opening then reads every part, and remembers each problem's Function and Faults for passes that read less.
	ownIDs bool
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

// schemaOf returns the schema of a file with these columns.
func schemaOf(names []string) *schema {
	return schemas[slices.IndexFunc(schemas, func(s *schema) bool { return s.hasColumns != nil && s.hasColumns(names) })]
}
