package hub_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/sourcegraph/conc/pool"

	"stab/dataset/hub"
	"stab/dataset/hub/hubtest"
)

const (
	large = "data/large file.bin"
	small = "README.md"
	token = "hf_secret"
)

var files = map[string]string{large: strings.Repeat("0123456789", 10000), small: "About the set.\n", "other.bin": "other"}

// fixture is a server, and a client of it with an empty cache.
type fixture struct {
	*hubtest.Server
	client *hub.Client
}

func setUp(t *testing.T) fixture {
	server := hubtest.New(t, files)
	env := map[string]string{"HF_ENDPOINT": server.URL + "/", "HF_HOME": t.TempDir(), "HF_TOKEN": token}
	client, err := hub.FromEnvironment(func(name string) string { return env[name] }, nil)
	must(t, err)
	client.Backoff = 0
	return fixture{server, client}
}

// fetch returns the content of a file, by way of the cache.
func (f fixture) fetch(ctx context.Context, location, path string) (string, error) {
	repo, err := hub.ParseLocation(location)
	if err != nil {
		return "", err
	}
	snapshot, err := f.client.Snapshot(ctx, repo)
	if err == nil {
		err = snapshot.Fetch(ctx, []string{path})
	}
	if err != nil {
		return "", err
	}
	content, err := os.ReadFile(snapshot.LocalPath(path))
	return string(content), err
}

func (f fixture) mustFetch(t *testing.T, path string) {
	t.Helper()
	got, err := f.fetch(t.Context(), hubtest.Location, path)
	must(t, err)
	if got != files[path] {
		t.Fatalf("%s has %d bytes, starting %.20q", path, len(got), got)
	}
}

func (f fixture) blob(path string) string {
	return filepath.Join(f.client.CacheDir, "datasets--owner--set", "blobs", hubtest.LFSHash(files[path]))
}

// onStorage applies a hook to the downloads of large files.
func (f fixture) onStorage(hook hubtest.Hook) {
	f.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if r.URL.Query().Has("signature") {
			hook(w, r, next)
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func failsWith(t testing.TB, err error, fragment string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), fragment) || strings.Contains(err.Error(), "secret") {
		t.Errorf("error %v lacks %q, or gives away a secret", err, fragment)
	}
}

// cutWriter ends a response after some bytes.
type cutWriter struct {
	http.ResponseWriter
	left int
	// then runs before the connection is dropped.
	then func()
}

func (c *cutWriter) Write(p []byte) (int, error) {
	n, err := c.ResponseWriter.Write(p[:min(len(p), c.left)])
	if c.left -= n; n < len(p) {
		_ = http.NewResponseController(c.ResponseWriter).Flush()
		c.then()
		panic(http.ErrAbortHandler)
	}
	return n, err
}

func TestTokenGoesToTheHubAlone(t *testing.T) {
	f := setUp(t)
	f.mustFetch(t, large)
	f.mustFetch(t, small)
	sent := map[bool]string{}
	for _, r := range f.Requests() {
		if earlier, seen := sent[r.Storage]; seen {
			same(t, earlier, r.Authorization)
		}
		sent[r.Storage] = r.Authorization
	}
	same(t, map[bool]string{false: "Bearer " + token, true: ""}, sent)
}

func TestDroppedAndStalledDownloadsGoOn(t *testing.T) {
	f := setUp(t)
	f.client.Timeout = time.Second
	var requests atomic.Int32
	f.onStorage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		stall := requests.Add(1) == 2
		next.ServeHTTP(&cutWriter{w, 12000, func() {
			if stall {
				<-r.Context().Done()
			}
		}}, r)
	})
	f.mustFetch(t, large)
	same(t, map[string]int{large: len(files[large])}, f.Downloaded())
}

func TestLaterRunGoesOnFromTheDraft(t *testing.T) {
	ignoreRanges := func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		r.Header.Del("Range")
		next.ServeHTTP(w, r)
	}
	whole := files[large]
	for name, c := range map[string]struct {
		draft string
		hook  hubtest.Hook
		sent  int
	}{
		"part":      {draft: whole[:30000], sent: 70000},
		"whole":     {draft: whole},
		"damaged":   {draft: strings.Repeat("x", 30000), sent: 170000},
		"too long":  {draft: whole + "x", sent: 100000},
		"no ranges": {draft: whole[:30000], hook: ignoreRanges, sent: 100000},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			f.Intercept(c.hook)
			must(t, os.MkdirAll(filepath.Dir(f.blob(large)), 0o700))
			must(t, os.WriteFile(f.blob(large)+".incomplete", []byte(c.draft), 0o600))
			f.mustFetch(t, large)
			same(t, c.sent, f.Downloaded()[large])
		})
	}
}

