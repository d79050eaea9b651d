package domjudge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"stab/dataset"
	"stab/stages/measure"
)

const longestPoll = 5 * time.Second

var languageIDs = map[dataset.Language]string{dataset.CPP: "cpp", dataset.Java: "java", dataset.Python: "python3"}

// submit returns the submission's id, or a *measure.Unusable if the server will not take this source.
func (j *Judge) submit(ctx context.Context, problem string, solution dataset.Solution) (id, error) {
	fields := map[string]string{"problem_id": problem, "language_id": languageIDs[solution.Language], "team_id": j.config.Team}
	r, err := form(j.inContest("/submissions"), fields, "code[]", fileName(solution), []byte(solution.Source))
	if err != nil {
		return "", err
	}
	var submission struct{ ID id }
	err = j.call(ctx, r, &submission)
	switch {
	case refused(err, http.StatusBadRequest, "language"):
		return "", &measure.Unusable{Cause: measure.CauseNotInstalled, Reason: err.Error()}
	case refused(err, http.StatusBadRequest, "large"), refused(err, http.StatusBadRequest, "filename"):
		return "", &measure.Unusable{Cause: measure.CauseCompileError, Reason: err.Error()}
	}
	return submission.ID, err
}

var (
	javaNoise = regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`)
	javaType  = regexp.MustCompile(`\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\w$]+)`)
)

// fileName matches a Java source's public class, since the server does not rename files.
func fileName(solution dataset.Solution) string {
	switch solution.Language {
	case dataset.Python:
		return "solution.py"
	case dataset.Java:
		code := javaNoise.ReplaceAllString(solution.Source, " ")
		for _, at := range javaType.FindAllStringSubmatchIndex(code, -1) {
			if before := code[:at[0]]; strings.Count(before, "{") == strings.Count(before, "}") {
				return code[at[2]:at[3]] + ".java"
			}
		}
		return "Main.java"
	default:
		return "solution.cpp"
	}
}

type judgement struct {
	ID         id
	Submission id      `json:"submission_id"`
	Verdict    string  `json:"judgement_type_id"`
	End        *string `json:"end_time"`
	// Valid is false once a rejudging has replaced it.
	Valid *bool
}

// await polls until a submission's judgement has ended. Its verdict shows earlier, before the last run.
func (j *Judge) await(ctx context.Context, submission id, patience time.Duration) (judgement, error) {
	late := fmt.Errorf("DOMjudge: submission %s was not judged within %v: the contest may have ended, or its judgehosts "+
		"may be stopped, stuck or busy (%s allows longer)", submission, patience, envPatience)
	ctx, cancel := context.WithTimeoutCause(ctx, patience, late)
	defer cancel()
	for wait := j.firstPoll; ; wait = min(wait*3/2, longestPoll) {
		if err := sleep(ctx, wait); err != nil {
			return judgement{}, err
		}
		found, ok, err := j.ended(ctx, submission)
		if err != nil && errors.Is(context.Cause(ctx), late) {
			return judgement{}, late
		}
		if ok || err != nil {
			return found, err
		}
	}
}

func (j *Judge) ended(ctx context.Context, submission id) (judgement, bool, error) {
	// In shadow mode ids start with "dj-": version 9 filters by the number, and later ones by the whole id.
	for _, filter := range slices.Compact([]string{strings.TrimPrefix(string(submission), "dj-"), string(submission)}) {
		var judgements []judgement
		if err := j.get(ctx, j.inContest("/judgements?submission_id="+url.QueryEscape(filter)), &judgements); err != nil {
			return judgement{}, false, err
		}
		judgements = slices.DeleteFunc(judgements, func(found judgement) bool {
			return found.Submission != submission || found.Valid != nil && !*found.Valid
		})
		if len(judgements) > 0 {
			return judgements[0], judgements[0].End != nil, nil
		}
	}
	return judgement{}, false, nil
}

type run struct {
	Judgement id `json:"judgement_id"`
	Ordinal   int
	Verdict   string  `json:"judgement_type_id"`
	Seconds   float64 `json:"run_time"`
}

// runs returns a judgement's runs in the order of the tests, all of them or an error.
func (j *Judge) runs(ctx context.Context, judged judgement, tests int) ([]run, error) {
	var runs []run
	// The filter is spelled unlike the field, and a server that does not know it returns the whole contest.
	if err := j.get(ctx, j.inContest("/runs?judging_id="+url.QueryEscape(string(judged.ID))), &runs); err != nil {
		return nil, err
	}
	runs = slices.DeleteFunc(runs, func(r run) bool { return r.Judgement != judged.ID })
	if len(runs) != tests {
		return nil, fmt.Errorf("DOMjudge: submission %s ended as %s with %d runs for %d tests: lazy evaluation may be on for its problem",
			judged.Submission, judged.Verdict, len(runs), tests)
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.Ordinal, b.Ordinal) })
	return runs, nil
}
