package outputs

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
)

// ViewsName is the file that gives DuckDB a view for every table of a directory.
const ViewsName = "views.sql"

const viewsHeader = "-- A DuckDB view for every table: duckdb -init views.sql\n" +
	"-- Paths are absolute. After moving a run or an ablation, stab report writes them anew.\n"

// Views returns the text of views.sql. In an ablation, a run's table is a view over all
// variants with a variant column, and the ablation's own timings and failures have a prefix.
func (d *Dir) Views() (string, error) {
	root, err := filepath.Abs(d.Path)
	if err != nil {
		return "", err
	}
	var v views
	for _, schema := range d.Manifest.Job.Schemas() {
		name := schema.Name
		if d.Manifest.Job == AblateJob && schema.Job == everyJob {
			name = "ablation_" + name
		}
		v.create(name, v.selectFrom(root, schema.Name, "*"))
	}
	if d.Manifest.Job == AblateJob {
		v.addVariants(root)
		v.create("shared_timings", v.selectFrom(SharedPath(root), Timings.Name, "*"))
	}
	return viewsHeader + v.sql.String(), v.err
}

// WriteViews writes views.sql in a directory that is open for writing.
func (d *Dir) WriteViews() error {
	sql, err := d.Views()
	if err != nil {
		return err
	}
	return d.WriteFile(ViewsName, func(w io.Writer) error {
		_, err := io.WriteString(w, sql)
		return err
	})
}

type views struct {
	sql strings.Builder
	err error
}

func (v *views) addVariants(root string) {
	names, err := VariantNames(root)
	v.err = errors.Join(v.err, err)
	for _, schema := range RunJob.Schemas() {
		var selects []string
		for _, name := range names {
			selects = append(selects, v.selectFrom(VariantPath(root, name), schema.Name, sqlString(name)+" AS variant, *")...)
		}
		v.create(schema.Name, selects)
	}
}

func (v *views) create(name string, selects []string) {
	if len(selects) > 0 {
		fmt.Fprintf(&v.sql, "\nCREATE OR REPLACE VIEW \"%s\" AS\n  %s;\n", name, strings.Join(selects, "\n  UNION ALL BY NAME\n  "))
	}
}

// selectFrom returns no query for a table without parts, at which DuckDB would stop reading the file.
func (v *views) selectFrom(dir, table, columns string) []string {
	parts, err := (&Dir{Path: dir}).parts(table, "")
	if !errors.Is(err, fs.ErrNotExist) {
		v.err = errors.Join(v.err, err)
	}
	if len(parts) == 0 {
		return nil
	}
	glob := globEscaper.Replace(filepath.Join(dir, table)) + "/*" + partSuffix
	// With hive partitioning, a folder such as seed=1 anywhere in the path would become a column.
	return []string{fmt.Sprintf("SELECT %s FROM read_parquet(%s, hive_partitioning = false)", columns, sqlString(glob))}
}

var globEscaper = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

func sqlString(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }
