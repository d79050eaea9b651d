// Package hub fetches files from the Hugging Face hub into the cache that its Python clients use.
package hub

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	defaultEndpoint = "https://huggingface.co"
	defaultTimeout  = time.Minute
)

// Client reaches one hub and one cache. It is safe for concurrent use.
type Client struct {
	Endpoint *url.URL
	// Token is sent to the endpoint, and to no other host.
	Token    string
	CacheDir string
	// Offline forbids every request.
	Offline bool
	// Timeout is how long a server may stay silent.
	Timeout time.Duration
	// Backoff is the pause before the first retry. It doubles with each one.
	Backoff  time.Duration
	Progress io.Writer
}

// FromEnvironment returns a client set up by the variables that huggingface_hub reads.
func FromEnvironment(getenv func(string) string, progress io.Writer) (*Client, error) {
	endpoint, err := url.Parse(strings.TrimRight(cmp.Or(getenv("HF_ENDPOINT"), defaultEndpoint), "/"))
	if err != nil || endpoint.Host == "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, errors.New("HF_ENDPOINT must be an http or https URL")
	}
	path := func(name string) string {
		value := os.Expand(getenv(name), getenv)
		if value == "~" || strings.HasPrefix(value, "~/") {
			return getenv("HOME") + value[1:]
		}
		return value
	}
	home := cmp.Or(path("HF_HOME"), inside(cmp.Or(path("XDG_CACHE_HOME"), inside(getenv("HOME"), ".cache")), "huggingface"))
	c := &Client{
		Endpoint: endpoint,
		Token:    strings.TrimSpace(cmp.Or(getenv("HF_TOKEN"), getenv("HUGGING_FACE_HUB_TOKEN"))),
		CacheDir: cmp.Or(path("HF_HUB_CACHE"), path("HUGGINGFACE_HUB_CACHE"), inside(home, "hub")),
		Offline:  isTrue(cmp.Or(getenv("HF_HUB_OFFLINE"), getenv("TRANSFORMERS_OFFLINE"))),
		Timeout:  defaultTimeout,
		Backoff:  time.Second / 2,
		Progress: progress,
	}
	if c.CacheDir == "" {
		return nil, errors.New("there is no home folder for the hub's cache: set HF_HOME")
	}
	if c.Token == "" {
		saved, _ := os.ReadFile(cmp.Or(path("HF_TOKEN_PATH"), inside(home, "token"))) // most users have none
		c.Token = strings.TrimSpace(string(saved))
	}
	if isTrue(getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		c.Token = ""
	}
	if strings.ContainsFunc(c.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("HF_TOKEN, or the saved token, holds a space or another character that no token has")
	}
	if seconds, err := strconv.ParseUint(getenv("HF_HUB_DOWNLOAD_TIMEOUT"), 10, 24); err == nil && seconds > 0 {
		c.Timeout = time.Duration(seconds) * time.Second
	}
	return c, nil
}

// inside returns "" where the folder is not known.
func inside(folder, name string) string {
	if folder == "" {
		return ""
	}
	return filepath.Join(folder, name)
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}

// say tells the user something. A failure to do so is no reason to stop.
func (c *Client) say(format string, args ...any) {
	if c.Progress != nil {
		_, _ = fmt.Fprintf(c.Progress, "%-10s %s\n", "hub", fmt.Sprintf(format, args...))
	}
}
