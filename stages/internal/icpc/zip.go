package icpc

import (
	"archive/zip"
	"compress/flate"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"
)

// Archive is a package's zip in the making. Equal files give equal bytes.
type Archive struct {
	zip     *zip.Writer
	folders map[string]bool
}

// NewArchive starts a zip. The caller closes it.
func NewArchive(w io.Writer) *Archive {
	a := &Archive{zip: zip.NewWriter(w), folders: map[string]bool{}}
	a.zip.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(w, flate.BestSpeed)
	})
	return a
}

// Close ends the zip.
func (a *Archive) Close() error { return a.zip.Close() }

// Add writes a file, after an entry for each new folder above it: DOMjudge finds a submission's folder only by that.
func (a *Archive) Add(file File) error {
	data, err := file.Content()
	for i, c := range file.Path {
		if folder := file.Path[:i+1]; err == nil && c == '/' && !a.folders[folder] {
			a.folders[folder], err = true, a.write(folder, fs.ModeDir|0o755, nil)
		}
	}
	switch {
	case err != nil:
		return err
	case file.Executable:
		return a.write(file.Path, 0o755, data)
	}
	return a.write(file.Path, 0o644, data)
}

func (a *Archive) write(name string, mode fs.FileMode, data []byte) error {
	// The earliest date that a zip can hold.
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(mode)
	entry, err := a.zip.CreateHeader(header)
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}

// WriteZip writes the package as a zip with its files at the root.
func (p Package) WriteZip(w io.Writer) (err error) {
	archive := NewArchive(w)
	defer func() { err = errors.Join(err, archive.Close()) }()
	for _, file := range p.Files() {
		if err := archive.Add(file); err != nil {
			return fmt.Errorf("packing %s: %w", file.Path, err)
		}
	}
	return nil
}
