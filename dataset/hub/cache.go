package hub

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// The cache is laid out as huggingface_hub lays it out:
//
//	datasets--OWNER--NAME/refs/REVISION           holds a commit
//	datasets--OWNER--NAME/trees/COMMIT.json       lists its files
//	datasets--OWNER--NAME/blobs/HASH              is a file's content
//	datasets--OWNER--NAME/snapshots/COMMIT/PATH   links to a blob
//	.locks/datasets--OWNER--NAME/HASH.lock        is held while a blob is written

const (
	listingVersion = 1
	lockInterval   = 100 * time.Millisecond
)

// listing is the content of a file in trees/.
type listing struct {
	Version int              `json:"format_version"`
	Files   map[string]entry `json:"files"`
}

type entry struct {
	Size    int64  `json:"size"`
	BlobID  string `json:"blob_id"`
	LFSHash string `json:"lfs_sha256,omitempty"`
	LFSSize int64  `json:"lfs_size,omitempty"`
	XetHash string `json:"xet_hash,omitempty"`
}

// hash returns the SHA-256 of a large file, or Git's id of a small one. It returns ""
// for anything else: the hub masks the hashes of a gated repository.
func (e entry) hash() string { return blobHash.FindString(cmp.Or(e.LFSHash, e.BlobID)) }

func (s *Snapshot) refPath() string {
	return filepath.Join(s.root, "refs", filepath.FromSlash(s.repo.Revision))
}

func (s *Snapshot) listingPath() string { return filepath.Join(s.root, "trees", s.Commit+".json") }

// cachedCommit returns "" if the cache does not know the revision.
func (s *Snapshot) cachedCommit() string {
	text, _ := os.ReadFile(s.refPath())
	return commitHash.FindString(strings.TrimSpace(string(text)))
}

// cachedFiles returns the commit's whole listing or, where the cache has none, the files that it holds.
func (s *Snapshot) cachedFiles() (files map[string]entry, whole bool) {
	if s.Commit == "" {
		return nil, false
	}
	var saved listing
	if text, err := os.ReadFile(s.listingPath()); err == nil && json.Unmarshal(text, &saved) == nil && saved.Version == listingVersion {
		return saved.Files, true
	}
	files = map[string]entry{}
	_ = fs.WalkDir(os.DirFS(s.LocalPath("")), ".", func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is not cached
		if info, err := os.Stat(s.LocalPath(path)); err == nil && info.Mode().IsRegular() {
			blob, _ := os.Readlink(s.LocalPath(path)) // a copy has no hash
			files[path] = entry{Size: info.Size(), BlobID: filepath.Base(blob)}
		}
		return nil
	})
	return files, false
}

// saveListing saves later runs a request. A cache that is read-only does without.
func (s *Snapshot) saveListing() {
	for _, e := range s.files {
		if e.hash() == "" {
			return
		}
	}
	if text, err := json.Marshal(listing{listingVersion, s.files}); err == nil {
		_ = writeFile(s.listingPath(), text)
	}
}

// saveRef points the revision at this commit. It is called once files are in hand,
// so that a failed update leaves the earlier commit usable offline.
func (s *Snapshot) saveRef() {
	if s.repo.Revision != s.Commit && s.cachedCommit() != s.Commit {
		_ = writeFile(s.refPath(), []byte(s.Commit)) // a cache that is read-only does without
	}
}

func writeFile(path string, content []byte) error {
	return replace(path, func(draft string) error { return os.WriteFile(draft, content, 0o666) })
}

// replace has a draft made beside path, and then puts it there in one step.
func replace(path string, create func(draft string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := path + "." + rand.Text() + ".incomplete"
	defer os.Remove(draft)
	if err := create(draft); err != nil {
		return err
	}
	return os.Rename(draft, path)
}

// link makes a blob appear in the snapshot. Where there are no symbolic links, it moves the blob.
func link(blob, path string) error {
	target, err := filepath.Rel(filepath.Dir(path), blob)
	if err != nil {
		return err
	}
	return replace(path, func(draft string) error {
		if os.Symlink(target, draft) == nil {
			return nil
		}
		return os.Rename(blob, draft)
	})
}

// lock waits until no other process works on the named blob, and returns the way to let go.
func (s *Snapshot) lock(ctx context.Context, name string, waiting func()) (unlock func(), err error) {
	folder := filepath.Join(s.client.CacheDir, ".locks", s.repo.folder())
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, name+".lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	held, err := lock.TryLock()
	if err == nil && !held {
		waiting()
		_, err = lock.TryLockContext(ctx, lockInterval)
	}
	// Some cluster file systems have no locks. Work is then doubled, but not spoilt.
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		return nil, err
	}
	return func() { _ = lock.Close() }, nil
}
