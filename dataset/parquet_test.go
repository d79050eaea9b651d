package dataset_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"
	"pgregory.net/rapid"

	"stab/dataset"
	"stab/dataset/internal/batch"
)

type testLists struct {
	Input  []string `parquet:"input,list"`
	Output []string `parquet:"output,list"`
}

type solutionLists struct {
	Language []int8   `parquet:"language,list"`
	Solution []string `parquet:"solution,list,dict"`
}

type parquetRow struct {
	Name        string         `parquet:"name"`
	Description string         `parquet:"description"`
	Source      int8           `parquet:"source"`
	PublicTests testLists      `parquet:"public_tests"`
	Solutions   *solutionLists `parquet:"solutions"`
}

func sampleRows(n int) []parquetRow {
	rows := make([]parquetRow, n)
	for i := range rows {
		rows[i] = parquetRow{Name: fmt.Sprint("p", i), Description: fmt.Sprint("Statement ", i), Source: int8(i % 8)}
		for range i % 3 {
			rows[i].PublicTests.Input = append(rows[i].PublicTests.Input, fmt.Sprint("in ", i))
			rows[i].PublicTests.Output = append(rows[i].PublicTests.Output, fmt.Sprint("out ", i))
		}
		if i%2 == 1 {
			rows[i].Solutions = &solutionLists{[]int8{2, 3}, []string{"int main() {}", fmt.Sprint("print(", i, ")")}}
		}
	}
	return rows
}

func parquetOf[Row any](t rapid.TB, rows []Row, options ...parquet.WriterOption) string {
	t.Helper()
	var file bytes.Buffer
	must(t, parquet.Write(&file, rows, options...))
	return file.String()
}

// python returns a command for the interpreter that has the test tools.
func python(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	interpreter := os.Getenv("STAB_TEST_PYTHON")
	if interpreter == "" {
		tb.Skip("needs the Python tools: run `make test`, or set STAB_TEST_PYTHON")
	}
	command := exec.CommandContext(tb.Context(), interpreter, args...)
	command.Stderr = os.Stderr
	return command
}

func TestFilesOfPyarrowReadTheSame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, python(t, "testdata/write_parquet.py", save(t, t.TempDir(), "rows.jsonl", fullRow+"\n"+bareRow), dir).Run())
	forms, err := os.ReadDir(dir)
	must(t, err)
	same(t, 8, len(forms))
	for _, form := range forms {
		t.Run(form.Name(), func(t *testing.T) {
			problems, err := read(filepath.Join(dir, form.Name()), dataset.Everything)
			must(t, err)
			same(t, sample(), problems)

			whole, err := os.ReadFile(filepath.Join(dir, form.Name(), "test.parquet"))
			must(t, err)
			excerpt, wanted := filepath.Join(t.TempDir(), "test.parquet"), []batch.Column{{Name: "untranslated_description", Kind: batch.Text}}
			must(t, batch.WriteExcerpt(excerpt, bytes.NewReader(whole), int64(len(whole)), func([]string) ([]batch.Column, error) { return wanted, nil }))
			var got []string
			err = (&batch.File{Path: excerpt}).Check(wanted, wanted, func(row batch.Row) error {
				got = append(got, row.Cell(wanted[0].Name).Text())
				return nil
			})
			must(t, err)
			same(t, "Удвой", got[0])
		})
	}
}

func TestRowsSurviveAnyGroupingAndEncoding(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		rows := sampleRows(rapid.IntRange(1, 700).Draw(t, "rows"))
		options := []parquet.WriterOption{
			parquet.MaxRowsPerRowGroup(rapid.Int64Range(30, 800).Draw(t, "group")),
			parquet.PageBufferSize(rapid.IntRange(256, 8192).Draw(t, "page")),
			parquet.DataPageVersion(rapid.IntRange(1, 2).Draw(t, "version")),
		}
		if rapid.Bool().Draw(t, "plain") {
			options = append(options, parquet.DefaultEncoding(&parquet.Plain), parquet.Compression(&parquet.Snappy))
		}
		problems, err := read(save(t, dir, "test.parquet", parquetOf(t, rows, options...)), dataset.Everything)
		must(t, err)
		same(t, len(rows), len(problems))
		for i, p := range problems {
			if p.Statement != rows[i].Description || len(p.Tests) != i%3 || len(p.Solutions) != i%2*2 ||
				i%3 > 0 && p.Tests[0].Output != rows[i].PublicTests.Output[0] ||
				i%2 > 0 && p.Solutions[1].Source != rows[i].Solutions.Solution[1] {
				t.Fatalf("row %d reads as %+v", i, p)
			}
		}
	})
}

