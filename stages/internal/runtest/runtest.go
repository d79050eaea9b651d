// Package runtest helps tests that run the pipeline or a command.
package runtest

import (
	"fmt"
	"os"
	"testing"

	"stab/outputs"
	"stab/stages"
)

// Must ends the test on an error.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Config runs the demo set up to a stage, in folders of the test's own.
func Config(t *testing.T, until string) stages.Config {
	t.Helper()
	c := stages.DefaultConfig()
	c.Out, c.CacheDir, c.Until = t.TempDir(), t.TempDir(), until
	return c
}

// Rows reads a table of the directory at path.
func Rows[T any](t *testing.T, table outputs.Table[T], path string) []T {
	t.Helper()
	dir, err := outputs.Open(path)
	Must(t, err)
	var rows []T
	Must(t, table.Each(dir, func(row T) { rows = append(rows, row) }))
	return rows
}

// PythonProblems writes a dataset that needs no compiler.
func PythonProblems(t *testing.T) string {
	t.Helper()
	const row = `{"name": "%d", "description": "Add up the array.\n\nInput\n\nThe first line contains an integer n (1 <= n <= %d). ` +
		`The second line contains n integers a_1, ..., a_n (1 <= a_i <= 1000).\n\nOutput\n\nPrint the sum.", ` +
		`"public_tests": {"input": ["2\n1 2\n"], "output": ["3\n"]}, ` +
		`"solutions": {"language": [3], "solution": ["input()\nprint(sum(map(int, input().split())))"]}}` + "\n"
	path := t.TempDir() + "/problems.jsonl"
	Must(t, os.WriteFile(path, fmt.Appendf(nil, row+row, 1, 100, 2, 200), 0o666))
	return path
}
