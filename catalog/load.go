package catalog

import (
	"errors"
	"fmt"

	"stab/dataset/textfile"
)

const maxFileBytes = 16 << 20

// Load returns the built-in catalog extended by the YAML or JSON file at path, or Default if path
// is empty. What the file adds to a scenario comes before what was there, so that it is tried first.
// An error names the file, the line, the entry and the cause.
func Load(path string) (*Catalog, error) {
	if path == "" {
		return Default(), nil
	}
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("read the catalog: %w", err)
	}
	c, err := extend(text)
	if err != nil {
		return nil, fmt.Errorf("catalog %s: %w", path, err)
	}
	return c, nil
}

func extend(text string) (*Catalog, error) {
	b, err := builtIn()
	if err != nil {
		return nil, err
	}
	b.lines = nil
	if err := b.read(text); err != nil {
		return nil, err
	}
	if len(b.lines) == 0 {
		return nil, errors.New("it has no scenarios and no constructions")
	}
	if err := b.link(); err != nil {
		return nil, err
	}
	return &b.Catalog, nil
}
