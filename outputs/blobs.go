package outputs

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Store holds inputs or expected outputs, each compressed in a file named after its SHA-256.
type Store struct {
	dir    *Dir
	folder string
}

// Inputs is the store of generated inputs.
func (d *Dir) Inputs() Store { return Store{d, "inputs"} }

// ExpectedOutputs is the store of the answers to them.
func (d *Dir) ExpectedOutputs() Store { return Store{d, "expected"} }

var (
	compressor = sync.OnceValues(func() (*zstd.Encoder, error) {
		return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true))
	})
	decompressor = sync.OnceValues(func() (*zstd.Decoder, error) { return zstd.NewReader(nil) })
)

// Hash is the name by which tables refer to content.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (s Store) name(hash string) string { return filepath.Join(s.folder, hash[:2], hash+".zst") }

// Put stores content and returns its hash.
func (s Store) Put(content []byte) (string, error) {
	hash := Hash(content)
	name := s.name(hash)
	if _, err := os.Stat(s.dir.path(name)); err == nil {
		return hash, nil
	}
	encoder, err := compressor()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(s.dir.path(name)), 0o777); err != nil {
		return "", err
	}
	return hash, s.dir.WriteFile(name, func(w io.Writer) error {
		_, err := w.Write(encoder.EncodeAll(content, nil))
		return err
	})
}

// Get returns the content with that hash. The compressed form's checksum guards it.
func (s Store) Get(hash string) ([]byte, error) {
	if !isHash(hash) {
		return nil, fmt.Errorf("%q is not a SHA-256 hash", hash)
	}
	decoder, err := decompressor()
	if err != nil {
		return nil, err
	}
	path := s.dir.path(s.name(hash))
	compressed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if len(compressed) == 0 {
		return nil, fmt.Errorf("%s is damaged: it is empty", path)
	}
	content, err := decoder.DecodeAll(compressed, nil)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	return content, nil
}

// Hashes lists what the store holds.
func (s Store) Hashes() (map[string]bool, error) {
	hashes := map[string]bool{}
	folders, err := os.ReadDir(s.dir.path(s.folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		files, err := os.ReadDir(s.dir.path(s.folder, folder.Name()))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			hashes[strings.TrimSuffix(file.Name(), ".zst")] = true
		}
	}
	return hashes, nil
}

// Clear removes everything in the store.
func (s Store) Clear() error { return os.RemoveAll(s.dir.path(s.folder)) }

func isHash(text string) bool {
	raw, err := hex.DecodeString(text)
	return err == nil && len(raw) == sha256.Size
}
