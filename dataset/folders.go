package dataset

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// findFolderSplits recognises a schema that has a folder for each problem. The folder given may hold
// splits, problems, or one problem. It returns no splits for any other folder.
func (c *schema) findFolderSplits(folder string) splitOpeners {
	splits := splitOpeners{}
	add := func(dir string, candidates []string) {
		if problems := slices.DeleteFunc(candidates, func(path string) bool { return !c.isFolder(path) }); len(problems) > 0 {
			name := strings.ToValidUTF8(folderName(dir), "_")
			splits[name] = func() (*Split, error) { return c.openFolders(name, dir, problems), nil }
		}
	}
	if c.isFolder(folder) {
		add(filepath.Join(folder, ".."), []string{folder})
	} else if add(folder, visibleEntries(folder)); len(splits) == 0 {
		for _, dir := range visibleEntries(folder) {
			add(dir, visibleEntries(dir))
		}
	}
	return splits
}

// folderName also finds the name behind a path such as "..".
func folderName(dir string) string {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	return filepath.Base(dir)
}

// visibleEntries returns the sorted paths in dir; none if it is not a folder that can be listed.
func visibleEntries(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// openFolders reads every problem once. The split's one File stands for the whole folder.
func (c *schema) openFolders(name, dir string, folders []string) *Split {
	s, file, hash := c.newSplit(name), File{Path: dir}, sha256.New()
	for _, folder := range folders {
		r := c.readFolder(folder, Everything)
		file.Rows += s.ids.add(r)
		for _, text := range r.stored {
			fmt.Fprintf(hash, "%d %s", len(text), text)
			file.Bytes += int64(len(text))
		}
	}
	file.Fingerprint = fmt.Sprintf("%x", hash.Sum(nil))
	s.parts = []part{{File: file, problems: func(parts Columns) iter.Seq2[Problem, error] {
		return func(yield func(Problem, error) bool) {
			for _, folder := range folders {
				if !yield(c.readFolder(folder, parts).Problem, nil) {
					return
				}
			}
		}
	}}}
	return s
}
