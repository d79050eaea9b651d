package llm

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/openai/openai-go/option"
	"github.com/tidwall/gjson"
)

// mostGivenUp is how many requests in a row may use up their attempts before the run stops.
const mostGivenUp = 5

// mostReplyBytes is several times a batch of the longest embeddings.
const mostReplyBytes = 64 << 20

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
	// The library's pauses cannot be cancelled, so it is not waited for.
	var body []byte
	tally, done := *e, make(chan error, 1)
	go func() { done <- c.api.Post(ctx, path, params, &body, option.WithMiddleware(c.attempts(field, &tally))) }()
	select {
	case err := <-done:
		*e = tally
		return body, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// attempts makes each attempt of one request, and tells the library whether to make another.
func (c *Client) attempts(field string, e *exchange) option.Middleware {
	made := 0
	return func(request *http.Request, next option.MiddlewareNext) (*http.Response, error) {
		verdict := &http.Response{StatusCode: http.StatusOK, Header: http.Header{"X-Should-Retry": {"false"}}}
		if fatal := c.fatal.Load(); fatal != nil {
			return verdict, *fatal
		}
		start := time.Now()
		body, err := c.attempt(request, next, field, verdict.Header)
		made, e.attempts, e.latency = made+1, e.attempts+1, time.Since(start)
		if err == nil {
			c.answered.Store(true)
			c.givenUp.Store(0)
			verdict.Body = io.NopCloser(bytes.NewReader(body))
		} else if request.Context().Err() == nil {
			err = c.judge(err, made >= c.options.Attempts)
			verdict.Header.Set("X-Should-Retry", strconv.FormatBool(errors.Is(err, errTransient)))
		}
		return verdict, err
	}
}

var (
	errNotAPI    = errors.New("the reply is not that of an OpenAI-compatible server")
	errTooLarge  = fmt.Errorf("the reply is over %d MiB", mostReplyBytes>>20)
	errTransient = errors.New("another attempt may pass")
)

// attempt has its own time limit, since the library's ends the whole request. It reads an error's body too:
// the library's error quotes the URL, and is lost when the body is not OpenAI's JSON.
func (c *Client) attempt(request *http.Request, next option.MiddlewareNext, field string, pause http.Header) ([]byte, error) {
	ctx, cancel := context.WithTimeout(request.Context(), c.options.Timeout)
	defer cancel()
	var body []byte
	response, err := next(request.WithContext(ctx))
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, mostReplyBytes+1))
		copyPause(pause, response.Header, body)
	}
	switch {
	case len(body) > mostReplyBytes:
		return nil, errTooLarge
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("no reply within %s", c.options.Timeout)
	case err != nil:
		return nil, err
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, &refusal{response.StatusCode, string(body)}
	case gjson.GetBytes(body, "choices.0.error").IsObject(), gjson.GetBytes(body, "choices.0.finish_reason").Str == "error":
		return nil, &refusal{http.StatusBadGateway, gjson.GetBytes(body, "choices.0").Raw}
	case gjson.ValidBytes(body) && gjson.GetBytes(body, field).IsArray():
		return body, nil
	case gjson.GetBytes(body, "error").Exists(), strings.HasPrefix(string(body), "{") && !gjson.ValidBytes(body):
		// Gateways pass on an upstream failure, or half a reply, with the status 200.
		return nil, &refusal{http.StatusBadGateway, string(body)}
	}
	return nil, fmt.Errorf("%w: %s", errNotAPI, body)
}

// retryDelay is how Google's servers ask for a pause.
var retryDelay = regexp.MustCompile(`"retryDelay":\s*"([\d.]+)s"`)

// copyPause passes on the pause that a server asks for, cut to the longest that the library does not ignore.
func copyPause(to, from http.Header, body []byte) {
	if m := retryDelay.FindSubmatch(body[:min(len(body), 1<<16)]); m != nil && from.Get("Retry-After") == "" {
		from.Set("Retry-After", string(m[1]))
	}
	for name, longest := range map[string]float64{"Retry-After": 59, "Retry-After-Ms": 59_000} {
		to.Set(name, from.Get(name))
		if asked, err := strconv.ParseFloat(from.Get(name), 64); err == nil && asked > longest {
			to.Set(name, fmt.Sprint(longest))
		}
	}
}

// judge returns errTransient if a failed attempt is worth another, and otherwise the request's error.
func (c *Client) judge(err error, last bool) error {
	answered := c.answered.Load()
	if r, ok := errors.AsType[*refusal](err); ok {
		if remedy := r.remedy(answered); remedy != "" {
			return c.stop(c.brief(err) + "; " + remedy)
		}
		if !r.transient() {
			return r
		}
	}
	switch {
	case errors.Is(err, errTooLarge):
		return err
	case (unreachable(err) || errors.Is(err, errNotAPI)) && (!answered || last):
		// A server that has answered before may be restarting; one that never has is not there.
		return c.stop(c.brief(err) + "; check the URL, and that the server is running")
	case !last:
		return errTransient
	case c.givenUp.Add(1) >= mostGivenUp:
		return c.stop(fmt.Sprintf("%d requests in a row failed, the last with: %s", mostGivenUp, c.brief(err)))
	}
	return fmt.Errorf("gave up after %d attempts: %s", c.options.Attempts, c.brief(err))
}

func unreachable(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return ok && (network.Op == "dial" || network.Op == "proxyconnect") || untrusted || errors.Is(err, http.ErrSchemeMismatch)
}

// stop makes this and every later request fail with ErrFatal.
func (c *Client) stop(reason string) error {
	c.fatal.CompareAndSwap(nil, new(fmt.Errorf("%w %s: %s", ErrFatal, c, reason)))
	return *c.fatal.Load()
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
