package dataset

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset/apps"
	"stab/dataset/textfile"
)

const (
	questionFile     = "question.txt"
	testsFile        = "input_output.json"
	maxAPPSFileBytes = 512 << 20
)

// openAPPSFolders recognises APPS' original layout: a folder of splits, of problems, or of one problem.
// It returns nil for any other folder.
func openAPPSFolders(folder string) *Dataset {
	d := &Dataset{folder, map[string]func() (*Split, error){}}
	add := func(dir string, problems []string) {
		if absolute, err := filepath.Abs(dir); err == nil && len(problems) > 0 {
			name := strings.ToValidUTF8(filepath.Base(absolute), "_")
			d.splits[name] = func() (*Split, error) { return openAPPSSplit(name, dir, problems), nil }
		}
	}
	if isProblemFolder(folder) {
		add(filepath.Join(folder, ".."), []string{folder})
	} else if add(folder, problemFolders(folder)); len(d.splits) == 0 {
		for _, dir := range visibleEntries(folder) {
			add(dir, problemFolders(dir))
		}
	}
	if len(d.splits) == 0 {
		return nil
	}
	return d
}

// visibleEntries returns the sorted paths in dir; none if it is not a folder that can be listed.
func visibleEntries(dir string) []string {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

func problemFolders(dir string) []string {
	return slices.DeleteFunc(visibleEntries(dir), func(path string) bool { return !isProblemFolder(path) })
}

func isProblemFolder(dir string) bool {
	return slices.ContainsFunc([]string{questionFile, testsFile}, func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	})
}

// openAPPSSplit reads every problem once. The split's one File stands for the whole folder.
func openAPPSSplit(name, dir string, folders []string) *Split {
	s := &Split{Name: name, apps: newAPPSIndex()}
	entries := make([]appsEntry, len(folders))
	hash, size := sha256.New(), 0
	for i, folder := range folders {
		r := readProblemFolder(folder, Everything)
		entries[i] = s.apps.add(r)
		for _, text := range []string{r.id, r.question, r.starterCode, r.difficulty, r.url, r.tests, r.solutions} {
			fmt.Fprintf(hash, "%d %s", len(text), text)
			size += len(text)
		}
	}
	s.parts = []part{{
		File{Path: dir, Bytes: int64(size), Rows: countKept(entries), Fingerprint: fmt.Sprintf("%x", hash.Sum(nil))},
		func(columns Columns) iter.Seq2[Problem, error] { return appsFolderProblems(folders, entries, columns) },
	}}
	return s
}

func appsFolderProblems(folders []string, entries []appsEntry, columns Columns) iter.Seq2[Problem, error] {
	return func(yield func(Problem, error) bool) {
		for i, entry := range entries {
			if entry.repeat {
				continue
			}
			r := readProblemFolder(folders[i], columns)
			for _, fault := range r.faults {
				if !slices.Contains(entry.faults, fault) {
					yield(Problem{}, fmt.Errorf("the folder changed while it was in use: %s", fault))
					return
				}
			}
			if !yield(entry.problem(r), nil) {
				return
			}
		}
	}
}

// readProblemFolder reads the files that hold the given parts. Only the question must be there.
func readProblemFolder(folder string, parts Columns) appsRow {
	r := appsRow{id: filepath.Base(folder), place: folder}
	if absolute, err := filepath.Abs(folder); err == nil {
		r.id = filepath.Base(absolute)
	}
	read := func(name string) string {
		text, err := textfile.Read(filepath.Join(folder, name), maxAPPSFileBytes)
		if err != nil && (name == questionFile || !errors.Is(err, fs.ErrNotExist)) {
			r.faults = append(r.faults, err.Error())
		}
		return text
	}
	r.question, r.starterCode = read(questionFile), read("starter_code.py")
	var err error
	if r.difficulty, r.url, err = apps.DecodeMetadata(read("metadata.json")); err != nil {
		r.faults = append(r.faults, fmt.Sprintf("%s: metadata: %v", folder, err))
	}
	if parts&HiddenTests != 0 {
		r.tests = read(testsFile)
	}
	if parts&Solutions != 0 {
		r.solutions = read("solutions.json")
	}
	return r
}
