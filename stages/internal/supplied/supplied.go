// Package supplied reads the validators or checkers that a user names with a flag.
package supplied

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset"
	"stab/stages/internal/engine"
)

// Programs are indexed by problem id. The empty id stands for every problem.
type Programs[T any] map[string]T

// Read reads one program for all problems or, where the folder's entries are named after problems, one for each.
// lacks returns those of some ids that name no problem.
func Read[T any](location string, lacks func([]string) ([]string, error), read func(string) (T, error)) (_ Programs[T], err error) {
	paths := map[string]string{}
	entries, _ := os.ReadDir(location) // A file has none.
	for _, entry := range entries {
		paths[strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))] = filepath.Join(location, entry.Name())
	}
	unused := slices.Collect(maps.Keys(paths))
	if len(paths) > 0 {
		if unused, err = lacks(unused); err != nil {
			return nil, err
		}
	}
	if maps.DeleteFunc(paths, func(id, _ string) bool { return slices.Contains(unused, id) }); len(paths) == 0 {
		paths[""] = location
	}
	all := Programs[T]{}
	for id, path := range paths {
		if all[id], err = read(path); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// For returns the program of one problem.
func (p Programs[T]) For(id string) (program T, given bool) {
	if program, given = p[id]; !given {
		program, given = p[""]
	}
	return program, given
}

// Validators are those of --validator.
type Validators = Programs[dataset.Validator]

// Checkers are those of --checker.
type Checkers = Programs[*dataset.Checker]

// Digest identifies the programs by their sources.
func (p Programs[T]) Digest() string {
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(p)) {
		switch program := any(p[id]).(type) {
		case dataset.Validator:
			parts = append(parts, id, program.Source)
		case *dataset.Checker:
			parts = append(parts, id, program.Source)
		}
	}
	return engine.Digest(parts...)
}
