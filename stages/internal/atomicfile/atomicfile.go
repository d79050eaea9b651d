// Package atomicfile writes files that readers see complete or not at all.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data, and makes its folder if need be.
func Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream replaces the file at path with what write writes, without holding that in memory.
func Stream(path string, write func(io.Writer) error) error {
	draft, err := os.Create(filepath.Join(filepath.Dir(path), ".draft-"+rand.Text()))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(draft, 1<<16)
	if err = errors.Join(write(buffered), buffered.Flush(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}