func TestInterruptionEndsADownload(t *testing.T) {
	f := setUp(t)
	ctx, cancel := context.WithCancel(t.Context())
	f.onStorage(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		next.ServeHTTP(&cutWriter{w, 12000, cancel}, r)
	})
	if _, err := f.fetch(ctx, hubtest.Location, large); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	f.Intercept(nil)
	f.mustFetch(t, large)
}

func TestWrongContentIsNeverKept(t *testing.T) {
	for want, content := range map[string]string{
		"does not match the hub's checksum": strings.Repeat("x", len(files[large])),
		"sent an HTML page":                 "<!DOCTYPE html><p>Sign in",
		"sent 5 bytes":                      "short",
	} {
		f := setUp(t)
		f.onStorage(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { _, _ = io.WriteString(w, content) })
		_, err := f.fetch(t.Context(), hubtest.Location, large)
		failsWith(t, err, large+": ")
		failsWith(t, err, want)
		f.Intercept(nil)
		f.mustFetch(t, large)
	}
}

func TestTruncatedBlobIsFetchedAgain(t *testing.T) {
	f := setUp(t)
	f.mustFetch(t, large)
	must(t, os.Truncate(f.blob(large), 10))
	f.mustFetch(t, large)
}

func TestRefusalsAreExplained(t *testing.T) {
	answer := func(status int, body string, header ...string) hubtest.Hook {
		return func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			for pair := range slices.Chunk(header, 2) {
				w.Header().Set(pair[0], pair[1])
			}
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}
	}
	tree := func(hook hubtest.Hook) hubtest.Hook {
		return func(w http.ResponseWriter, r *http.Request, next http.Handler) {
			if strings.Contains(r.URL.Path, "/tree/") {
				hook(w, r, next)
			} else {
				next.ServeHTTP(w, r)
			}
		}
	}
	for _, c := range []struct {
		location, want string
		hook           hubtest.Hook
	}{
		{"hf:owner/absent", "check the name, and that HF_TOKEN is valid", nil},
		{"hf:owner/set@v9", "no such revision", nil},
		{"hf:set", "not of the form hf:OWNER/NAME", nil},
		{hubtest.Location, "is gated", answer(403, "", "X-Error-Code", "GatedRepo", "X-Error-Message", "not for "+token)},
		{hubtest.Location, "503 Service Unavailable (tried 5 times)", answer(503, "")},
		{hubtest.Location, "not the hub's JSON", answer(200, "<html>")},
		{hubtest.Location, "for a commit", answer(200, `{"sha": "../x"}`)},
		{hubtest.Location, "outside the repository", tree(answer(200, `[{"type": "file", "path": "../x"}]`))},
		{hubtest.Location, "no checksum", tree(answer(200, `[{"type": "file", "path": "`+large+`", "size": 1, "lfs": {"oid": "****"}}]`))},
		{hubtest.Location, "in a circle", tree(answer(200, `[]`, "Link", `<?again>; rel="next"`))},
	} {
		f := setUp(t)
		f.Intercept(c.hook)
		_, err := f.fetch(t.Context(), c.location, large)
		failsWith(t, err, c.want)
	}
}

func TestBusyServerIsTriedAgain(t *testing.T) {
	f := setUp(t)
	var requests atomic.Int32
	f.Intercept(func(w http.ResponseWriter, r *http.Request, next http.Handler) {
		if requests.Add(1)%3 == 1 {
			w.WriteHeader(http.StatusTooManyRequests)
		} else {
			next.ServeHTTP(w, r)
		}
	})
	f.mustFetch(t, large)
}

