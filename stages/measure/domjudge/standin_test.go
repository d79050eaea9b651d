package domjudge

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

const password = "correct-horse"

type object = map[string]any

// standIn imitates DOMjudge 9's API, traps included. A program is a line of words:
// "sum" prints the sum of its input, which takes that many milliseconds; see execute for the rest.
type standIn struct {
	t *testing.T

	// Settings that a test may change before its first request.
	roles          []string
	contestEnd     time.Time
	verification   bool
	judgehosts     []object
	neverEnds      bool
	ignoresLazy    bool
	ignoresFilters bool
	idPrefix       string
	externalFilter bool
	// intercept answers a request in the server's place if it returns true.
	intercept func(http.ResponseWriter, *http.Request) bool

	mu          sync.Mutex
	problems    map[string]*storedProblem
	submissions []*storedSubmission
	uploads     int
}

type storedProblem struct {
	files           fs.FS
	inputs, answers []string
	linked, full    bool
}

type storedSubmission struct {
	verdict string
	runs    []object
	polls   int
}

func newStandIn(t *testing.T) (*standIn, *Judge) {
	t.Helper()
	s := &standIn{
		t: t, roles: []string{"admin"}, contestEnd: time.Now().Add(time.Hour),
		judgehosts: []object{{"enabled": true}}, problems: map[string]*storedProblem{},
	}
	server := httptest.NewServer(s.routes())
	t.Cleanup(server.Close)
	j, err := New(Config{URL: server.URL + "/domjudge/", Contest: "demo", Team: "dj-3", User: "admin", Password: password})
	if err != nil {
		t.Fatal(err)
	}
	j.firstRetry, j.firstPoll = time.Microsecond, time.Microsecond
	return s, j
}

func (s *standIn) routes() http.Handler {
	mux := http.NewServeMux()
	handle := func(method, route string, answer func(*http.Request) (int, any)) {
		mux.HandleFunc(method+" /domjudge/api/v4"+route, func(w http.ResponseWriter, r *http.Request) {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.intercept != nil && s.intercept(w, r) {
				return
			}
			status, body := http.StatusUnauthorized, any("Invalid credentials")
			if _, given, _ := r.BasicAuth(); given == password {
				status, body = answer(r)
			}
			if status >= 400 {
				body = object{"code": status, "message": body}
			}
			w.WriteHeader(status)
			if body != nil {
				s.must(json.NewEncoder(w).Encode(body))
			}
		})
	}
	get := func(route string, body func() any) {
		handle("GET", route, func(*http.Request) (int, any) { return http.StatusOK, body() })
	}
	get("/info", func() any { return object{"domjudge": object{"version": "9.0.0"}} })
	get("/user", func() any { return object{"roles": s.roles, "team_id": nil} })
	get("/config", func() any { return object{"verification_required": s.verification} })
	get("/contests/demo/teams/dj-3", func() any { return object{"id": "dj-3"} })
	get("/judgehosts", func() any { return s.judgehosts })
	get("/contests/demo", func() any { return object{"start_time": "2020-01-01T10:00:00+01:00", "end_time": s.contestEnd} })
	handle("PUT", "/config", func(*http.Request) (int, any) {
		s.t.Error("the client changed the server's settings")
		return http.StatusOK, nil
	})
	handle("POST", "/problems", s.upload)
	handle("PUT", "/contests/demo/problems/{id}", s.link)
	handle("DELETE", "/contests/demo/problems/{id}", func(r *http.Request) (int, any) {
		s.problems[r.PathValue("id")].linked = false
		return http.StatusNoContent, nil
	})
	handle("POST", "/contests/demo/submissions", s.submit)
	handle("GET", "/contests/demo/judgements", s.judgements)
	handle("GET", "/contests/demo/runs", s.runs)
	return mux
}

func (s *standIn) must(err error) {
	if err != nil {
		s.t.Error(err)
	}
}

func (s *standIn) file(r *http.Request, field string) (name string, content []byte) {
	file, header, err := r.FormFile(field)
	s.must(err)
	content, err = io.ReadAll(file)
	s.must(err)
	return header.Filename, content
}

