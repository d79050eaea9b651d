package hub

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

const (
	scheme          = "hf:"
	defaultRevision = "main"
)

// Repo is a dataset at a branch, a tag or a commit.
type Repo struct {
	// ID is OWNER/NAME.
	ID       string
	Revision string
}

var location = regexp.MustCompile(`^hf:(?://(?:datasets/)?)?(\w[\w.-]*/\w[\w.-]*)/?(?:@(\w[\w.+-]*(?:/\w[\w.+-]*)*))?$`)

// IsLocation reports whether text names a place on the hub, and not a path.
func IsLocation(text string) bool { return strings.HasPrefix(text, scheme) }

// ParseLocation reads the location of a dataset: hf:OWNER/NAME, with an optional @REVISION.
func ParseLocation(text string) (Repo, error) {
	parts := location.FindStringSubmatch(text)
	// The cache joins the owner to the name with "--".
	if parts == nil || strings.Contains(parts[1], "--") {
		return Repo{}, fmt.Errorf("%q is not of the form hf:OWNER/NAME or hf:OWNER/NAME@REVISION", text)
	}
	return Repo{ID: parts[1], Revision: cmp.Or(parts[2], defaultRevision)}, nil
}

func (r Repo) String() string {
	if r.Revision == defaultRevision {
		return scheme + r.ID
	}
	return scheme + r.ID + "@" + r.Revision
}

// folder is the repository's name in the cache.
func (r Repo) folder() string { return "datasets--" + strings.ReplaceAll(r.ID, "/", "--") }

func (r Repo) apiRoute(what, revision string) string {
	return fmt.Sprintf("/api/datasets/%s/%s/%s", r.ID, what, url.PathEscape(revision))
}

func (r Repo) fileRoute(commit, path string) string {
	return "/datasets/" + r.ID + "/resolve/" + commit + "/" + (&url.URL{Path: path}).EscapedPath()
}
