package toolchains

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
)

// Folder is what a program finds in its working folder.
type Folder struct {
	// Files are indexed by relative path.
	Files map[string][]byte
	// Collect names a file whose beginning is wanted after the run.
	Collect string
}

const (
	// spareBytes may be written beside the given files.
	spareBytes     = 64 << 20
	collectedBytes = 4 << 10
)

// RunIn is Run for a program that takes files, such as a checker.
func (t *Toolchains) RunIn(ctx context.Context, p Program, f Folder, stdin []byte, limits Limits) (r Result, collected []byte, err error) {
	if p.workDir, err = os.MkdirTemp(t.box.TempDir(), "folder-"); err != nil {
		return Result{}, nil, err
	}
	defer os.RemoveAll(p.workDir) // What is left goes when the sandbox closes.
	p.workBytes = spareBytes
	for name, content := range f.Files {
		path := filepath.Join(p.workDir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)); err != nil {
			return Result{}, nil, err
		}
		p.workBytes += int64(len(content))
	}
	in, err := NewInput(stdin)
	if err != nil {
		return Result{}, nil, err
	}
	r, err = t.Run(ctx, p, in, limits)
	if file, missing := os.OpenInRoot(p.workDir, f.Collect); missing == nil {
		defer file.Close()
		collected, _ = io.ReadAll(io.LimitReader(file, collectedBytes)) // The program may have put a folder there.
	}
	return r, collected, errors.Join(err, in.Close())
}