func (s *standIn) upload(r *http.Request) (int, any) {
	s.uploads++
	name, content := s.file(r, "zip")
	id := strings.TrimSuffix(name, ".zip")
	old, exists := s.problems[id]
	if exists && r.FormValue("problem") != id {
		return http.StatusBadRequest, `{"danger":["externalid: This value is already used."]}`
	}
	files, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	s.must(err)
	p := &storedProblem{files: files}
	if exists {
		p.linked, p.full = old.linked, old.full
	}
	// Glob sorts as strings, and samples come before secret tests.
	names, err := fs.Glob(files, "data/*/*.in")
	s.must(err)
	for _, name := range names {
		input, err := fs.ReadFile(files, name)
		s.must(err)
		if answer, err := fs.ReadFile(files, strings.TrimSuffix(name, ".in")+".ans"); err == nil {
			p.inputs, p.answers = append(p.inputs, string(input)), append(p.answers, string(answer))
		}
	}
	s.problems[id] = p
	return http.StatusOK, object{"problem_id": id, "messages": object{"info": []string{"Saved problem"}}}
}

func (s *standIn) link(r *http.Request) (int, any) {
	var link struct {
		Label string
		Lazy  int `json:"lazy_eval_results"`
	}
	s.must(json.NewDecoder(r.Body).Decode(&link))
	p := s.problems[r.PathValue("id")]
	if p.linked {
		return http.StatusBadRequest, "Problem already linked to contest"
	}
	p.linked, p.full = link.Label != "", link.Lazy == 2 && !s.ignoresLazy
	return http.StatusOK, object{}
}

func (s *standIn) submit(r *http.Request) (int, any) {
	_, source := s.file(r, "code[]")
	p := s.problems[r.FormValue("problem_id")]
	switch language := r.FormValue("language_id"); {
	case p == nil || !p.linked:
		return http.StatusBadRequest, "Problem not found or not submittable."
	case r.FormValue("team_id") != "dj-3":
		return http.StatusBadRequest, "User does not belong to a team."
	case language != "cpp" && language != "python3":
		return http.StatusBadRequest, "Language '" + language + "' not found or not submittable."
	}
	number := len(s.submissions) + 1
	s.submissions = append(s.submissions, p.judge(string(source), number))
	return http.StatusOK, object{"id": s.idPrefix + strconv.Itoa(number)}
}

func (p *storedProblem) judge(program string, number int) *storedSubmission {
	if program == "CE" || program == "JE" {
		return &storedSubmission{verdict: program}
	}
	submission := &storedSubmission{verdict: "AC"}
	for i, input := range p.inputs {
		verdict, ms := execute(program, input, p.answers[i])
		submission.runs = append(submission.runs, object{
			"judgement_id": judgementID(number), "ordinal": i + 1, "judgement_type_id": verdict, "run_time": float64(ms) / 1000,
		})
		if verdict != "AC" {
			submission.verdict = verdict
			if !p.full {
				break
			}
		}
	}
	return submission
}

func execute(program, input, answer string) (verdict string, ms int) {
	for _, token := range strings.Fields(input) {
		n, _ := strconv.Atoi(token)
		ms += n
	}
	switch {
	case program == "slow" && ms > 100:
		return "TLE", 2000
	case program == "silent":
		return "NO", ms
	case program == "wrong" || strings.TrimSpace(answer) != strconv.Itoa(ms):
		return "WA", ms
	}
	return "AC", ms
}

func judgementID(submission int) string { return strconv.Itoa(100 + submission) }

// judgements shows nothing at first, then a verdict with runs still to come, and then the end.
func (s *standIn) judgements(r *http.Request) (int, any) {
	list := []object{}
	for i, submission := range s.submissions {
		id := strconv.Itoa(i + 1)
		filter := id
		if s.externalFilter {
			filter = s.idPrefix + id
		}
		if r.FormValue("submission_id") != filter && !s.ignoresFilters {
			continue
		}
		if submission.polls++; submission.polls < 2 {
			continue
		}
		row := object{"id": judgementID(i + 1), "submission_id": s.idPrefix + id, "judgement_type_id": submission.verdict, "end_time": nil}
		if submission.polls > 2 && !s.neverEnds {
			row["end_time"] = "2020-01-01T11:00:00.000+01:00"
		}
		list = append(list, row)
	}
	return http.StatusOK, list
}

func (s *standIn) runs(r *http.Request) (int, any) {
	list := []object{}
	for i, submission := range s.submissions {
		if filter := r.FormValue("judging_id"); filter == "" || filter == judgementID(i+1) || s.ignoresFilters {
			if submission.polls > 2 {
				list = slices.Concat(list, submission.runs)
			}
		}
	}
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
	return http.StatusOK, list
}

// answerWith makes the server give a fixed reply to the first n requests for a route, and counts all.
func (s *standIn) answerWith(route string, n, status int, body string) (requests *int) {
	requests = new(int)
	s.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, route) {
			return false
		}
		if *requests++; *requests > n {
			return false
		}
		w.WriteHeader(status)
		_, err := fmt.Fprint(w, body)
		s.must(err)
		return true
	}
	return requests
}