func TestCacheStandsInForTheHub(t *testing.T) {
	f := setUp(t)
	f.client.Offline = true
	_, err := f.fetch(t.Context(), hubtest.Location, large)
	failsWith(t, err, "HF_HUB_OFFLINE is set")
	same(t, nil, f.Requests())

	f.client.Offline = false
	f.mustFetch(t, large)
	f.Requests()
	f.mustFetch(t, large)
	same(t, 1, len(f.Requests())) // for the latest commit
	_, err = f.fetch(t.Context(), hubtest.Location+"@"+f.Commit(), large)
	must(t, err)

	f.client.Offline = true
	f.mustFetch(t, large)
	_, err = f.fetch(t.Context(), hubtest.Location, small)
	failsWith(t, err, small+": it is not in the cache")
	must(t, os.RemoveAll(filepath.Join(f.client.CacheDir, "datasets--owner--set", "trees"))) // as older clients leave it
	f.mustFetch(t, large)
	same(t, nil, f.Requests())

	f.client.Offline = false
	f.Intercept(func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
	f.mustFetch(t, large)
}

func TestNewCommitFetchesOnlyWhatChanged(t *testing.T) {
	f := setUp(t)
	f.mustFetch(t, large)
	f.mustFetch(t, "other.bin")
	f.Requests()
	changed := maps.Clone(files)
	changed["other.bin"] = "newer"
	f.Publish(changed)
	f.mustFetch(t, large)
	got, err := f.fetch(t.Context(), hubtest.Location, "other.bin")
	must(t, err)
	same(t, "newer", got)
	same(t, map[string]int{"other.bin": 5}, f.Downloaded())
}

func TestManyClientsDownloadOnce(t *testing.T) {
	f := setUp(t)
	clients := pool.NewWithResults[string]().WithErrors()
	for range 8 {
		clients.Go(func() (string, error) { return f.fetch(t.Context(), hubtest.Location, large) })
	}
	contents, err := clients.Wait()
	must(t, err)
	same(t, []string{files[large]}, slices.Compact(contents))
	same(t, map[string]int{large: len(files[large])}, f.Downloaded())
}

func TestCacheIsSharedWithHuggingfaceHub(t *testing.T) {
	python := os.Getenv("STAB_TEST_PYTHON")
	if python == "" {
		t.Skip("needs the Python tools: run `make test`, or set STAB_TEST_PYTHON")
	}
	f := setUp(t)
	f.mustFetch(t, large)
	command := exec.CommandContext(t.Context(), python, "-c", fmt.Sprintf(`
import huggingface_hub as hub
assert len(open(hub.hf_hub_download(%[1]q, %[2]q, repo_type="dataset", local_files_only=True)).read()) == 100000
assert not hub.scan_cache_dir().warnings
hub.snapshot_download(%[1]q, repo_type="dataset")`, hubtest.ID, large))
	command.Env = []string{
		"HF_ENDPOINT=" + f.URL, "HF_HOME=" + filepath.Dir(f.client.CacheDir), "HF_HUB_DISABLE_XET=1", "HF_HUB_DISABLE_TELEMETRY=1",
	}
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	same(t, map[string]int{large: len(files[large]), "other.bin": 5}, f.Downloaded())
	f.client.Offline = true
	f.mustFetch(t, small)
	f.mustFetch(t, "other.bin")
}

func TestEnvironmentChoosesCacheAndToken(t *testing.T) {
	home := t.TempDir()
	must(t, os.WriteFile(filepath.Join(home, "token"), []byte("hf_saved\n"), 0o600))
	for _, c := range []struct {
		env          map[string]string
		cache, token string
	}{
		{map[string]string{"HOME": home}, home + "/.cache/huggingface/hub", ""},
		{map[string]string{"XDG_CACHE_HOME": home}, home + "/huggingface/hub", ""},
		{map[string]string{"HOME": home, "HF_HOME": "~"}, home + "/hub", "hf_saved"},
		{map[string]string{"HF_HOME": home, "HF_HUB_CACHE": "$HF_HOME/c", "HF_TOKEN": "hf_given\r\n"}, home + "/c", "hf_given"},
		{map[string]string{"HF_HOME": home, "HF_HUB_DISABLE_IMPLICIT_TOKEN": "yes"}, home + "/hub", ""},
	} {
		client, err := hub.FromEnvironment(func(name string) string { return c.env[name] }, nil)
		must(t, err)
		same(t, []string{c.cache, c.token}, []string{client.CacheDir, client.Token})
	}
}

func FuzzParseLocation(f *testing.F) {
	for _, seed := range []string{"hf:a/b", "hf://datasets/a/b.c@refs/pr/1", "hf:a/b@../c", "hf:../b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		repo, err := hub.ParseLocation(text)
		if err != nil {
			return
		}
		again, err := hub.ParseLocation(repo.String())
		must(t, err)
		same(t, repo, again)
		if path := repo.ID + "/" + repo.Revision; filepath.Clean(path) != path || !filepath.IsLocal(path) {
			t.Errorf("%q leads out of the cache", path)
		}
	})
}
