// Package pack gives the files of a problem package, from a folder or a zip, and nothing outside it.
package pack

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The limits on a package, as it is unpacked.
const (
	MostBytes = 2 << 30
	MostFiles = 100_000
	// mostDepth bounds folders and chains of links, and so ends any loop.
	mostDepth = 16
)

// Files are those of one package, under paths with slashes. Links are followed.
type Files struct {
	open       map[string]func() (io.ReadCloser, error)
	executable map[string]bool
	sorted     []string
	bytes      int64
	closer     io.Closer
}

// IsZip goes by the name.
func IsZip(location string) bool { return strings.EqualFold(filepath.Ext(location), ".zip") }

// Open lists a package. Of a folder it takes only the top-level entries that wanted accepts.
// It fails if a path or a link leads outside, or if the package is past a limit.
func Open(location string, wanted func(top string) bool) (*Files, error) {
	f := &Files{open: map[string]func() (io.ReadCloser, error){}, executable: map[string]bool{}}
	list := f.listZip
	if info, err := os.Stat(location); err == nil && info.IsDir() {
		list = f.listRoot
	}
	if err := list(location, wanted); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	f.sorted = slices.Sorted(maps.Keys(f.open))
	return f, nil
}

// Close releases the folder or the zip.
func (f *Files) Close() error {
	if f.closer == nil {
		return nil
	}
	return f.closer.Close()
}

func (f *Files) add(name string, size int64, mode fs.FileMode, open func() (io.ReadCloser, error)) error {
	f.open[name], f.executable[name] = open, mode&0o100 != 0
	if f.bytes += size; f.bytes > MostBytes || size < 0 {
		return fmt.Errorf("it unpacks to more than %d GiB", MostBytes>>30)
	}
	if len(f.open) > MostFiles {
		return fmt.Errorf("it has more than %d files", MostFiles)
	}
	return nil
}

func (f *Files) listRoot(location string, wanted func(string) bool) error {
	root, err := os.OpenRoot(location)
	if err != nil {
		return err
	}
	f.closer = root
	visited := 0
	var walk func(dir string, depth int) error
	walk = func(dir string, depth int) error {
		entries, err := fs.ReadDir(root.FS(), dir)
		if visited += len(entries); err == nil && (depth > mostDepth || visited > MostFiles) {
			err = fmt.Errorf("it has more than %d files, or folders more than %d deep, as a loop of links does", MostFiles, mostDepth)
		}
		for _, entry := range entries {
			name := path.Join(dir, entry.Name())
			if err != nil || depth == 0 && !wanted(name) || depth > 0 && entry.Name()[0] == '.' {
				continue
			}
			switch info, statErr := root.Stat(name); {
			case errors.Is(statErr, fs.ErrNotExist): // A link to a file that was never made.
			case statErr != nil && entry.Type() == fs.ModeSymlink:
				err = fmt.Errorf("the link %s points outside the package", name)
			case statErr != nil:
				err = statErr
			case info.IsDir():
				err = walk(name, depth+1)
			case info.Mode().IsRegular():
				err = f.add(name, info.Size(), info.Mode(), func() (io.ReadCloser, error) { return root.Open(name) })
			}
		}
		return err
	}
	return walk(".", 0)
}

func (f *Files) listZip(location string, _ func(string) bool) error {
	archive, err := zip.OpenReader(location)
	if archive == nil {
		return fmt.Errorf("it cannot be read as a zip: %w", err)
	}
	f.closer = archive
	entries := map[string]*zip.File{}
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/")
		if !filepath.IsLocal(name) {
			return fmt.Errorf("the zip's entry %q points outside the package", entry.Name)
		}
		if name = path.Clean(name); !entry.FileInfo().IsDir() && !strings.HasPrefix(name, "__MACOSX/") && path.Base(name) != ".DS_Store" {
			entries[name] = entry
		}
	}
	top := onlyFolder(entries)
	for name := range entries {
		target, err := follow(entries, name, top)
		if err == nil && target != nil {
			err = f.add(strings.TrimPrefix(name, top), int64(target.UncompressedSize64), target.Mode(), target.Open)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// onlyFolder returns the folder that holds everything, with its slash, or "".
func onlyFolder(entries map[string]*zip.File) (top string) {
	for name := range entries {
		folder, _, inside := strings.Cut(name, "/")
		if !inside || top != "" && top != folder+"/" {
			return ""
		}
		top = folder + "/"
	}
	return top
}

// follow returns nil for a link that leads to no file.
func follow(entries map[string]*zip.File, name, top string) (*zip.File, error) {
	const longestLink = 4096
	for range mostDepth {
		entry := entries[name]
		if entry == nil || entry.Mode()&fs.ModeSymlink == 0 {
			return entry, nil
		}
		target, err := readAll(entry.Open, longestLink)
		if err != nil {
			return nil, fmt.Errorf("the link %s: %w", name, err)
		}
		next := path.Join(path.Dir(name), target)
		if path.IsAbs(target) || !filepath.IsLocal(next) || !strings.HasPrefix(next, top) {
			return nil, fmt.Errorf("the link %s points outside the package", name)
		}
		name = next
	}
	return nil, nil
}

func readAll(open func() (io.ReadCloser, error), limit int64) (string, error) {
	r, err := open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	var content strings.Builder
	if n, err := io.Copy(&content, io.LimitReader(r, limit+1)); err != nil {
		return "", err
	} else if n > limit {
		return "", fmt.Errorf("it has more than %d bytes", limit)
	}
	return content.String(), nil
}

// Has reports whether there is such a file.
func (f *Files) Has(name string) bool { return f.open[name] != nil }

// Names lists the files, sorted.
func (f *Files) Names() []string { return slices.Clip(f.sorted) }

// Executable reports whether a file's owner may run it.
func (f *Files) Executable(name string) bool { return f.executable[name] }

// Read returns the bytes of a file that Has, up to a limit. Errors name it.
func (f *Files) Read(name string, limit int64) (string, error) {
	content, err := readAll(f.open[name], limit)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return content, nil
}

// Under lists, sorted, the files in a folder at any depth.
func (f *Files) Under(folder string) []string {
	first, _ := slices.BinarySearch(f.sorted, folder+"/")
	end := first
	for end < len(f.sorted) && strings.HasPrefix(f.sorted[end], folder+"/") {
		end++
	}
	return f.sorted[first:end:end]
}
