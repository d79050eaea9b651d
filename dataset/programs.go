package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// mostPrograms keeps a wrong folder, such as a home directory, from being compiled whole.
const mostPrograms = 1000

func isRunnable(name string) bool {
	return slices.Contains([]Language{Python, CPP, Java}, extensionLanguages[strings.ToLower(filepath.Ext(name))])
}

// ReadPrograms reads source files, and all those within folders. Each is named by its path.
func ReadPrograms(locations ...string) (all []Solution, err error) {
	var paths []string
	for _, location := range locations {
		found, err := programPaths(location)
		if err != nil {
			return nil, err
		}
		paths = append(paths, found...)
	}
	var files []fs.FileInfo
	for _, path := range paths {
		file, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(file, other) }) {
			continue
		}
		files = append(files, file)
		read, err := ReadValidator(path)
		if err != nil {
			return nil, err
		}
		all = append(all, Solution{Index: len(all), Name: path, Language: read.Language, Source: read.Source})
	}
	return all, nil
}

func programPaths(location string) (paths []string, err error) {
	const languages = "stab runs .py, .cpp and .java"
	switch info, err := os.Stat(location); {
	case err != nil:
		return nil, err
	case info.IsDir():
	case isRunnable(location):
		return []string{filepath.Clean(location)}, nil
	default:
		return nil, fmt.Errorf("%s is no program: %s", location, languages)
	}
	err = fs.WalkDir(os.DirFS(location), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && err == nil && strings.HasPrefix(entry.Name(), ".")
		switch {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err != nil || hidden || entry.IsDir() || !isRunnable(name) || strings.HasSuffix(name, GeneratorSuffix):
			return err
		case len(paths) == mostPrograms:
			return fmt.Errorf("%s has more than %d programs", location, mostPrograms)
		}
		paths = append(paths, filepath.Join(location, name))
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = errors.New(location + " has no program: " + languages)
	}
	return paths, err
}

// GeneratorSuffix ends the names of the generators that check saves, which may then lie among the programs.
const GeneratorSuffix = ".generator.py"
