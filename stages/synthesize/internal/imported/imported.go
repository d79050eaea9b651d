// Package imported reads generators that a user or another tool wrote.
package imported

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"stab/dataset/textfile"
)

// largestSource bounds one generator, in bytes.
const largestSource = 16 << 20

// Generator is a Python program for a problem.
type Generator struct {
	ProblemID string
	// Name is its file's name or its row's construction, and may be empty.
	Name   string
	Source string
}

// Read returns the generators at path: files in order of name, and rows in the order stored.
func Read(path string) ([]Generator, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	read := readTable
	if info.IsDir() {
		read = readFolder
	}
	generators, err := read(path)
	if err == nil && len(generators) == 0 {
		return nil, fmt.Errorf("%s holds no generators: expected PROBLEM_ID/*.py, or rows with problem_id and source", path)
	}
	return generators, err
}

func readFolder(folder string) ([]Generator, error) {
	return readEach(folder, func(path string, isFolder bool) ([]Generator, error) {
		switch {
		case isFolder:
			return readEach(path, readProgram)
		case tableReader(path) != nil:
			return readTable(path)
		}
		return nil, nil
	})
}

// readEach reads a folder's entries through links, and skips hidden ones.
func readEach(folder string, read func(path string, isFolder bool) ([]Generator, error)) ([]Generator, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var all []Generator
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") || strings.HasPrefix(entry.Name(), "__") {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		generators, err := read(path, info.IsDir())
		if err != nil {
			return nil, err
		}
		all = append(all, generators...)
	}
	return all, nil
}

func readProgram(path string, isFolder bool) ([]Generator, error) {
	name, isPython := strings.CutSuffix(filepath.Base(path), ".py")
	if isFolder || !isPython {
		return nil, nil
	}
	source, err := textfile.Read(path, largestSource)
	if err != nil {
		return nil, err
	}
	return []Generator{{filepath.Base(filepath.Dir(path)), name, source}}, nil
}

// A row gives a column's value as text; ok is false where it is absent, null or not a scalar.
type row func(column string) (value string, ok bool)

func tableReader(path string) func(file *os.File, visit func(row) error) error {
	switch filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")) {
	case ".parquet":
		return readParquet
	case ".jsonl", ".ndjson":
		return readJSONLines
	}
	return nil
}

func readTable(path string) ([]Generator, error) {
	read := tableReader(path)
	if read == nil {
		return nil, fmt.Errorf("%s is not a folder of PROBLEM_ID/*.py, a .parquet file or a .jsonl file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var generators []Generator
	err = read(file, func(r row) error {
		id, _ := r("problem_id")
		source, hasSource := r("source")
		name, _ := r("construction")
		switch kind, _ := r("kind"); {
		case id == "":
			return errors.New("problem_id is missing")
		case !hasSource:
			return errors.New("source is missing")
		case kind != "control": // A run makes its own.
			generators = append(generators, Generator{id, name, source})
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return generators, nil
}