func TestOnlyTestsKeepInvalidUTF8(t *testing.T) {
	row := parquetRow{"n\xff", "d\xff", 7, testLists{[]string{"i\xff"}, []string{"o\xff"}}, &solutionLists{[]int8{9}, []string{"s\xff"}}}
	problems, err := read(save(t, t.TempDir(), "test.parquet", parquetOf(t, []parquetRow{row})), dataset.Everything)
	must(t, err)
	same(t, []dataset.Problem{{
		ID: "n", Name: "n\uFFFD", Split: "test", Statement: "d\uFFFD", Source: "aizu",
		Tests:     []dataset.Test{{ID: "public-000", Kind: dataset.Public, Input: "i\xff", Output: "o\xff"}},
		Solutions: []dataset.Solution{{Language: dataset.UnknownLanguage, Source: "s\uFFFD"}},
	}}, problems)
}

func TestBadParquetIsNamedBeforeReading(t *testing.T) {
	type nameOnly struct {
		Name string `parquet:"name"`
	}
	type numbered struct {
		nameOnly
		Description int32 `parquet:"description"`
	}
	type flat struct {
		nameOnly
		Description string `parquet:"description"`
		Solutions   string `parquet:"solutions"`
	}
	good := parquetOf(t, sampleRows(5))
	for content, cause := range map[string]string{
		good[:len(good)/2]:                       "truncated Parquet file",
		"PAR1PAR1":                               "corrupt Parquet footer",
		good[:len(good)-8] + "\xff\xff\xffzPAR1": "corrupt Parquet footer",
		parquetOf(t, sampleRows(0)):              "is empty",
		parquetOf(t, []nameOnly{{}}):             `no column "description" among ["name"]`,
		parquetOf(t, []numbered{{}}):             "column description is INT(32,true), but must be text",
		parquetOf(t, []flat{{}}):                 `column solutions has no member "language"`,
	} {
		path := save(t, t.TempDir(), "test.parquet", content)
		_, err := open(path, "")
		failsWith(t, err, path, cause)
	}
}

func TestDamageSparesOnlyReadersOfOtherColumns(t *testing.T) {
	content := []byte(parquetOf(t, sampleRows(300), parquet.MaxRowsPerRowGroup(100)))
	file, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)))
	must(t, err)
	inputs := file.Metadata().RowGroups[1].Columns[3].MetaData
	clear(content[inputs.DataPageOffset:][:16])
	path := save(t, t.TempDir(), "test.parquet", string(content))
	_, err = read(path, dataset.Solutions)
	must(t, err)
	_, err = read(path, dataset.PublicTests)
	failsWith(t, err, path, "at row 101 of 300", "public_tests.input")
}

func TestChangedLetterFailsThePageChecksum(t *testing.T) {
	type described struct {
		Name        string `parquet:"name"`
		Description string `parquet:"description"`
	}
	for _, version := range []int{1, 2} {
		good := parquetOf(t, []described{{"a", "a long ladder"}}, parquet.DefaultEncoding(&parquet.Plain), parquet.DataPageVersion(version))
		changed := strings.ReplaceAll(good, "ladder", "larder")
		path := save(t, t.TempDir(), "test.parquet", changed)
		_, err := read(path, dataset.Everything)
		failsWith(t, err, path, "column description", "checksum")
		_, err = read(save(t, t.TempDir(), "test.parquet", withoutChecksums(t, changed)), dataset.Everything)
		must(t, err)
	}
}

// withoutChecksums zeroes the checksum of each chunk's first page, so that damage reaches the decoders.
func withoutChecksums(t rapid.TB, content string) string {
	t.Helper()
	file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)))
	must(t, err)
	changed := []byte(content)
	for _, column := range file.Metadata().RowGroups[0].Columns {
		// A header starts with four fields, each a byte and a varint: the type, two sizes and the checksum.
		header := changed[cmp.Or(column.MetaData.DictionaryPageOffset, column.MetaData.DataPageOffset):]
		var field []byte
		for range 4 {
			_, size := binary.Uvarint(header[1:])
			field, header = header[1:][:size], header[1+size:]
		}
		for i := range field {
			field[i] &= 0x80
		}
	}
	return string(changed)
}

func TestAnyDamageGivesAllRowsOrAnError(t *testing.T) {
	dir := t.TempDir()
	good := withoutChecksums(t, parquetOf(t, sampleRows(6), parquet.DefaultEncoding(&parquet.Plain)))
	for at := range good {
		content := []byte(good)
		content[at] ^= 1 << (at % 8)
		path := save(t, dir, "test.parquet", string(content))
		if problems, err := read(path, dataset.Everything); err != nil && !strings.Contains(err.Error(), path) || err == nil && len(problems) != 6 {
			t.Errorf("byte %d: %d rows, %v", at, len(problems), err)
		}
	}
}

func FuzzParquet(f *testing.F) {
	f.Add(parquetOf(f, sampleRows(4)))
	f.Add(withoutChecksums(f, parquetOf(f, sampleRows(4))))
	older := parquetOf(f, sampleRows(4), parquet.DefaultEncoding(&parquet.Plain), parquet.DataPageVersion(1), parquet.Compression(&parquet.Snappy))
	f.Add(withoutChecksums(f, older))
	fuzzReading(f)
}
