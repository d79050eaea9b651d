package stages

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
	path string
	spec spec.Spec
}

// ReadOverride reads one such file.
func ReadOverride(path string) (*Override, error) {
	text, err := textfile.Read(path, maxOverrideBytes)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %w", err)
	}
	s, err := spec.ParseText(text)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %s: %w", path, err)
	}
	return &Override{path: path, spec: s}, nil
}

// overrides are corrections by problem id.
type overrides map[string]*Override

// readOverrides reads a folder of PROBLEM_ID.txt files, or one such file.
func readOverrides(location string) (overrides, error) {
	if location == "" {
		return nil, nil
	}
	paths, err := overridePaths(location)
	if err != nil {
		return nil, fmt.Errorf("--overrides: %w", err)
	}
	all := overrides{}
	for _, path := range paths {
		if all[strings.TrimSuffix(filepath.Base(path), ".txt")], err = ReadOverride(path); err != nil {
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

func (o overrides) digest() string {
	if len(o) == 0 {
		return ""
	}
	var parts []string
	for _, id := range slices.Sorted(maps.Keys(o)) {
		parts = append(parts, id, o[id].spec.String())
	}
	return engine.Digest(parts...)
}
