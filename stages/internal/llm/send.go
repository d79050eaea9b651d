package llm

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	longestBackoff = time.Minute
	// longestPause is the longest Retry-After that a run sits out.
	longestPause = time.Hour
	// mostGivenUp is how many requests in a row may use up their attempts before the run stops.
	mostGivenUp = 5
)

// exchange counts what a request took, over all its attempts.
type exchange struct {
	attempts int
	// latency is that of the last attempt, without waits.
	latency time.Duration
}

// post sends a request until it passes or cannot, and returns a JSON object that has the list
// named field. Its errors may hold secrets until they have been through explain.
func (c *Client) post(ctx context.Context, path string, params any, field string, e *exchange) ([]byte, error) {
	select {
	case c.slots <- struct{}{}:
		defer func() { <-c.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	var wait time.Duration
	for attempt := 1; ; attempt++ {
		if err := c.await(ctx, wait); err != nil {
			return nil, err
		}
		body, err := c.attempt(ctx, path, params, field, e)
		if err == nil {
			c.succeeded()
			return body, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if final := c.judge(err, attempt); final != nil {
			return nil, final
		}
		// The jitter parts workers that failed together. It changes no result, so it has no seed.
		wait = min(max(2*wait, c.options.Backoff), longestBackoff)
		wait += rand.N(wait/4 + 1)
	}
}

var errNotAPI = errors.New("the reply is not that of an OpenAI-compatible server")

func (c *Client) attempt(ctx context.Context, path string, params any, field string, e *exchange) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	var body []byte
	start := time.Now()
	err := c.api.Post(ctx, path, params, &body)
	e.attempts, e.latency = e.attempts+1, time.Since(start)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("no reply within %s", c.options.Timeout)
	case err != nil:
		return nil, err
	case gjson.ValidBytes(body) && gjson.GetBytes(body, field).IsArray():
		return body, nil
	case gjson.GetBytes(body, "error").Exists(), strings.HasPrefix(string(body), "{") && !gjson.ValidBytes(body):
		// Gateways pass on an upstream failure, or half a reply, with the status 200.
		return nil, &refusal{status: http.StatusBadGateway, body: string(body)}
	}
	return nil, fmt.Errorf("%w: %s", errNotAPI, body)
}

// await sleeps for wait and through any pause that the server asked for, unless the client has stopped.
func (c *Client) await(ctx context.Context, wait time.Duration) error {
	for {
		c.mutex.Lock()
		fatal, pause := c.fatal, time.Until(c.notBefore)
		c.mutex.Unlock()
		if wait = max(wait, pause); fatal != nil || wait <= 0 {
			return fatal
		}
		select {
		case <-time.After(wait):
			wait = 0
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) succeeded() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.answered, c.givenUp = true, 0
}

// judge returns nil if a failed attempt is worth another, and otherwise the request's error.
func (c *Client) judge(err error, attempt int) error {
	c.mutex.Lock()
	answered := c.answered
	c.mutex.Unlock()
	last := attempt >= c.options.Attempts
	if r, ok := errors.AsType[*refusal](err); ok {
		switch remedy := r.remedy(answered); {
		case remedy != "":
			return c.stop(c.brief(err) + "; " + remedy)
		case !r.transient():
			return r
		case r.retryAfter > longestPause:
			return c.stop(fmt.Sprintf("%s; it asks for a pause of %s", c.brief(err), r.retryAfter.Round(time.Second)))
		}
		c.pause(r.retryAfter)
	}
	// A server that has answered before may be restarting; one that never has is not there.
	if (unreachable(err) || errors.Is(err, errNotAPI)) && (!answered || last) {
		return c.stop(c.brief(err) + "; check the URL, and that the server is running")
	}
	if last {
		return c.giveUp(err)
	}
	return nil
}

func unreachable(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return ok && (network.Op == "dial" || network.Op == "proxyconnect") || untrusted || errors.Is(err, http.ErrSchemeMismatch)
}

// pause holds back every worker, as a rate limit is the account's and not the request's.
func (c *Client) pause(length time.Duration) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if end := time.Now().Add(length); end.After(c.notBefore) {
		c.notBefore = end
	}
}

func (c *Client) giveUp(err error) error {
	c.mutex.Lock()
	c.givenUp++
	givenUp := c.givenUp
	c.mutex.Unlock()
	if givenUp >= mostGivenUp {
		return c.stop(fmt.Sprintf("%d requests in a row failed, the last with: %s", givenUp, c.brief(err)))
	}
	return fmt.Errorf("gave up after %d attempts: %s", c.options.Attempts, c.brief(err))
}

// stop makes this and every later request fail with ErrFatal.
func (c *Client) stop(reason string) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.fatal == nil {
		c.fatal = fmt.Errorf("%w %s: %s", ErrFatal, c, reason)
	}
	return c.fatal
}

// explain turns an error of post into one that is safe to show.
func (c *Client) explain(err error) error {
	r, ok := errors.AsType[*refusal](err)
	switch {
	case !ok:
		return err
	case r.tooLong():
		return fmt.Errorf("%w: %s", ErrTooLong, c.brief(r))
	}
	return fmt.Errorf("the server refused the request: %s", c.brief(r))
}

// brief gives an error as one short line. Secrets go first, so that the cut cannot halve one.
func (c *Client) brief(err error) string {
	const longest = 400
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	line := strings.Join(strings.Fields(c.secrets.inMessage(err.Error())), " ")
	if len(line) > longest {
		line = line[:longest] + "…"
	}
	return strings.ToValidUTF8(line, "")
}
