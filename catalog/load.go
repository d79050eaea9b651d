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
	b, err := builtIn()
	if err == nil {
		err = b.extend(text)
	}
	if err != nil {
		return nil, fmt.Errorf("catalog %s: %w", path, err)
	}
	return &b.Catalog, nil
}

func (b *builder) extend(text string) error {
	b.lines, b.custom = nil, true
	if err := b.read(text); err != nil {
		return err
	}
	if len(b.lines) == 0 {
		return errors.New("it has no scenarios and no constructions")
	}
	return b.link()
}
