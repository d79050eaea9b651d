package domjudge

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/measure"
	"stab/stages/spec"
)

// sums is a problem whose tests take 1 to 12 ms, with a generated test of 500 ms and a control of 90.
func sums(programs ...string) measure.Problem {
	made := func(id, input string, control bool) measure.Test {
		load := func() ([]byte, error) { return []byte(input), nil }
		return measure.Test{ID: id, Control: control, Validity: spec.Valid, SHA256: id, Load: load}
	}
	p := measure.Problem{
		Problem: dataset.Problem{ID: "it's; sums", TimeLimit: 500 * time.Millisecond, MemoryLimit: 64 << 20},
		Task:    spec.Task{Tolerance: 1e-6},
		Made:    []measure.Test{made("t500", "200 300\n", false), made("t90", "45 45\n", true)},
	}
	for n := 1; n <= 12; n++ {
		text := strconv.Itoa(n)
		p.Tests = append(p.Tests, dataset.Test{ID: "t" + text, Kind: dataset.Private, Input: text, Output: text})
	}
	for i, program := range programs {
		p.Solutions = append(p.Solutions, dataset.Solution{Index: i, Language: dataset.CPP, Source: program})
	}
	return p
}

func measureOn(t *testing.T, j *Judge, p measure.Problem) (measure.Result, error) {
	t.Helper()
	opts := measure.DefaultOptions()
	opts.Store = func([]byte) (string, error) {
		t.Error("stored an output that the server never returned")
		return "", nil
	}
	return measure.Measure(t.Context(), j, p, opts)
}

func wantError(t *testing.T, err error, phrases ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one with %q", phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("error %q lacks %q", err, phrase)
		}
	}
	if strings.Contains(err.Error(), password) {
		t.Errorf("error %q holds the password", err)
	}
}

func TestEachRunGetsItsOwnTestsTime(t *testing.T) {
	for name, set := range map[string]func(*standIn){
		"version 9":            func(*standIn) {},
		"filters ignored":      func(s *standIn) { s.ignoresFilters = true },
		"shadow mode":          func(s *standIn) { s.idPrefix = "dj-" },
		"shadow mode, later":   func(s *standIn) { s.idPrefix, s.externalFilter = "dj-", true },
		"briefly out of reach": func(s *standIn) { s.answerWith("/problems", retries, http.StatusServiceUnavailable, "") },
	} {
		t.Run(name, func(t *testing.T) {
			server, j := newStandIn(t)
			set(server)
			result, err := measureOn(t, j, sums("sum"))
			if err != nil {
				t.Fatal(err)
			}
			kinds := map[string]bool{}
			for _, run := range result.Runs {
				kinds[run.Kind] = true
				if run.Verdict != outputs.VerdictOK || fmt.Sprint("t", run.CPUMs) != run.TestID || run.WallMs != nil || run.PeakKB != nil {
					t.Errorf("run %+v is not its test's", run)
				}
			}
			if len(kinds) != 6 || len(result.Answers) > 0 {
				t.Errorf("kinds of run: %v; answers: %v", kinds, result.Answers)
			}
		})
	}
}

func TestVerdictsBecomeCauses(t *testing.T) {
	_, j := newStandIn(t)
	p := sums("slow", "CE", "wrong", "silent", "sum")
	p.Solutions[4].Language = dataset.Java
	result, err := measureOn(t, j, p)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range result.Solutions[1:] {
		got = append(got, *s.Cause)
	}
	if diff := cmp.Diff([]string{"compile_error", "wrong_answer", "wrong_answer", "not_installed"}, got); diff != "" {
		t.Error(diff)
	}
	var generated []string
	for _, run := range result.Runs {
		if run.Kind == outputs.RunGenerated {
			generated = append(generated, run.Verdict)
		}
	}
	if diff := cmp.Diff([]string{outputs.VerdictTimeLimit}, generated); diff != "" {
		t.Error(diff)
	}
}

func TestUploadsAreSharedAndUnlinked(t *testing.T) {
	server, j := newStandIn(t)
	if _, err := measureOn(t, j, sums("sum", "sum", "sum", "sum", "sum")); err != nil {
		t.Fatal(err)
	}
	if server.uploads != 2 {
		t.Errorf("%d uploads, want one for screening and one for timing", server.uploads)
	}
	for id, p := range server.problems {
		metadata, err := fs.ReadFile(p.files, "problem.yaml")
		want := "name: it's; sums\nvalidator_flags: float_tolerance 1e-06\nlimits:\n    memory: 256\n    output: 64\n"
		if err != nil || string(metadata) != want || p.linked {
			t.Errorf("problem %s: linked %v, error %v, metadata:\n%s", id, p.linked, err, metadata)
		}
	}
}

func TestResumingFindsProblemsStoredAndLinked(t *testing.T) {
	server, j := newStandIn(t)
	for range 2 {
		if _, err := measureOn(t, j, sums("sum")); err != nil {
			t.Fatal(err)
		}
		for _, p := range server.problems {
			p.linked = true
		}
	}
	if len(server.problems) != 2 {
		t.Errorf("%d problems on the server, want 2", len(server.problems))
	}
}

