// Package domjudge is a judge that runs programs on a DOMjudge server, through REST API v4 alone.
package domjudge

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// The environment variables that [FromEnv] reads.
const (
	envURL      = "DOMJUDGE_URL"
	envContest  = "DOMJUDGE_CONTEST"
	envTeam     = "DOMJUDGE_TEAM"
	envUser     = "DOMJUDGE_USER"
	envPassword = "DOMJUDGE_PASSWORD" //nolint:gosec // The name of a variable.
	envPatience = "DOMJUDGE_PATIENCE"
)

const defaultPatience = 10 * time.Minute

// Config names a server and an account. Printing or encoding it leaves out the password.
type Config struct {
	// URL is the server's root, such as https://example.org/domjudge.
	URL string
	// Contest is the id of a running contest.
	Contest string
	// Team is the external id of the team that submits. It may be empty if the user has a team.
	Team     string
	User     string
	Password string `json:"-"`
	// Patience is how long a submission may wait beyond its time limits; 0 means ten minutes.
	Patience time.Duration
}

func (c Config) String() string { return fmt.Sprintf("%s in contest %s", c.User, c.Contest) }

// GoString keeps the password from the %#v verb.
func (c Config) GoString() string { return c.String() }

// FromEnv reads a Config through getenv, which is normally os.Getenv.
func FromEnv(getenv func(string) string) (Config, error) {
	c := Config{
		URL:      getenv(envURL),
		Contest:  getenv(envContest),
		Team:     getenv(envTeam),
		User:     getenv(envUser),
		Password: getenv(envPassword),
	}
	if text := getenv(envPatience); text != "" {
		var err error
		if c.Patience, err = time.ParseDuration(text); err != nil || c.Patience <= 0 {
			return Config{}, fmt.Errorf("%s is %q, and must be a duration such as 30m", envPatience, text)
		}
	}
	return c, nil
}

// Judge is a DOMjudge server as a [measure.Judge].
type Judge struct {
	config Config
	// api is the base of every route.
	api  string
	http *http.Client
	// firstRetry and firstPoll are the first waits; later ones are longer.
	firstRetry, firstPoll time.Duration
}

// New checks a Config without contacting the server. Call [Judge.Probe] before any work.
func New(c Config) (*Judge, error) {
	var missing []string
	for _, setting := range [][2]string{{envURL, c.URL}, {envContest, c.Contest}, {envUser, c.User}, {envPassword, c.Password}} {
		if setting[1] == "" {
			missing = append(missing, setting[0])
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("DOMjudge needs %s to be set", strings.Join(missing, ", "))
	}
	api, err := apiBase(c.URL)
	if err != nil {
		return nil, err
	}
	c.Patience = cmp.Or(c.Patience, defaultPatience)
	client := &http.Client{
		// An import may take five minutes, after the upload itself.
		Timeout: 15 * time.Minute,
		// A redirect would turn an upload into a GET, and send the password to an address that the user did not name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Judge{config: c, api: api, http: client, firstRetry: 2 * time.Second, firstPoll: 250 * time.Millisecond}, nil
}

// apiBase never quotes root in an error, since it may hold a password.
func apiBase(root string) (string, error) {
	u, err := url.Parse(root)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery != "" || u.Fragment != "" {
		return "", errors.New(envURL + " must be the server's root, such as https://example.org/domjudge")
	}
	if u.User != nil {
		return "", errors.New(envURL + " must hold no credentials: set " + envUser + " and " + envPassword)
	}
	base := strings.TrimRight(u.String(), "/")
	for _, suffix := range []string{"/api/v4", "/api"} {
		if u.Path != "" {
			base = strings.TrimSuffix(base, suffix)
		}
	}
	return base + "/api/v4", nil
}

// inContest returns a route under the contest.
func (j *Judge) inContest(route string) string {
	return "/contests/" + url.PathEscape(j.config.Contest) + route
}
