package dataset

import "stab/dataset/internal/batch"

// schema lists the columns of the deepmind/code_contests dataset card that hold the given parts.
// The name is first, for batch.Open to survey.
func schema(parts Columns) []batch.Column {
	columns := []batch.Column{
		{Name: "name", Kind: batch.Text, Required: true},
		{Name: "description", Kind: batch.Text, Required: true},
		{Name: "source", Kind: batch.Label},
		{Name: "difficulty", Kind: batch.Label},
		{Name: "cf_rating", Kind: batch.Integer},
		{Name: "cf_tags", Kind: batch.Text, List: true},
		{Name: "time_limit.seconds", Kind: batch.Real},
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
