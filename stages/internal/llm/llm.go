// Package llm is a client for any OpenAI-compatible server, made for runs of many thousand calls:
// it bounds concurrency and spending, retries what may pass, and caches replies on disk.
package llm

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/openai/openai-go"
	"github.com/openai/openai-go/option"
)

// Errors that callers tell apart with errors.Is. Any other error concerns one request only.
var (
	// ErrFatal means that no request can succeed: a bad key or model, or no server.
	ErrFatal = errors.New("cannot use the model")
	// ErrBudget means that the request was not sent, as it might overspend.
	ErrBudget = errors.New("the token budget is spent")
	// ErrTooLong means that the request does not fit the model's context.
	ErrTooLong = errors.New("too long for the model")
)

// Stops says whether err should end the whole run.
func Stops(err error) bool { return errors.Is(err, ErrFatal) || errors.Is(err, ErrBudget) }

// Defaults of Options.
const (
	DefaultConcurrency = 8
	DefaultTimeout     = 10 * time.Minute
	DefaultAttempts    = 6
)

// Options say where a model is and how hard to press it.
type Options struct {
	// BaseURL ends before /chat/completions, as in http://localhost:8080/v1.
	BaseURL string
	Model   string
	// Key may be empty for a server that wants none.
	Key string
	// Concurrency bounds the requests in flight.
	Concurrency int
	// Timeout bounds one attempt, and Attempts the tries of a request that may yet pass.
	Timeout  time.Duration
	Attempts int
	// CacheDir holds the replies; empty means no cache.
	CacheDir string
	// Budget bounds the tokens of chats, cached ones aside; 0 means no bound.
	Budget int64
}

// WithEnvironment fills in the key from OPENAI_API_KEY and, if there is no URL, that of
// OPENAI_BASE_URL or else OpenAI's own.
func (o Options) WithEnvironment(getenv func(string) string) Options {
	o.Key = cmp.Or(o.Key, strings.TrimSpace(getenv("OPENAI_API_KEY")))
	o.BaseURL = cmp.Or(o.BaseURL, getenv("OPENAI_BASE_URL"), "https://api.openai.com/v1")
	return o
}

// Client talks to one model. It is safe for concurrent use. Nothing that it returns or stores
// holds the key.
type Client struct {
	options  Options
	api      openai.Client
	endpoint string
	secrets  secrets
	cache    cache
	budget   *budget
	slots    chan struct{}
	dialect  atomic.Pointer[dialect]

	// answered is set once a request has succeeded; givenUp counts those abandoned since the last.
	answered atomic.Bool
	givenUp  atomic.Int64
	fatal    atomic.Pointer[error]
}

// New checks the options. It does not contact the server.
func New(options Options) (*Client, error) {
	base, err := url.Parse(options.BaseURL)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		// The URL is not quoted, as it may hold a key.
		return nil, errors.New("the server's URL must have the form http://HOST:PORT/v1 or https://HOST/v1")
	case options.Model == "":
		return nil, errors.New("no model is named")
	case strings.ContainsFunc(options.Key, unicode.IsControl):
		return nil, errors.New("the key holds a line break or another control character")
	case options.Concurrency < 0 || options.Timeout < 0 || options.Attempts < 0 || options.Budget < 0:
		return nil, errors.New("a model's concurrency, timeout, attempts and token budget cannot be negative")
	}
	options.Timeout = cmp.Or(options.Timeout, DefaultTimeout)
	options.Attempts = cmp.Or(options.Attempts, DefaultAttempts)
	c := &Client{
		options: options,
		api:     openai.Client{Options: requestOptions(*base, options)},
		secrets: findSecrets(base, options.Key),
		budget:  newBudget(options.Budget),
		slots:   make(chan struct{}, cmp.Or(options.Concurrency, DefaultConcurrency)),
	}
	c.endpoint = c.secrets.inMessage(base.Scheme + "://" + base.Host + strings.TrimRight(base.Path, "/"))
	if c.cache, err = openCache(options.CacheDir, c.endpoint, options.Model); err != nil {
		return nil, err
	}
	c.dialect.Store(dialectOf(options.Model))
	return c, nil
}

func requestOptions(base url.URL, o Options) []option.RequestOption {
	options := []option.RequestOption{option.WithMaxRetries(o.Attempts - 1)}
	for name, values := range base.Query() {
		options = append(options, option.WithQuery(name, values[0]))
	}
	if o.Key != "" {
		options = append(options, option.WithAPIKey(o.Key))
	}
	base.RawQuery = ""
	options = append(options, option.WithBaseURL(base.String()))
	return options[:len(options):len(options)] // The library appends to it from many goroutines.
}

// Model is the model's name.
func (c *Client) Model() string { return c.options.Model }

// Endpoint is the server's URL without credentials, fit to be shown and stored.
func (c *Client) Endpoint() string { return c.endpoint }

// Spent is the number of tokens that chats have used so far, cached ones aside.
func (c *Client) Spent() int64 { return c.budget.used() }

// String names the model and the server, and keeps the key out of formatted output.
func (c *Client) String() string { return fmt.Sprintf("%s at %s", c.options.Model, c.endpoint) }
