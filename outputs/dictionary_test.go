package outputs

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the data dictionary")

// byJob lists each table once, under the first job that has it.
func byJob() (tables []Schema) {
	for _, job := range Jobs() {
		for _, table := range job.Schemas() {
			if !slices.ContainsFunc(tables, func(s Schema) bool { return s.Name == table.Name }) {
				tables = append(tables, table)
			}
		}
	}
	return tables
}

func TestDataDictionaryIsTrue(t *testing.T) {
	const path, heading = "../docs/tables.md", "## Columns\n"
	page, err := os.ReadFile(path)
	must(t, err)
	introduction, _, _ := strings.Cut(string(page), heading)
	var want strings.Builder
	want.WriteString(introduction + heading)
	for _, table := range byJob() {
		if table.Job != RunJob && table.Job != everyJob {
			table.Doc += fmt.Sprintf(" Written by `stab %s`.", table.Job)
		}
		fmt.Fprintf(&want, "\n### %s\n\n%s\n\n| Column | Type | Meaning |\n|---|---|---|\n", table.Name, table.Doc)
		for _, column := range table.Columns {
			if column.Doc == "" {
				t.Errorf("%s.%s has no description", table.Name, column.Name)
			}
			if column.Nullable {
				column.Type += " or null"
			}
			fmt.Fprintf(&want, "| `%s` | %s | %s |\n", column.Name, column.Type, column.Doc)
		}
	}
	if *update {
		must(t, os.WriteFile(path, []byte(want.String()), 0o666))
	} else if diff := cmp.Diff(want.String(), string(page)); diff != "" {
		t.Errorf("run go test ./outputs -update:\n%s", diff)
	}
}
