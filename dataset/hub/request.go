package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	// maxAttempts bounds the tries in a row that bring nothing.
	maxAttempts = 5
	// maxPause is the length of the hub's rate-limit window.
	maxPause = 5 * time.Minute
)

// ErrOffline means that something is not in the cache, and may not be fetched.
var ErrOffline = errors.New("it is not in the cache")

// transientError is a fault that another try may not meet.
type transientError struct {
	error
	// pause is how long the server asked us to wait.
	pause time.Duration
}

func (t transientError) Unwrap() error { return t.error }

func isTransient(err error) bool {
	_, transient := errors.AsType[transientError](err)
	return transient
}

// retry calls try until it succeeds, fails for good, or fails maxAttempts times without advancing.
func (c *Client) retry(ctx context.Context, try func() (advanced bool, err error)) error {
	for failures := 0; ; failures++ {
		advanced, err := try()
		if advanced {
			failures = 0
		}
		fault, transient := errors.AsType[transientError](err)
		switch {
		case err != nil && ctx.Err() != nil:
			return ctx.Err()
		case !transient:
			return err
		case failures+1 == maxAttempts:
			return fmt.Errorf("%w (tried %d times)", err, maxAttempts)
		case fault.pause > 0:
			c.say("%v; waiting %v as it asks", err, fault.pause)
		}
		select {
		case <-time.After(max(fault.pause, c.Backoff<<failures)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// authorizer adds the token to requests for the endpoint alone. net/http's own rule would
// pass it on to other ports and subdomains, and to plain HTTP.
type authorizer struct{ *Client }

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	if a.Token != "" && request.URL.Scheme == a.Endpoint.Scheme && strings.EqualFold(request.URL.Host, a.Endpoint.Host) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+a.Token)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// get makes one request, for the given range of bytes unless that is empty. The status is 200 or 206.
func (c *Client) get(ctx context.Context, address, byteRange string) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		cancel(nil)
		return nil, c.networkFault(err)
	}
	request.Header.Set("User-Agent", "stab")
	if byteRange != "" {
		request.Header.Set("Range", "bytes="+byteRange)
	}
	body := &watchedBody{client: c, cancel: cancel}
	body.silence = time.AfterFunc(c.Timeout, func() { cancel(fmt.Errorf("no answer in %v", c.Timeout)) })
	response, err := (&http.Client{Transport: authorizer{c}}).Do(request)
	body.silence.Stop()
	if err != nil {
		cancel(nil)
		return nil, c.networkFault(err)
	}
	body.ReadCloser, response.Body = response.Body, body
	if response.StatusCode != http.StatusOK && response.StatusCode != http.StatusPartialContent {
		defer body.Close()
		return nil, c.refusal(response)
	}
	return response, nil
}

// networkFault leaves out the URL, which after a redirect holds a signature.
func (c *Client) networkFault(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return transientError{error: fmt.Errorf("the connection to %s failed: %w", c.Endpoint.Host, err)}
}

// watchedBody fails when the server falls silent.
type watchedBody struct {
	io.ReadCloser
	client  *Client
	silence *time.Timer
	cancel  context.CancelCauseFunc
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.silence.Reset(b.client.Timeout)
	defer b.silence.Stop()
	n, err := b.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = b.client.networkFault(err)
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.ReadCloser.Close()
}

// refusal explains a status other than success.
func (c *Client) refusal(response *http.Response) error {
	status, code := response.StatusCode, response.Header.Get("X-Error-Code")
	text := fmt.Sprintf("%s answered %d %s", response.Request.URL.Host, status, http.StatusText(status))
	if message := response.Header.Get("X-Error-Message"); message != "" {
		if c.Token != "" {
			message = strings.ReplaceAll(message, c.Token, "***")
		}
		text += fmt.Sprintf(" (%.200q)", message)
	}
	denied := status == http.StatusUnauthorized || status == http.StatusForbidden
	switch {
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		return transientError{errors.New(text), askedPause(response.Header)}
	case code == "GatedRepo":
		text += ": the repository is gated; accept its terms on its page, and set HF_TOKEN"
	case code == "RevisionNotFound":
		text += ": the repository has no such revision"
	case denied && c.Token == "":
		text += ": check the name; a private or gated repository needs HF_TOKEN"
	case denied:
		text += ": check the name, and that HF_TOKEN is valid and may read the repository"
	case status == http.StatusNotFound:
		text += ": check the name"
	}
	return errors.New(text)
}

// rateLimitReset finds the seconds in a header such as `"api";r=0;t=55`.
var rateLimitReset = regexp.MustCompile(`\br=0\s*;\s*t=(\d+)`)

func askedPause(header http.Header) time.Duration {
	reset := ""
	if parts := rateLimitReset.FindStringSubmatch(header.Get("RateLimit")); parts != nil {
		reset = parts[1]
	}
	seconds, _ := strconv.ParseUint(cmp.Or(header.Get("Retry-After"), reset), 10, 24) // 0 if absent
	return min(time.Duration(seconds)*time.Second, maxPause)
}
