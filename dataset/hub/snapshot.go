package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	maxPageBytes = 64 << 20
	// patienceWithCache is how long the hub has to answer when the cache could stand in for it.
	patienceWithCache = 10 * time.Second
)

var (
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
	blobHash   = regexp.MustCompile(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)
	nextPage   = regexp.MustCompile(`<([^>]+)>\s*;\s*rel="?next"?`)
)

// Snapshot is the files of a repository at one commit.
type Snapshot struct {
	Commit string

	client *Client
	repo   Repo
	// root is the repository's folder in the cache.
	root  string
	files map[string]entry
	// offline, if set, is why nothing can be fetched.
	offline error
}

// Snapshot lists a repository. Offline, or when the hub cannot be reached, the cache answers.
func (c *Client) Snapshot(ctx context.Context, repo Repo) (*Snapshot, error) {
	s := &Snapshot{client: c, repo: repo, root: filepath.Join(c.CacheDir, repo.folder()), Commit: repo.Revision}
	pinned := commitHash.MatchString(repo.Revision)
	if !pinned {
		s.Commit = s.cachedCommit()
	}
	cached, whole := s.cachedFiles()
	s.files = cached
	if c.Offline {
		s.offline = fmt.Errorf("%w %s, and HF_HUB_OFFLINE is set", ErrOffline, c.CacheDir)
		if len(cached) == 0 {
			return nil, s.offline
		}
		return s, nil
	}
	if pinned && whole {
		return s, nil
	}
	err := s.refresh(ctx, whole)
	if isTransient(err) && len(cached) > 0 && ctx.Err() == nil {
		c.say("%v; using the cached copy of %s", err, repo)
		return s, nil
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// refresh moves the snapshot to the hub's commit, or leaves it as it was.
func (s *Snapshot) refresh(ctx context.Context, listed bool) error {
	commit, err := s.remoteCommit(ctx)
	if err != nil || commit == s.Commit && listed {
		return err
	}
	files, err := s.remoteFiles(ctx, commit)
	if err != nil {
		return err
	}
	s.Commit, s.files = commit, files
	s.saveListing()
	return nil
}

func (s *Snapshot) remoteCommit(ctx context.Context) (string, error) {
	var info struct {
		SHA string `json:"sha"`
	}
	ask := func(c *Client) error {
		_, err := c.getJSON(ctx, c.Endpoint.String()+s.repo.apiRoute("revision", s.repo.Revision), &info)
		return err
	}
	var err error
	if len(s.files) > 0 {
		hasty := *s.client
		hasty.Timeout = min(hasty.Timeout, patienceWithCache)
		err = ask(&hasty)
	} else {
		err = s.client.retry(ctx, func() (bool, error) { return false, ask(s.client) })
	}
	if err == nil && !commitHash.MatchString(info.SHA) {
		err = fmt.Errorf("%s gave %.50q for a commit; check HF_ENDPOINT", s.client.Endpoint.Host, info.SHA)
	}
	return info.SHA, err
}

// treeItem is a file or a folder, as the hub lists it.
type treeItem struct {
	Type    string `json:"type"`
	Path    string `json:"path"`
	OID     string `json:"oid"`
	Size    int64  `json:"size"`
	XetHash string `json:"xetHash"`
	LFS     struct {
		OID  string `json:"oid"`
		Size int64  `json:"size"`
	} `json:"lfs"`
}

func (s *Snapshot) remoteFiles(ctx context.Context, commit string) (map[string]entry, error) {
	files, seen := map[string]entry{}, map[string]bool{}
	address := s.client.Endpoint.String() + s.repo.apiRoute("tree", commit) + "?recursive=true&expand=false"
	for address != "" {
		if seen[address] {
			return nil, errors.New("the pages of its list of files go round in a circle")
		}
		seen[address] = true
		var page []treeItem
		var next string
		err := s.client.retry(ctx, func() (_ bool, err error) {
			next, err = s.client.getJSON(ctx, address, &page)
			return false, err
		})
		if err != nil {
			return nil, err
		}
		for _, item := range page {
			if !filepath.IsLocal(item.Path) {
				return nil, fmt.Errorf("it lists the path %.80q, which is outside the repository", item.Path)
			}
			if item.Type == "file" {
				files[item.Path] = entry{Size: item.Size, BlobID: item.OID, LFSHash: item.LFS.OID, LFSSize: item.LFS.Size, XetHash: item.XetHash}
			}
		}
		address = next
	}
	return files, nil
}

// getJSON decodes one page of an answer, and returns the address of the next, if any.
func (c *Client) getJSON(ctx context.Context, address string, into any) (next string, err error) {
	response, err := c.get(ctx, address, "")
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes))
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(body, into); err != nil {
		return "", fmt.Errorf("%s answered %.40q, which is not the hub's JSON; check HF_ENDPOINT and any proxy", c.Endpoint.Host, body)
	}
	link := nextPage.FindStringSubmatch(strings.Join(response.Header.Values("Link"), ","))
	if link == nil {
		return "", nil
	}
	target, err := response.Request.URL.Parse(link[1])
	if err != nil {
		return "", err
	}
	return target.String(), nil
}

// Paths returns the paths of the repository's files, sorted.
func (s *Snapshot) Paths() []string { return slices.Sorted(maps.Keys(s.files)) }

// Size returns a file's length in bytes.
func (s *Snapshot) Size(path string) int64 { return s.files[path].Size }

// Hash returns the hub's hash of a file, in hex; "" for a file that the cache holds without one.
func (s *Snapshot) Hash(path string) string { return s.files[path].hash() }

// LocalPath returns where a file is once it has been fetched.
func (s *Snapshot) LocalPath(path string) string {
	return filepath.Join(s.root, "snapshots", s.Commit, filepath.FromSlash(path))
}

// Has reports whether the cache holds the whole of a file.
func (s *Snapshot) Has(path string) bool { return hasSize(s.LocalPath(path), s.Size(path)) }

func hasSize(path string, size int64) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == size
}

func (s *Snapshot) address(path string) string {
	return s.client.Endpoint.String() + s.repo.fileRoute(s.Commit, path)
}
