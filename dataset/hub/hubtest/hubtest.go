// Package hubtest serves one dataset on the loopback interface, by the hub's routes, for tests.
package hubtest

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The dataset's names.
const (
	ID       = "owner/set"
	Location = "hf:" + ID
)

const pageSize = 2

// Request is what a server was asked, and how many bytes of body it sent.
type Request struct {
	Path, Range, Authorization string
	// Storage is set for the host that large files are redirected to.
	Storage bool
	Sent    int
}

// Hook may answer a request in the server's place, or pass it on to next.
type Hook func(w http.ResponseWriter, r *http.Request, next http.Handler)

// Server is a hub and its storage host. Files named *.md are kept in Git, and the others in LFS.
type Server struct {
	URL string

	hub, storage *httptest.Server
	mutex        sync.Mutex
	files        map[string]string
	hook         Hook
	requests     []*Request
}

// New serves files, by their paths, until the test ends.
func New(tb testing.TB, files map[string]string) *Server {
	s := &Server{files: files}
	routes := http.NewServeMux()
	routes.HandleFunc("/api/datasets/"+ID+"/revision/{revision}", s.revision)
	routes.HandleFunc("/api/datasets/"+ID+"/tree/{revision}", s.tree)
	routes.HandleFunc("/datasets/"+ID+"/resolve/{revision}/{path...}", s.resolve)
	routes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	s.hub = httptest.NewServer(s.observe(false, routes))
	s.storage = httptest.NewServer(s.observe(true, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		serve(w, r, s.content()[r.URL.Path[1:]])
	})))
	s.URL = s.hub.URL
	tb.Cleanup(s.Close)
	return s
}

// Close stops both hosts.
func (s *Server) Close() {
	s.hub.Close()
	s.storage.Close()
}

// Setenv points the environment at the server and at an empty cache, whose folder it returns.
func (s *Server) Setenv(tb testing.TB) string {
	cache := tb.TempDir()
	for name, value := range map[string]string{
		"HF_ENDPOINT": s.URL, "HF_HOME": tb.TempDir(), "HF_HUB_CACHE": cache, "HF_HUB_OFFLINE": "0", "HF_TOKEN": "hf_test",
	} {
		tb.Setenv(name, value)
	}
	return cache
}

// Publish makes a new commit.
func (s *Server) Publish(files map[string]string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.files = files
}

// Intercept puts a hook before both hosts; nil removes it.
func (s *Server) Intercept(hook Hook) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.hook = hook
}

// Requests returns the requests since the last call.
func (s *Server) Requests() []Request {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var requests []Request
	for _, r := range s.requests {
		requests = append(requests, *r)
	}
	s.requests = nil
	return requests
}

// Downloaded returns the bytes of each large file that were sent since the last call of it or of Requests.
func (s *Server) Downloaded() map[string]int {
	sent := map[string]int{}
	for _, r := range s.Requests() {
		if r.Storage {
			sent[r.Path[1:]] += r.Sent
		}
	}
	return sent
}

// Commit returns the hash of the latest commit.
func (s *Server) Commit() string { return gitID(fmt.Sprint(s.content())) }

func (s *Server) content() map[string]string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.files
}

type countingWriter struct {
	http.ResponseWriter
	count func(int)
}

func (c countingWriter) Write(p []byte) (int, error) {
	c.count(len(p))
	return c.ResponseWriter.Write(p)
}

func (c countingWriter) Unwrap() http.ResponseWriter { return c.ResponseWriter }

func (s *Server) observe(storage bool, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request := &Request{Path: r.URL.Path, Range: r.Header.Get("Range"), Authorization: r.Header.Get("Authorization"), Storage: storage}
		s.mutex.Lock()
		s.requests = append(s.requests, request)
		hook := s.hook
		s.mutex.Unlock()
		w = countingWriter{w, func(n int) {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			request.Sent += n
		}}
		if hook == nil {
			next.ServeHTTP(w, r)
		} else {
			hook(w, r, next)
		}
	})
}

func (s *Server) knows(w http.ResponseWriter, r *http.Request) bool {
	known := slices.Contains([]string{"main", s.Commit()}, r.PathValue("revision"))
	if !known {
		w.Header().Set("X-Error-Code", "RevisionNotFound")
		w.WriteHeader(http.StatusNotFound)
	}
	return known
}

func (s *Server) revision(w http.ResponseWriter, r *http.Request) {
	if s.knows(w, r) {
		_ = json.NewEncoder(w).Encode(map[string]string{"id": ID, "sha": s.Commit()})
	}
}

func (s *Server) tree(w http.ResponseWriter, r *http.Request) {
	if !s.knows(w, r) {
		return
	}
	files := s.content()
	items := []map[string]any{{"type": "directory", "path": "data", "oid": gitID(""), "size": 0}}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		item := map[string]any{"type": "file", "path": path, "oid": gitID(files[path]), "size": len(files[path])}
		if isLarge(path) {
			item["oid"] = gitID("a pointer to " + files[path])
			item["lfs"] = map[string]any{"oid": LFSHash(files[path]), "size": len(files[path]), "pointerSize": 130}
		}
		items = append(items, item)
	}
	start, _ := strconv.Atoi(r.FormValue("cursor"))
	if start+pageSize < len(items) {
		w.Header().Set("Link", fmt.Sprintf(`<%s%s?cursor=%d>; rel="next"`, s.URL, r.URL.Path, start+pageSize))
	}
	_ = json.NewEncoder(w).Encode(items[start:min(start+pageSize, len(items))])
}

func (s *Server) resolve(w http.ResponseWriter, r *http.Request) {
	if !s.knows(w, r) {
		return
	}
	path := r.PathValue("path")
	content := s.content()[path]
	w.Header().Set("X-Repo-Commit", s.Commit())
	if !isLarge(path) {
		w.Header().Set("ETag", strconv.Quote(gitID(content)))
		serve(w, r, content)
		return
	}
	w.Header().Set("X-Linked-Etag", strconv.Quote(LFSHash(content)))
	w.Header().Set("X-Linked-Size", strconv.Itoa(len(content)))
	http.Redirect(w, r, s.storage.URL+"/"+path+"?signature=secret", http.StatusFound)
}

func serve(w http.ResponseWriter, r *http.Request, content string) {
	w.Header().Set("Content-Type", "application/octet-stream")
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

func isLarge(path string) bool { return !strings.HasSuffix(path, ".md") }

// LFSHash returns the name of a large file's blob.
func LFSHash(content string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(content))) }

func gitID(content string) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
}