func TestFailedUploads(t *testing.T) {
	for _, c := range []struct {
		status, requests int
		body             string
		want             []string
	}{
		{500, 1, `{"code":500,"message":"Internal Server Error"}`, []string{"bytes", "largest test 2", "max_allowed_packet"}},
		{413, 1, "<html>Too large</html>", []string{"413", "bytes", "upload limit"}},
		{502, retries + 1, "<html>Bad gateway</html>", []string{"502 Bad Gateway"}},
		{200, 1, `{"problem_id":"x","messages":{"danger":["No testcases found"]}}`, []string{"No testcases found"}},
		{200, 1, `{"messages":[]}`, []string{"no problem_id"}},
		{200, 1, "<html>Please log in</html>", []string{"not DOMjudge's JSON"}},
		{403, 1, `{"message":"locked for ` + password + `"}`, []string{"locked for"}},
	} {
		t.Run(c.want[0], func(t *testing.T) {
			server, j := newStandIn(t)
			requests := server.answerWith("/problems", 100, c.status, c.body)
			_, err := measureOn(t, j, sums("sum"))
			wantError(t, err, c.want...)
			if *requests != c.requests {
				t.Errorf("%d requests, want %d", *requests, c.requests)
			}
		})
	}
}

func TestBrokenJudging(t *testing.T) {
	t.Run("never ends", func(t *testing.T) {
		server, j := newStandIn(t)
		server.neverEnds, j.config.Patience = true, 50*time.Millisecond
		p := sums("sum")
		p.TimeLimit = time.Millisecond
		_, err := measureOn(t, j, p)
		wantError(t, err, "submission 1 was not judged within", envPatience)
	})
	t.Run("lazy", func(t *testing.T) {
		server, j := newStandIn(t)
		server.ignoresLazy = true
		_, err := measureOn(t, j, sums("wrong"))
		wantError(t, err, "1 runs for 12 tests", "lazy evaluation")
	})
	t.Run("error of the judge", func(t *testing.T) {
		_, j := newStandIn(t)
		_, err := measureOn(t, j, sums("JE"))
		wantError(t, err, "error of the judge")
	})
}

func TestFunctionProblemsAreExcluded(t *testing.T) {
	_, j := newStandIn(t)
	p := sums("AC")
	p.Function = "sum"
	if result, err := measureOn(t, j, p); err != nil || !strings.Contains(result.Skipped, "--judge local") {
		t.Errorf("skipped: %q, error: %v", result.Skipped, err)
	}
}

func TestProbe(t *testing.T) {
	_, j := newStandIn(t)
	if version, err := j.Probe(t.Context()); version != "9.0.0" || err != nil {
		t.Errorf("Probe() = %q, %v", version, err)
	}
	for want, spoil := range map[string]func(*standIn, *Judge){
		envURL:                  func(_ *standIn, j *Judge) { j.api += "/elsewhere" },
		envPassword:             func(_ *standIn, j *Judge) { j.config.Password = password + "!" },
		envTeam:                 func(_ *standIn, j *Judge) { j.config.Team = "" },
		envContest:              func(_ *standIn, j *Judge) { j.config.Contest = "../user" },
		"external id":           func(_ *standIn, j *Judge) { j.config.Team = "3" },
		"admin role":            func(s *standIn, _ *Judge) { s.roles = []string{"jury"} },
		"has ended":             func(s *standIn, _ *Judge) { s.contestEnd = time.Now().Add(-time.Hour) },
		"verification_required": func(s *standIn, _ *Judge) { s.verification = true },
		"no judgehost":          func(s *standIn, _ *Judge) { s.judgehosts = []object{{"enabled": false}} },
		"redirected to /login": func(s *standIn, _ *Judge) {
			s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
				http.Redirect(w, r, "/login", http.StatusFound)
				return true
			}
		},
	} {
		t.Run(want, func(t *testing.T) {
			server, j := newStandIn(t)
			spoil(server, j)
			_, err := j.Probe(t.Context())
			wantError(t, err, want)
		})
	}
}

func TestConfig(t *testing.T) {
	env := map[string]string{envURL: "https://judge.test/dj/api/v4/", envContest: "c", envUser: "u", envPassword: password, envPatience: "1h"}
	config, err := FromEnv(func(name string) string { return env[name] })
	if err != nil {
		t.Fatal(err)
	}
	j, err := New(config)
	if err != nil || j.api != "https://judge.test/dj/api/v4" || j.config.Patience != time.Hour {
		t.Fatalf("New(%v) = %v, %v", config, j, err)
	}
	encoded, err := json.Marshal(config)
	if shown := fmt.Sprintf("%v %+v %#v %s", config, config, config, encoded); err != nil || strings.Contains(shown, password) {
		t.Errorf("shown as %s, error %v", shown, err)
	}

	_, err = New(Config{URL: config.URL, User: "u"})
	wantError(t, err, envContest+", "+envPassword)
	for _, url := range []string{"https://u:" + password + "@judge.test", "judge.test", "https://u:" + password + "@judge.test:x"} {
		config.URL = url
		_, err = New(config)
		wantError(t, err, envURL)
	}
	_, err = FromEnv(func(string) string { return "soon" })
	wantError(t, err, envPatience)
}

func TestJavaFilesAreNamedAfterThePublicClass(t *testing.T) {
	for source, want := range map[string]string{
		"public class Task { }":                                         "Task.java",
		"// public class Old {\npublic final class B{}":                 "B.java",
		`class A { char c = '{'; public class In {} } public class C{}`: "C.java",
		`class Main { String s = "} public class S {"; }`:               "Main.java",
	} {
		if got := fileName(dataset.Solution{Language: dataset.Java, Source: source}); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}
