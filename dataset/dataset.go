package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset/hub"
)

// Dataset is a set of named splits.
type Dataset struct {
	location string
	splits   splitOpeners
}

// splitOpeners has, by name, the way to check and open each split.
type splitOpeners map[string]func() (*Split, error)

// Open finds the splits at a location: a folder laid out as on the Hugging Face hub,
// a folder or a zip for each problem, one Parquet file, or one JSON Lines file. It reads no file; Split does.
func Open(location string) (*Dataset, error) {
	return OpenWith(context.Background(), location, Options{})
}

// OpenWith is Open with options. The location may also be hf:OWNER/NAME, whose files
// Split downloads. ctx bounds the work of Split too.
func OpenWith(ctx context.Context, location string, options Options) (*Dataset, error) {
	if hub.IsLocation(location) {
		return openHub(ctx, location, options)
	}
	info, err := os.Stat(location)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("no dataset at %q: %w", location, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case info.IsDir(), IsPackage(location):
		return openFolder(ctx, location, options)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s: a dataset is read more than once, so it must be a file or a folder, not a pipe or a device", location)
	}
	name := parseShard(location).split
	open := func() (*Split, error) { return options.openSplit(ctx, name, []string{location}) }
	return &Dataset{location, splitOpeners{name: open}}, nil
}

func openFolder(ctx context.Context, folder string, options Options) (*Dataset, error) {
	files, err := listFiles(folder, "")
	for _, c := range schemas {
		// A zip beside data files is more likely their archive than a problem.
		if c.isFolder != nil && (!c.packages || IsPackage(folder) || len(groupShards(files)) == 0) {
			if splits := c.findFolderSplits(folder); len(splits) > 0 {
				return &Dataset{folder, splits}, nil
			}
		}
	}
	if err != nil {
		return nil, err
	}
	d := &Dataset{folder, splitOpeners{}}
	for name, shards := range groupShards(files) {
		d.splits[name] = func() (*Split, error) {
			paths, err := orderShards(shards)
			if err != nil {
				return nil, fmt.Errorf("%s: split %s: %w", folder, name, err)
			}
			for i, path := range paths {
				paths[i] = filepath.Join(folder, path)
			}
			return options.openSplit(ctx, name, paths)
		}
	}
	if len(d.splits) == 0 {
		return nil, fmt.Errorf("%s holds no Parquet or JSON Lines file, such as data/test-00000-of-00001.parquet or test.jsonl, no APPS problem, such as test/0000/question.txt, and no problem package, with a problem.yaml or problem.xml", folder)
	}
	return d, nil
}

// Splits returns the names of the splits, sorted.
func (d *Dataset) Splits() []string { return slices.Sorted(maps.Keys(d.splits)) }

// Split checks the files of a split and returns it. The empty name means test, or the only split.
func (d *Dataset) Split(name string) (*Split, error) {
	names := d.Splits()
	candidates := []string{name}
	switch {
	case name == "" && len(names) == 1:
		candidates = names
	case name == "":
		candidates = []string{"test"}
	case name == "valid", name == "validation":
		candidates = append(candidates, "valid", "validation")
	}
	// A file may have the dataset's name before the split's.
	if named := slices.DeleteFunc(slices.Clone(names), func(n string) bool { return !strings.HasSuffix(n, "-"+candidates[0]) }); len(named) == 1 {
		candidates = append(candidates, named[0])
	}
	for _, candidate := range candidates {
		if open, ok := d.splits[candidate]; ok {
			return open()
		}
	}
	return nil, fmt.Errorf("%s has no split %q; choose from: %s", d.location, candidates[0], strings.Join(names, ", "))
}
