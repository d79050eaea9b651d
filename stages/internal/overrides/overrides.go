// Package overrides reads users' corrections to the readings of statements.
package overrides

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset/textfile"
	"stab/stages/internal/engine"
	"stab/stages/spec"
)

const maxOverrideBytes = 1 << 20

// Override is a user's correction to one statement's reading.
type Override struct {
	Path string
	Spec spec.Spec
}

// Read reads one such file.
func Read(path string) (*Override, error) {
	text, err := textfile.Read(path, maxOverrideBytes)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %w", err)
	}
	s, err := spec.ParseText(text)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %s: %w", path, err)
	}
	return &Override{Path: path, Spec: s}, nil
}

// Set holds corrections by problem id.
type Set map[string]*Override

// ReadAll reads a folder of PROBLEM_ID.txt files, or one such file.
func ReadAll(location string) (Set, error) {
	if location == "" {
		return nil, nil
	}
	paths, err := overridePaths(location)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %w", err)
	}
	all := Set{}
	for _, path := range paths {
		if all[strings.TrimSuffix(filepath.Base(path), ".txt")], err = Read(path); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func overridePaths(location string) ([]string, error) {
	if info, err := os.Stat(location); err != nil || !info.IsDir() {
		return []string{location}, err
	}
	entries, err := os.ReadDir(location)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".txt") && name[0] != '.' {
			paths = append(paths, filepath.Join(location, name))
		}
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has no PROBLEM_ID.txt file", location)
	}
	return paths, nil
}

// Digest is empty for no correction.
func (o Set) Digest() string {
	if len(o) == 0 {
		return ""
	}
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(o)) {
		parts = append(parts, id, o[id].Spec.String())
	}
	return engine.Digest(parts...)
}
