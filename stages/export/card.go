package export

import (
	"encoding/json"
	"strings"
	"time"

	"stab/dataset"
	"stab/dataset/codecontests"
)

// cardRow has the columns of the deepmind/code_contests dataset card, in its order.
// They are pointers because every field there is nullable, which is part of its type.
type cardRow struct {
	Name               *string        `parquet:"name"`
	Description        *string        `parquet:"description"`
	PublicTests        *cardTests     `parquet:"public_tests"`
	PrivateTests       *cardTests     `parquet:"private_tests"`
	GeneratedTests     *cardTests     `parquet:"generated_tests"`
	Source             *int64         `parquet:"source"`
	Difficulty         *int64         `parquet:"difficulty"`
	Solutions          *cardSolutions `parquet:"solutions"`
	IncorrectSolutions *cardSolutions `parquet:"incorrect_solutions"`
	ContestID          *int64         `parquet:"cf_contest_id"`
	Index              *string        `parquet:"cf_index"`
	Points             *float32       `parquet:"cf_points"`
	Rating             *int32         `parquet:"cf_rating"`
	Tags               []*string      `parquet:"cf_tags,list,optional"`
	Translated         *bool          `parquet:"is_description_translated"`
	Untranslated       *string        `parquet:"untranslated_description"`
	TimeLimit          *cardDuration  `parquet:"time_limit"`
	MemoryLimitBytes   *int64         `parquet:"memory_limit_bytes"`
	InputFile          *string        `parquet:"input_file"`
	OutputFile         *string        `parquet:"output_file"`
}

type cardTests struct {
	Input  []*string `parquet:"input,list,optional"`
	Output []*string `parquet:"output,list,optional"`
}

type cardSolutions struct {
	Language []*int64  `parquet:"language,list,optional"`
	Solution []*string `parquet:"solution,list,optional"`
}

type cardDuration struct {
	Seconds *int64 `parquet:"seconds"`
	Nanos   *int64 `parquet:"nanos"`
}

func newCardRow(p dataset.Problem) cardRow {
	row := cardRow{
		Name:               text(p.Name),
		Description:        text(p.Statement),
		PublicTests:        newCardTests(p.Tests, dataset.Public),
		PrivateTests:       newCardTests(p.Tests, dataset.Private),
		GeneratedTests:     newCardTests(p.Tests, dataset.Mutated),
		Source:             new(int64(codecontests.Sources().Code(p.Source))),
		Difficulty:         new(int64(codecontests.Difficulties().Code(p.Level))),
		Solutions:          newCardSolutions(p.Solutions),
		IncorrectSolutions: newCardSolutions(p.IncorrectSolutions),
		ContestID:          &p.Origin.ContestID,
		Index:              text(p.Origin.Index),
		Points:             new(float32(p.Origin.Points)),
		Rating:             new(int32(p.Rating)),
		Tags:               []*string{},
		Translated:         &p.Origin.Translated,
		Untranslated:       text(p.Origin.Untranslated),
		MemoryLimitBytes:   &p.MemoryLimit,
		InputFile:          text(p.InputFile),
		OutputFile:         text(p.OutputFile),
	}
	for _, tag := range p.Tags {
		row.Tags = append(row.Tags, text(tag))
	}
	if p.TimeLimit > 0 {
		row.TimeLimit = &cardDuration{new(int64(p.TimeLimit / time.Second)), new(int64(p.TimeLimit % time.Second))}
	}
	return row
}

// text keeps invalid UTF-8 out of the file: it is written without complaint, and breaks every reader.
func text(s string) *string { return new(strings.ToValidUTF8(s, "\uFFFD")) }

func newCardTests(tests []dataset.Test, kind dataset.TestKind) *cardTests {
	lists := &cardTests{[]*string{}, []*string{}} // nil would be written as null
	for _, test := range tests {
		if test.Kind == kind {
			lists.Input, lists.Output = append(lists.Input, &test.Input), append(lists.Output, &test.Output)
		}
	}
	return lists
}

func newCardSolutions(solutions []dataset.Solution) *cardSolutions {
	labels := map[dataset.Language]string{dataset.Python2: "PYTHON", dataset.Python: "PYTHON3", dataset.CPP: "CPP", dataset.Java: "JAVA"}
	lists := &cardSolutions{[]*int64{}, []*string{}}
	for _, solution := range solutions {
		lists.Language = append(lists.Language, new(int64(codecontests.Languages().Code(labels[solution.Language]))))
		lists.Solution = append(lists.Solution, text(solution.Source))
	}
	return lists
}

// cardFeatures returns the metadata from which the datasets library learns the names of the class labels.
func cardFeatures() (string, error) {
	type object = map[string]any
	label := func(names codecontests.Labels) object { return object{"_type": "ClassLabel", "names": names} }
	list := func(item object) object { return object{"_type": "Sequence", "feature": item} }
	// Features are ordered, and JSON sorts a map's keys: language does come before solution.
	solutions := object{
		"language": list(label(codecontests.Languages())),
		"solution": list(object{"_type": "Value", "dtype": "string"}),
	}
	features, err := json.Marshal(object{"info": object{"features": object{
		"source":              label(codecontests.Sources()),
		"difficulty":          label(codecontests.Difficulties()),
		"solutions":           solutions,
		"incorrect_solutions": solutions,
	}}})
	return string(features), err
}
