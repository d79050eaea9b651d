package domjudge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// Probe checks everything that would otherwise fail late, or leave a submission waiting for ever.
// It changes nothing on the server, and returns DOMjudge's version.
func (j *Judge) Probe(ctx context.Context) (version string, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	var info struct {
		Domjudge struct{ Version string }
	}
	err = j.get(ctx, "/info", &info)
	if refused(err, http.StatusUnauthorized, "") {
		return "", badLogin(err)
	}
	if err != nil {
		return "", fmt.Errorf("%w (is %s the server's root?)", err, envURL)
	}
	for _, check := range []func(context.Context) error{j.checkAccount, j.checkContest, j.checkTeam, j.checkVerification, j.checkJudgehosts} {
		if err := check(ctx); err != nil {
			return "", err
		}
	}
	return cmp.Or(info.Domjudge.Version, "unknown"), nil
}

func badLogin(err error) error { return fmt.Errorf("%w (check %s and %s)", err, envUser, envPassword) }

func (j *Judge) checkAccount(ctx context.Context) error {
	var user struct {
		Roles []string
		Team  id `json:"team_id"`
	}
	err := j.get(ctx, "/user", &user)
	switch {
	case refused(err, http.StatusUnauthorized, ""):
		return badLogin(err)
	case err != nil:
		return err
	case !slices.Contains(user.Roles, "admin"):
		return fmt.Errorf("DOMjudge: user %q lacks the admin role, which uploading problems needs", j.config.User)
	case user.Team == "" && j.config.Team == "":
		return fmt.Errorf("DOMjudge: user %q has no team: set %s to the id of a team in the contest", j.config.User, envTeam)
	}
	return nil
}

func (j *Judge) checkContest(ctx context.Context) error {
	var contest struct {
		Start *time.Time `json:"start_time"`
		End   *time.Time `json:"end_time"`
	}
	err := j.get(ctx, j.inContest(""), &contest)
	switch now := time.Now(); {
	case refused(err, http.StatusNotFound, ""):
		return fmt.Errorf("%w (check %s)", err, envContest)
	case err != nil:
		return err
	case contest.Start == nil || now.Before(*contest.Start):
		return fmt.Errorf("DOMjudge: contest %q has not started", j.config.Contest)
	case contest.End != nil && now.After(*contest.End):
		return fmt.Errorf("DOMjudge: contest %q has ended, and would hide the verdicts of new submissions", j.config.Contest)
	}
	return nil
}

func (j *Judge) checkTeam(ctx context.Context) error {
	if j.config.Team == "" {
		return nil
	}
	var team struct{ ID id }
	err := j.get(ctx, j.inContest("/teams/"+url.PathEscape(j.config.Team)), &team)
	if refused(err, http.StatusNotFound, "") {
		return fmt.Errorf("DOMjudge: the contest has no team %q: set %s to the team's external id, such as dj-3", j.config.Team, envTeam)
	}
	return err
}

func (j *Judge) checkVerification(ctx context.Context) error {
	var settings struct {
		Required any `json:"verification_required"`
	}
	if err := j.get(ctx, "/config?name=verification_required", &settings); err != nil {
		return err
	}
	if slices.Contains([]string{"true", "1"}, fmt.Sprint(settings.Required)) {
		return errors.New("DOMjudge: verification_required is on, which hides verdicts until the jury verifies each")
	}
	return nil
}

func (j *Judge) checkJudgehosts(ctx context.Context) error {
	type judgehost struct{ Enabled *bool }
	var hosts []judgehost
	if err := j.get(ctx, "/judgehosts", &hosts); err != nil {
		return err
	}
	if !slices.ContainsFunc(hosts, func(h judgehost) bool { return h.Enabled == nil || *h.Enabled }) {
		return errors.New("DOMjudge: no judgehost is enabled, so nothing would be judged")
	}
	return nil
}
