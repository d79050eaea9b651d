package imported

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/sourcegraph/conc/panics"
	"github.com/tidwall/gjson"

	"stab/dataset/textfile"
)

func readJSONLines(file *os.File, visit func(row) error) error {
	lines := bufio.NewScanner(textfile.NewReader(file))
	lines.Buffer(nil, 2*largestSource)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(lines.Text())
		if line == "" {
			continue
		}
		if line[0] != '{' || !gjson.Valid(line) {
			return fmt.Errorf("line %d: not a JSON object", number)
		}
		err := visit(func(column string) (string, bool) {
			value := gjson.Get(line, column)
			return value.String(), value.Type == gjson.String || value.Type == gjson.Number
		})
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("line %d: %w", number, err)
	}
	return nil
}

// readParquet turns the library's panics on a damaged file into errors.
func readParquet(file *os.File, visit func(row) error) (err error) {
	if panicked := panics.Try(func() { err = readParquetRows(file, visit) }); panicked != nil {
		return fmt.Errorf("damaged Parquet: %v", panicked.Value)
	}
	return err
}

func readParquetRows(file *os.File, visit func(row) error) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	table, err := parquet.OpenFile(file, info.Size())
	if err != nil {
		return err
	}
	for _, column := range []string{"problem_id", "source"} {
		if _, ok := table.Schema().Lookup(column); !ok {
			return fmt.Errorf("no column %s of text", column)
		}
	}
	reader := parquet.NewReader(table)
	defer reader.Close()
	rows := make([]parquet.Row, 1)
	for number := 1; ; number++ {
		n, err := reader.ReadRows(rows)
		if n == 1 {
			if err := visit(parquetRow(table.Schema(), rows[0])); err != nil {
				return fmt.Errorf("row %d: %w", number, err)
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("row %d: %w", number, err)
		}
	}
}

func parquetRow(schema *parquet.Schema, values parquet.Row) row {
	return func(column string) (string, bool) {
		if leaf, ok := schema.Lookup(column); ok {
			for _, value := range values {
				if value.Column() == leaf.ColumnIndex && !value.IsNull() {
					return value.String(), true
				}
			}
		}
		return "", false
	}
}
