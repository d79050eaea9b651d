package export

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"
)

// folder is an export of many files, with an index that leads from ids to their names.
type folder struct {
	root  string
	index []any
}

// write makes a file at a relative path with slashes.
func (f *folder) write(path string, fill func(io.Writer) error) error {
	file, err := create(filepath.Join(f.root, filepath.FromSlash(path)))
	if err != nil {
		return err
	}
	err = fill(file)
	return errors.Join(err, file.Close())
}

func (f *folder) finish() error {
	return f.write("index.jsonl", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		for _, entry := range f.index {
			if err := encoder.Encode(entry); err != nil {
				return err
			}
		}
		return nil
	})
}

const maxNameBytes = 64

var (
	unsafeInName    = regexp.MustCompile(`[^A-Za-z0-9_-]+`)
	notAlphanumeric = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

// names gives out the names of one folder. They hold no slash or full stop, and differ by more than letter case.
type names map[string]bool

// claim returns a new name that resembles id.
func (n names) claim(id string) string {
	return n.unique(strings.Trim(unsafeInName.ReplaceAllString(id, "_"), "_-"), "-")
}

// claimShort is claim for ICPC short names, which have only lower-case letters and digits.
func (n names) claimShort(id string) string {
	return n.unique(strings.ToLower(notAlphanumeric.ReplaceAllString(id, "")), "x")
}

func (n names) unique(base, separator string) string {
	base = cmp.Or(base[:min(len(base), maxNameBytes)], "unnamed")
	name := base
	for count := 2; n[strings.ToLower(name)]; count++ {
		name = fmt.Sprint(base, separator, count)
	}
	n[strings.ToLower(name)] = true
	return name
}
